"""Inputs and samples that a repository already has, wherever it keeps them.

Taking a sample or another day's input for this day's input would give a wrong answer, and nothing
would show it. So a path counts only if we understand every word and number in it.
"""

import os
import re
from collections.abc import Iterable, Iterator
from itertools import filterfalse, takewhile
from pathlib import Path

from aoc.basics.calendar import PARTS
from aoc.basics.errors import SetupError
from aoc.basics.text_files import read_input
from aoc.examples.store import is_an_example
from aoc.inputs.file_names import (
    Likeness,
    is_sample,
    likeness,
    numbers_in_name,
    numbers_in_sample_name,
)
from aoc.model.job import Case, Origin
from aoc.programs.intake.source_clues import clues_in_file
from aoc.programs.listed_files import as_listed
from aoc.workspace.outline import outline_of
from aoc.workspace.registry import Day

DEEPEST = 3
OPENS_TO_WRITE = re.compile(rb"""[,=] *["'][wa]b?["']|write_text""")
CROWDED = 1000
SERIAL_NUMBER = re.compile(r"(?<!\d)(?!20\d\d(?!\d))\d{3}")


def found_input(day: Day) -> Path | None:
    """The input file that is nearest to the day's main file.

    If two equally near files differ, neither is taken. Nor is a file that has the very text of
    another day's input, as it has after `cp -r day01 day02`.
    """
    for folder, has_day, has_year in _folders_around(day):
        texts = _inputs_among(day, _candidates(day, folder, has_day, has_year))
        if texts:
            path = min(texts)
            if len(set(texts.values())) > 1 or _is_another_days_too(day, path, texts[path]):
                return None
            return path
    return None


def only_data_file(day: Day) -> Path | None:
    """A file such as `calories.txt`, if the day's code names no other and has no other way in.

    It may not be a file that the code beside the day names too, since that is not one day's input.
    """
    try:
        clues = clues_in_file(day.path)
    except SetupError:  # Running the day says what is wrong with its file.
        return None
    names = [name for name in clues.paths if "." in name and likeness(name, day.puzzle)]
    has_another_way_in = clues.has_other_source or clues.argument or clues.has_helpers
    if len(names) != 1 or has_another_way_in or OPENS_TO_WRITE.search(clues.source):
        return None
    [name], folder = names, day.path.parent
    if likeness(name, day.puzzle) > Likeness.SOME or _only_defines_functions(day):
        return None
    for other in set(folder.glob(f"*{day.path.suffix}")) - set(day.sources):
        if other.is_file() and os.fsencode(os.path.basename(name)) in other.read_bytes():
            return None
    places = (Path(os.path.normpath(start / name)) for start in (folder, day.root))
    texts = _inputs_among(day, (path for path in places if path.is_relative_to(day.root)))
    return next((p for p, text in texts.items() if not _is_another_days_too(day, p, text)), None)


def _only_defines_functions(day: Day) -> bool:
    """Whether the day only defines functions, so that a file which they open is just a table."""
    return day.path.suffix == ".py" and not outline_of(day.path).has_main_block


def input_files(day: Day) -> list[Path]:
    """Every file that is named as this day's input and may hold one, the nearest first."""
    paths = (path for around in _folders_around(day) for path in _candidates(day, *around))
    named = list(_inputs_among(day, dict.fromkeys(paths)))
    return named or list(filter(None, [only_data_file(day)]))


def _inputs_among(day: Day, paths: Iterable[Path]) -> dict[Path, str]:
    texts = dict(filter(None, map(_read, paths)))
    return {path: text for path, text in texts.items() if not is_an_example(day, text)}


def _is_another_days_too(day: Day, path: Path, text: str) -> bool:
    """Whether another day has this text, in `inputs/` or at the same path with its own number."""
    # To spare most of the reading, a file is ruled out by its size. The two files may differ in
    # their encodings, their BOMs and their line ends.
    sizes = {path.stat().st_size, len(text.encode()), len(text.encode("utf-16"))}
    slack = 2 * (text.count("\n") + 3)
    # Each part may have its own folder, with its own copy of the input.
    other_parts = [f.path.parent for f in day.files if not path.is_relative_to(f.path.parent)]
    for name in _namesakes_of_other_days(day, day.shown(path)):
        if os.path.isfile(name) and any(abs(os.path.getsize(name) - n) <= slack for n in sizes):
            other = Path(name)
            if _read(other) == (other, text) and not any(map(other.is_relative_to, other_parts)):
                return True
    return False


def _namesakes_of_other_days(day: Day, path: str) -> Iterator[str]:
    """The paths from which a day is likely to have been copied, in the layout and in `inputs/`.

    They are those of the year's other days, and of the same day in the year before.
    """
    year, number = day.puzzle.year or 0, day.puzzle.day or 0
    changes = [(number, other) for other in range(1, 26) if other != number] + [(year, year - 1)]
    for own in dict.fromkeys([path, f"inputs/{day.puzzle}.txt"]):
        for old, new in changes:
            for spelling in {str(new), f"{new:02}"}:
                if (changed := re.sub(rf"(?<!\d)0?{old}(?!\d)", spelling, own)) != own:
                    yield os.path.join(day.root, changed)


