#include <stdio.h>

long long a[200002], change[200002], prefix[200002];

int main(void) {
    int n, q, stale = 1;
    scanf("%d %d", &n, &q);
    for (int i = 1; i <= n; i++) scanf("%lld", &a[i]);
    while (q--) {
        int op, l, r, x;
        scanf("%d %d %d", &op, &l, &r);
        if (op == 1) {
            scanf("%d", &x);
            change[l] += x;
            change[r + 1] -= x;
            stale = 1;
            continue;
        }
        if (stale) {
            long long added = 0;
            for (int i = 1; i <= n; i++) {
                added += change[i];
                prefix[i] = prefix[i - 1] + a[i] + added;
            }
            stale = 0;
        }
        printf("%lld\n", prefix[r] - prefix[l - 1]);
    }
}
