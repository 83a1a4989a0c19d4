"""How a program that is not Python takes its input, by the text of its source.

We cannot watch such a program open files. What is found here is a guess, and a run that does not
read its case gives no answer.
"""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from aoc.basics.calendar import PuzzleId
from aoc.basics.errors import AocError
from aoc.basics.reading import read_bytes
from aoc.guest.paths import may_be_users_data
from aoc.programs import vocabulary
from aoc.programs.vocabulary import Likeness

STRING = r"""\"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`[^`]*`"""
COMMENT = re.compile(rf"({STRING})|//.*|/\*[\s\S]*?\*/")
UNIT_TESTS = re.compile(r"#\[(?:cfg\(test\)|test)\][\s\S]*?(?:\n\}|\Z)")
JOINS = re.compile(r"(?i)\b(?:join|resolve|paths?\.(?:get|of))\(")
BETWEEN_STEPS = re.compile(r"""["'`] *(?:,|\)\.join\() *["'`]""")
AFTER_ITS_FOLDER = re.compile(r"""(?i)([+,] *["'`])/|\$\{[^}]*dir[^}]*\}/""")
FIELD = re.compile(r"\$?\{[^{}/]*\}|%0?\d?[dsv]")
PATH = re.compile(r"[\w./:-][\w./: -]{0,200}")
OPENS = re.compile(r"(?i)open|read|file|path|stream|include_|embed|input|load|lines|scanner")
SOLVES = re.compile(r"(?i)\b(part|solve)\w*\(")
STANDARD_INPUT = re.compile(
    r"(?i)\bstdin\b|\bcin\b|System\.in\b|\b(?:scanf|getchar|fmt\.Scan\w*)\(|read\w*\(0\b"
)
HELPER = re.compile(r"(?i)(aoc_?)?(util(s|ities)?|helpers?|common|shared|lib|input|reader|aoc)")
NUMBER_AT_THE_END = re.compile(r"[_-]?\d+(?=\.\w+$|$)")
WRITES = re.compile(r"""(?i)write|append|create|ofstream|\bsave|, *["'][wa]b?["']""")
EMBEDS = re.compile(
    r"\binclude_(str|bytes)!|\bembed\(|#\s*embed\b|@embedFile"
    r"""|env!\("CARGO_MANIFEST_DIR|runtime\.Caller|\b__FILE__"""
)
ABSOLUTE = re.compile(r"(/(?!dev/)\w|[A-Za-z]:/)[\w./ -]+")
STARTS_A_PATH = re.compile(r"""(?<=["'`=> ])(?:[A-Za-z]:)?/\w[\w./-]+""")
ARGUMENTS = re.compile(r"\bargv\b(?!\[\]|\s*\))|\bargs\[|os\.Args|env::args|flag\.Arg")


class Clues(NamedTuple):
    """What a program's source suggests about its input."""

    folder: Path
    """The working folder."""
    path: str | None = None
    """The path of its input, as the program spells it."""
    takes_argument: bool = False
    """Whether the program takes its input's path as its argument."""
    embeds_input: bool = False
    """Whether the build reads the input, or fixes the folder in which the program looks for it."""


def clues_in(file: Path, project: Path, root: Path, puzzle: PuzzleId) -> Clues:
    """Read a day's source, or its helpers if the day itself says nothing of an input."""
    folders = [project, *(path for path in file.parents if path.is_relative_to(root))]
    code = code_of(str(file))
    if not (STANDARD_INPUT.search(code) or ARGUMENTS.search(code) or any(_paths_in(code, puzzle))):
        code = "\n".join(code_of(str(helper)) for helper in _helpers_of(file, folders))
    reads_stream = bool(STANDARD_INPUT.search(code))
    names = list(dict.fromkeys(_paths_in(code, puzzle)))
    embeds_input = bool(EMBEDS.search(code))
    least = Likeness.SURE if reads_stream else Likeness.DATA
    names = [name for name in names if vocabulary.likeness(name, puzzle) >= least]
    best = max((vocabulary.likeness(name, puzzle) for name in names), default=least)
    names = [name for name in names if vocabulary.likeness(name, puzzle) == best]
    # Beside `input.txt`, the number in `input2.txt` is not the day's.
    names = [name for name in names if NUMBER_AT_THE_END.sub("", name) not in {*names} - {name}]
    if not names and not reads_stream:
        if ARGUMENTS.search(code):
            return Clues(project, takes_argument=True)
        names = _inputs_beside(project, puzzle)
    if not names or (len(names) > 1 and best < Likeness.PLAIN):
        return Clues(project)
    folder, path = _likeliest(names, folders, root)
    return Clues(folder, path, embeds_input=embeds_input)


