# Wrong: it counts every player who is bound for a trap, even after the game is over.
def fate(row, room=1, stage=1):
    for _ in row:
        if row[room - 1] in (0, 9999):
            return row[room - 1], stage, room
        room, penalty = divmod(row[room - 1], 10)
        stage += penalty + 1
    return -1, 0, 0


players = int(input().split()[0])
fates = [fate([int(code) for code in input().split()]) for _ in range(players)]
best = min(f for f in fates if f[0] == 9999)
print(fates.index(best) + 1, best[2], best[1], sum(f[0] == 0 for f in fates))
