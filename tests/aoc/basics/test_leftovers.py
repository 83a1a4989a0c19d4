"""A command clears what a killed command left in the temporary folder, and nothing else."""

import subprocess
import sys

import pytest

from aoc.basics import writing

pytestmark = pytest.mark.windows

MAKES_A_FOLDER = "from aoc.basics.temporary import *; print(new_folder(), flush=True); input()"


def test_only_what_is_ours_and_unused_is_cleared(user, tmp_path):
    (temporary := tmp_path / "temporary").mkdir()
    user.env["TMPDIR"] = str(temporary)
    user.day()
    busy_lock = temporary / f"aoc-workbench-{'a' * 16}.lock"
    user.write(temporary / "aoc-advent/notes.txt", "somebody's own")
    user.write(temporary / f"aoc-workbench-{'b' * 16}.lock", "somebody's own")
    running = user.start("-c", MAKES_A_FOLDER, program=[sys.executable])
    running.stdout.readline()
    with writing.locked(busy_lock, "nothing"):
        kept = set(temporary.iterdir())
        dies = MAKES_A_FOLDER.replace("input()", "os._exit(9)")
        subprocess.run([sys.executable, "-c", dies], env=user.env, capture_output=True)
        user.write(temporary / f"aoc-workbench-{'c' * 16}.lock", "")
        assert len(set(temporary.iterdir()) - kept) == 2
        user.aoc("test", 1)
        assert set(temporary.iterdir()) == kept
