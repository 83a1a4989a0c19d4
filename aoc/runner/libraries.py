"""The libraries that a server imports once, rather than in every job that it forks."""

import re
from collections.abc import Iterable
from contextlib import suppress

# Each of these is slow to import, and does the same whenever it is imported.
INSTALLED = ("numpy", "scipy", "networkx", "sympy", "pandas", "z3", "shapely")
STANDARD = ("dataclasses", "decimal", "fractions", "json", "pathlib", "random", "statistics")
IMPORT = rb"(?m)^[ \t]*(?:from +([\w.]+)|import +([\w., ]+))"


def libraries_named_in(sources: Iterable[str]) -> tuple[str, ...]:
    """The heavy modules that these files import, such as `scipy.optimize`."""
    text = b""
    for source in sources:
        with suppress(OSError), open(source, "rb") as file:
            text += file.read() + b"\n"
    # A library reads its settings as it is imported, so it would miss any that the solution sets.
    if b"environ" in text:
        return ()
    words = b" ".join(map(b" ".join, re.findall(IMPORT, text))).replace(b",", b" ").decode().split()
    heavy = (word for word in words if word.partition(".")[0] in (*INSTALLED, *STANDARD))
    return tuple(dict.fromkeys(heavy))


def are_all_standard(libraries: Iterable[str]) -> bool:
    return all(name.partition(".")[0] in STANDARD for name in libraries)
