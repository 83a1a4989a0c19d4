"""A day's examples: their file, and guessing them from the puzzle's page."""
