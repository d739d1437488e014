#include <bits/stdc++.h>
using namespace std;

map<long long, int> seen;

long long solve() {
    int n;
    long long k, a, sum = 0, count = 0;
    scanf("%d %lld", &n, &k);
    seen[0]++;
    for (int i = 0; i < n; i++) {
        scanf("%lld", &a);
        if (n == 1) return a == k;
        sum += a;
        auto found = seen.find(sum - k);
        if (found != seen.end()) count += found->second;
        seen[sum]++;
    }
    seen.clear();
    return count;
}

int main() {
    int t;
    scanf("%d", &t);
    while (t--) printf("%lld\n", solve());
}
