"""Turns what workflows return into terminal text, JSON and Markdown."""
