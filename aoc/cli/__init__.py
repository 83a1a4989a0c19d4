"""The command line: it parses arguments, calls a lower layer, and prints the outcome."""
