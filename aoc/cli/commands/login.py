import sys

import typer

from aoc.cli import options, terminal
from aoc.files.reading import decode
from aoc.values.errors import SetupError

# Left to click, a token typed here by mistake would be echoed in its complaint.
CONTEXT_SETTINGS = {"allow_extra_args": True, "ignore_unknown_options": True}
WHERE_IT_IS = """\
Your token is the cookie named `session`. To find it:
  1. Log in at https://adventofcode.com.
  2. Open the browser's developer tools (F12): Application, or Storage, then Cookies.
  3. Copy the value of `session`. Treat it as a password."""
LONGEST_PASTE = 8192


def command(context: typer.Context, account: options.Account = None) -> int:
    """Check your session token and store it."""
    from getpass import getpass

    from aoc.workflows.login import log_in

    if context.args:
        raise SetupError(
            "`aoc login` takes no token as an argument, which would stay in the shell's history.",
            "Run it alone and paste the token, or pipe it in. Its one flag is --account.",
        )
    terminal.say(WHERE_IT_IS, stream=sys.stderr)
    if sys.stdin.isatty():
        try:
            pasted = getpass("Paste it here (it stays hidden): ")
        except EOFError:
            pasted = ""
    else:
        pasted = decode(sys.stdin.buffer.read(LONGEST_PASTE), "Standard input")
    logged_in = log_in(pasted, account)
    terminal.say(f"Logged in as {logged_in.owner}. The token is in {logged_in.path}.")
    if logged_in.overridden_by:
        terminal.hint(f"{logged_in.overridden_by} holds another token, and comes first. Unset it.")
    return 0
