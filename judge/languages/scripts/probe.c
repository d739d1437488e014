/* Linked into a C or C++ program that has counters and switches. The judge fills in the sizes.
 *
 * JUDGE_VARIANT is three numbers: the switch to turn on, and a function and one of its calls if
 * it is to be on only there. The counts are written to standard error at the end. */
#include <stdio.h>
#include <stdlib.h>

long long judge_counts[SITES + 1];
char judge_on[SWITCHES];
static int chosen, chosen_function, chosen_call;

void judge_called(int function, int call) {
    if (function == chosen_function) judge_on[chosen] = call == chosen_call;
}

__attribute__((constructor(101))) static void begin(void) {
    const char *variant = getenv("JUDGE_VARIANT");
    if (variant) sscanf(variant, "%d %d %d", &chosen, &chosen_function, &chosen_call);
    judge_on[chosen] = !chosen_function;
}

__attribute__((destructor(101))) static void end(void) {
    static char text[21 * SITES + 16] = "\njudge-counts";
    int length = 13;
    if (chosen) return;
    for (int site = 0; site < SITES; site++)
        length += snprintf(text + length, sizeof text - length, "\n%lld", judge_counts[site]);
    fwrite(text, 1, length, stderr);
}
