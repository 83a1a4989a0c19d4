"""Working out where a repository keeps its solutions, from names and a glance at each file."""
