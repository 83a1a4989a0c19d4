import re


def part1(text):
    drawing, moves = text.split("\n\n")
    columns = list(zip(*reversed(drawing.split("\n")), strict=True))[1::4]
    stacks = {name: [crate for crate in crates if crate != " "] for name, *crates in columns}
    for count, source, target in re.findall(r"move (\d+) from (\d) to (\d)", moves):
        stacks[target] += reversed(stacks[source][-int(count) :])
        del stacks[source][-int(count) :]
    return "".join(stack[-1] for stack in stacks.values() if stack)
