"""`aoc examples`: adding an example, and picking another of the page's blocks or answers."""

from dataclasses import dataclass, field

from aoc.basics.calendar import PuzzleId
from aoc.basics.errors import SetupError
from aoc.examples.edit import append_examples, change_example, remove_example
from aoc.examples.guess.input_shape import InputShape
from aoc.examples.guess.passages import CodeBlock, passages_of
from aoc.examples.guess.stated import likely_answers
from aoc.examples.store import read_examples
from aoc.inputs.cases import stored_cases
from aoc.inputs.puzzle_text import read_puzzle
from aoc.model.job import Case, Params
from aoc.workspace.registry import Day
from aoc.workspace.session import Session, stored_input


@dataclass(frozen=True)
class PageChoices:
    blocks: list[str]
    answers: dict[int, list[str]]


@dataclass(frozen=True)
class Pick:
    """What the user asked `aoc examples` to change."""

    number: int | None = None
    """The example's number in the file, from 1. The number after the last adds a new example."""
    part: int | None = None
    block: int | None = None
    answer: str | None = None
    params: Params = field(default_factory=dict)
    text: str | None = None
    """An input that the user supplied, in place of one of the page's blocks."""


@dataclass(frozen=True)
class Change:
    number: int
    before: Case | None
    after: Case | None


def started_day(session: Session, puzzle: PuzzleId) -> Day:
    session.workspace.require_writable("pick an example")
    if day := session.workspace.registry.find(puzzle):
        return day
    raise SetupError(f"{puzzle} has not been started.", f"Start it with `aoc new {puzzle}`.")


def offered_by_page(session: Session, day: Day) -> PageChoices:
    parts = [passages_of(article) for article in read_puzzle(session, day.puzzle, None)]
    blocks = [passage.text for part in parts for passage in part if isinstance(passage, CodeBlock)]
    if real_input := stored_input(session, day.puzzle):
        shape = InputShape(real_input)
        # Some blocks show an input and then work through it. The input alone is offered as well.
        blocks = [text for block in blocks for text in (shape.input_in(block) or block, block)]
    answers = {number: likely_answers(part) for number, part in enumerate(parts, 1)}
    return PageChoices(list(dict.fromkeys(blocks)), answers)


def pick(session: Session, day: Day, chosen: Pick) -> Change:
    examples = read_examples(day)
    number = chosen.number or _number_meant(examples, chosen)
    _check_number(day, number, len(examples) + 1)
    text = chosen.text if chosen.block is None else _block(session, day, chosen.block)
    if chosen.text:
        _refuse_real_input(session, day, chosen.text)
    before = examples[number - 1] if number <= len(examples) else None
    answers = {}
    if chosen.answer is not None:
        part = chosen.part or (1 if chosen.text else _only_part(before, number))
        answers[part] = _answer(chosen.answer)
    if before:
        change_example(day, number - 1, text, answers, chosen.params)
    elif text is None:
        raise SetupError(
            f"Example {number} is new, so it needs an input.", "Give --add FILE or --block N too."
        )
    else:
        append_examples(day, [Case("", text, answers, chosen.params)])
    return Change(number, before, read_examples(day)[number - 1])


def remove(day: Day, number: int) -> Change:
    examples = read_examples(day)
    _check_number(day, number, len(examples))
    remove_example(day, number - 1)
    return Change(number, examples[number - 1], None)


def _number_meant(examples: list[Case], chosen: Pick) -> int:
    """The example to change when the user names none.

    A supplied text makes a new example, unless the file has it already and nothing would be
    overwritten.
    """
    numbered, part = list(enumerate(examples, 1)), chosen.part or 1
    if chosen.text is None:
        return next((number for number, case in numbered if case.covers(part)), 1)
    for number, case in numbered:
        is_same = case.text == chosen.text and case.params == chosen.params
        if is_same and chosen.answer in (None, case.expected.get(part, chosen.answer)):
            return number
    return len(examples) + 1


def _refuse_real_input(session: Session, day: Day, text: str) -> None:
    """The examples file is committed, and the site asks that real inputs stay private."""
    if any(text.split() == case.text.split() for case in stored_cases(session, day.puzzle)):
        raise SetupError(
            f"That is a real input, and {day.shown(day.examples_path)} would publish it.",
            f"To record its answer, run `aoc answer {day.puzzle} VALUE`.",
        )


def _only_part(example: Case | None, number: int) -> int:
    if example and len(example.expected) > 1:
        raise SetupError(
            f"Example {number} has an answer for each part.", "Say which, with --part."
        )
    return next(iter(example.expected), 1) if example else 1


def _answer(typed: str) -> str:
    if not typed.strip():
        raise SetupError("The answer is blank.", "Give --answer a number or a word.")
    return typed.strip()


def _block(session: Session, day: Day, number: int) -> str:
    blocks = offered_by_page(session, day).blocks
    if number > len(blocks):
        raise SetupError(
            f"The page has no block {number}.", f"`aoc examples {day.puzzle}` lists its blocks."
        )
    return blocks[number - 1]


def _check_number(day: Day, number: int, highest: int) -> None:
    if number > highest:
        raise SetupError(
            f"{day.shown(day.examples_path)} has no example {number}.",
            f"`aoc examples {day.puzzle}` lists them.",
        )
