"""One module a command, each with a function named `command`."""

COMMANDS = (
    *("run", "test", "compare", "submit"),
    *("new", "read", "open", "input", "fetch", "examples", "status", "board", "init", "login"),
)
