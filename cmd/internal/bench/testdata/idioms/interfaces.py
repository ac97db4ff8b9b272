class Number:
    def __init__(self, n):
        self.n = n

    def eval(self, x):
        return self.n


class Variable:
    def eval(self, x):
        return x


class Sum:
    def __init__(self, left, right):
        self.left, self.right = left, right

    def eval(self, x):
        return (self.left.eval(x) + self.right.eval(x)) % 10007


class Product(Sum):
    def eval(self, x):
        return self.left.eval(x) * self.right.eval(x) % 10007


def build(depth):
    if depth == 0:
        return Variable()
    if depth % 2 == 0:
        return Product(build(depth - 1), Sum(build(depth - 1), Number(depth)))
    return Sum(build(depth - 1), build(depth - 1))


def size(e):
    return 1 + size(e.left) + size(e.right) if isinstance(e, Sum) else 1


def main():
    total = 0
    for x in range(40):
        e = build(13)
        total += e.eval(x) + e.eval(x + 1) + size(e)
    print(total)


main()
