"""`aoc bench`: where the time of a year goes."""
