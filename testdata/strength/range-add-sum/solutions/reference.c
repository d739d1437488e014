#include <stdio.h>

int n, q;
long long start[200002], slope[200002], offset[200002];

// Adds x to every element from position p on.
void add(int p, long long x) {
    for (int i = p; i <= n; i += i & -i) slope[i] += x, offset[i] += x * (p - 1);
}

long long prefix(int p) {
    long long sum = start[p];
    for (int i = p; i > 0; i -= i & -i) sum += slope[i] * p - offset[i];
    return sum;
}

int main(void) {
    scanf("%d %d", &n, &q);
    for (int i = 1; i <= n; i++) scanf("%lld", &start[i]), start[i] += start[i - 1];
    while (q--) {
        int op, l, r, x;
        scanf("%d %d %d", &op, &l, &r);
        if (op == 1) {
            scanf("%d", &x);
            add(l, x);
            add(r + 1, -x);
        } else {
            printf("%lld\n", prefix(r) - prefix(l - 1));
        }
    }
}
