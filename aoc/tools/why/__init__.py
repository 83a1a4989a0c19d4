"""`aoc why`: looking for the cause of a wrong answer in the code, the examples and the input."""
