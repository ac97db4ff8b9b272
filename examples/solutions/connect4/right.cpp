// Iterative deepening: the first win found is the shortest and the smallest.
#include <iostream>
#include <string>
using namespace std;

int board[6][7], height[7];
string moves;

int run(int r, int c, int dr, int dc, int p) {
    int n = 0;
    for (r += dr, c += dc; r >= 0 && r < 6 && c >= 0 && c < 7 && board[r][c] == p; r += dr, c += dc) n++;
    return n;
}

bool four(int r, int c, int p) {
    int dr[] = {0, 1, 1, 1}, dc[] = {1, 0, 1, -1};
    for (int d = 0; d < 4; d++)
        if (1 + run(r, c, dr[d], dc[d], p) + run(r, c, -dr[d], -dc[d], p) >= 4) return true;
    return false;
}

bool search(int left, int p) {
    for (int c = 0; c < 7 && left > 0; c++) {
        if (height[c] == 6) continue;
        int r = height[c]++;
        board[r][c] = p;
        moves.push_back('1' + c);
        if (four(r, c, p) ? p == 1 : search(left - 1, 3 - p)) return true;
        moves.pop_back();
        board[--height[c]][c] = 0;
    }
    return false;
}

int main() {
    for (int r = 5; r >= 0; r--)
        for (int c = 0; c < 7; c++) {
            char cell;
            cin >> cell;
            board[r][c] = cell - '0';
            height[c] += cell != '0';
        }
    for (int limit = 1; limit <= 7 && !search(limit, 1); limit += 2) {}
    cout << moves << "\n";
}
