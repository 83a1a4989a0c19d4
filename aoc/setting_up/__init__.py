"""Getting ready to solve: `aoc init`, `aoc login`, `aoc new` and `aoc fetch`."""
