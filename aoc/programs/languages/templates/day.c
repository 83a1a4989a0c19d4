// ${puzzle}: ${url}

#include <limits.h>
#include <stdio.h>
#include <time.h>

#define UNSOLVED LLONG_MIN

static char text[1 << 26];

static long long part1(void) {
    return UNSOLVED;
}

static long long part2(void) {
    return UNSOLVED;
}

static double milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}

// `aoc compare` ranks a part by the time that is printed here, so parse inside the part.
static void report(int number, long long (*part)(void)) {
    double began = milliseconds();
    long long answer = part();
    double took = milliseconds() - began;
    if (answer != UNSOLVED) printf("Part %d: %lld (%.3fms)\n", number, answer, took);
    fflush(stdout);
}

int main(void) {
    if (fread(text, 1, sizeof text, stdin) == sizeof text) {
        fputs("The input does not fit in `text`.\n", stderr);
        return 1;
    }
    report(1, part1);
    report(2, part2);
}
