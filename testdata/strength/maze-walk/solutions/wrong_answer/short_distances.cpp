#include <bits/stdc++.h>
using namespace std;

char grid[502][503];
short dist[502][502];

int main() {
    int n, m, answer = -1;
    scanf("%d %d", &n, &m);
    queue<pair<int, int>> todo;
    for (int r = 1; r <= n; r++) {
        scanf("%s", grid[r] + 1);
        for (int c = 1; c <= m; c++)
            if (grid[r][c] == 'S') todo.push({r, c});
    }
    while (!todo.empty()) {
        auto [r, c] = todo.front();
        todo.pop();
        for (auto [y, x] : {pair{r + 1, c}, {r - 1, c}, {r, c + 1}, {r, c - 1}}) {
            if (grid[y][x] != '.' && grid[y][x] != 'T') continue;
            dist[y][x] = dist[r][c] + 1;
            if (grid[y][x] == 'T') answer = dist[y][x];
            grid[y][x] = '#';
            todo.push({y, x});
        }
    }
    printf("%d\n", answer);
}
