class Rect:
    def __init__(self, w, h):
        self.w, self.h = w, h

    def area(self):
        return self.w * self.h


class Square:
    def __init__(self, side):
        self.side = side

    def area(self):
        return self.side * self.side


class Tally:
    def __init__(self):
        self.sum = 0

    def add(self, n):
        self.sum = (self.sum * 3 + n) % 1000003


def main():
    shapes = []
    for i in range(100):
        shapes += [Rect(i, i + 1), Square(i)]
    t = Tally()
    for _ in range(3000):
        for s in shapes:
            t.add(s.area())
    print(t.sum)


main()
