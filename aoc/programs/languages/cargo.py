"""Keeping a cargo workspace buildable when aoc adds folders and Rust days to it."""

import re
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from aoc.basics import writing
from aoc.basics.text_files import read_toml
from aoc.programs.languages.table import MANIFEST, nearest_with
from aoc.workspace.registry import DAYS, Day

OUR_FOLDERS = (DAYS, "inputs")


def taken_for_members(root: Path) -> list[str]:
    """Those of our folders that a pattern in `members` matches, as `day*` matches `days`.

    Cargo refuses to build anything while a member has no `Cargo.toml`, so these must be excluded.
    """
    table = _workspace_in(root) if (root / MANIFEST).is_file() else {}
    return [
        name
        for name in OUR_FOLDERS
        if _is_member(name, table) and not (root / name / MANIFEST).exists()
    ]


def exclude(root: Path, names: list[str]) -> None:
    import tomlkit

    def with_names(text: str) -> str:
        document: Any = tomlkit.parse(text)
        document["workspace"].setdefault("exclude", []).extend(names)
        return tomlkit.dumps(document)

    writing.edit(root / MANIFEST, with_names)


def give_it_a_package(file: Path, day: Day) -> None:
    """Write a `Cargo.toml` for a new Rust day, if the layout gives each day its own package."""
    match = re.fullmatch(r"(.*\d[^/]*)/src/(?:main|bin/[^/]+)\.rs", day.shown(file))
    if not match or (folder := day.root / match[1]).joinpath(MANIFEST).exists():
        return
    text = f'[package]\nname = "{day.puzzle.stem}"\nversion = "0.1.0"\nedition = "2021"\n'
    top = nearest_with(MANIFEST, file, day.root)
    if top and not _is_member(folder.relative_to(top).as_posix(), _workspace_in(top)):
        # Without this, cargo refuses a package that is not among the members.
        text += "\n[workspace]\n"
    writing.create(folder / MANIFEST, text)


def _workspace_in(folder: Path) -> dict[str, Any]:
    return dict(read_toml(folder / MANIFEST).get("workspace", {}))


def _is_member(path: str, table: dict[str, Any]) -> bool:
    def is_in(key: str) -> bool:
        return any(
            fnmatchcase(path, Path(str(pattern)).as_posix()) for pattern in table.get(key, [])
        )

    return is_in("members") and not is_in("exclude")
