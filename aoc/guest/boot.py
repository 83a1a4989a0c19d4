"""The script that an interpreter is started on. Any Python can parse it, and say how old it is."""

import os
import sys

PRIVATE_NAME = "_aoc_guest"
OLDEST = (3, 9)
TOO_OLD = 97


def load(module):  # type: (str) -> object
    """Under a private name, so that every name a user might choose stays theirs."""
    from importlib import import_module

    package = type(sys)(PRIVATE_NAME)
    package.__path__ = [os.path.dirname(os.path.abspath(__file__))]
    sys.modules.setdefault(PRIVATE_NAME, package)
    return import_module(PRIVATE_NAME + "." + module)


if __name__ == "__main__":
    if sys.version_info < OLDEST:
        sys.exit(TOO_OLD)
    if not getattr(sys.flags, "safe_path", False):
        del sys.path[0]
    load("server").serve()  # type: ignore[attr-defined]
