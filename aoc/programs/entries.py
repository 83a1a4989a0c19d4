"""The `[[tool.aoc.solutions]]` tables, which say where solutions are and how to run them.

Each table is checked when it is read, and an error names the key that is wrong.
"""

import os
import re
import shlex
from typing import Any, NamedTuple

from aoc.basics.errors import SetupError
from aoc.guest.protocol import Takes
from aoc.programs.patterns import FIELDS, PLACEHOLDER

TAKES = ("text", "lines", "file", "path")
COMMAND_FIELDS = ("file", "input", "year", "day", "part", "python", "build")
KEY_TYPES: dict[str, tuple[type | tuple[type, ...], str]] = {
    "files": (str, 'a path, as in "{year}/day{day}.py"'),
    "exclude": ((str, list), "a path like that of `files`, or a list of them"),
    "name": (str, "a word"),
    "year": (int, "a year"),
    "day": (int, "a day's number"),
    "part": (int, "1 or 2"),
    "run": ((str, list), "a command"),
    "build": ((str, list), "a command"),
    "input": (str, "a path"),
    "newline": (bool, "true or false"),
    "takes": (str, "text, lines, file or path"),
    "answers": (str, "a regular expression"),
    "python": (str, "the path or name of an interpreter"),
}
RANGES = {"year": range(2015, 3000), "day": range(1, 26), "part": range(1, 3)}


class Entry(NamedTuple):
    """One table, with its patterns normalised and its commands split into words."""

    files: str
    exclude: tuple[str, ...] = ()
    name: str | None = None
    year: int | None = None
    day: int | None = None
    part: int | None = None
    run: tuple[str, ...] = ()
    build: tuple[str, ...] = ()
    input: str | None = None
    newline: bool | None = None
    takes: Takes | None = None
    answers: str | None = None
    python: str | None = None

    def as_table(self) -> dict[str, Any]:
        """The keys that are set, as they are written in `pyproject.toml`."""
        return {
            key: list(value) if isinstance(value, tuple) else value
            for key, value in self._asdict().items()
            if value not in (None, ())
        }


class _Mistake(Exception):
    def __init__(self, key: str, what: str, remedy: str) -> None:
        self.key, self.what, self.remedy = key, what, remedy


def read_entries(tables: object, file: object) -> tuple[Entry, ...]:
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        raise SetupError(
            f"{file}: [tool.aoc] `solutions` is not a list of tables.",
            "Start each with a line `[[tool.aoc.solutions]]`.",
        )
    entries = []
    for number, table in enumerate(tables, 1):
        try:
            entries.append(_entry(table))
        except _Mistake as mistake:
            place = f"{file}, [[tool.aoc.solutions]] number {number}"
            raise SetupError(f"{place}: `{mistake.key}` {mistake.what}.", mistake.remedy) from None
    return tuple(entries)


def _is_valid(key: str, value: object) -> bool:
    kind = KEY_TYPES[key][0]
    if not isinstance(value, kind):
        return False
    if isinstance(value, bool):  # To Python, `true` is a whole number too.
        return kind is bool
    if isinstance(value, int):
        return value in RANGES[key]
    if key == "takes":
        return value in TAKES
    if key == "name":
        return bool(re.fullmatch(r"\w[\w.+-]*", str(value)))
    texts = value if isinstance(value, list) else [value]
    return all(isinstance(text, str) and text.strip() and "\0" not in text for text in texts)


def _entry(table: dict[str, Any]) -> Entry:
    for key, value in table.items():
        if key not in KEY_TYPES:
            raise _Mistake(key, "is not a key", f"Use {', '.join(KEY_TYPES)}.")
        if not _is_valid(key, value):
            raise _Mistake(key, f"is {value!r}", f"Make it {KEY_TYPES[key][1]}.")
    if "files" not in table:
        raise _Mistake("files", "is missing", 'Add one such as files = "{year}/day{day}.py".')
    exclude = table.get("exclude", [])
    exclude = [exclude] if isinstance(exclude, str) else exclude
    entry = Entry(**table)._replace(
        files=_pattern("files", table["files"]),
        exclude=tuple(_pattern("exclude", pattern) for pattern in exclude),
        run=_words("run", table.get("run", [])),
        build=_words("build", table.get("build", [])),
    )
    _check_together(entry)
    return entry


