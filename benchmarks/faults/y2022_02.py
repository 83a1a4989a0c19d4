def part1(text):
    total = 0
    for line in text.split("\n"):
        theirs, mine = "ABC".index(line[0]), "XYZ".index(line[2])
        total += mine + 1 + (6 if (mine - theirs) % 3 == 1 else 3 if mine == theirs else 0)
    return total
