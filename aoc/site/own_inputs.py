"""An account's own inputs in aocd's cache, which may hold whatever the site once sent."""

from collections.abc import Iterator
from contextlib import contextmanager

from aoc.files.impostors import impostor_in
from aoc.files.locks import locked
from aoc.files.reading import as_input, read_bytes
from aoc.files.replacing import set_aside
from aoc.site.records import Records
from aoc.values.puzzle import Date


def is_input(data: bytes) -> bool:
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return False
    return bool(text.strip()) and "\0" not in text and impostor_in(text) is None


def cached_input(records: Records, date: Date) -> str | None:
    path = records.input_path(date)
    data = read_bytes(path) if path.is_file() else b""
    return as_input(data.decode("utf-8-sig")) if is_input(data) else None


@contextmanager
def without_cached_input(records: Records, date: Date) -> Iterator[None]:
    """Makes the client ask the site again. aocd's copy comes back if that fails."""
    path = records.input_path(date)
    with locked(records.own_folder / "refresh.lock", "another refresh to finish"):
        with set_aside(path) as old:
            yield
        if old and old.is_file() and read_bytes(old) == read_bytes(path):
            old.unlink()
