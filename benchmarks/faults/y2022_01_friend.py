import sys

elves = [sum(map(int, block.split())) for block in sys.stdin.read().split("\n\n")]
elves.sort(reverse=True)
print(elves[0])
print(elves[0] + elves[1] + elves[2])
