"""Who takes part in a comparison, and the generated inputs that they share."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from aoc.registry.catalog import Day
from aoc.values.errors import AocError, SetupError
from aoc.worker.protocol import Failure, Generate, Solver, Source
from aoc.workflows.judge import Judge, Roster, parts_of

GENERATOR_TIMEOUT_SECONDS = 30.0


@dataclass(frozen=True)
class CompareRequest:
    part: int | None
    plugins: Sequence[str]
    budget: float
    seed: int
    input: Path | None = None
    size: int | None = None


class NoGeneratorError(SetupError):
    def __init__(self, day: Day) -> None:
        super().__init__(
            f"{day.shown(day.path)} has no generator of inputs.",
            "Add one that returns a valid input of about `size` lines, drawing only on `rng`:\n\n"
            "    def generate(rng: random.Random, size: int) -> str:\n"
            '        return "\\n".join(str(rng.randint(1, 99)) for _ in range(size))',
        )


def check_plugins(names: Sequence[str]) -> None:
    if not names:
        return
    from aoc.worker.plugins import installed_plugins

    installed = sorted(installed_plugins().names)
    for name in names:
        if name not in installed:
            raise SetupError(
                f"No solver `{name}` is installed (there is: {', '.join(installed) or 'none'}).",
                "Install a package with that `adventofcode.user` entry point beside aoc.",
            )


def entrants(judge: Judge, day: Day, part: int | None, plugins: Sequence[str]) -> Roster:
    roster = judge.roster(day, part)
    own = {solver.impl for solver in roster.everyone}
    # A module that does not load is assumed to have the parts that the others have.
    parts = sorted({solver.part for solver in roster.solvers} or parts_of(day, part))
    roster.unloadable = {s: why for s, why in roster.unloadable.items() if s.part in parts}
    for name in dict.fromkeys(plugins) if day.puzzle.date else ():
        if name in own:
            raise SetupError(f"{day.puzzle} has its own `{name}`.", "Rename it to use the plugin.")
        roster.solvers += [Solver(name, number, Source.PLUGIN) for number in parts]
    if plugins and not day.puzzle.date:
        judge.worker.progress.note(f"Plugins need a year and a day, so {day.puzzle} has none.")
    if not roster.everyone:
        raise SetupError(f"{day.puzzle} has no part {part} to compare.", "Write it first.")
    return roster


def generated(
    judge: Judge, day: Day, size: int, seeds: Sequence[str], stop_after: float = float("inf")
) -> list[str]:
    job = Generate(day, size, seeds, stop_after)
    timeout = max(GENERATOR_TIMEOUT_SECONDS, judge.timeout or 0)
    texts = []
    for reply in judge.worker.run(job, timeout, f"{day.puzzle} generate", preload=judge.preload):
        if reply is None:
            raise NoGeneratorError(day)
        if isinstance(reply, Failure):
            cause = f"The generator of {day.puzzle} failed at size {size}: {reply.message}"
            raise AocError(cause, reply.traceback or reply.hint or "")
        texts.append(reply)
    return texts
