def parse(text):
    totals, total = [], 0
    for line in [*text.split("\n"), ""]:
        if line:
            total += int(line)
        else:
            totals.append(total)
            total = 0
    return sorted(totals)


def part1(totals):
    return totals[-1]


def part2(totals):
    return sum(totals[-3:])
