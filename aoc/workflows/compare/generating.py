"""Inputs from a day's `generate`."""

from collections.abc import Sequence

from aoc.files.reading import as_input
from aoc.registry.catalog import Day
from aoc.registry.solutions import generator_of
from aoc.values.errors import AocError
from aoc.values.result import Failure, Fault
from aoc.workflows.harness import Harness
from aoc.workflows.many_days import NothingToRunError

GENERATOR_TIMEOUT_SECONDS = 30.0


class NoGeneratorError(NothingToRunError):
    def __init__(self, day: Day) -> None:
        super().__init__(
            f"{day.shown(day.path)} has no generator of inputs.",
            "Add one that returns a valid input of about `size` lines, drawing only on `rng`:\n\n"
            "    def generate(rng: random.Random, size: int) -> str:\n"
            '        return "\\n".join(str(rng.randint(1, 99)) for _ in range(size))',
        )


def generated(
    harness: Harness, day: Day, size: int, seeds: Sequence[str], stop_after: float = float("inf")
) -> list[str]:
    generator = generator_of(day, harness.python_for)
    if generator is None:
        raise NoGeneratorError(day)
    harness = harness.with_timeout(max(GENERATOR_TIMEOUT_SECONDS, harness.limits.timeout or 0))
    request = {"task": "generate", "size": size, "seeds": seeds, "stop_after": stop_after}
    texts = []
    for reply in harness.runner.ask(harness.job(generator, []), request):
        if not isinstance(reply, Failure):
            texts.append(as_input(reply["text"]))
        elif reply.kind is Fault.ABSENT:
            raise NoGeneratorError(day)
        else:
            cause = f"The generator of {day.puzzle} failed at size {size}: {reply.message}"
            raise AocError(cause, reply.traceback or reply.hint or "")
    return texts
