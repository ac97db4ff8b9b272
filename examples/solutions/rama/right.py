# A cell is in the body if the head was there fewer than `length` steps ago.
import sys

number = map(int, sys.stdin.read().split()).__next__
rows, cols = number(), number()
trail = [(number(), number())]
obstacles = {(number(), number()) for _ in range(number())}
moves = [(number(), number()) for _ in range(number())]


def play():
    length, visited = 1, {trail[0]: 0}
    for direction, distance in moves if trail[0] not in obstacles else []:
        dr, dc = {1: (-1, 0), 2: (1, 0), 3: (0, -1), 4: (0, 1)}[direction]
        length += distance == 0
        for step in range(1, distance + 1):
            head = trail[-1][0] + dr, trail[-1][1] + dc
            trail.append(head)
            if head in obstacles or not (1 <= head[0] <= rows and 1 <= head[1] <= cols):
                return length
            length += step == distance
            if head in visited and visited[head] >= len(trail) - length:
                return length
            visited[head] = len(trail) - 1
    return length


length = play()
print(length)
print(*trail[-1])
print(*trail[-length:][0])
