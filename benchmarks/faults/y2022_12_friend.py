import sys

grid = {(x, y): c for y, line in enumerate(sys.stdin) for x, c in enumerate(line.strip())}
where = {c: at for at, c in grid.items()}
grid[where["S"]], grid[where["E"]] = "a", "z"
front, seen, steps = {where["E"]}, set(), 0
while where["S"] not in front:
    assert front, "no way up"
    seen |= front
    front = {
        near
        for x, y in front
        for near in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1))
        if near in grid and ord(grid[near]) >= ord(grid[x, y]) - 1
    } - seen
    steps += 1
print("Part 1:", steps)
