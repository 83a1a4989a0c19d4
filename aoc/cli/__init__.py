"""Arguments and all printing."""
