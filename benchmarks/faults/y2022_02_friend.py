import sys

SCORES = ["B X", "C Y", "A Z", "A X", "B Y", "C Z", "C X", "A Y", "B Z"]
print("Part 1:", sum(SCORES.index(line.strip()) + 1 for line in sys.stdin))
