import sys
from getpass import getpass
from typing import Annotated

import typer

from aoc.basics.errors import SetupError
from aoc.basics.text_files import decode
from aoc.cli import options
from aoc.display import terminal

# We refuse extra arguments ourselves, because click's error would echo a token typed as one.
CONTEXT_SETTINGS = {"allow_extra_args": True, "ignore_unknown_options": True}
WHERE_IT_IS = """\
Your token is the cookie named `session`. To find it:
  1. Log in at https://adventofcode.com.
  2. Open the browser's developer tools (F12): Application, or Storage, then Cookies.
  3. Copy the value of `session`. Treat it as a password.
Or take it from your browser with `aocd-token | aoc login`, which needs browser-cookie3."""
WHY_A_CONTACT = """\
The site's author asks that requests say who to contact about them. To add that to yours:
  aoc login --contact you@example.com"""
LONGEST_PASTE = 8192
CTRL_V = "\x16"  # Some Windows consoles pass the key on at a hidden prompt.
NOTHING_PASTED = (
    "Ctrl-V pasted nothing here. Right-click instead, or run `Get-Clipboard | aoc login`."
)


def command(
    context: typer.Context,
    contact: Annotated[
        str | None,
        typer.Option(metavar="TEXT", help="Your email or link, for the site. '' removes it."),
    ] = None,
    account: options.Account = None,
) -> int:
    """Check your session token and store it."""
    from aoc.setting_up.login import log_in

    if context.args:
        raise SetupError(
            "`aoc login` takes no token as an argument, which would stay in the shell's history.",
            "Run it alone and paste the token, or pipe it in. See `aoc login --help`.",
        )
    if contact is not None:
        # The contact is stored first, so that the request which checks the token carries it.
        _set_contact(contact)
    pasted = _ask_for_token(optional=contact is not None)
    if contact is not None and not pasted.strip():
        return 0
    logged_in = log_in(pasted, account)
    terminal.say(f"Logged in as {logged_in.owner}. The token is in {logged_in.path}.")
    if logged_in.overridden_by:
        terminal.hint(
            f"{logged_in.overridden_by} holds another token, which is used instead. Unset it."
        )
    if contact is None and not logged_in.has_contact:
        terminal.hint(WHY_A_CONTACT)
    return 0


def _set_contact(text: str) -> None:
    from aoc.setting_up.login import set_contact

    done = set_contact(text)
    terminal.say(f"Your contact is in {done.path}." if done.path else "No contact is stored now.")
    if done.overridden_by:
        terminal.hint(
            f"{done.overridden_by} holds another contact, which is used instead. Unset it."
        )


def _ask_for_token(*, optional: bool) -> str:
    is_typed = sys.stdin.isatty()
    if is_typed or not optional:
        terminal.say(WHERE_IT_IS, stream=sys.stderr)
    if not is_typed:
        return decode(sys.stdin.buffer.read(LONGEST_PASTE), "Standard input")
    way_out = ", or press Enter to leave the token as it is" if optional else ""
    try:
        while set(pasted := getpass(f"Paste it here (it stays hidden){way_out}: ")) == {CTRL_V}:
            terminal.say(NOTHING_PASTED, stream=sys.stderr)
        return pasted.replace(CTRL_V, "")
    except EOFError:
        return ""
