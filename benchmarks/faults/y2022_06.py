def marker(text, length):
    for end in range(length, len(text) + 1):
        if len(set(text[end - length : end])) == length:
            return end
    return None


def part1(text):
    return marker(text, 4)


def part2(text):
    return marker(text, 14)
