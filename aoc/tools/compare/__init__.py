"""Comparing implementations: agreement, timing, fuzzing and scaling."""
