"""Each command has a module of its own name here, with a function named `command`.

`aoc --help` and the shell's completion load all of these modules. So a command imports its tool, or
anything that talks to the site, only when it is called.
"""

COMMANDS = (
    *("run", "test", "why", "compare", "bench", "submit", "answer"),
    *("new", "read", "open", "input", "fetch", "examples", "status", "board", "init", "login"),
)
