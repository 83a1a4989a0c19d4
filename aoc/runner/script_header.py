"""The environment that a file asks for in a `# /// script` header, which uv makes."""

import re
import shutil
import subprocess
import tomllib
from functools import cache
from pathlib import Path

from aoc.basics.errors import SetupError
from aoc.basics.text_files import read_bytes
from aoc.runner.process import tokenless_environment

HEADER = re.compile(rb"(?ms)^(?:\xef\xbb\xbf)?# /// script\s.*?^# ///\s*$")


def python_for_header(file: Path) -> str | None:
    """The interpreter that has the header's dependencies, or None if the file lists none.

    If the environment cannot be made, a `SetupError` says why.
    """
    header = HEADER.search(read_bytes(file))
    if not (header and _lists_dependencies(header[0])):
        return None
    python, why_not = _made_by_uv(file, header[0])
    if not python:
        raise SetupError(f"its `# /// script` header lists dependencies, but {why_not}")
    return python


def _lists_dependencies(header: bytes) -> bool:
    """The header is TOML, with `#` before each line. If it is not valid, uv will say why."""
    lines = header.decode(errors="replace").strip().splitlines()[1:-1]
    try:
        return bool(tomllib.loads("\n".join(line[2:] for line in lines)).get("dependencies"))
    except tomllib.TOMLDecodeError:
        return b"dependencies" in header


@cache
def _made_by_uv(file: Path, header: bytes) -> tuple[str, str]:
    """The interpreter's path, or else the reason why there is none. `header` is only a key for the
    cache.
    """
    if not (uv := shutil.which("uv")):
        return "", "uv is not installed (https://docs.astral.sh/uv/)"
    for action in (["sync"], ["python", "find"]):
        done = subprocess.run(
            [uv, *action, "--script", str(file)],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            cwd=file.parent,
            env=tokenless_environment(),
            encoding="utf-8",
            errors="replace",
        )
        if done.returncode:
            return "", f"uv failed: {' '.join(done.stderr.split())[-300:]}"
    return done.stdout.strip(), ""
