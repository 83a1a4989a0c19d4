"""The Advent of Code site and aocd's records. The only layer that imports aocd."""
