// Wrong: the worm dies at edges and obstacles, but crawls over itself.
#include <iostream>
using namespace std;

int n, m, o, k, len = 1, last, x[100000], y[100000];
bool open_[51][51];

int main() {
    cin >> n >> m >> x[0] >> y[0] >> o;
    for (int i = 0; i < n * m; i++) open_[i / m + 1][i % m + 1] = true;
    for (int i, j; o-- && cin >> i >> j;) open_[i][j] = false;
    cin >> k;
    for (int dir, d; k-- && open_[x[last]][y[last]] && cin >> dir >> d; len += open_[x[last]][y[last]])
        for (; d > 0 && open_[x[last]][y[last]]; d--, last++) {
            x[last + 1] = x[last] + (dir == 1 ? -1 : dir == 2);
            y[last + 1] = y[last] + (dir == 3 ? -1 : dir == 4);
        }
    int first = max(0, last + 1 - len);
    cout << len << '\n' << x[last] << ' ' << y[last] << '\n' << x[first] << ' ' << y[first] << '\n';
}
