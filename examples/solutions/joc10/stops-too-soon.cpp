// Wrong: it stops at the winner, before the later players have had that stage.
#include <iostream>
using namespace std;

int a[401][901], at[401], due[401];

int main() {
    ios::sync_with_stdio(false);
    int n, m, out = 0;
    cin >> n >> m;
    for (int i = 1; i <= n; i++) {
        at[i] = due[i] = 1;
        for (int j = 1; j <= m; j++) cin >> a[i][j];
    }
    for (int t = 1;; t++)
        for (int i = 1; i <= n; i++) {
            if (due[i] != t) continue;
            int code = a[i][at[i]];
            if (code == 9999) {
                cout << i << ' ' << at[i] << ' ' << t << ' ' << out << '\n';
                return 0;
            }
            if (code == 0) out++;
            else at[i] = code / 10, due[i] += code % 10 + 1;
        }
}
