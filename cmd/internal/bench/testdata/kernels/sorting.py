from functools import cmp_to_key


def compare(a, b):
    if a[0] != b[0]:
        return b[0] - a[0]
    return a[1] - b[1]


def main():
    entries, x = [], 1
    for i in range(60000):
        x = x * 48271 % 2147483647
        entries.append((x % 1000, i))
    entries.sort(key=cmp_to_key(compare))
    total = 0
    for _, number in entries:
        total = (total * 31 + number) % 1000000007
    print(total)


main()
