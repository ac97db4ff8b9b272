import io


def main():
    n = 300_000
    text = io.StringIO()
    for i in range(n):
        print(i * 7919 % 1000003, i % 97, file=text)
    text.seek(0)
    total = 0
    for _ in range(n):
        a, b = map(int, text.readline().split())
        total += a * b
    print(total)


main()
