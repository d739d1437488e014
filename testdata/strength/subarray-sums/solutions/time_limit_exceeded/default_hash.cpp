#include <bits/stdc++.h>
using namespace std;

int main() {
    int t;
    scanf("%d", &t);
    while (t--) {
        int n;
        long long k, a, sum = 0;
        scanf("%d %lld", &n, &k);
        unordered_map<long long, int> seen;
        long long count = 0;
        while (n--) {
            seen[sum]++;
            scanf("%lld", &a);
            sum += a;
            auto found = seen.find(sum - k);
            if (found != seen.end()) count += found->second;
        }
        printf("%lld\n", count);
    }
}
