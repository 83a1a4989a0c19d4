"""Reading and storing inputs."""

import sys
from pathlib import Path

from aoc.files import writing
from aoc.files.reading import as_input, decode, read_stream, read_text
from aoc.values.errors import SetupError
from aoc.workspace.root import Workspace

STDIN = Path("-")
GITIGNORE = "*\n!.gitignore\n!README.md\n"
README = """\
# Inputs

Puzzle inputs and their known answers live here. Advent of Code asks that inputs stay out of
published repositories, so git ignores them.
"""


def read_input(path: Path) -> str:
    if path == STDIN:
        data = read_stream(sys.stdin.buffer, "The input")
        name, text = "Standard input", decode(data, "The input")
    else:
        name, text = str(path), read_text(path)
    if not text or text.isspace():
        advice = "Pipe the input in." if path == STDIN else "Put the input in it, or delete it."
        raise SetupError(f"{name} is empty.", advice)
    return as_input(text)


def store_input(workspace: Workspace, path: Path, text: str) -> None:
    prepare_folder(workspace)
    writing.create(path, text + "\n")


def prepare_folder(workspace: Workspace) -> None:
    """Keep inputs out of git before anything is put there."""
    if not workspace.inputs.exists():
        writing.create(workspace.inputs / "README.md", README)
    writing.create(workspace.inputs / ".gitignore", GITIGNORE)
