# Follow each player alone, to a treasure, a trap or a room seen before.
import sys

n, m, *codes = map(int, sys.stdin.read().split())
wins, traps = [], []
for player in range(n):
    room, stage, seen = 1, 1, set()
    while room not in seen:
        seen.add(room)
        code = codes[player * m + room - 1]
        if code == 9999:
            wins.append((stage, player + 1, room))
        elif code == 0:
            traps.append(stage)
        else:
            room, stage = code // 10, stage + code % 10 + 1
stage, winner, room = min(wins)
print(winner, room, stage, sum(trap <= stage for trap in traps))
