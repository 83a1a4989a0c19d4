"""Changing a day's examples file, keeping everything else that the user wrote there."""

import re
import tomllib
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import Table

from aoc.basics import writing
from aoc.basics.calendar import PARTS
from aoc.basics.errors import SetupError
from aoc.basics.text import any_number_of_digits
from aoc.examples.store import TAKEN, examples_in, last_part_taken, read_examples
from aoc.model.job import Case, Params
from aoc.workspace.registry import Day

GUESS_COMMENT = "read off the page by a guess: check it, then delete this line"
TAKEN_COMMENT = "# Filled from the page up to part {}. What you delete below stays deleted."
# Releases up to 0.4.0 wrote this comment under an example, and it goes when the example does.
OUR_SUGGESTION = re.compile(r"\A# params = .*\n")
SPOILS_LITERAL_STRING = re.compile(r"'''|[\x00-\x08\x0b-\x1f\x7f]")
PLAIN_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,17}")


def append_examples(day: Day, examples: Sequence[Case]) -> None:
    """Add examples to the end of the day's file.

    An example's label, if it has one, becomes its name.
    """
    _edit(day, lambda text: _appended(text, examples))


def add_from_page(day: Day, found: Sequence[Case], in_part1: Collection[str] = ()) -> int:
    """Add the page's examples to the day's file. Returns how many were added or changed.

    A comment in the file records which parts have been added, so an example that the user deletes
    does not come back. Part 1's examples are added only if the file has no examples. Part 2's are
    added only if no example in the file has an answer for part 2.

    `in_part1` are the inputs that part 1 alone gave, which may have had no answer then.
    """
    present, taken = read_examples(day), last_part_taken(day)
    newest = max((part for example in found for part in example.expected), default=1)
    if not found or newest <= taken or any(example.covers(2) for example in present):
        return 0
    if not (present or taken):
        _edit(day, lambda text: _marked(_appended(text, found), newest))
        return len(found)
    updates, additions = _news_for_part2(found, present, in_part1, has_taken_part1=bool(taken))
    if updates or additions:
        _edit(day, lambda text: _marked(_appended(_with_part2(text, updates), additions), newest))
    return len(updates) + len(additions)


def _news_for_part2(
    found: Sequence[Case], present: list[Case], in_part1: Collection[str], *, has_taken_part1: bool
) -> tuple[dict[int, Case], list[Case]]:
    """The examples of the file that get an answer to part 2, by index, and the examples to add."""
    updates: dict[int, Case] = {}
    additions = []
    for example in (example for example in found if example.covers(2)):
        index = _counterpart(example, present)
        if index is None and has_taken_part1 and (example.covers(1) or example.text in in_part1):
            continue  # It was added with part 1, and the user has removed it.
        if index is None or index in updates:
            additions.append(example.only(2))
        elif example.guessed and not present[index].guessed:
            # `guessed` covers a whole example, and one that the user vouches for must stay theirs.
            answer = {2: example.expected[2]}
            additions.append(present[index]._replace(label="", expected=answer, guessed=True))
        else:
            updates[index] = example
    return updates, additions


def change_example(
    day: Day, index: int, text: str | None, answers: Mapping[int, str], params: Params
) -> None:
    """Change one example's input, answers or parameters. Whatever is not given stays as it is."""

    def change(tables: list[Any]) -> None:
        table = tables[index]
        if text is not None:
            table["input"] = tomlkit.value(_input_value(text))
        for part, answer in answers.items():
            table[f"part{part}"] = tomlkit.value(_answer_value(answer))
            table.pop(f"maybe_part{part}", None)
        if params:
            table["params"] = tomlkit.value(_table_value({**table.get("params", {}), **params}))
        is_all_chosen = all(part in answers for part in PARTS if f"part{part}" in table)
        if text is not None and is_all_chosen:
            table.pop("guessed", None)

    _edit(day, lambda before: _with_tables_changed(before, change))


def remove_example(day: Day, index: int) -> None:
    _edit(
        day, lambda before: _with_tables_changed(before, lambda tables: tables.__delitem__(index))
    )


def set_guesses_aside(day: Day, guesses: Sequence[Case], part: int) -> str | None:
    """Add the part to `skip` in each of these examples that the file still has as a guess.

    Returns a sentence that tells the user so, or None if nothing was changed.
    """

    def identity(example: Case) -> tuple[object, ...]:
        return example.text, example.expected.get(part), example.all_params

    entry, unwanted = f"part{part}", [identity(guess) for guess in guesses]
    chosen = {
        index: example.label
        for index, example in enumerate(read_examples(day))
        if example.guessed and entry not in example.skip and identity(example) in unwanted
    }
    if not chosen:
        return None

    def change(tables: list[Any]) -> None:
        for index in chosen:
            if "skip" in tables[index]:
                tables[index]["skip"].append(entry)
            else:
                tables[index]["skip"] = [entry]

    _edit(day, lambda before: _with_tables_changed(before, change))
    labels, file = ", ".join(chosen.values()), day.shown(day.examples_path)
    what = "a guess" if len(chosen) == 1 else "guesses"
    return f"Set aside {labels} for part {part}, as {what} that your code fails: `skip` in {file}."


