#include <bits/stdc++.h>
using namespace std;

const int BITS = 20, SIZE = 1 << BITS;
long long key[SIZE];
int seen[SIZE];

int slot(long long x) {
    int i = x * 0x9e3779b97f4a7c15ULL >> (64 - BITS);
    while (seen[i] && key[i] != x) i = (i + 1) % SIZE;
    key[i] = x;
    return i;
}

int main() {
    int t;
    scanf("%d", &t);
    while (t--) {
        memset(seen, 0, sizeof seen);
        int n;
        long long k, a, sum = 0, count = 0;
        scanf("%d %lld", &n, &k);
        while (n--) {
            seen[slot(sum)]++;
            scanf("%lld", &a);
            sum += a;
            count += seen[slot(sum - k)];
        }
        printf("%lld\n", count);
    }
}
