"""The script that starts a server.

Even a very old Python can parse this file, and so can say that it is too old.
"""

import os
import sys

PRIVATE_NAME = "_aoc_guest"
OLDEST = (3, 9)
TOO_OLD = 97


def load(module):  # type: (str) -> object
    """Import a module of the guest under a private name, so that it takes no name from the user."""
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
