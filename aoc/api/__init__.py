"""The Python API. Its public names are those of `aoc` itself."""
