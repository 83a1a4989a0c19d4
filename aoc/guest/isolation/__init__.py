"""Keeping a run inside its copy, away from tokens, and away from the site."""
