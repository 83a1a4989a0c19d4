from collections import Counter


def part1(text):
    sizes, path = Counter(), []
    for line in text.split("\n"):
        if line == "$ cd ..":
            path.pop()
        elif line.startswith("$ cd"):
            path.append(line[5:])
        elif line[0].isdigit():
            for depth in range(len(path)):
                sizes[tuple(path[: depth + 1])] += int(line.split()[0])
    return sum(size for size in sizes.values() if size <= 100_000)
