# Wrong: it follows a player who goes round in circles for ever.
n, m = map(int, input().split())
ends = []
for player in range(1, n + 1):
    row, room, stage = [None, *map(int, input().split())], 1, 1
    while row[room] not in (0, 9999):
        stage += row[room] % 10 + 1
        room = row[room] // 10
    ends.append((stage, player, room, row[room]))
stage, player, room, _ = min(end for end in ends if end[3] == 9999)
print(player, room, stage, len([end for end in ends if end[3] == 0 and end[0] <= stage]))
