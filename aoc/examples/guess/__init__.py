"""Guessing a puzzle's examples from the wording and the markup of its page. Start at `rules.py`."""
