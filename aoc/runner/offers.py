"""Other ways to offer the input, for a program that has quickly failed or passed it by."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from aoc.guest.input_names import is_named_like_token
from aoc.guest.wire import Message
from aoc.registry.clues import checks_of_answers
from aoc.registry.outline import outline_of
from aoc.values.result import Failure
from aoc.values.solution import Program, Solution

# What an empty last line does to `int`, to an index or to unpacking, and to a script that
# catches those or raises its own.
FROM_AN_EMPTY_LINE = (
    *("ValueError", "IndexError", "KeyError", "AttributeError", "TypeError", "StopIteration"),
    *("SystemExit", "Exception", "RuntimeError"),
)
FROM_A_MISSING_FILE = ("FileNotFoundError", "PermissionError", "SystemExit")
MISSING_VARIABLE = re.compile(r"KeyError: '(\w+)'")


class Offer(NamedTuple):
    solution: Solution
    setting: Mapping[str, object] = {}
    """Added to what the guest is told."""
    differences: tuple[str, ...] = ()
    """From the first offer, in words that follow "with"."""

    @property
    def replaces_a_file(self) -> bool:
        return "in_place_of" in self.setting

    def but(self, difference: str, solution: Solution | None = None, **setting: object) -> "Offer":
        differences = (*self.differences, difference)
        return Offer(solution or self.solution, {**self.setting, **setting}, differences)


class Outcome(NamedTuple):
    failure: Failure | None
    was_read: bool
    has_printed: bool
    notes: list[Message]


def next_offer(offer: Offer, outcome: Outcome) -> Offer | None:
    """Each difference is made once at most, so that these come to an end."""
    if not outcome.was_read:
        return (
            _with_a_token(offer, outcome)
            or _in_place_of_a_file(offer, outcome)
            or _as_argument(offer, outcome)
        )
    return _without_its_checks(offer, outcome) or _with_no_newline(offer, outcome)


def _without_its_checks(offer: Offer, outcome: Outcome) -> Offer | None:
    """Its author's answer holds for one input only, and asserting it would hide part 2."""
    file, is_stopped = offer.solution.file, _exception(outcome) == "AssertionError"
    if not (file and is_stopped and outcome.has_printed) or "unchecked" in offer.setting:
        return None
    lines = checks_of_answers(outline_of(file))
    return offer.but("no assertion of its author's answers", unchecked=lines) if lines else None


def _with_no_newline(offer: Offer, outcome: Outcome) -> Offer | None:
    # Many inputs were pasted into an editor, and their scripts never met the site's last newline.
    habitat = offer.solution.habitat
    if habitat.newline is None and _exception(outcome) in FROM_AN_EMPTY_LINE:
        bare = offer.solution._replace(habitat=habitat._replace(newline=False))
        return offer.but("no newline at the end of the input", bare)
    return None


def _exception(outcome: Outcome) -> str | None:
    return outcome.failure.exception if outcome.failure else None


def _with_a_token(offer: Offer, outcome: Outcome) -> Offer | None:
    if "placeholders" in offer.setting or not outcome.failure:
        return None
    variables = list(filter(is_named_like_token, MISSING_VARIABLE.findall(outcome.failure.message)))
    wanted_a_file = any("token" in note for note in outcome.notes)
    if variables or (wanted_a_file and _exception(outcome) in FROM_A_MISSING_FILE):
        return offer.but("a placeholder for its token, and no network", placeholders=variables)
    return None


def _in_place_of_a_file(offer: Offer, outcome: Outcome) -> Offer | None:
    """One named for the puzzle's story, or the sample that the script was left pointing at."""
    data, samples = (
        list(dict.fromkeys(note[kind] for note in outcome.notes if kind in note))
        for kind in ("data", "sample")
    )
    files = data or samples
    is_stuck = not outcome.failure or _exception(outcome) == "FileNotFoundError"
    # Two files are an input that has been cut in two.
    if not files or len(data) > 1 or not is_stuck or offer.replaces_a_file:
        return None
    return offer.but(
        f"the input in place of {Path(files[0]).name}", in_place_of=data, of_samples=not data
    )


def _as_argument(offer: Offer, outcome: Outcome) -> Offer | None:
    """A helper may be what looks at the arguments, and ends with a usage message."""
    way = offer.solution.way
    assert isinstance(way, Program)
    gave_up = _exception(outcome) == "SystemExit" or not (outcome.failure or outcome.has_printed)
    if not gave_up or way.run or way.argument:
        return None
    asking = offer.solution._replace(way=way._replace(argument=True))
    return offer.but("the input's path as its argument", asking)