def _marked(text: str, part: int) -> str:
    comment = TAKEN_COMMENT.format(part)
    return TAKEN.sub(comment, text, 1) if TAKEN.search(text) else f"{comment}\n\n{text}"


def _counterpart(example: Case, present: Sequence[Case]) -> int | None:
    """The index of the same example in the file.

    It is matched by its input or, in case the user has corrected the input, by its answer to part
    1.
    """
    same_input = [
        index
        for index, other in enumerate(present)
        if other.text == example.text
        and example.optional_params.items() <= other.all_params.items()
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
    def change(tables: list[Any]) -> None:
        for index, example in updates.items():
            tables[index]["part2"] = tomlkit.value(_answer_value(example.expected[2]))

    return _with_tables_changed(text, change) if updates else text


def _with_tables_changed(text: str, change: Callable[[list[Any]], None]) -> str:
    document = tomlkit.parse(text)
    tables = document.item("example")
    assert isinstance(tables, list)
    # tomlkit attaches the comments above an example to the end of the previous example. They are
    # taken off here and put back below, so that they outlive a removal.
    before = [(table, _take_ending(table)) for table in tables]
    change(tables)
    comments = ""
    for table, ending in before:
        if any(table is kept for kept in tables):
            table.trivia.indent, comments = comments + table.trivia.indent, ending
        else:
            comments += OUR_SUGGESTION.sub("", ending).lstrip("\n")
    # tomlkit would write `example = []`, after which no `[[example]]` could be added.
    if not tables:
        del document["example"]
    return tomlkit.dumps(document) + comments


def _take_ending(table: Any) -> str:
    """Remove the comments and blank lines after a table's last value, and return them."""
    body = table.value.body if isinstance(table, Table) else []
    ending = ""
    while body and body[-1][0] is None:
        ending = body.pop()[1].as_string() + ending
    return (_take_ending(body[-1][1]) if body else "") + ending


def _appended(text: str, examples: Sequence[Case]) -> str:
    if not examples:
        return text
    return writing.with_blank_line(text) + "\n".join(map(_as_toml, examples))


def _as_toml(example: Case) -> str:
    lines = ["[[example]]"]
    if example.label:
        lines.append(f"name = {_string(example.label)}")
    if example.guessed:
        lines.append(f"guessed = true  # {GUESS_COMMENT}")
    lines.append(f"input = {_input_value(example.text)}")
    for part, answer in sorted(example.expected.items()):
        lines.append(f"part{part} = {_answer_value(answer)}")
    if example.params:
        lines.append(f"params = {_table_value(example.params)}")
    if example.skip:
        lines.append(f"skip = [{', '.join(map(_string, example.skip))}]")
    if example.optional_params:
        table = _table_value(example.optional_params)
        lines.append(f"optional_params = {table}  # passed once the day declares them")
    return "\n".join(lines) + "\n"


def _input_value(text: str) -> str:
    return _string(text) if SPOILS_LITERAL_STRING.search(text) else f"'''\n{text}\n'''"


def _table_value(params: Params) -> str:
    table = tomlkit.inline_table()
    table.update(params)
    return table.as_string()


def _string(text: str) -> str:
    # tomlkit writes ESC as TOML 1.1's \e, which tomllib cannot read before Python 3.15.
    escaped = re.sub(r'["\\\x00-\x1f\x7f]', lambda match: f"\\u{ord(match[0]):04x}", text)
    return '"' + escaped.replace("\\u000a", "\\n") + '"'


def _answer_value(answer: str) -> str:
    return answer if PLAIN_INTEGER.fullmatch(answer) else _string(answer)


def _edit(day: Day, change: Callable[[str], str]) -> None:
    file = day.shown(day.examples_path)

    def checked(before: str) -> str:
        try:
            with any_number_of_digits():
                after = change(before)
                examples_in(tomllib.loads(after), file)
        except (ValueError, TOMLKitError, SetupError):
            raise SetupError(
                f"Cannot edit {file}, which was left as it is.",
                "Write each of its examples under a line `[[example]]`.",
            ) from None
        return after

    writing.edit(day.examples_path, checked)
