LETTERS = [*range(ord("a"), ord("z") + 1), *range(ord("A"), ord("Z") + 1)]
PRIORITY = {chr(code): number for number, code in enumerate(LETTERS, 1)}


def part1(text):
    halves = ((line[: len(line) // 2], line[len(line) // 2 :]) for line in text.split())
    return sum(PRIORITY.get(item, 0) for left, right in halves for item in set(left) & set(right))
