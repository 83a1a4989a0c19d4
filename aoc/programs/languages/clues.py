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
from aoc.basics.text_files import read_bytes
from aoc.guest.paths import may_be_users_data
from aoc.inputs import file_names

STRING = r"""\"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`[^`]*`"""
COMMENT = re.compile(rf"({STRING})|//.*|/\*[\s\S]*?\*/")
UNIT_TESTS = re.compile(r"#\[(?:cfg\(test\)|test)\][\s\S]*?(?:\n\}|\Z)")
# In `__dirname + "/input.txt"` and in `${dir}/input.txt`, the slash only joins.
AFTER_ITS_FOLDER = re.compile(r"""(?i)([+,] *["'`])/|\$\{[^}]*dir[^}]*\}/""")
PATH = re.compile(r"[\w./:-][\w./: -]{0,200}")
IMPORT = re.compile(r"\b(import|require|from|include)\b(?!_)[ (]*[\"'<]$")
STANDARD_INPUT = re.compile(
    r"(?i)\bstdin\b|\bcin\b|System\.in\b|\b(?:scanf|getchar|fmt\.Scan\w*)\(|read\w*\(0\b"
)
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


def clues_in(
    file: Path, project: Path, root: Path, puzzle: PuzzleId, found: Sequence[Path] = ()
) -> Clues:
    """The quoted name that is most like an input's, or else the way in that the source mentions.

    If the source shows neither, a helper may open one of the input files that were `found` in the
    repository.
    """
    code = code_of(str(file))
    reads_stream = bool(STANDARD_INPUT.search(code))
    names = filter(file_names.is_surely_a_file, sorted(quoted_paths(code, are_written=False)))
    name = file_names.likeliest_input(list(names), puzzle, only_if_sure=reads_stream)
    if name is None and not reads_stream and ARGUMENTS.search(code):
        return Clues(project, takes_argument=True)
    if name is None and not reads_stream and found:
        shared = Path(os.path.commonpath([project, found[0].parent]))
        return Clues(shared, os.path.relpath(found[0], shared))
    if name is None:
        return Clues(project)
    folders = [project, *(path for path in file.parents if path.is_relative_to(root))]
    folder = max(folders, key=lambda folder: _how_well_it_leads(folder / name, root))
    return Clues(folder, name, embeds_input=bool(EMBEDS.search(code)))


def _how_well_it_leads(path: Path, root: Path) -> tuple[bool, bool, bool]:
    path = Path(os.path.normpath(path))
    return path.is_relative_to(root), os.path.isfile(path), os.path.isdir(path.parent)


def quoted_paths(code: str, *, are_written: bool) -> set[str]:
    """The strings that could be paths: those on lines that write a file, or else all the others."""
    paths = ((text, line) for text, line in _quoted(code) if PATH.fullmatch(text))
    return {text for text, line in paths if bool(WRITES.search(line)) == are_written}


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
    """Each string that is not the name of an import, with its line of code."""
    for line in code.splitlines():
        line = AFTER_ITS_FOLDER.sub(r"\1", line)
        for quoted in re.finditer(STRING, line):
            if not IMPORT.search(line[: quoted.start() + 1]):
                yield quoted[0][1:-1].replace("\\\\", "/"), line
