"""`aoc examples`: what the page offers, and picking another of its blocks or answers."""

from dataclasses import dataclass, field

from aoc.basics.calendar import PuzzleId
from aoc.basics.errors import SetupError
from aoc.core.catalog import Day
from aoc.core.examples.edit import append_examples, change_example, remove_example
from aoc.core.examples.guess.input_shape import InputShape
from aoc.core.examples.guess.passages import CodeBlock, passages_of
from aoc.core.examples.guess.stated import likely_answers
from aoc.core.examples.store import read_examples
from aoc.core.fetch import stored_input
from aoc.core.job import Case, Params
from aoc.core.read import read_puzzle
from aoc.core.session import Session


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


@dataclass(frozen=True)
class Change:
    number: int
    before: Case | None
    after: Case | None


def started_day(session: Session, puzzle: PuzzleId) -> Day:
    session.workspace.require_writable("pick an example")
    if day := session.workspace.catalog.find(puzzle):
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
    covering = (n for n, case in enumerate(examples, 1) if case.covers(chosen.part or 1))
    number = chosen.number or next(covering, 1)
    _check_number(day, number, len(examples) + 1)
    text = None if chosen.block is None else _block(session, day, chosen.block)
    before = examples[number - 1] if number <= len(examples) else None
    answers = {}
    if chosen.answer is not None:
        answers[chosen.part or _only_part(before, number)] = _answer(chosen.answer)
    if before:
        change_example(day, number - 1, text, answers, chosen.params)
    elif text is None:
        raise SetupError(f"Example {number} is new, so it needs an input.", "Give --block N too.")
    else:
        append_examples(day, [Case("", text, answers, chosen.params)])
    return Change(number, before, read_examples(day)[number - 1])


def remove(day: Day, number: int) -> Change:
    examples = read_examples(day)
    _check_number(day, number, len(examples))
    remove_example(day, number - 1)
    return Change(number, examples[number - 1], None)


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
