"""Reading answers from what a program printed. A misread is worse than no reading."""
