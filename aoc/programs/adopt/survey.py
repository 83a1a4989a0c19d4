"""Sorting a repository's files into families of solutions, and files that are left out."""

import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from aoc.basics.errors import SetupError
from aoc.basics.git import repositories_around
from aoc.programs.adopt.families import Family, families_of, patterns_of
from aoc.programs.adopt.sources import Role, glance, listing_of, role_by_name, role_by_text
from aoc.programs.languages.table import language_of

OTHER_LANGUAGES = re.compile(
    r"cs|clj|d|dart|el|erl|exs?|fs|hs|ipynb|jl|kt|lisp|lua|ml|nim|php|pl|r|rb|rkt|scala|sh|swift|zig"
)
NO_DAY = "with no day in their names"
IN_ANOTHER_LANGUAGE = "in a language that is not known"
NO_MAIN = "numbered, but no programs by themselves"
PACKAGE_FILE = "__init__.py"

FOLDERS_LOOKED_IN = 200


class Survey(NamedTuple):
    families: list[Family]
    scripts: set[str]
    left_out: dict[str, list[str]]
    """For each reason, the paths that were left out."""


def survey(root: Path, paths: Iterable[str]) -> Survey:
    sorted_files: dict[str, list[str]] = defaultdict(list)
    for path in paths:
        if role := _role_of(root, path):
            sorted_files[role].append(path)
    scripts = sorted_files.pop(Role.SCRIPT, [])
    solutions = [*scripts, *sorted_files.pop(Role.FUNCTIONS, [])]
    left_out = sorted_files
    if not solutions:  # Take the numbered helpers, which the repository's own runner may call.
        numbered = filter(patterns_of, left_out[Role.HELPER])
        solutions = [p for p in numbered if not (p.endswith(PACKAGE_FILE) or role_by_name(p))]
    families = []
    for family in families_of(solutions):
        if family.is_believable:
            families.append(family)
        else:
            left_out[NO_DAY] += family.members
    taken = {path for family in families for path in family.members}
    left_out[Role.HELPER] = [path for path in left_out[Role.HELPER] if path not in taken]
    return Survey(families, set(scripts), left_out)


def _role_of(root: Path, path: str) -> str | None:
    """A source file's `Role`, or another reason to leave it out. It is None for any other file."""
    language = language_of(path)
    if not (language or path.endswith(".py")):
        is_source = OTHER_LANGUAGES.fullmatch(path.rpartition(".")[2].lower())
        return IN_ANOTHER_LANGUAGE if is_source and patterns_of(path) else None
    if role := role_by_name(path):
        return role
    if not patterns_of(path):
        return NO_DAY
    if language:
        return Role.SCRIPT if re.search(language.main, glance(root, path)) else NO_MAIN
    return role_by_text(root, path)


def refuse_among_solutions(start: Path) -> None:
    """Refuse to run the bundled days among the user's solutions: the answers would seem theirs."""
    if found := repository_with_solutions(start):
        top, such_as = found
        raise SetupError(
            f"This is not a workspace yet, but it seems to hold solutions, such as {such_as}.",
            f"Run `aoc init`{'' if top == start else f' in {top}'} to use them as they are. "
            "`aoc init --dry-run` shows what it would do.",
        )


def repository_with_solutions(start: Path) -> tuple[Path, str] | None:
    """Take a quick look for solutions, by file names alone.

    Return the repository's top folder and one of the solutions, or None.
    """
    top = next(iter(repositories_around(start)), None)
    if top == Path.home():  # A home folder that is a repository only keeps dotfiles.
        top = None
    files = listing_of(top or start, FOLDERS_LOOKED_IN).files
    paths = (path for path in files if path.endswith(".py") or language_of(path))
    for family in families_of(path for path in paths if not role_by_name(path)):
        # A folder of projects, one of which has solutions, is not the place for a workspace.
        is_near = top or family.pattern.startswith(("{year}/", "src/", "solutions/"))
        is_near = is_near or "{day}" in family.pattern.partition("/")[0]
        if is_near and (family.is_marked or (family.is_believable and len(family.days) > 1)):
            return top or start, min(family.members)
    return None
