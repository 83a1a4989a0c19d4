"""Setting a process up for a solution: the job's own, and every Python that it starts."""

from __future__ import annotations

import json
import os
import sys
from contextlib import suppress
from io import FileIO

from . import case_in_hand, file_hooks, imports, own_code
from .stand_ins import StandIns
from .wire import NOTES_FILE, Message, encode

SETTING_VARIABLE = "_AOC_SETTING"
DESCENDANTS = os.path.join(os.path.dirname(__file__), "descendants")
FIRST_PYTHONPATH = os.environ.get("PYTHONPATH")


def enter(setting: Message, first: list[str]) -> None:
    case_in_hand.setting = setting
    imports.arrange(setting["root"], first, setting["folders"])
    file_hooks.install()
    sys.meta_path.insert(0, StandIns())
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)


def leave() -> None:
    """For the server, which sets up once for all the jobs that share a setting."""
    case_in_hand.setting = {}
    sys.path[:] = own_code.FIRST_PATH
    sys.meta_path[:] = [finder for finder in sys.meta_path if not _is_ours(finder)]


def hand_down(setting: Message) -> dict[str, str]:
    """A pool's spawned workers and a repository's own runner then see what the solution sees."""
    variables = {
        SETTING_VARIABLE: json.dumps({**setting, "examples": []}),
        "PYTHONPATH": os.pathsep.join(filter(None, [DESCENDANTS, FIRST_PYTHONPATH])),
    }
    os.environ.update(variables)
    return variables


def enter_as_descendant() -> None:
    enter(json.loads(os.environ[SETTING_VARIABLE]), [])
    own_code.listeners[:] = [_note_file]


def _note_file(path: str, stamp: str) -> None:
    """A pool's worker has no wire, and may be the only one to import a helper."""
    with suppress(OSError), FileIO(case_in_hand.scratch(NOTES_FILE), "a") as notes:
        notes.write(encode({"file": path, "stamp": stamp}))


def _after_fork() -> None:
    if own_code.listeners:  # A server has none, so this is a job's child.
        own_code.listeners[:] = [_note_file]


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)


def _is_ours(finder: object) -> bool:
    return type(finder).__module__.startswith(f"{__package__}.")
