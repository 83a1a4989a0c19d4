"""Ending all that a server's jobs have started. The server runs this if the command is killed."""

import os
from contextlib import suppress

# Every descendant inherits this variable, so it finds even those whose parent has crashed.
FAMILY_VARIABLE = "_AOC_FAMILY"
SCRATCH_VARIABLE = "_AOC_SCRATCH"


def kill_family(family: str, spare: int | None = None) -> None:
    import psutil

    def members() -> set[psutil.Process]:
        found = set()
        for pid in set(psutil.pids()) - {os.getpid(), spare}:
            with suppress(psutil.Error, OSError):
                process = psutil.Process(pid)
                if process.environ().get(FAMILY_VARIABLE) == family:
                    found |= {process, *process.children(recursive=True)}
        return found

    # A pool replaces workers as they die, so go on until nobody is left.
    while alive := members():
        for member in alive:
            with suppress(psutil.Error):
                member.kill()


def remove_scratch(folder: str) -> None:
    if os.path.lexists(folder):
        import shutil

        shutil.rmtree(folder, ignore_errors=True)


if __name__ == "__main__":
    kill_family(os.environ[FAMILY_VARIABLE])
    remove_scratch(os.environ[SCRATCH_VARIABLE])
