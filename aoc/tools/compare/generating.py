"""Inputs from a day's `generate`."""

import ast
import math
import re
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from aoc.basics.errors import AocError, SetupError
from aoc.basics.text_files import as_input
from aoc.guest.protocol import Choices, Generate, Generated
from aoc.model.job import Case
from aoc.model.result import Failure, Fault
from aoc.runner.runner import Runner
from aoc.solving.many_days import NothingToRunError
from aoc.solving.roster import python_for
from aoc.tools.compare.request import CompareRequest
from aoc.workspace.outline import arguments_of, generator_of, outline_of
from aoc.workspace.registry import Day, SolutionFile

GENERATOR_TIMEOUT_SECONDS, REPLAY_TIMEOUT_SECONDS = 30.0, 2.0
SOURCE_OF_CHANCE = r"(?i)rng|rnd|rand"


class NoGeneratorError(NothingToRunError):
    def __init__(self, day: Day) -> None:
        super().__init__(
            f"{day.shown(day.path)} has no generator of inputs.",
            "Add one that returns a valid input of about `size` lines, drawing only on `rng`:\n\n"
            "    def generate(rng: random.Random, size: int) -> str:\n"
            '        return "\\n".join(str(rng.randint(1, 99)) for _ in range(size))',
        )


class Choice(NamedTuple):
    place: str
    """The place in the generator's code that drew this value."""
    value: int


class InputRecipe(NamedTuple):
    """The size and the random choices from which the generator made an input."""

    size: int
    choices: tuple[Choice, ...]


class Generator:
    """Calls a day's `generate`.

    If the source does not show whether the day has such a function, the first call finds out.
    """

    def __init__(self, runner: Runner, day: Day, request: CompareRequest) -> None:
        self._runner, self._day, self._request = runner, day, request
        files = tuple(file for file in day.files if not _is_to_be_passed_over(day, file))
        self._solution = generator_of(day._replace(files=files), partial(python_for, runner))

    @property
    def may_exist(self) -> bool:
        return self._solution is not None

    def cases(self, size: int, seeds: Sequence[str], stop_after: float = math.inf) -> list[Case]:
        replies = self._from_seeds(size, seeds, stop_after, records=False)
        label = f"generated input of size {size}"
        return [self._request.with_params(Case(label, as_input(r.text))) for r in replies]

    def recorded(self, size: int, seed: str) -> tuple[InputRecipe, str]:
        [reply] = self._from_seeds(size, [seed], math.inf, records=True)
        return _made(size, reply)

    def replayed(self, recipes: Sequence[InputRecipe]) -> list[tuple[InputRecipe, str]]:
        """Run the generator on each recipe.

        Return the choices that it really used, with the text that it made. The text is empty if the
        generator failed.
        """
        wanted = [(recipe.size, [(*choice,) for choice in recipe.choices]) for recipe in recipes]
        replies = self._ask(wanted, REPLAY_TIMEOUT_SECONDS, math.inf, records=True)
        made = [
            _made(recipe.size, reply)
            for recipe, reply in zip(recipes, replies, strict=False)
            if isinstance(reply, Generated)
        ]
        return made + [(recipe, "") for recipe in recipes[len(made) :]]

    def _from_seeds(
        self, size: int, seeds: Sequence[str], stop_after: float, *, records: bool
    ) -> list[Generated]:
        timeout = max(GENERATOR_TIMEOUT_SECONDS, self._runner.limits.timeout or 0)
        recipes = [(size, seed) for seed in seeds]
        made = []
        for reply in self._ask(recipes, timeout, stop_after, records=records):
            if not isinstance(reply, Failure):
                made.append(reply)
            elif reply.kind is Fault.ABSENT:
                raise NoGeneratorError(self._day)
            elif reply.kind is Fault.NO_PARAMETER:
                raise SetupError(reply.message)
            else:
                cause = f"The generator of {self._day.puzzle} failed at size {size}"
                raise AocError(f"{cause}: {reply.message}", reply.traceback or reply.hint or "")
        return made

    def _ask(
        self,
        recipes: Sequence[tuple[int, str | Choices]],
        timeout: float,
        stop_after: float,
        *,
        records: bool,
    ) -> list[Generated | Failure]:
        if self._solution is None:
            raise NoGeneratorError(self._day)
        job = self._runner.with_timeout(timeout).job(self._solution, [])._replace(may_share=True)
        task = Generate(list(recipes), dict(self._request.params), records, stop_after)
        replies = self._runner.ask(job, task)
        return [reply for reply in replies if isinstance(reply, Generated | Failure)]


def _is_to_be_passed_over(day: Day, file: SolutionFile) -> bool:
    """Whether a file's `generate` is probably not a generator of inputs, as in a friend's code.

    In the day's own module, `generate` is always the generator. In any other file, its first
    argument must have a name like `rng`.
    """
    if file.path == day.home or file.is_command:
        return False
    try:
        names = outline_of(file.path).names
    # An unreadable file is reported with the solutions, and does not stop the others.
    except SetupError:
        return True
    if "generate" not in names:
        return False
    arguments = arguments_of(names["generate"])
    return len(arguments) < 2 or not re.search(SOURCE_OF_CHANCE, ast.unparse(arguments[0]))


def _made(size: int, reply: Generated) -> tuple[InputRecipe, str]:
    return InputRecipe(size, tuple(map(Choice._make, reply.choices))), as_input(reply.text)
