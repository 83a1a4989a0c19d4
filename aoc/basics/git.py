"""Running git. Every command of ours that asks git something does so through `git`."""

import os
import re
import subprocess
from pathlib import Path
from typing import NamedTuple

# Git sets these for a hook. They would point our questions at the wrong repository or folder.
HOOK_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")
# We only read from git. So git must not lock its index, nor download what a partial clone lacks.
ONLY_LOOKING = {"GIT_OPTIONAL_LOCKS": "0", "GIT_NO_LAZY_FETCH": "1"}
NOT_STARTED = 127


class GitReply(NamedTuple):
    status: int
    output: bytes
    complaint: str

    @property
    def text(self) -> str:
        """The output without its last newline. It is empty if git failed."""
        return "" if self.status else os.fsdecode(self.output).removesuffix("\n")

    @property
    def names(self) -> list[str]:
        """The fields of an output that was asked for with `-z`."""
        return self.text.split("\0")[:-1]

    @property
    def command_to_trust(self) -> str | None:
        """The command that git suggests if it complains of "dubious ownership", in any language."""
        command = re.search(r"git config --global --add safe\.directory .*", self.complaint)
        return command[0].strip() if command else None


def repositories_around(folder: Path) -> list[Path]:
    """The folders, from this one upwards, that have a `.git`. This does not start git."""
    return [place for place in (folder, *folder.parents) if os.path.lexists(place / ".git")]


def git(folder: Path, *arguments: str, given: bytes = b"") -> GitReply:
    """Run git in a folder. If git is not installed, the reply's status is `NOT_STARTED`."""
    environment = {name: os.environ[name] for name in os.environ if name not in HOOK_VARIABLES}
    try:
        done = subprocess.run(
            ["git", "-C", str(folder), *arguments],
            env=environment | ONLY_LOOKING,
            input=given,
            capture_output=True,
        )
    except OSError as error:
        return GitReply(NOT_STARTED, b"", str(error.strerror))
    return GitReply(done.returncode, done.stdout, done.stderr.decode(errors="replace").strip())
