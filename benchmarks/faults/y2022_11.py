import re


def numbers(line):
    return [int(digits) for digits in re.findall(r"\d+", line)]


def part1(text):
    monkeys = [block.split("\n") for block in text.split("\n\n")]
    held = [numbers(lines[1]) for lines in monkeys]
    looks = [0] * len(monkeys)
    for _ in range(20):
        for at, (_, _, operation, *rest) in enumerate(monkeys):
            [divisor], [yes], [no] = map(numbers, rest)
            items, held[at] = held[at], []
            looks[at] += len(items)
            for worry in items:
                [other] = numbers(operation) or [worry]
                worry = worry * other if "*" in operation else worry + other
                worry = worry // 3
                held[no if worry % divisor else yes].append(worry)
    second, first = sorted(looks)[-2:]
    return first * second
