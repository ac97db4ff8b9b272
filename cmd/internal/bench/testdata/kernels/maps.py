def main():
    counts, seen = {}, {}
    x, hits = 1, 0
    for _ in range(600000):
        x = x * 48271 % 2147483647
        counts[x % 50000] = counts.get(x % 50000, 0) + 1
        p = (x % 300, x // 300 % 300)
        if p in seen:
            hits += 1
            del seen[p]
        else:
            seen[p] = True
    print(len(counts), len(seen), hits, sum(k * n for k, n in counts.items()))


main()
