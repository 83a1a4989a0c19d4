// ${puzzle}: ${url}

#include <limits.h>
#include <stdio.h>

#define UNSOLVED LLONG_MIN

static char text[1 << 26];

static long long part1(void) {
    return UNSOLVED;
}

static long long part2(void) {
    return UNSOLVED;
}

int main(void) {
    if (fread(text, 1, sizeof text, stdin) == sizeof text) {
        fputs("The input does not fit in `text`.\n", stderr);
        return 1;
    }
    long long answer;
    if ((answer = part1()) != UNSOLVED) printf("Part 1: %lld\n", answer);
    if ((answer = part2()) != UNSOLVED) printf("Part 2: %lld\n", answer);
}
