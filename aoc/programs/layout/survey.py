"""Sorting a repository's files into families of solutions, and files that are left out."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from aoc.basics.errors import SetupError
from aoc.programs import patterns
from aoc.programs.languages import language_of
from aoc.programs.layout.families import Family, Spelling, families_of, spellings_of
from aoc.programs.layout.sources import Role, glance, listing_of, role_by_name, role_by_text

OTHER_LANGUAGES = re.compile(
    r"cs|clj|d|dart|el|erl|exs?|fs|hs|ipynb|jl|kt|lisp|lua|ml|nim|php|pl|r|rb|rkt|scala|sh|swift|zig"
)
NUMBER_WORDS = (
    "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|thirteen|fourteen|fifteen"
    "|sixteen|seventeen|eighteen|nineteen|twenty|twentyone|twentytwo|twentythree|twentyfour"
    "|twentyfive"
)
SPELLED_DAY = re.compile(
    rf"(?:^|/)(?=day|(?:{NUMBER_WORDS})(?:/|part|\.py$))(?:day)?({NUMBER_WORDS})"
    r"(?!teen|een|one|two|three|four|five)"
)
STATED_DAY = re.compile(rb"\bday[ /]0?([1-9]|1\d|2[0-5])\b", re.IGNORECASE)
HEADING_BYTES = 400
NO_DAY = "with no day in their names"
IN_ANOTHER_LANGUAGE = "in a language that is not known"
NO_MAIN = "numbered, but no programs by themselves"
PACKAGE_FILE = "__init__.py"

Spellings = dict[str, list[Spelling]]

FOLDERS_LOOKED_IN = 200


class Survey(NamedTuple):
    families: list[Family]
    scripts: set[str]
    left_out: dict[str, list[str]]
    """For each reason, the paths that were left out."""


def survey(root: Path, paths: Iterable[str]) -> Survey:
    left_out: dict[str, list[str]] = defaultdict(list)
    numbered: dict[Role, Spellings] = defaultdict(dict)
    programs: Spellings = {}
    for path in paths:
        suffix, language = path.rpartition(".")[2], language_of(path)
        if OTHER_LANGUAGES.fullmatch(suffix.lower()) and spellings_of(path):
            left_out[IN_ANOTHER_LANGUAGE].append(path)
        elif not (language or path.endswith(".py")):
            continue
        elif (role := role_by_name(path)) or not (ways := spellings_of(path)):
            left_out[role or NO_DAY].append(path)
        elif not language:
            numbered[role_by_text(root, path)][path] = ways
        elif re.search(language.main, glance(root, path)):
            programs[path] = ways
        else:
            left_out[NO_MAIN].append(path)
    scripts, helpers = numbered[Role.SCRIPT], numbered[Role.HELPER]
    spellings = numbered[Role.FUNCTIONS] | scripts
    for path in _imported_by_their_scripts(root, {*numbered[Role.FUNCTIONS]}, {*scripts}):
        helpers[path] = spellings.pop(path)
    if not (spellings or programs):
        # With nothing better, take the numbered helpers: the repository's runner may call them.
        spellings = {
            path: ways for path, ways in helpers.items() if not path.endswith(PACKAGE_FILE)
        }
    left_out[Role.HELPER] += helpers.keys() - spellings.keys()
    families = []
    spellings |= programs
    unwanted = [*left_out[Role.HELPER], *left_out[NO_MAIN]]
    for family in _with_few_stars(families_of(spellings), spellings, unwanted):
        if family.is_believable:
            families.append(family)
        else:
            left_out[NO_DAY] += family.members
    if not any(family.pattern.endswith(".py") for family in families):
        unnumbered = (path for path in left_out[NO_DAY] if path.endswith(".py"))
        families += filter(None, (_unnumbered(root, path) for path in unnumbered))
    return Survey(families, {*scripts, *programs}, left_out)


def _with_few_stars(
    families: list[Family], spellings: Spellings, helpers: list[str]
) -> Iterator[Family]:
    """Split up a family if its star would match at least as many helpers as solutions."""
    helpers = [path for path in helpers if not path.endswith(PACKAGE_FILE)]
    for family in families:
        if len(let_in(family.pattern, helpers)) < len(family.members):
            yield family
        else:
            yield from families_of(
                {
                    path: [s for s in spellings[path] if "*" not in s.pattern.rpartition("/")[2]]
                    or spellings[path]
                    for path in family.members
                }
            )


def let_in(pattern: str, paths: Iterable[str]) -> list[str]:
    """The paths that match the pattern, if it has a star in the file's name. Otherwise, none."""
    has_star = "*" in pattern.rpartition("/")[2]
    return [path for path in paths if patterns.fields_in(pattern, path)] if has_star else []


def _imported_by_their_scripts(root: Path, modules: set[str], scripts: set[str]) -> list[str]:
    """The modules that a `main.py` beside them imports.

    If `main.py` calls `part1.py`, then `main.py` is the solution to run.
    """
    mains = {
        script.rpartition("/")[0]: script
        for script in sorted(scripts)
        if script.endswith(("/main.py", "/__main__.py", "/run.py"))
    }

    def is_imported(module: str) -> bool:
        folder, _, name = module.removesuffix(".py").rpartition("/")
        line = rf"(?m)^(from|import) .*\b{re.escape(name)}\b".encode()
        return folder in mains and bool(re.search(line, glance(root, mains[folder])))

    return sorted(filter(is_imported, modules))


def _unnumbered(root: Path, path: str) -> Family | None:
    """Find the day of a file with no number in its name.

    The name may spell the day out, as `day_four.py` does, or the file's first lines may say "Day
    4".
    """
    source = glance(root, path)
    if role_by_text(root, path) is Role.HELPER or re.search(r"[{}*\\]", path):
        return None
    squeezed = re.sub(r"[ _-]", "", path.lower())
    if spelled := SPELLED_DAY.search(squeezed):
        day = NUMBER_WORDS.split("|").index(spelled[1]) + 1
    elif stated := STATED_DAY.search(source[:HEADING_BYTES]):
        day = int(stated[1])
    else:
        return None
    year, part = re.search(r"20[1-9]\d", path), re.search(r"part(?:(1|one)|2|two)", squeezed)
    numbers = int(year[0]) if year else None, day, (1 if part[1] else 2) if part else None
    return Family(path, {path: Spelling(path, *numbers, is_marked=True)})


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
    top = next((folder for folder in (start, *start.parents) if (folder / ".git").exists()), None)
    if top == Path.home():  # A home folder that is a repository only keeps dotfiles.
        top = None
    files = listing_of(top or start, FOLDERS_LOOKED_IN).files
    paths = (path for path in files if path.endswith(".py") or language_of(path))
    spellings = {
        path: ways for path in paths if not role_by_name(path) and (ways := spellings_of(path))
    }
    for family in families_of(spellings):
        # A folder of projects, one of which has solutions, is not the place for a workspace.
        is_near = top or family.pattern.startswith(("{year}/", "src/", "solutions/"))
        is_near = is_near or "{day}" in family.pattern.partition("/")[0]
        is_marked = any(spelling.is_marked for spelling in family.members.values())
        if is_near and (is_marked or (family.is_believable and len(family.days) > 1)):
            return top or start, min(family.members)
    return None
