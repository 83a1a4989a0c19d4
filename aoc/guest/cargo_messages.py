"""Reading cargo's JSON messages, which name the executable that a build has made.

Its place depends on cargo's settings, such as `build.target`, so we do not work it out ourselves.
The runner uses this too, since most builds happen there.
"""

from __future__ import annotations

import json
import os
import shutil

FLAG = "--message-format=json-render-diagnostics"
MESSAGE_START = '{"reason":'


def without_messages(said: str) -> str:
    return "".join(line for line in said.splitlines(True) if not line.startswith(MESSAGE_START))


def put_executable_at(place: str, said: str) -> None:
    """Copy the executable that cargo has named to the place from which it is run."""
    messages = [json.loads(line) for line in said.split("\n") if line.startswith(MESSAGE_START)]
    built = [message["executable"] for message in messages if message.get("executable")][-1]
    # Windows cannot replace a program while it runs, so an unchanged one is left alone.
    if not (os.path.exists(place) and os.path.getmtime(place) == os.path.getmtime(built)):
        os.replace(shutil.copy2(built, f"{place}.{os.getpid()}"), place)
