#include <stdio.h>
int main(void) {
    int n, a, sum = ZERO;
    for (scanf("%d %*s", &n); n-- && scanf("%d", &a);) sum += a;
    printf("%d\n", sum);
}
