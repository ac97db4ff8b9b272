// One row at a time. A player who has entered m rooms and goes on must loop.
#include <cstdio>

int row[901], trapped[9001];

int main() {
    int n, m, winner = 0, room = 0, best = 9000, eliminated = 0;
    if (scanf("%d %d", &n, &m) != 2) return 1;
    for (int player = 1; player <= n; player++) {
        for (int i = 1; i <= m; i++)
            if (scanf("%d", &row[i]) != 1) return 1;
        int at = 1, stage = 1;
        for (int entered = 1; entered < m && row[at] != 0 && row[at] != 9999; entered++) {
            stage += row[at] % 10 + 1;
            at = row[at] / 10;
        }
        if (row[at] == 0) trapped[stage]++;
        if (row[at] == 9999 && stage < best) winner = player, room = at, best = stage;
    }
    for (int stage = 1; stage <= best; stage++) eliminated += trapped[stage];
    printf("%d %d %d %d\n", winner, room, best, eliminated);
}
