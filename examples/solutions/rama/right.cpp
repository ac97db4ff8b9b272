// The body is the last cells of the head's trail.
#include <algorithm>
#include <cstdio>
#include <set>
#include <vector>
using namespace std;
typedef pair<int, int> Cell;

int next() {
    int n;
    return scanf("%d", &n) == 1 ? n : 0;
}

int main() {
    int rows = next(), cols = next(), r = next(), c = next(), length = 1;
    set<Cell> obstacles;
    for (int o = next(); o > 0; o--) {
        int row = next();
        obstacles.insert(Cell(row, next()));
    }
    vector<Cell> trail(1, Cell(r, c));
    auto tail = [&] { return trail.end() - min<size_t>(length, trail.size()); };
    bool dead = obstacles.count(trail[0]);
    for (int k = next(); k > 0 && !dead; k--) {
        int direction = next(), distance = next();
        if (distance == 0) length++;
        while (distance-- > 0 && !dead) {
            r += (direction == 2) - (direction == 1);
            c += (direction == 4) - (direction == 3);
            trail.push_back(Cell(r, c));
            dead = r < 1 || r > rows || c < 1 || c > cols || obstacles.count(trail.back());
            if (!dead && distance == 0) length++;
            dead = dead || count(tail(), trail.end(), trail.back()) > 1;
        }
    }
    printf("%d\n%d %d\n%d %d\n", length, r, c, tail()->first, tail()->second);
}
