#include <bits/stdc++.h>
using namespace std;

vector<pair<int, int>> adj[200001];
long long best[200001], up[200001];

void down(int u, int parent) {
    for (auto [v, w] : adj[u]) {
        if (v == parent) continue;
        down(v, u);
        best[u] = max(best[u], best[v] + w);
    }
}

void reroot(int u, int parent) {
    for (auto [v, w] : adj[u]) {
        if (v == parent) continue;
        long long other = 0;
        for (auto [x, length] : adj[u])
            if (x != parent && x != v) other = max(other, best[x] + length);
        up[v] = max(up[u], other) + w;
        reroot(v, u);
    }
}

int main() {
    int n;
    scanf("%d", &n);
    for (int i = 1, u, v, w; i < n; i++) {
        scanf("%d %d %d", &u, &v, &w);
        adj[u].push_back({v, w});
        adj[v].push_back({u, w});
    }
    down(1, 0);
    reroot(1, 0);
    for (int u = 1; u <= n; u++) printf("%lld\n", max(best[u], up[u]));
}
