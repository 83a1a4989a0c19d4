"""Reading text as people save it, and writing it without losing any."""
