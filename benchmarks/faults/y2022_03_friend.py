import string
import sys

total = 0
for sack in sys.stdin.read().split():
    half = len(sack) // 2
    for item in sack[:half]:
        if item in sack[half:]:
            total += string.ascii_letters.index(item) + 1
            break
print("Part 1:", total)
