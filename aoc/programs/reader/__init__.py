"""Reading a program's answers from what it printed."""
