"""`aoc board`: a private leaderboard."""
