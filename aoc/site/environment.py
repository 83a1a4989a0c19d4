"""What the environment says about the site and about aocd's folders."""

import math
import os
import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from aoc.basics.errors import SetupError

SITE = "https://adventofcode.com"
REQUEST_INTERVAL_SECONDS = 3.0
REQUEST_DEADLINE_SECONDS = 20.0


def data_folder() -> Path:
    return _folder_in("AOCD_DIR", "~/.config/aocd")


def config_folder() -> Path:
    return _folder_in("AOCD_CONFIG_DIR", data_folder())


def token_places() -> tuple[Path, ...]:
    """The paths of the files that hold tokens.

    Each is a prefix: `token` also covers `tokens.json`.
    """
    folders = (config_folder(), Path("~/.config/aocd").expanduser())
    session_file = Path("~/.adventofcode.session").expanduser()
    return (*(folder.absolute() / "token" for folder in folders), session_file)


def shared_folder() -> Path:
    """The folder for our own records that belong to no single account."""
    return data_folder() / "workbench"


def stand_in() -> str | None:
    """The address of a local server that stands in for the site in tests, if one is set.

    It is read only from the environment, so that no file in a cloned repository can redirect a
    token.
    """
    url = os.environ.get("AOC_BASE_URL")
    if not url:
        return None
    try:
        parts = urlsplit(url)
        host, port = parts.hostname or "", parts.port
    except ValueError:
        host = ""
    if not is_loopback(host) or parts.scheme not in ("http", "https") or "@" in parts.netloc:
        raise SetupError(
            "AOC_BASE_URL is not an address on this machine.",
            "Unset it, or give one such as http://127.0.0.1:8000.",
        )
    # The address is rebuilt from the parts that were checked, because another URL parser might find
    # a different host in the original.
    return f"{parts.scheme}://{f'[{host}]' if ':' in host else host}{f':{port}' if port else ''}"


def request_interval() -> float:
    return _tuned("AOC_STANDIN_INTERVAL", REQUEST_INTERVAL_SECONDS)


def request_deadline() -> float:
    return _tuned("AOC_STANDIN_DEADLINE", REQUEST_DEADLINE_SECONDS)


def request_patience() -> float:
    """How long to wait for another command that is talking to the site.

    That command may have to make three requests.
    """
    return 3 * request_deadline()


def now() -> float:
    return time.time() + _tuned("AOC_STANDIN_CLOCK_SHIFT", 0)


def _folder_in(variable: str, usual: str | Path) -> Path:
    try:
        return Path(os.environ.get(variable) or usual).expanduser()
    except RuntimeError:
        raise SetupError(
            "The home folder that holds aocd's records cannot be found.",
            f"Set {variable} to a path with no `~` in it.",
        ) from None


def _tuned(variable: str, normal: float) -> float:
    """A number of seconds that tests can override with a variable.

    The variable is ignored unless a stand-in is in use.
    """
    value = os.environ.get(variable)
    if not (value and stand_in()):
        return normal
    with suppress(ValueError):
        if math.isfinite(seconds := float(value)):
            return seconds
    raise SetupError(f"{variable} is not a number of seconds.", "Correct it, or unset it.")


def is_loopback(host: str) -> bool:
    from ipaddress import ip_address

    try:
        return host == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False
