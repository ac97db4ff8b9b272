# Wrong: it plays into full columns, where row -1 is Python's bottom row.
grid = [list(input()) for _ in range(6)]
free = [sum(row[c] == "0" for row in grid) for c in range(7)]


def count(r, c, dr, dc, player):
    r, c = r + dr, c + dc
    return 1 + count(r, c, dr, dc, player) if 0 <= r < 6 and 0 <= c < 7 and grid[r][c] == player else 0


def attempt(left, player):
    for c in range(7):
        free[c] -= 1
        r = free[c]
        old, grid[r][c] = grid[r][c], player
        won = any(count(r, c, a, b, player) + count(r, c, -a, -b, player) >= 3 for a, b in ((0, 1), (1, 0), (1, 1), (1, -1)))
        if won and player == "1":
            return str(c + 1)
        if not won and left > 1 and (rest := attempt(left - 1, "2" if player == "1" else "1")):
            return str(c + 1) + rest
        grid[r][c] = old
        free[c] += 1


print(attempt(1, "1") or attempt(3, "1") or attempt(5, "1") or attempt(7, "1"))
