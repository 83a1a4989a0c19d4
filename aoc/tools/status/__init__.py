"""`aoc status`: a year at a glance."""
