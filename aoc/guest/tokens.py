"""Recognising session tokens in text, so that they are never shown.

This is in the guest because a variable's value has to be checked before the guest shortens it.
"""

from __future__ import annotations

import os
import re
import time
from contextlib import suppress
from functools import lru_cache

HIDDEN = "(token)"
SHORTEST_PIECE = 20
LONG_WORD = f"[0-9A-Za-z]{{{SHORTEST_PIECE},}}"
# The site's tokens are 96 or 128 hexadecimal digits, and start with "Salted__" in hexadecimal.
# That start gives a token away even when its end has been cut off.
LIKE_THE_SITES = (
    r"53616c7465645f5f|(?<![0-9a-f])(?![0-9]{90}|[a-f]{90})[0-9a-f]{96,140}(?![0-9a-f])"
)
VARIABLES = ("AOC_SESSION", "ADVENT_OF_CODE_SESSION")
LARGEST_FILE = 2**20


def hide_tokens(text: str) -> str:
    """Replace each word that looks like a token, or that is a piece of one of the user's tokens."""
    return re.sub(LONG_WORD, lambda word: HIDDEN if _is_token(word[0]) else word[0], text)


def _is_token(word: str) -> bool:
    if word.isdigit() or word.isalpha():  # A large number, or a row of a grid.
        return False
    if re.search(LIKE_THE_SITES, word):
        return True
    start, end = word[:SHORTEST_PIECE], word[-SHORTEST_PIECE:]
    secrets = _users_secrets(int(time.monotonic()))
    return any(start in secret or end in secret or secret in word for secret in secrets)


@lru_cache(maxsize=1)
def _users_secrets(second: int) -> list[str]:
    """The long words in every place where people keep a token.

    The result is cached for the given second only, because a watch can outlive a login.
    """
    texts = [os.environ.get(name, "") for name in VARIABLES]
    for path in filter(os.path.isfile, _token_files()):
        with suppress(OSError), open(path, "rb") as file:
            # Without its NUL bytes, a token that was saved as UTF-16 reads as ASCII.
            texts.append(file.read(LARGEST_FILE).replace(b"\0", b"").decode("latin-1"))
    words = re.findall(LONG_WORD, "\n".join(texts))
    return [word for word in words if not (word.isdigit() or word.isalpha())]


def _token_files() -> list[str]:
    """The files that aocd uses, and each `.env` in the working folder or above it."""
    named = os.environ.get("AOCD_CONFIG_DIR") or os.environ.get("AOCD_DIR") or "~/.config/aocd"
    paths = [os.path.join(named, name) for name in ("token", "tokens.json", "token2id.json")]
    paths = [os.path.expanduser(path) for path in (*paths, "~/.adventofcode.session")]
    with suppress(OSError):  # The working folder may have been deleted.
        folder, below = os.getcwd(), ""
        while folder != below:
            paths.append(os.path.join(folder, ".env"))
            folder, below = os.path.dirname(folder), folder
    return paths
