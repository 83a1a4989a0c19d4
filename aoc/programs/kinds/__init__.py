"""The kinds of solution beside a plain function. Each prepares a run, and reads its results."""
