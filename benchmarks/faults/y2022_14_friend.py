import sys

rock = set()
for line in sys.stdin:
    at, *corners = (complex(*map(int, point.split(","))) for point in line.split("->"))
    for corner in corners:
        while at != corner:
            rock.add(at)
            at += (corner - at) / abs(corner - at)
        rock.add(at)
depth, walls, path = max(at.imag for at in rock), len(rock), [500]
while path and path[-1].imag <= depth:
    for step in (1j, -1 + 1j, 1 + 1j):
        if path[-1] + step not in rock:
            path.append(path[-1] + step)
            break
    else:
        rock.add(path.pop())
print("Part 1:", len(rock) - walls)
