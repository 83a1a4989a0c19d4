"""Whatever a file holds, its reader gives a value or an `AocError`."""

import codecs
import random
from contextlib import suppress

import pytest

from aoc.basics import text_files
from aoc.basics.calendar import PuzzleId
from aoc.basics.errors import AocError
from aoc.basics.text_files import read_input
from aoc.examples.store import KEY_TYPES, read_examples
from aoc.site.records import input_in
from aoc.workspace.registry import Registry

VALUES = [
    *("1", "-0.0", "nan", "inf", "1e400", "true", "''", "'#.\\n.#'", "1979-05-27", "07:32:00"),
    *("[]", "[1, 2]", "[[1, 0], [0, 1], [1, 1]]", "['#.', 1]", "[[[]], {}]", "{ a = [1, 2] }"),
    *("{ a = { b = 1 } }", "9" * 5000, "0x" + "f" * 5000, "[" * 2000, '"\\u0000"', '"\\ud800"'),
]
MARKS = ["\ufeff".encode(f"utf-{n}") for n in ("32-le", "32-be", "16-le", "16-be", "8")]
SCRAPS = [*MARKS, *text_files.BINARY_FORMATS, b"\0", b"\xff", b"\r", b"<html><pre>"]
SCRAPS += [b"</pre>", b"&#x110000;", b"&#" + b"9" * 5000 + b";"]


def documents(rng):
    for _ in range(400):
        keys = rng.sample(sorted(KEY_TYPES.keys() - {"input"}), k=rng.randint(0, 2))
        lines = [f"{key} = {rng.choice(VALUES)}" for key in keys]
        toml = "\n".join(["[[example]]", "input = 'x'", *lines])
        text = rng.choice([toml, toml, f'{{"version": {rng.choice(VALUES)}}}', ""])
        data = codecs.encode(text, rng.choice(["utf-8", "utf-8", "utf-16"]))
        for _ in range(rng.choice([0, 0, 1, 3])):
            at = rng.randint(0, len(data))
            data = data[:at] + rng.choice([*SCRAPS, rng.randbytes(3)]) + data[at:]
        yield data
    yield b"<html><pre>" + SCRAPS[-1] + b"</pre>"


@pytest.fixture
def day(user):
    return Registry(user.root, 2023).planned(PuzzleId(2023, 1))


def test_any_bytes_give_a_value_or_a_clear_error(day):
    path = day.examples_path
    readers = [
        lambda: read_examples(day),
        lambda: read_input(path),
        lambda: text_files.read_json(path, []),
        lambda: text_files.read_versioned(path, 1),
    ]
    values = 0
    for data in documents(random.Random(0)):
        path.write_bytes(data)
        input_in(data)
        for read in readers:
            with suppress(AocError):
                read()
                values += 1
    assert values > 100, "too few documents get past decoding to try the rest"


def test_a_very_long_answer_is_read_under_pytest(day):
    day.examples_path.write_text(f"[[example]]\ninput = 'x'\npart1 = {'7' * 10_000}")
    assert read_examples(day)[0].expected == {1: "7" * 10_000}
