"""A token that is none, for a helper that reads its cookie whether or not it has to download."""

from __future__ import annotations

import os
from io import FileIO
from typing import NoReturn

from . import case_in_hand, own_code

NO_TOKEN = "0"


def token_file() -> str:
    path = case_in_hand.scratch("placeholder")
    with FileIO(path, "w") as file:
        file.write(NO_TOKEN.encode())
    return path


def put_in_place(variables: list[str]) -> None:
    """The script goes offline with it, so that the site is not sent a cookie that is wrong."""
    with own_code.standard_path():
        import socket

    os.environ.update(dict.fromkeys(variables, NO_TOKEN))
    vars(socket).update(getaddrinfo=_refuse, gethostbyname=_refuse)


def _refuse(*_: object, **__: object) -> NoReturn:
    raise OSError("aoc keeps a solution offline while it has a placeholder for its token")
