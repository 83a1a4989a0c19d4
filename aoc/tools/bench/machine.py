"""Describing the machine, interpreter and commit of a bench.

The description gets committed, so it names neither the user nor the host.
"""

import platform
import re
import subprocess
import sys
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from aoc.basics.errors import SetupError
from aoc.basics.git import git
from aoc.runner.runner import Runner
from aoc.runner.system import cores
from aoc.solving.roster import python_for
from aoc.tools.bench.history import FILE, Bench

ASK_VERSION = "import platform as p; print(p.python_implementation(), p.python_version())"
PATIENCE_SECONDS = 30
# aoc writes these files itself, so changes to them do not mark the commit as modified.
NOT_CODE = (f":!{FILE}", ":(exclude,icase)README.md", ":!aoc-*.svg")


def blank_bench(runner: Runner) -> Bench:
    root, python = runner.session.workspace.root, python_for(runner, None)
    version = _output_of(python.path, "-I", "-c", ASK_VERSION)
    if not version:
        cause = f"{python.path}, from {python.why}, does not run as a Python."
        raise SetupError(cause, "Mend it, or choose another with --python.")
    commit = git(root, "rev-parse", "--short", "HEAD").text or None
    dirty = bool(commit and git(root, "status", "--porcelain", "-uno", ".", *NOT_CODE).text)
    machine = f"{_processor()}, {cores()} cores, {platform.system()}"
    now = datetime.now().astimezone().replace(microsecond=0)
    return Bench(now, commit, dirty, machine, version.splitlines()[-1], {})


def _processor() -> str:
    if sys.platform == "darwin":
        return _output_of("sysctl", "-n", "machdep.cpu.brand_string") or platform.machine()
    with suppress(OSError):
        if name := re.search(r"model name\s*:(.+)", Path("/proc/cpuinfo").read_text()):
            return " ".join(name[1].split())
    return platform.processor() or platform.machine()


def _output_of(*words: str) -> str:
    """A command's output, or "" if the command fails."""
    try:
        output = subprocess.check_output(
            words, stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL, timeout=PATIENCE_SECONDS
        )
    except (OSError, subprocess.SubprocessError):
        return ""
    return output.decode(errors="replace").strip()
