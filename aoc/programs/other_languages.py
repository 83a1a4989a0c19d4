"""How a program that is not Python takes its input and prints, by the text of its source.

We cannot watch such a program open files. What is found here is confirmed only by its reading the
case, and a run that does not read it gives no answer.
"""

import os
import re
import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from aoc.basics.calendar import PuzzleId
from aoc.basics.reading import read_bytes
from aoc.programs import vocabulary
from aoc.programs.vocabulary import Likeness, Pasted

STRING = r"""\"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`[^`]*`"""
COMMENT = re.compile(rf"({STRING})|//.*|/\*[\s\S]*?\*/")
UNIT_TESTS = re.compile(r"#\[(?:cfg\(test\)|test)\][\s\S]*?(?:\n\}|\Z)")
JOINS = re.compile(r"(?i)\b(?:join|resolve|paths?\.(?:get|of))\(")
BETWEEN_STEPS = re.compile(r"""["'`] *(?:,|\)\.join\() *["'`]""")
AFTER_ITS_FOLDER = re.compile(r"""(?i)([+,] *["'`])/|\$\{[^}]*dir[^}]*\}/""")
FIELD = re.compile(r"\$?\{[^{}/]*\}|%0?\d?[dsv]")
PATH = re.compile(r"[\w./:-][\w./: -]{0,200}")
OPENS = re.compile(r"(?i)open|read|file|path|stream|include_|embed|input|load|lines|scanner")
STANDARD_INPUT = re.compile(
    r"(?i)\bstdin\b|\bcin\b|System\.in\b|\b(?:scanf|getchar|fmt\.Scan\w*)\(|read\w*\(0\b"
)
HELPER = re.compile(r"(?i)(aoc_?)?(util(s|ities)?|helpers?|common|shared|lib|input|reader|aoc)")
PRINTS = re.compile(r"(?:\b(?:[Pp]rint\w*|puts|cout)\b|console\.log).*")
LOOP = re.compile(r"\b(for|while|loop|do|for_?[eE]ach)\b")
RUNS_ONCE = re.compile(
    r"(?i)main|part|solve|\b(class|if|else|try|match|namespace)\b|\.on\(|^[^(]*$"
)
ASSIGNED = re.compile(
    r"\b(\w+)(?:\[\]|: *[\w&'\[\] ]{1,20})? *:?=\s*(?:r#*|R|vec!)?"
    r'(?:("""[^"]*"""|"(?:\\[\s\S]|[^"\\])*"|`[^`]*`|'
    r"'[^'\n]{2,}')|[\[{]([-\d,\s]+)[\]}])?"
)
NUMBER_AT_THE_END = re.compile(r"[_-]?\d+(?=\.\w+$|$)")
WRITES = re.compile(r"""(?i)write|append|create|ofstream|\bsave|, *["'][wa]b?["']""")
ARGUMENTS = re.compile(r"\bargv\b(?!\[\]|\s*\))|\bargs\[|os\.Args|env::args|flag\.Arg")


class Intake(NamedTuple):
    folder: Path
    """The working folder."""
    path: str | None = None
    """As the program spells it."""
    takes_argument: bool = False
    """Otherwise the case is on standard input too, in case a helper reads that."""
    samples: tuple[Path, ...] = ()


def intake_of(file: Path, project: Path, root: Path, puzzle: PuzzleId) -> Intake:
    folders = [project, *(at for at in file.parents if at.is_relative_to(root))]
    code = code_in(read_bytes(file))
    if not (STANDARD_INPUT.search(code) or ARGUMENTS.search(code) or any(_paths_in(code, puzzle))):
        code = "\n".join(code_in(read_bytes(helper)) for helper in _helpers_of(file, folders))
    reads_stream = bool(STANDARD_INPUT.search(code))
    names = list(dict.fromkeys(_paths_in(code, puzzle)))
    samples = tuple(
        Path(*_likeliest([name], folders, root))
        for name in names
        if "." in name and vocabulary.is_sample(name)
    )
    least = Likeness.SURE if reads_stream else Likeness.DATA
    names = [name for name in names if vocabulary.likeness(name, puzzle) >= least]
    best = max((vocabulary.likeness(name, puzzle) for name in names), default=least)
    names = [name for name in names if vocabulary.likeness(name, puzzle) == best]
    # Beside `input.txt`, the number in `input2.txt` is not the day's.
    names = [name for name in names if NUMBER_AT_THE_END.sub("", name) not in {*names} - {name}]
    if not names and not reads_stream:
        if ARGUMENTS.search(code):
            return Intake(project, takes_argument=True)
        names = _inputs_beside(project, puzzle)
    if not names or (len(names) > 1 and best < Likeness.PLAIN):
        return Intake(project, samples=samples)
    folder, path = _likeliest(names, folders, root)
    return Intake(folder, path, samples=samples)


