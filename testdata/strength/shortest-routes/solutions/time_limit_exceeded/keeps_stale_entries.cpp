#include <bits/stdc++.h>
using namespace std;

const long long INF = 1e18;
vector<pair<int, int>> adj[100001];

int main() {
    int n, m;
    scanf("%d %d", &n, &m);
    for (int i = 0, u, v, w; i < m; i++) {
        scanf("%d %d %d", &u, &v, &w);
        adj[u].push_back({v, w});
        adj[v].push_back({u, w});
    }
    vector<long long> dist(n + 1, INF);
    dist[1] = 0;
    priority_queue<pair<long long, int>, vector<pair<long long, int>>, greater<>> todo;
    todo.push({0, 1});
    while (!todo.empty()) {
        int u = todo.top().second;
        todo.pop();
        for (auto [v, w] : adj[u]) {
            if (dist[u] + w >= dist[v]) continue;
            dist[v] = dist[u] + w;
            todo.push({dist[v], v});
        }
    }
    for (int u = 1; u <= n; u++) printf("%lld\n", dist[u] == INF ? -1 : dist[u]);
}
