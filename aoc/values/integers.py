"""Integers of any length. By default Python refuses to read or write over 4,300 digits."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def any_number_of_digits() -> Iterator[None]:
    """The limit is put back, because under pytest the process is the user's."""
    limit = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)
    try:
        yield
    finally:
        sys.set_int_max_str_digits(limit)
