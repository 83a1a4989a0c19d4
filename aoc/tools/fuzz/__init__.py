"""`aoc compare --fuzz`: finding the smallest input on which implementations differ."""
