"""The command line: it parses arguments, calls core or a tool, and prints the outcome."""
