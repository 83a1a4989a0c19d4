import sys

hx = hy = tx = ty = 0
seen = {(0, 0)}
for way, count in map(str.split, sys.stdin):
    for _ in range(int(count)):
        hx += (way == "R") - (way == "L")
        hy += (way == "U") - (way == "D")
        if max(abs(hx - tx), abs(hy - ty)) > 1:
            tx += (hx > tx) - (hx < tx)
            ty += (hy > ty) - (hy < ty)
        seen.add((tx, ty))
print("Part 1:", len(seen))
