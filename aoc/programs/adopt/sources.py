"""Listing a repository's files, and telling solutions from tests, templates and helpers."""

import os
import re
from collections import defaultdict, deque
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from aoc.programs.part_functions import functions_for_parts
from aoc.workspace.outline import Outline

NOT_SOURCES = frozenset({"__pycache__", "node_modules", "site-packages", "target", "build", "dist"})
# A folder with one of these in it is another repository or an environment, and is not entered.
FOREIGN_MARKS = frozenset({".git", "pyvenv.cfg", "conda-meta"})
DEEPEST = 12

GLANCE_BYTES = 2**17
TEST = re.compile(r"(^|/)(tests?|specs?)/|(^|[/_.-])tests?([_.-][^/]*|\d[^/]*)?$|conftest$", re.I)
TEMPLATE = re.compile(r"templ|boilerplate|skeleton|(^|/)(day|d)?[ _-]?(00?|xx?|nn?)(/|$)", re.I)
HELPER = re.compile(
    r"(^|[/_.-])(utils?|utilities|helpers?|common|shared|libs?|tools|setup|input|vi[sz]|anim\w*"
    r"|visuali[sz]\w*|gen|generat\w+|bench\w*)$",
    re.IGNORECASE,
)


class FileListing(NamedTuple):
    """A repository's files, as relative paths with `/`, the shallowest first."""

    files: list[str]
    passed_over: dict[str, list[str]]
    """For each reason, the folders and files that were not looked at."""


def listing_of(root: Path, most_folders: int | None = None) -> FileListing:
    files, passed_over = listing = FileListing([], defaultdict(list))
    waiting, listed = deque([""]), 0
    while waiting and listed != most_folders:
        folder, listed = waiting.popleft(), listed + 1
        try:
            with os.scandir(f"{root}/{folder}") as entries:
                found = {entry.name: entry for entry in entries}
        except OSError:
            passed_over["that cannot be read"] += [folder] if folder else []
            continue
        if folder and not FOREIGN_MARKS.isdisjoint(found):
            passed_over["other repositories"] += [folder] if ".git" in found else []
            continue
        for name, entry in sorted(found.items()):
            if name.startswith(".") or name in NOT_SOURCES:
                continue
            if not name.isprintable():  # Such a name could not be written in the settings.
                passed_over["with names that are not text"].append(ascii(folder + name))
            elif entry.is_symlink() and not os.path.isfile(entry):
                passed_over["links, which are not followed"].append(folder + name)
            elif entry.is_file():
                files.append(folder + name)
            elif entry.is_dir() and folder.count("/") < DEEPEST:
                waiting.append(f"{folder}{name}/")
            elif entry.is_dir():
                passed_over["nested too deeply"].append(f"{folder}{name}/")
    return listing


class Role(StrEnum):
    SCRIPT = "script"
    FUNCTIONS = "functions"
    TEST = "tests"
    TEMPLATE = "templates"
    HELPER = "helpers"


def role_by_name(path: str) -> Role | None:
    stem = path.rpartition(".")[0]
    if TEST.search(stem):
        return Role.TEST
    if TEMPLATE.search(stem):
        return Role.TEMPLATE
    return Role.HELPER if HELPER.search(stem) else None


def role_by_text(root: Path, path: str) -> Role:
    outline = Outline(root / path, glance(root, path))
    if outline.is_script:
        return Role.SCRIPT
    return Role.FUNCTIONS if functions_for_parts(outline) else Role.HELPER


def glance(root: Path, path: str) -> bytes:
    """The start of a file, or nothing if the file cannot be read."""
    try:
        with open(f"{root}/{path}", "rb", buffering=0) as file:
            return file.read(GLANCE_BYTES)
    except OSError:
        return b""
