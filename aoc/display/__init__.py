"""Printing on a terminal: results, progress, tables and pictures."""
