"""Showing what `aoc compare` found, as text, JSON or Markdown."""
