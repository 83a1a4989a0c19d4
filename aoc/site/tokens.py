"""Finding and storing session tokens, where aocd keeps them."""

import io
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from aoc.basics import writing
from aoc.basics.errors import SetupError
from aoc.basics.text_files import damaged, read_json, read_text
from aoc.site import environment

PASTED_TOKEN = r"""(?aix) ["']? (?:cookie:\s*)? (?: (?:[^;]*;\s*)* session\s*[=:]\s* )?
        ["']? ([\w.~-]+) ["']? (?:;.*)?"""
TOKEN_AND_NOTE = r"(?a)(\w{32,})\s"
DOTENV = ".env"
USUAL_LENGTHS, MOST_DIGITS_LOST = (96, 128), 16
# A variable such as AOC_SESSION is taken whatever it holds. A variable such as SESSION may be for
# another site, so it is taken only if it looks like this site's token.
IN_DOTENV = (
    r"(?i)(AOC|ADVENT_?OF_?CODE)_?(SESSION|TOKEN|COOKIE)(_(TOKEN|COOKIE|ID|KEY))?=.+"
    r"|(SESSION|COOKIE)(_(TOKEN|COOKIE|ID|KEY))?=(session=)?[0-9a-f]{96,128}"
)


class Token(NamedTuple):
    value: str
    source: str

    def __repr__(self) -> str:
        return f"Token(source={self.source!r})"


def parse_token(pasted: str, source: str) -> Token:
    """Take the token out of what was pasted, which may be a whole Cookie header."""
    text = pasted.strip("\ufeff \t\r\n").partition("\n")[0].partition(" #")[0].strip()
    # aocd reads only the first word of its file, so people keep notes after it.
    if not (match := re.fullmatch(PASTED_TOKEN, text) or re.match(TOKEN_AND_NOTE, text)):
        raise SetupError(
            f"What came from {source} is not a session token.",
            "It is one long word of hexadecimal digits; `aoc login` says where to find it.",
        )
    return Token(match[1], source)


def refuse_if_clipped(token: Token) -> None:
    """Explain the site's refusal of a token that is a few digits short."""
    length = len(token.value)
    for usual in USUAL_LENGTHS:
        if 0 < usual - length <= MOST_DIGITS_LOST and re.fullmatch("[0-9a-f]+", token.value):
            raise SetupError(
                f"The token from {token.source} looks clipped: it has {length} digits of {usual}.",
                "Copy the whole value of the cookie, and run `aoc login` again.",
            )


def find_token(account: str | None) -> Token | None:
    if account:
        return _named_token(account)
    return next((parse_token(text, source) for source, text in _sources() if text.strip()), None)


def token_in_dotenv(folder: Path) -> Token | None:
    if not (path := folder / DOTENV).is_file():
        return None
    from dotenv import dotenv_values

    lines = io.StringIO(read_text(path))
    for name, value in dotenv_values(stream=lines, interpolate=False).items():
        if value and re.fullmatch(IN_DOTENV, f"{name}={value}"):
            return parse_token(value, f"{name} in {path}")
    return None


def store_token(token: Token, account: str | None) -> Path:
    if account:
        return _update("tokens.json", account, token.value)
    path = environment.config_folder() / "token"
    writing.replace(path, token.value + "\n", private=True)
    return path


def remembered_owner(token: Token) -> str | None:
    """The id of the token's account, which names its folder. None until the site has been asked."""
    return _read_names(environment.config_folder() / "token2id.json").get(token.value)


def remember_owner(token: Token, owner: str) -> None:
    _update("token2id.json", token.value, owner)


def _sources() -> Iterator[tuple[str, str]]:
    for variable, path in (
        ("AOC_SESSION", environment.config_folder() / "token"),
        ("ADVENT_OF_CODE_SESSION", Path.home() / ".adventofcode.session"),
    ):
        yield variable, os.environ.get(variable, "")
        if path.is_file():
            yield str(path), read_text(path)


def _named_token(account: str) -> Token:
    path = environment.config_folder() / "tokens.json"
    tokens = _read_names(path)
    if account not in tokens:
        raise SetupError(
            f"{path} has no such account (it has: {', '.join(tokens) or 'none'}).",
            "Add one with `aoc login --account NAME`.",
        )
    return parse_token(tokens[account], f'"{account}" in {path}')


def _read_names(path: Path) -> dict[str, str]:
    names: dict[str, str] = read_json(path, {})
    if not all(isinstance(value, str) for value in names.values()):
        raise damaged(path, "every value should be a string")
    return names


def _update(file: str, key: str, value: str) -> Path:
    path = environment.config_folder() / file
    with writing.editing(path):
        writing.replace_json(path, {**_read_names(path), key: value}, private=True)
    return path
