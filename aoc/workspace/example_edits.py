"""Adding to a day's examples file, keeping everything that the user wrote there."""

import re
import tomllib
from collections.abc import Callable, Sequence

import tomlkit

from aoc.files import writing
from aoc.registry.catalog import Day
from aoc.values.case import Case
from aoc.values.errors import SetupError
from aoc.workspace.examples import examples_in, read_examples

GUESS_COMMENT = "read off the page by a guess: check it, then delete this line"
SPOILS_LITERAL_STRING = re.compile(r"'''|[\x00-\x08\x0b-\x1f\x7f]")
PLAIN_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,17}")


def append_examples(day: Day, examples: Sequence[Case]) -> None:
    """An example's label, if it has one, becomes its name."""
    _edit(day, lambda text: _appended(text, examples))


def add_from_page(day: Day, found: Sequence[Case]) -> int:
    """Add what the page has and the file lacks. Returns the number of examples added or changed.

    Part 1 goes only into a file with no examples, and part 2 into one with no part 2, so that
    nothing the user has corrected comes back.
    """
    present = read_examples(day)
    if not present:
        append_examples(day, found)
        return len(found)
    if any(example.covers(2) for example in present):
        return 0
    updates: dict[int, Case] = {}
    additions = []
    for example in found:
        if not example.covers(2):
            continue
        index = _counterpart(example, present)
        if index is None or index in updates:
            additions.append(example.only(2))
        else:
            updates[index] = example
    _edit(day, lambda text: _appended(_with_part2(text, updates), additions))
    return len(updates) + len(additions)


def _counterpart(example: Case, present: Sequence[Case]) -> int | None:
    """The same example in the file: by its input, or, if that was corrected, by its answer."""
    same_input = [
        index
        for index, other in enumerate(present)
        if other.text == example.text
        and example.optional_params.items() <= {**other.optional_params, **other.params}.items()
    ]
    same_answer = [
        index
        for index, other in enumerate(present)
        if 1 in example.expected and other.expected.get(1) == example.expected[1]
    ]
    if same_input:
        return same_input[0]
    return same_answer[0] if len(same_answer) == 1 else None


def _with_part2(text: str, updates: dict[int, Case]) -> str:
    document = tomlkit.parse(text)
    tables = document.item("example")
    assert isinstance(tables, list)
    for index, example in updates.items():
        table = tables[index]
        table["part2"] = _answer_value(example.expected[2])
        if example.guessed and not table.get("guessed"):
            table["guessed"] = True
    return tomlkit.dumps(document)


def _appended(text: str, examples: Sequence[Case]) -> str:
    if not examples:
        return text
    before = [text.rstrip("\n") + "\n"] if text.strip() else []
    return "\n".join([*before, *map(_as_toml, examples)])


def _as_toml(example: Case) -> str:
    lines = ["[[example]]"]
    if example.label:
        lines.append(f"name = {_string(example.label)}")
    if example.guessed:
        lines.append(f"guessed = true  # {GUESS_COMMENT}")
    if SPOILS_LITERAL_STRING.search(example.text):
        lines.append(f"input = {_string(example.text)}")
    else:
        lines.append(f"input = '''\n{example.text}\n'''")
    for part, answer in sorted(example.expected.items()):
        value = _answer_value(answer)
        lines.append(f"part{part} = {_string(value) if isinstance(value, str) else value}")
    if example.optional_params:
        table = tomlkit.inline_table()
        table.update(example.optional_params)
        lines.append(f"optional_params = {table.as_string()}  # passed once the day declares them")
    return "\n".join(lines) + "\n"


def _string(text: str) -> str:
    # tomlkit writes ESC as TOML 1.1's \e, which tomllib cannot read before Python 3.15.
    escaped = re.sub(r'["\\\x00-\x1f\x7f]', lambda match: f"\\u{ord(match[0]):04x}", text)
    return '"' + escaped.replace("\\u000a", "\\n") + '"'


def _answer_value(answer: str) -> int | str:
    return int(answer) if PLAIN_INTEGER.fullmatch(answer) else answer


def _edit(day: Day, change: Callable[[str], str]) -> None:
    file = day.shown(day.examples_path)

    def checked(before: str) -> str:
        after = change(before)
        try:
            examples_in(tomllib.loads(after), file)
        except (tomllib.TOMLDecodeError, SetupError):
            raise SetupError(
                f"Cannot add an example to {file}, which was left as it is.",
                "Write each of its examples under a line `[[example]]`.",
            ) from None
        return after

    writing.edit(day.examples_path, checked)
