def parse(text):
    lines = text.split()
    ranges = sorted(tuple(map(int, line.split("-"))) for line in lines if "-" in line)
    return ranges, [int(line) for line in lines if "-" not in line]


def part1(database):
    ranges, numbers = database
    return sum(any(low <= number <= high for low, high in ranges) for number in numbers)


def part2(database):
    merged = []
    for low, high in database[0]:
        if merged and low <= merged[-1][1]:
            merged[-1][1] = max(merged[-1][1], high)
        else:
            merged.append([low, high])
    return sum(high - low + 1 for low, high in merged)
