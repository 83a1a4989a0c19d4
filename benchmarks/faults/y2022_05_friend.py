import sys

stacks = [[] for _ in range(10)]
for line in sys.stdin:
    if "[" in line:
        for number, crate in enumerate(line[1::4], 1):
            if crate.isalpha():
                stacks[number].insert(0, crate)
    elif line.startswith("move"):
        count, source, target = map(int, line.split()[1::2])
        for _ in range(count):
            stacks[target].append(stacks[source].pop())
print("Part 1:", "".join(stack[-1] for stack in stacks if stack))
