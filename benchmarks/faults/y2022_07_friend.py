import sys

open_folders, sizes = [], []
for words in map(str.split, sys.stdin):
    if words[1:] == ["cd", ".."]:
        sizes.append(open_folders.pop())
    elif words[1] == "cd":
        open_folders.append(0)
    elif words[0].isdigit():
        open_folders = [size + int(words[0]) for size in open_folders]
print("Part 1:", sum(size for size in sizes + open_folders if size <= 100000))
