"""Running days on their inputs and on their examples, as `aoc run` and `aoc test` do."""
