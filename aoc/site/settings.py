"""What the environment says about the site and about aocd's folders."""

import os
import time
from pathlib import Path
from urllib.parse import urlsplit

from aoc.values.errors import SetupError

SITE = "https://adventofcode.com"
REQUEST_INTERVAL_SECONDS = 3.0
REQUEST_DEADLINE_SECONDS = 20.0


def data_folder() -> Path:
    return Path(os.environ.get("AOCD_DIR") or "~/.config/aocd").expanduser()


def config_folder() -> Path:
    return Path(os.environ.get("AOCD_CONFIG_DIR") or data_folder()).expanduser()


def shared_folder() -> Path:
    """Our own records that belong to no one account."""
    return data_folder() / "workbench"


def stand_in() -> str | None:
    """Read from the environment alone, so that no cloned file can send a token elsewhere."""
    url = os.environ.get("AOC_BASE_URL")
    if not url:
        return None
    try:
        parts = urlsplit(url)
        host, port = parts.hostname or "", parts.port
    except ValueError:
        host = ""
    if not _is_loopback(host) or parts.scheme not in ("http", "https") or "@" in parts.netloc:
        raise SetupError(
            "AOC_BASE_URL is not an address on this machine.",
            "Unset it, or give one such as http://127.0.0.1:8000.",
        )
    # Rebuilt from what was checked, so that no other parser can read another host into it.
    return f"{parts.scheme}://{f'[{host}]' if ':' in host else host}{f':{port}' if port else ''}"


def request_interval() -> float:
    return _tuned("AOC_STANDIN_INTERVAL", REQUEST_INTERVAL_SECONDS)


def request_deadline() -> float:
    return _tuned("AOC_STANDIN_DEADLINE", REQUEST_DEADLINE_SECONDS)


def now() -> float:
    return time.time() + _tuned("AOC_STANDIN_CLOCK_SHIFT", 0)


def _tuned(variable: str, normal: float) -> float:
    """Only a stand-in may be treated differently from the site."""
    value = os.environ.get(variable)
    return float(value) if value and stand_in() else normal


def _is_loopback(host: str) -> bool:
    from ipaddress import ip_address

    try:
        return host == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False
