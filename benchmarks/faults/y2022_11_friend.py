import sys

monkeys = []
for block in sys.stdin.read().split("\n\n"):
    lines = block.splitlines()
    items = [int(item) for item in lines[1].split(":")[1].split(",")]
    test, yes, no = (int(line.split()[-1]) for line in lines[3:])
    monkeys.append((items, lines[2].split()[-2:], test, yes, no))
counts = [0] * len(monkeys)
for turn in range(20 * len(monkeys)):
    items, (sign, word), test, yes, no = monkeys[turn % len(monkeys)]
    for _ in range(len(items)):
        old = items.pop(0)
        value = old if word == "old" else int(word)
        new = (old + value if sign == "+" else old * value) // 3
        monkeys[yes if new % test == 0 else no][0].append(new)
        counts[turn % len(monkeys)] += 1
counts.sort()
print("Part 1:", counts[-1] * counts[-2])
