"""All that concerns code which was not written for aoc: finding, launching and reading it."""
