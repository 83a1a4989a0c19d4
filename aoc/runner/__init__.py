"""Running jobs in the user's interpreter, and turning what the guest reports into results."""