def quoted_paths(code: str, *, are_written: bool) -> set[str]:
    """The strings that could be paths: those on lines that write a file, or else all the others."""
    paths = ((text, line) for text, line in _quoted(code) if PATH.fullmatch(text))
    return {text for text, line in paths if bool(WRITES.search(line)) == are_written}


def _helpers_of(file: Path, folders: Sequence[Path]) -> list[Path]:
    """The nearest files that are named like helpers, or are in a folder that is."""
    for folder in folders:
        named = [path for path in sorted(folder.iterdir()) if HELPER.fullmatch(path.stem)]
        inside = [inner for path in named if path.is_dir() for inner in sorted(path.iterdir())]
        if found := [
            path for path in (*named, *inside) if path.suffix == file.suffix and path.is_file()
        ]:
            return found
    return []


def code_of(path: str) -> str:
    """A source file's text, without its comments and unit tests. It is empty for a binary file."""
    try:
        source = read_bytes(Path(path))
    except AocError:  # Running the program says what is wrong with its files.
        return ""
    text = "" if b"\0" in source else source.decode(errors="replace")
    text = re.sub(r"//go:embed +(\S+)", r'embed("\1")', text)
    return UNIT_TESTS.sub("", COMMENT.sub(r"\1", text))


def absolute_path_in(source: str, workspace: Iterable[str]) -> str | None:
    """An absolute path in a source file through which the program could change a user's file.

    `workspace` has each spelling of the workspace's folder.
    """
    code = code_of(source)
    for folder in workspace:
        spellings = (folder, folder.replace("\\", "/"), folder.replace("\\", "\\\\"))
        if any(re.search(rf"{re.escape(spelling)}(?![\w.-])", code) for spelling in spellings):
            return folder
    written = filter(ABSOLUTE.fullmatch, sorted(quoted_paths(code, are_written=True)))
    # A path may be kept in a constant, far from the line that writes it. A shell needs no quotes.
    others = filter(may_be_users_data, STARTS_A_PATH.findall(code.replace("\\\\", "/")))
    return next(chain(written, others), None)


def _quoted(code: str) -> Iterator[tuple[str, str]]:
    """Each string with its line of code. The joined pieces of a path count as one string."""
    for line in code.splitlines():
        line = BETWEEN_STEPS.sub("/", line) if JOINS.search(line) else line
        for quoted in re.findall(STRING, AFTER_ITS_FOLDER.sub(r"\1", line)):
            yield quoted[1:-1].replace("\\\\", "/"), line


def _paths_in(code: str, puzzle: PuzzleId) -> Iterator[str]:
    spellings = [f"{puzzle.day or 0:02}", str(puzzle.day)]
    for text, line in _quoted(code):
        for day in spellings if "02" in text or "pad" in line else spellings[::-1]:
            path = FIELD.sub(day, text) if len(FIELD.findall(text)) == 1 else text
            is_named = bool(re.search(r"\w\.\w+$", path))
            if PATH.fullmatch(path) and (is_named or _is_a_bare_name(path, line)):
                yield path


def _is_a_bare_name(path: str, line: str) -> bool:
    """Whether a name with no suffix is a file's, as in `open("input")` or `part1("input")`."""
    call = re.sub(STRING, "", line)
    is_import = re.search(r"\b(import|require|from|include)\b", call)
    may_open = OPENS.search(call) or SOLVES.search(call)
    return bool(vocabulary.is_surely_a_file(path) and may_open and not is_import)


def _inputs_beside(folder: Path, puzzle: PuzzleId) -> list[str]:
    names = sorted(path.name for path in folder.iterdir() if path.is_file())
    return [name for name in names if vocabulary.likeness(name, puzzle) is Likeness.SURE]


def _likeliest(names: Sequence[str], folders: Sequence[Path], root: Path) -> tuple[Path, str]:
    """The working folder and the name that together best lead to a file in the workspace."""

    def rank(choice: tuple[Path, str]) -> tuple[bool, bool, bool]:
        path = Path(os.path.normpath(choice[0] / choice[1]))
        return path.is_relative_to(root), os.path.isfile(path), os.path.isdir(path.parent)

    return max(((folder, name) for name in names for folder in folders), key=rank)
