"""`aoc status --readme`: the table and the chart of a year."""