def found_samples(day: Day) -> list[Case]:
    """The day's sample files, as examples with unknown answers.

    A sample that is already in the examples file is left out.
    """
    paths = (path for around in _folders_around(day) for path in _samples_in(day, *around))
    texts = dict(filter(None, map(_read, dict.fromkeys(paths))))
    first_of_each = {text: path for path, text in reversed(texts.items())}
    return [
        Case(day.shown(path), text, dict.fromkeys(PARTS, ""), origin=Origin.EXAMPLE)
        for text, path in reversed(first_of_each.items())
        if not is_an_example(day, text)
    ]


def _folders_around(day: Day) -> Iterator[tuple[Path, bool, bool]]:
    """The main file's folder and each folder above it, up to the workspace.

    Two flags come with each folder: whether everything in it belongs to this day, and whether
    everything in it belongs to this year.
    """
    main = next((as_listed(file) for file in day.files if file.path == day.path), None)
    if main is None or not day.puzzle.day:
        return
    for folder in takewhile(lambda folder: folder.is_relative_to(day.root), main.path.parents):
        has_day = _names_the_day(day, day.shown(folder)) if folder != day.root else False
        # In a repository with several years, `input/04.txt` could belong to any of them.
        year = str(day.puzzle.year)
        is_dated = "year" in main.fields or main.path.parent.name == f"y{year}"
        is_flat_elsewhere = not main.entry and is_dated and year not in day.shown(folder)
        needs_year = is_dated and _has_other_years(day, main.path, folder, year)
        yield folder, has_day, not (needs_year or is_flat_elsewhere)


def _samples_in(
    day: Day, folder: Path, has_day: bool, has_year: bool, depth: int = 0
) -> Iterator[Path]:
    """The sample files of this day in a folder and its subfolders.

    The first number in a name must be the day, unless a folder's name has given the day already.
    Any further number only tells one sample from another.
    """
    for name in _names_in(folder):
        if (numbers := numbers_in_sample_name(name)) is None:
            continue
        years, days = [n for n in numbers if n > 99], [n for n in numbers if n <= 99]
        if {*years} - {day.puzzle.year} or not (has_day or days[:1] in ([], [day.puzzle.day])):
            continue
        path, known = folder / name, (has_day or bool(days), has_year or bool(years))
        if os.path.isdir(path):
            yield from _samples_in(day, path, *known, depth + 1) if depth < DEEPEST else ()
        elif all(known) and any(map(is_sample, _tails(day.shown(path)))):
            yield path


def _tails(path: str) -> list[str]:
    """The file's name alone, and joined to each of its folders in turn.

    This lets a folder mark a sample, as in `examples/2022/01.txt`.
    """
    *folders, name = path.split("/")
    return [name, *(f"{folder}/{name}" for folder in folders)]


def _names_the_day(day: Day, path: str) -> bool:
    return any(int(number) == day.puzzle.day for number in re.findall(r"(?<!\d)\d\d?(?!\d)", path))


def _has_other_years(day: Day, file: Path, folder: Path, year: str) -> bool:
    if folder != day.root and year in day.shown(folder):
        return False
    steps = day.shown(file).split("/")
    above = day.root.joinpath(*takewhile(lambda step: year not in step, steps))
    return len({found for name in _names_in(above) for found in re.findall(r"20\d\d", name)}) > 1


def _candidates(
    day: Day, folder: Path, has_day: bool, has_year: bool, depth: int = 0
) -> Iterator[Path]:
    """The files in a folder and its subfolders whose paths say that they are this day's input."""
    names = _names_in(folder)
    for name in names:
        if (numbers := numbers_in_name(name, day.puzzle)) is None:
            continue
        known = has_day or day.puzzle.day in numbers, has_year or day.puzzle.year in numbers
        if (folder / name).is_dir():
            if depth < DEEPEST:
                yield from _candidates(day, folder / name, *known, depth + 1)
        elif all(known) and not (has_day and _is_one_of_a_series(name, names)):
            yield folder / name


def _is_one_of_a_series(name: str, names: list[str]) -> bool:
    """Whether another name differs only in its numbers.

    If day 2's folder has `input1` and `input2`, then the 2 is a counter and not the day.
    """
    return sum(re.sub(r"\d+", "0", other) == re.sub(r"\d+", "0", name) for other in names) > 1


def _names_in(folder: Path) -> list[str]:
    """The names in a folder. In a crowded one, numbered files such as frames are passed over."""
    try:
        names = os.listdir(folder)
    except OSError:
        return []
    if len(names) > CROWDED:
        names = list(filterfalse(SERIAL_NUMBER.search, names))
    return sorted(name for name in names if not name.startswith("."))


def _read(path: Path) -> tuple[Path, str] | None:
    """The path and its text, or None if the file is empty, encrypted or a saved error page."""
    try:
        return (path, read_input(path)) if path.is_file() else None
    except SetupError:
        return None
