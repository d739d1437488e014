#include <bits/stdc++.h>
using namespace std;

vector<long long> sum(2 * 200000 + 5), added(2 * 200000 + 5);

void add(int node, int lo, int hi, int l, int r, long long x) {
    if (r < lo || hi < l) return;
    sum.at(node) += x * (min(r, hi) - max(l, lo) + 1);
    if (l <= lo && hi <= r) {
        added.at(node) += x;
        return;
    }
    int mid = (lo + hi) / 2;
    add(2 * node, lo, mid, l, r, x);
    add(2 * node + 1, mid + 1, hi, l, r, x);
}

long long ask(int node, int lo, int hi, int l, int r) {
    if (r < lo || hi < l) return 0;
    if (l <= lo && hi <= r) return sum.at(node);
    int mid = (lo + hi) / 2;
    long long own = added.at(node) * (min(r, hi) - max(l, lo) + 1);
    return own + ask(2 * node, lo, mid, l, r) + ask(2 * node + 1, mid + 1, hi, l, r);
}

int main() {
    int n, q, op, l, r, x;
    scanf("%d %d", &n, &q);
    for (int i = 1; i <= n; i++) scanf("%d", &x), add(1, 1, n, i, i, x);
    while (q--) {
        scanf("%d %d %d", &op, &l, &r);
        if (op == 1) scanf("%d", &x), add(1, 1, n, l, r, x);
        else printf("%lld\n", ask(1, 1, n, l, r));
    }
}
