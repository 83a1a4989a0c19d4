"""Other ways to run a program that has quickly failed, or has passed its input by.

Each rule is tried once at most, in the order of the table. One that alters what the program does,
and not only how the case reaches it, leaves a doubt.
"""

import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from aoc.basics.reading import ending_of
from aoc.core.job import Origin, Plan
from aoc.core.result import Failure, Fault
from aoc.core.solution import Script
from aoc.guest.protocol import Observation, Touched
from aoc.guest.stamps import GONE
from aoc.programs import vocabulary
from aoc.programs.input_path import Finder
from aoc.programs.vocabulary import Likeness

# What an empty last line does to `int`, to an index or to unpacking, and to a script that
# catches those or raises its own.
FROM_AN_EMPTY_LINE = (
    *("ValueError", "IndexError", "KeyError", "AttributeError", "TypeError", "StopIteration"),
    *("SystemExit", "Exception", "RuntimeError"),
)
FROM_A_MISSING_FILE = ("FileNotFoundError", "PermissionError", "SystemExit")
FROM_A_MISSING_ARGUMENT = ("SystemExit", "IndexError")
MISSING_VARIABLE = re.compile(r"KeyError: '(\w+)'")


class Outcome(NamedTuple):
    finder: Finder
    plan: Plan
    failure: Failure | None
    was_read: bool
    has_printed: bool
    misses_example: bool
    observations: list[Observation]

    @property
    def exception(self) -> str | None:
        return self.failure.exception if self.failure else None

    @property
    def is_stuck(self) -> bool:
        """It has not read the case, and nothing else has gone wrong."""
        is_free = not (self.finder.solution.setup.input or self.was_read)
        return is_free and (not self.failure or self.exception == "FileNotFoundError")

    def files(self, *, missing: bool = False) -> list[str]:
        """Those that it went to read, and had not written."""
        touches = [event for event in self.observations if isinstance(event, Touched)]
        own = {touch.path for touch in touches if touch.how == "write"} | {*self.plan.input_paths}
        read = (t.path for t in touches if t.how == "read" and (t.stamp == GONE or not missing))
        return [path for path in dict.fromkeys(read) if path not in own]


Retry = tuple[Plan, str]
"""With what is different, in words that follow "with"."""


def next_plan(outcome: Outcome) -> Plan | None:
    tried = outcome.plan.retries
    for name, rule in RULES.items():
        if name not in dict(tried) and (retry := rule(outcome)):
            return retry[0]._replace(needs_stage=True, retries=(*tried, (name, retry[1])))
    return None


def _token(outcome: Outcome) -> Retry | None:
    """For a helper that reads its cookie whether or not it has to download."""
    if outcome.was_read or not outcome.failure:
        return None
    is_token = vocabulary.TOKEN.search
    variables = tuple(filter(is_token, MISSING_VARIABLE.findall(outcome.failure.message)))
    wanted = outcome.files(missing=True) if outcome.exception in FROM_A_MISSING_FILE else []
    files = tuple(path for path in wanted if is_token(os.path.basename(path)))
    plan = outcome.plan._replace(token_paths=files, token_variables=variables)
    return (plan, "a placeholder for its token, and no network") if files or variables else None


def _argument(outcome: Outcome) -> Retry | None:
    """A helper may be what looks at the arguments, and ends with a usage message."""
    finder = outcome.finder
    if outcome.was_read or outcome.plan.argument or not isinstance(finder.solution.way, Script):
        return None
    did_nothing = not (outcome.failure or outcome.has_printed)
    if finder.facts.argument or did_nothing or outcome.exception in FROM_A_MISSING_ARGUMENT:
        return finder.with_argument(outcome.plan), "the input's path as its argument"
    return None


