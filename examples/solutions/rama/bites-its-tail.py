# Wrong: it tests for a bite before the tail has moved on.
import sys

numbers = iter(map(int, sys.stdin.read().split()))
pairs = zip(numbers, numbers)
(height, width), start = next(pairs), next(pairs)
walls = [next(pairs) for _ in range(next(numbers))]
cells, length, over = [start], 1, start in walls
for direction, distance in [next(pairs) for _ in range(next(numbers))]:
    if distance == 0 and not over:
        length += 1
    for left in reversed(range(distance)):
        if over:
            break
        y, x = cells[-1]
        y, x = [(y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)][direction - 1]
        crashed = (y, x) in walls or y in (0, height + 1) or x in (0, width + 1)
        over = crashed or (y, x) in cells[-length:]
        cells.append((y, x))
        if left == 0 and not crashed:
            length += 1
print("%d\n%d %d\n%d %d" % (length, *cells[-1], *cells[max(0, len(cells) - length)]))
