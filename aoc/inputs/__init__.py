"""A day's input and its known answers: fetching, caching, and keeping them out of git."""
