# Breadth-first search over bitboards: 7 bits a column, the top one always empty.
import sys


def four(discs):
    return any((pairs := discs & discs >> d) & pairs >> 2 * d for d in (1, 6, 7, 8))


def solve(rows):
    def discs(player):
        return sum(1 << 7 * c + 5 - r for r in range(6) for c in range(7) if rows[r][c] == player)

    level = {(discs("1"), discs("2")): ""}
    while level:
        after = {}
        for (mover, other), moves in level.items():
            for c in range(7):
                cell = ((mover | other) + (1 << 7 * c)) & 63 << 7 * c
                if not cell or (other, mover | cell) in after:
                    continue
                if not four(mover | cell):
                    after[other, mover | cell] = moves + str(c + 1)
                elif len(moves) % 2 == 0:
                    return moves + str(c + 1)
        level = after
    return "none"


print(solve(sys.stdin.read().split()))
