"""Whatever is in pyproject.toml, the result is settings or an error of ours."""

import json
import random
from contextlib import suppress

import pytest

from aoc.basics.errors import AocError, SetupError
from aoc.programs import DISCOVERY
from aoc.programs.entries import KEY_TYPES, Entry
from aoc.workspace.outline import NO_INTERPRETER, solutions_in
from aoc.workspace.registry import Registry
from aoc.workspace.settings import has_settings, read_settings
from aoc.workspace.settings_edits import with_settings

PIECES = [
    "{day}",
    "{day}",
    "{year}",
    "{part}",
    "{day:02}",
    "{input}",
    "{file}",
    "{build}",
    "{",
    "}",
]
PIECES += [
    "*",
    "/",
    ".",
    "..",
    ".py",
    "day",
    "\\",
    "'",
    '"',
    " ",
    "\0",
    "(?P<part1>",
    ")",
    "[",
    "é",
]
PIECES += ["{part:a}", "{day:a}", "{part:02}"]
OTHERS = ["1", "4", "2022", "-1", "true", "1.5", "nan", "[]", "[1]", "[[]]", "{}", "1979-05-27"]


def value(rng):
    text = json.dumps("".join(rng.choices(PIECES, k=rng.randrange(5))))
    return rng.choice([text, text, text, f"[{text}]", '"lines"', rng.choice(OTHERS)])


def document(rng):
    files = rng.choice(['"day{day}.py"', '"*{day}*"', value(rng)])
    keys = [f"{key} = {value(rng)}" for key in rng.sample([*KEY_TYPES][1:], rng.randrange(3))]
    top = rng.choice(["year = 2022"] * 4 + [f"{key} = {value(rng)}" for key in ("year", "python")])
    data = "\n".join(["[tool.aoc]", top, "[[tool.aoc.solutions]]", f"files = {files}", *keys])
    data = bytearray(data.encode())
    for _ in range(rng.choice([0, 0, 0, 1, 5])):
        data[rng.randrange(len(data))] = rng.randrange(256)
    return bytes(data)


def test_any_bytes_give_solutions_or_an_error_of_ours(tmp_path):
    rng, usable = random.Random(10), 0
    (tmp_path / "day4.py").write_text("print(input())")
    for _ in range(600):
        (tmp_path / "pyproject.toml").write_bytes(document(rng))
        has_settings(tmp_path)
        with suppress(AocError):
            settings = read_settings(tmp_path, DISCOVERY)
            for day in Registry(tmp_path, settings.year, settings.entries, DISCOVERY).all():
                usable += len(solutions_in(day, day.files[0], NO_INTERPRETER))
    assert usable > 40


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[project]\nname = 'x'  # no newline",
        "[tool.aoc]\npython = 'pypy3'\n\n[tool.ruff]\nx = nan\n",
        "[tool]\naoc = { python = 'pypy3' }\n",
        "tool = { other = 1 }\n",
        "[[tool.aoc.solutions]]\nfiles = 'old/{day}.py'\n",
    ],
)
def test_settings_are_added_however_the_file_is_written(tmp_path, text):
    entry, path = Entry('a "b"/{day}.py', exclude=("x.py",)), tmp_path / "pyproject.toml"
    path.write_text(with_settings(text, 2022, [entry.as_table()], path))
    assert (
        read_settings(tmp_path, DISCOVERY).year,
        read_settings(tmp_path, DISCOVERY).entries[-1],
    ) == (2022, entry)


@pytest.mark.parametrize("text", ["tool = 3", "[tool]\naoc.python = 'pypy3'\n"])
def test_settings_that_cannot_be_added_are_shown(tmp_path, text):
    with pytest.raises(SetupError, match="year = 2022"):
        with_settings(text, 2022, [{"files": "{day}.py"}], tmp_path)