def _check_together(entry: Entry) -> None:
    """Check the rules that involve more than one key."""
    if "{day" not in entry.files and not entry.day:
        raise _Mistake("files", "has no {day}", "Put {day} in it, or add a key `day`.")
    is_python = entry.files.endswith((".py", "*"))
    if not (entry.run or is_python or _is_in_a_known_language(entry)):
        cause = "names files in a language that aoc does not know"
        raise _Mistake("files", cause, "Add `run`, the command that runs one.")
    if entry.takes and (entry.run or entry.answers or not is_python):
        raise _Mistake("takes", "applies only to Python functions", "Leave it out.")
    if entry.build and not entry.run:
        raise _Mistake("build", "has no `run` to go with it", "Add the command that runs it.")
    if any("{input}" in word for word in entry.build):
        raise _Mistake(
            "build", "has {input}", "One build serves every input, so move {input} to `run`."
        )
    if entry.input:
        _check_placeholders("input", entry.input, tuple(FIELDS))
        if (entry.run or not is_python) and os.path.isabs(entry.input):
            raise _Mistake("input", "is an absolute path", "Make it relative to the workspace.")
    if entry.answers:
        _check_expression(entry.answers)


def _is_in_a_known_language(entry: Entry) -> bool:
    from aoc.programs.languages.table import language_of

    return language_of(entry.files) is not None


def _pattern(key: str, text: str) -> str:
    _check_placeholders(key, text, tuple(FIELDS))
    steps = [step for step in text.replace("\\", "/").split("/") if step != "."]
    if not steps or "" in steps or ".." in steps or os.path.isabs(text):
        raise _Mistake(
            key, "is not a path inside the workspace", "Make it relative to the workspace."
        )
    return "/".join(steps)


def _words(key: str, command: str | list[str]) -> tuple[str, ...]:
    """Split a command into words.

    Placeholders are filled in afterwards, so a path with spaces or quotes stays one word.
    """
    if isinstance(command, str):
        lexer = shlex.shlex(command, posix=True)
        lexer.whitespace_split, lexer.commenters = True, ""
        if os.sep == "\\":
            lexer.escape = ""
        try:
            text, command = command, list(lexer)
        except ValueError as error:
            raise _Mistake(key, f"cannot be split: {error}", "Close its quotes.") from None
        for word in {"&&", "||", "|", "<", ">", ";"}.intersection(command):
            if f"'{word}'" not in text and f'"{word}"' not in text:
                raise _Mistake(
                    key,
                    f"has `{word}`, but the command is not run by a shell",
                    "Put the steps in a script. Without {input}, the text is on standard input.",
                )
    for word in command:
        _check_placeholders(key, word, COMMAND_FIELDS, braces_are_text=True)
    return tuple(command)


def _check_placeholders(
    key: str, text: str, allowed: tuple[str, ...], *, braces_are_text: bool = False
) -> None:
    known = PLACEHOLDER.sub(lambda match: "" if match[1] in allowed else match[0], text)
    if stray := re.search(
        r"(?<!\$)\{\w[\w:]*\}|\{\w+$" if braces_are_text else r"\{\w*\}?|\}", known
    ):
        names = ", ".join(f"{{{name}}}" for name in allowed)
        raise _Mistake(key, f"has {stray[0]}, which is not a placeholder", f"Use {names}.")


def _check_expression(expression: str) -> None:
    try:
        groups = re.compile(expression).groupindex
    except (re.error, OverflowError, RecursionError) as error:
        raise _Mistake("answers", f"is not a regular expression: {error}", "Correct it.") from None
    if not {"part1", "part2"} & groups.keys():
        raise _Mistake("answers", "has no group part1 or part2", r"Write one as (?P<part1>\d+).")
