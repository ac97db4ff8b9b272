def subsets(items):
    chosen = []

    def start(i):
        if i == len(items):
            yield chosen[:]
            return
        chosen.append(items[i])
        yield from start(i + 1)
        chosen.pop()
        yield from start(i + 1)

    return start(0)


def main():
    total = 0
    for subset in subsets([i * i + 3 for i in range(19)]):
        s = sum(subset)
        total += s.bit_count() + s.bit_length()
    print(total)


main()
