"""Comparing implementations: agreement, timing and scaling."""
