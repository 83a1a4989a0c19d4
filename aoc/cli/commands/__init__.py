"""Each command has a module of its own name here, with a function named `command`."""

COMMANDS = (
    *("run", "test", "why", "compare", "bench", "submit", "answer"),
    *("new", "read", "open", "input", "fetch", "examples", "status", "board", "init", "login"),
)
