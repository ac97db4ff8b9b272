def main():
    n, m = 50_000, 200_000
    seed = 1

    def random(limit):
        nonlocal seed
        seed = seed * 48271 % 2147483647
        return seed % limit

    edges = [(random(n), random(n), random(1_000_000)) for _ in range(m)]
    edges.sort(key=lambda e: e[2])
    parent = list(range(n))

    def find(x):
        while parent[x] != x:
            parent[x] = parent[parent[x]]
            x = parent[x]
        return x

    total = 0
    for u, v, weight in edges:
        a, b = find(u), find(v)
        if a != b:
            parent[a] = b
            total += weight
    print(total)


main()
