"""An account's own inputs in aocd's cache, which may hold whatever the site once sent."""

import re

from aoc.files.reading import as_input, read_bytes
from aoc.site.records import Records
from aoc.values.puzzle import Date

# Some real inputs start with "<", so that alone proves nothing.
NOT_AN_INPUT = re.compile(
    rb"\s*(<!doctype\s|<(html|head|body|h1|title)[\s>]|<\?xml\s|Puzzle inputs differ by user"
    rb"|Please don't repeatedly request|(\d{3} )?(Not Found|Internal Server Error|Bad Gateway"
    rb"|Service (Temporarily )?Unavailable|Gateway Time-?out))",
    re.IGNORECASE,
)


def is_input(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return bool(data.strip()) and b"\0" not in data and not NOT_AN_INPUT.match(data)


def cached_input(records: Records, date: Date) -> str | None:
    path = records.input_path(date)
    data = read_bytes(path) if path.is_file() else b""
    return as_input(data.decode("utf-8-sig")) if is_input(data) else None
