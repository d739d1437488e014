/* Does what its input names, then prints "ok". Every action ends by itself within seconds. */
#define _GNU_SOURCE
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

#define IS(name) (strcmp(action, name) == 0)
enum { MB = 1 << 20 };

static volatile char huge[1 << 30];
static char block[MB];
static long amount;

static void *touch(void *unused) {
    volatile char *memory = malloc(amount * MB);
    for (long i = 0; i < amount * MB; i += 4096) memory[i] = 1;
    free((void *)memory);
    return unused;
}

static void *spin(void *unused) {
    struct timespec used;
    do clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    while (used.tv_sec * 1000 + used.tv_nsec / 1000000 < amount);
    return unused;
}

static void *doze(void *unused) {
    sleep(3);
    return unused;
}

static int descend(long kilobytes) {
    volatile char frame[1000];
    frame[0] = 1;
    return kilobytes ? descend(kilobytes - 1) + frame[0] : 0;
}

static void print_own_peak(void) {
    char line[256];
    FILE *status = fopen("/proc/self/status", "r");
    while (status && fgets(line, sizeof line, status))
        if (strncmp(line, "VmHWM:", 6) == 0) fputs(line + 6, stderr);
}

int main(void) {
    char action[32];
    pthread_t thread, other;
    if (scanf("%31s %ld", action, &amount) < 1) return 9;
    if (IS("touch")) touch(NULL), print_own_peak();
    if (IS("touch-after-main")) pthread_create(&thread, NULL, touch, NULL), pthread_exit(NULL);
    if (IS("static")) huge[0] = huge[sizeof huge - 1] = 1;
    if (IS("page-tables")) { /* each read costs the kernel 4 KB, and makes nothing resident */
        long size = amount * MB * 512;
        volatile char *vast = mmap(NULL, size, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        for (long i = 0; i < size; i += 2 * MB) (void)vast[i];
    }
    if (IS("recurse")) descend(amount * 1024);
    if (IS("spin")) spin(NULL);
    if (IS("spin-twice")) {
        pthread_create(&thread, NULL, spin, NULL), pthread_create(&other, NULL, spin, NULL);
        pthread_join(thread, NULL), pthread_join(other, NULL);
    }
    if (IS("sleep")) usleep(amount * 1000);
    if (IS("threads")) {
        while (amount--) pthread_create(&thread, NULL, doze, NULL);
        usleep(300000);
    }
    if (IS("stdout") || IS("stderr"))
        while (amount--) fwrite(block, 1, MB, IS("stdout") ? stdout : stderr);
    if (IS("files") || IS("deleted-files"))
        for (char name[32]; amount--; usleep(500)) {
            sprintf(name, "file%ld", amount);
            FILE *file = fopen(name, "w");
            if (IS("deleted-files")) unlink(name);
            fwrite(block, 1, MB, file);
        }
    if (IS("garbage")) fputs("\xff\xfe\x80", stdout);
    puts("ok");
    fflush(stdout);
    if (IS("abort")) fputs("last words\n", stderr), abort();
    if (IS("segfault")) *(volatile int *)amount = 1;
    return IS("exit") ? amount : 0;
}
