/* As an interactor, it wants "right". As a solution, it does what the interactor's line names. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define IS(name) (strcmp(word, name) == 0)

int main(int argc, char **argv) {
    char word[32] = "";
    if (argc > 1) {
        if (fscanf(fopen(argv[1], "r"), "%31s", word) != 1) return 1;
        puts(word);
        for (int i = 0; IS("deaf") && i < 30000; i++) puts("more than a pipe holds");
        fflush(stdout);
        if (IS("broken-interactor")) abort();
        if (IS("read-to-end")) fclose(stdout);
        int heard = scanf("%31s", word);
        if (IS("wrong-and-slow")) usleep(100000);
        return heard == 1 && IS("right") ? 42 : 43;
    }
    if (scanf("%31s", word) != 1) return 1;
    if (IS("crash-first")) abort();
    if (IS("early-exit")) return 0;
    while (IS("read-to-end") && getchar() != EOF) {}
    if (IS("unflushed")) return printf("right\n") + getchar() + getchar();
    for (int i = 0; IS("flood") && i < 100000; i++) puts("more than a pipe holds");
    puts(strncmp(word, "wrong", 5) == 0 ? "wrong" : "right");
    fflush(stdout);
    if (IS("wrong-then-read") && scanf("%31s", word) != 1) abort();
    if (IS("wrong-then-crash") || IS("wrong-and-slow") || IS("right-then-crash")) abort();
    return 0;
}
