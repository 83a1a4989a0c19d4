"""The user's folder: its settings, its registry of days, and choosing and starting those days."""
