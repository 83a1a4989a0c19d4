import sys

grid = {(x, y): tree for y, line in enumerate(sys.stdin) for x, tree in enumerate(line.strip())}
best = 0
for (x, y), height in grid.items():
    score = 1
    for dx, dy in ((0, 1), (1, 0), (0, -1), (-1, 0)):
        steps = 0
        while (ahead := (x + dx * (steps + 1), y + dy * (steps + 1))) in grid:
            steps += 1
            if grid[ahead] >= height:
                break
        score *= steps
    best = max(best, score)
print("Part 2:", best)
