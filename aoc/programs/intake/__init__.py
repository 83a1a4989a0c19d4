"""How a program takes its input: a guess from its source, one trial, and then the run."""
