"""Doing what its author's runner would, for a script that has run and printed nothing."""

from __future__ import annotations

import sys
from types import ModuleType
from typing import Any

from . import case_in_hand, timeline
from .calls import GIVEN
from .wire import Message


def finish(module: ModuleType, plan: Message, text: str) -> None:
    threading: Any = sys.modules.get("threading")
    is_at_work = threading and threading.active_count() > 1 + (sys.platform == "win32")
    if timeline.bytes_printed() or case_in_hand.has_handed_in or is_at_work:
        return
    names = vars(module)
    for part, name in plan["variables"]:
        if names.get(name) is not None and not callable(names[name]):
            print(f"Part {part}:", names[name])
    for part, name, takes in plan["functions"]:
        if not callable(names.get(name)):
            continue
        if part:
            print(f"Part {part}:")
        given: list[Any] = []
        if takes != "nothing":
            case_in_hand.mark_read()
            given = [GIVEN[takes](text)]
        if (value := names[name](*given)) is not None:
            print(value)
