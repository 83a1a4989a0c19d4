"""Submitting without wasting a guess."""
