// Wrong: a win of the same length replaces the best one, so the largest is kept.
#include <iostream>
#include <string>
using namespace std;

string g[6], best = "9999999";

bool has(char p) {
    auto at = [&](int r, int c) { return r < 6 && c >= 0 && c < 7 && g[r][c] == p; };
    for (int i = 0; i < 42; i++)
        for (int d = 0; d < 4; d++) {
            int n = 0, dr = d > 0, dc = d > 0 ? d - 2 : 1;
            while (at(i / 7 + n * dr, i % 7 + n * dc)) n++;
            if (n >= 4) return true;
        }
    return false;
}

void go(const string &s) {
    for (int c = 0; c < 7 && s.size() < best.size(); c++) {
        int r = 5;
        while (r >= 0 && g[r][c] != '0') r--;
        if (r < 0) continue;
        char p = g[r][c] = s.size() % 2 ? '2' : '1';
        if (!has(p)) go(s + char('1' + c));
        else if (p == '1') best = s + char('1' + c);
        g[r][c] = '0';
    }
}

int main() {
    for (auto &row : g) cin >> row;
    go("");
    cout << best << endl;
}
