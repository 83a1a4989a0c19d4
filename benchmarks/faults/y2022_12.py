def part1(text):
    cells = {x + y * 1j: c for y, row in enumerate(text.split()) for x, c in enumerate(row)}
    heights = {at: ord({"S": "a", "E": "z"}.get(cell, cell)) for at, cell in cells.items()}
    queue = [at for at in cells if cells[at] == "S"]
    steps = {queue[0]: 0}
    for here in queue:
        if cells[here] == "E":
            return steps[here]
        for there in (here + 1, here - 1, here + 1j, here - 1j):
            if there in cells and there not in steps and heights[there] - heights[here] <= 1:
                steps[there] = steps[here] + 1
                queue.append(there)
    return -1
