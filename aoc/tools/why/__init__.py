"""`aoc why`: leads to the cause of a wrong answer, from the code, the examples and the input."""