def _folder(outcome: Outcome) -> Retry | None:
    """Its paths are put together at run time, and lead somewhere only from a folder further up."""
    solution = outcome.finder.solution
    if outcome.exception != "FileNotFoundError" or not (usual := solution.setup.folder):
        return None
    names = [os.path.relpath(path, usual) for path in outcome.files(missing=True)[-1:]]
    for folder in (at for at in usual.parents if at.is_relative_to(solution.root)):
        if any(os.path.isfile(folder / name) for name in names):
            plan = outcome.plan._replace(folder=str(folder), input_path=None)
            return plan, f"{folder.name}/ as its working folder"
    return None


def _only_file(outcome: Outcome) -> Retry | None:
    """One named for the puzzle's story. Two are an input that has been cut in two."""
    finder, root = outcome.finder, str(outcome.finder.solution.root)
    missing = outcome.files(missing=True)
    files = [at for at in outcome.files() if finder.likeness(at) and (root in at or at in missing)]
    if not outcome.is_stuck or len(files) != 1:
        return None
    change = f"the input in place of {os.path.basename(files[0])}"
    is_sure = files[0] in missing or finder.likeness(files[0]) >= Likeness.PLAIN
    doubt = outcome.plan.doubt if is_sure else f"it was run with {change}"
    return outcome.plan._replace(input_path=files[0], doubt=doubt), change


def _sample(outcome: Outcome) -> Retry | None:
    """The one that it was left pointing at, or one that git ignores."""
    samples = list(filter(outcome.finder.is_sample, outcome.files()))
    if not (outcome.is_stuck and samples):
        return None
    change = f"the input in place of {os.path.basename(samples[0])}"
    return outcome.plan._replace(replaces_samples=True, doubt=f"it was run with {change}"), change


def _build(outcome: Outcome) -> Retry | None:
    plan, way = outcome.plan, outcome.finder.solution.way
    if (
        outcome.was_read
        or plan.embeds_input
        or not (plan.input_path and getattr(way, "build", None))
    ):
        return None
    lacks_file = not any(map(os.path.isfile, plan.input_paths))
    if not outcome.failure or (outcome.failure.kind is Fault.BUILD and lacks_file):
        return plan._replace(embeds_input=True), "the input in place as it is built"
    return None


def _assertion(outcome: Outcome) -> Retry | None:
    """Its author's answer holds for one input only, and asserting it would hide part 2."""
    lines = outcome.finder.facts.answer_checks
    if outcome.was_read and outcome.has_printed and outcome.exception == "AssertionError" and lines:
        change = "no assertion of its author's answers"
        return outcome.plan._replace(unchecked=lines, doubt=f"it was run with {change}"), change
    return None


def _newline(outcome: Outcome) -> Retry | None:
    """Many inputs were pasted into an editor, and their scripts never met the site's last newline.

    How the user's own file ends is not ours to change.
    """
    finder, plan = outcome.finder, outcome.plan
    is_theirs = finder.case.origin is Origin.OWN_INPUT and (
        finder.case.ending is not None or any(map(finder.holds_case, plan.input_paths))
    )
    may_change = plan.ending is None and finder.ending_for(plan) and not is_theirs
    if outcome.was_read and may_change and outcome.exception in FROM_AN_EMPTY_LINE:
        return plan._replace(ending=""), "no newline at the end of the input"
    return None


def _their_ending(outcome: Outcome) -> Retry | None:
    """A script may count on the blank line that ends its author's file, or on there being none."""
    finder, plan = outcome.finder, outcome.plan
    if not (outcome.misses_example and plan.ending is None and plan.input_path):
        return None
    ending = ending_of(Path(plan.input_path)) if os.path.isfile(plan.input_path) else "\n"
    change = f"the example ending as {os.path.basename(plan.input_path)} does"
    return None if ending == finder.ending_for(plan) else (plan._replace(ending=ending), change)


RULES: dict[str, Callable[[Outcome], Retry | None]] = {
    "token": _token,
    "folder": _folder,
    "argument": _argument,
    "only file": _only_file,
    "sample": _sample,
    "build": _build,
    "assertion": _assertion,
    "newline": _newline,
    "their ending": _their_ending,
}
REPLACING = ("only file", "sample")
