STEPS = {"R": 1, "L": -1, "U": 1j, "D": -1j}


def part1(text):
    head = tail = 0
    seen = {tail}
    for line in text.split("\n"):
        for _ in range(int(line[2:])):
            before, head = head, head + STEPS[line[0]]
            if abs(head - tail) >= 2:
                tail = before
                seen.add(tail)
    return len(seen)
