"""Working out where a repository keeps its solutions, and starting new days in the same layout."""
