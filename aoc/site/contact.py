"""The User-Agent header, which names this tool and says how to reach the user."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from aoc.basics import writing
from aoc.basics.errors import SetupError
from aoc.basics.text_files import read_text
from aoc.basics.version import __version__
from aoc.site import environment

VARIABLE = "AOC_CONTACT"
LONGEST_CONTACT = 200
LIKE_A_TOKEN = re.compile(r"[0-9a-f]{64}", re.IGNORECASE)


class Contact(NamedTuple):
    text: str
    source: str


def user_agent() -> str:
    tool = f"aoc-workbench/{__version__}"
    if contact := find_contact():
        comment = re.sub(r"[()\\]", r"\\\g<0>", contact.text)
        return f"{tool} (contact: {comment})"
    return tool


def find_contact() -> Contact | None:
    if text := os.environ.get(VARIABLE, "").strip():
        return _checked(text, VARIABLE)
    path = _path()
    text = read_text(path).strip() if path.is_file() else ""
    return _checked(text, str(path)) if text else None


def store_contact(text: str) -> Path:
    """Store the user's contact, or remove the stored contact if the text is blank."""
    path, text = _path(), text.strip()
    if text:
        writing.replace(path, _checked(text, "--contact").text + "\n", private=True)
    else:
        path.unlink(missing_ok=True)
    return path


def _checked(text: str, source: str) -> Contact:
    """Check that a contact can go in a header.

    Errors never quote the text, which may be a token that was pasted in the wrong place.
    """
    if LIKE_A_TOKEN.search(text):
        why = "looks like a session token"
    elif len(text) > LONGEST_CONTACT:
        why = f"is longer than {LONGEST_CONTACT} characters"
    elif not (text.isascii() and text.isprintable()):
        why = "is not one line of plain ASCII, as a header has to be"
    else:
        return Contact(text, source)
    raise SetupError(
        f"The contact from {source} {why}.", "Give an email address, or a link to your repository."
    )


def _path() -> Path:
    return environment.shared_folder() / "contact"
