"""`aoc login`: checking a token and storing it, and storing a contact."""

from dataclasses import dataclass
from pathlib import Path

from aoc.site import contact, tokens
from aoc.site.client import Client


@dataclass(frozen=True)
class LoggedIn:
    owner: str
    path: Path
    overridden_by: str | None
    has_contact: bool


@dataclass(frozen=True)
class ContactSet:
    path: Path | None
    """Where the contact is stored, or None if it was removed."""
    overridden_by: str | None


def log_in(pasted: str, account: str | None) -> LoggedIn:
    """Check a token with the site, and store it. A token that the site refuses is not stored."""
    token = tokens.parse_token(pasted, "your input")
    owner = Client(token).check_token()
    path = tokens.store_token(token, account)
    in_use = tokens.find_token(account)
    overridden_by = in_use.source if in_use and in_use.value != token.value else None
    return LoggedIn(owner, path, overridden_by, contact.find_contact() is not None)


def set_contact(text: str) -> ContactSet:
    path = contact.store_contact(text)
    in_use = contact.find_contact()
    overridden_by = in_use.source if in_use and in_use.text != text.strip() else None
    return ContactSet(path if text.strip() else None, overridden_by)
