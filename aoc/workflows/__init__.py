"""What the commands do. Workflows return values and never print."""
