#include <bits/stdc++.h>
using namespace std;

const int INF = 1e9;
char grid[502][503];
int dist[502][502];

int main() {
    int n, m, *goal = nullptr;
    scanf("%d %d", &n, &m);
    for (auto &row : dist) fill(begin(row), end(row), INF);
    for (int r = 1; r <= n; r++) {
        scanf("%s", grid[r] + 1);
        for (int c = 1; c <= m; c++) {
            if (grid[r][c] == 'S') dist[r][c] = 0;
            if (grid[r][c] == 'T') goal = &dist[r][c];
        }
    }
    for (bool changed = true; changed;) {
        changed = false;
        for (int r = 1; r <= n; r++)
            for (int c = 1; c <= m; c++) {
                if (grid[r][c] == '#') continue;
                int d = 1 + min({dist[r + 1][c], dist[r - 1][c], dist[r][c + 1], dist[r][c - 1]});
                if (d < dist[r][c]) dist[r][c] = d, changed = true;
            }
    }
    printf("%d\n", *goal == INF ? -1 : *goal);
}
