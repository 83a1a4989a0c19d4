"""The languages other than Python that need no settings. Start at `table.py`."""
