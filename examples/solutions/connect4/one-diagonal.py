# Wrong: it looks along the rising diagonal and forgets the falling one.
from collections import deque

rows = [input() for _ in range(6)]
start = tuple("".join(row[c] for row in reversed(rows)).rstrip("0") for c in range(7))


def wins(columns, c):
    r, player = len(columns[c]) - 1, columns[c][-1]
    for dc, dr in (1, 0), (0, 1), (1, 1):
        cells = [(c + i * dc, r + i * dr) for i in range(-3, 4)]
        line = "".join(columns[x][y] if 0 <= x < 7 and 0 <= y < len(columns[x]) else "." for x, y in cells)
        if player * 4 in line:
            return True


queue, seen = deque([(start, "")]), set()
while queue:
    columns, moves = queue.popleft()
    for c in range(7):
        after = columns[:c] + (columns[c] + "12"[len(moves) % 2],) + columns[c + 1 :]
        if len(after[c]) > 6 or after in seen:
            continue
        seen.add(after)
        if not wins(after, c):
            queue.append((after, moves + str(c + 1)))
        elif len(moves) % 2 == 0:
            print(moves + str(c + 1))
            raise SystemExit