def repeated_strings(code: str) -> Iterator[str]:
    """The fixed start of each string in a loop, or in a function that may be called from one."""
    blocks: list[bool] = []
    before = ""
    for piece in re.split(rf"({STRING}|[{{}}])", code):
        if piece == "{":
            blocks.append(bool(LOOP.search(before)) or not RUNS_ONCE.search(before))
            before = ""
        elif piece == "}":
            del blocks[-1:]
            before = ""
        elif not re.fullmatch(STRING, piece):
            before = "".join((before + piece).rstrip().splitlines()[-1:])
        elif any(blocks) or LOOP.search(before):
            yield from filter(None, [re.split(r"[{%$\\]", piece[1:-1])[0].strip()])


def quoted_paths(code: str, *, are_written: bool) -> set[str]:
    paths = ((text, line) for text, line in _quoted(code) if PATH.fullmatch(text))
    return {text for text, line in paths if bool(WRITES.search(line)) == are_written}


def pasted_texts(code: str) -> Iterator[Pasted]:
    """Those that are assigned, and used."""
    uses, assigned = Counter(re.findall(r"\w+", code)), set()
    for name, quoted, numbers in ASSIGNED.findall(code):
        if numbers and uses[name] > 1:
            yield Pasted(name, "\n".join(re.findall(r"-?\d+", numbers)), name in assigned, True)
        elif uses[name] > 1:
            text = re.sub(r"(?s)^\((.*)\)$", r"\1", quoted.strip("\"'`")).replace("\\n", "\n")
            yield Pasted(name, textwrap.dedent(text).strip("\n"), name in assigned)
        assigned.add(name)


def print_statements(code: str) -> list[str]:
    return PRINTS.findall(code)


def _helpers_of(file: Path, folders: Sequence[Path]) -> list[Path]:
    """The nearest files that are named like helpers, or are in a folder that is."""
    for folder in folders:
        named = [path for path in sorted(folder.iterdir()) if HELPER.fullmatch(path.stem)]
        inside = [inner for path in named if path.is_dir() for inner in sorted(path.iterdir())]
        if found := [at for at in (*named, *inside) if at.suffix == file.suffix and at.is_file()]:
            return found
    return []


def code_in(source: bytes) -> str:
    """Without its comments and unit tests."""
    text = source.decode(errors="replace")
    text = re.sub(r"//go:embed +(\S+)", r'embed("\1")', text)
    return UNIT_TESTS.sub("", COMMENT.sub(r"\1", text))


def _quoted(code: str) -> Iterator[tuple[str, str]]:
    """Each string, with the steps of a path joined up, and its line."""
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
    call = re.sub(STRING, "", line)
    is_import = re.search(r"\b(import|require|from|include)\b", call)
    return bool(vocabulary.is_surely_a_file(path) and OPENS.search(call) and not is_import)


def _inputs_beside(folder: Path, puzzle: PuzzleId) -> list[str]:
    names = sorted(path.name for path in folder.iterdir() if path.is_file())
    return [name for name in names if vocabulary.likeness(name, puzzle) is Likeness.SURE]


def _likeliest(names: Sequence[str], folders: Sequence[Path], root: Path) -> tuple[Path, str]:
    """The working folder from which the path leads somewhere, or stays in the workspace."""

    def rank(choice: tuple[Path, str]) -> tuple[bool, bool, bool]:
        path = Path(os.path.normpath(choice[0] / choice[1]))
        return path.is_relative_to(root), os.path.isfile(path), os.path.isdir(path.parent)

    return max(((folder, name) for name in names for folder in folders), key=rank)
