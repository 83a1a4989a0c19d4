"""`aoc login`: checking a token and storing it."""

from dataclasses import dataclass
from pathlib import Path

from aoc.site import tokens
from aoc.site.client import Client


@dataclass(frozen=True)
class LoggedIn:
    owner: str
    path: Path
    overridden_by: str | None


def log_in(pasted: str, account: str | None) -> LoggedIn:
    """A token that the site refuses replaces nothing."""
    token = tokens.parse_token(pasted, "your input")
    owner = Client(token).check_token()
    path = tokens.store_token(token, account)
    in_use = tokens.find_token(account)
    return LoggedIn(owner, path, in_use.source if in_use and in_use.value != token.value else None)
