"""Guessing examples from the shape of a page, with no request and no table of puzzles."""
