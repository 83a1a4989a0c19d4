import sys

lines = sys.stdin.read().rstrip("\n").split("\n")
starts = [at for at, sign in enumerate(lines[-1]) if sign != " "]
across = down = 0
for start, stop in zip(starts, [*starts[1:], len(lines[0]) + 1], strict=True):
    cells = [line[start : stop - 1] for line in lines[:-1]]
    across += eval(lines[-1][start].join(cells))
    down += eval(lines[-1][start].join(map("".join, zip(*cells, strict=True))))
print("Part 1:", across)
print("Part 2:", down)
