#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int (*volatile again)(int);
static int depth(int n) { return n ? again(n - 1) + 1 : 0; }
char *volatile kept;

int main(void) {
    char action[16];
    if (scanf("%15s", action) != 1) return 1;
    again = depth;
    if (!strcmp(action, "deep")) depth(1000000);
    if (!strcmp(action, "hog")) kept = malloc(600 << 20), memset(kept, 1, 600 << 20);
#ifdef ONLINE_JUDGE
    puts("ok");
#endif
}
