"""Doing each kind of job, inside the child."""

from collections.abc import Iterable, Iterator
from time import perf_counter
from typing import TypeVar

from aoc.files.reading import as_input
from aoc.registry import contract
from aoc.values.answer import NotAnAnswerError, to_answer
from aoc.values.result import Times
from aoc.worker.instruments import measured
from aoc.worker.protocol import Describe, Generate, Job, Solve, Solved, Source

Item = TypeVar("Item")


def replies_to(job: Job) -> Iterable[object]:
    match job:
        case Describe():
            return [contract.implementations_in(job.day, job.sibling)]
        case Solve():
            return _solve(job)
        case Generate():
            return _generate(job)


def _solve(job: Solve) -> Iterator[Solved]:
    began = perf_counter()
    solution = _find(job)
    importing = perf_counter() - began
    if solution is None:
        yield Solved(None)
        return
    contract.check_params(job.day, solution, job.solver.part, job.params)
    params = {**job.optional_params, **job.params}
    undeclared = tuple(sorted(job.optional_params.keys() - solution.parameters))
    parse, part = solution.parse, solution.part
    parse_arguments = parse.arguments(params) if parse else {}
    part_arguments = part.arguments(params)
    for text in _for_at_most(job.stop_after, job.texts):
        with measured(job.instruments, job.day.days_folder) as readings:
            began = perf_counter()
            model = parse.call(text, **parse_arguments) if parse else text
            parsed = perf_counter()
            value = part.call(model, **part_arguments)
            solved = perf_counter()
        try:
            answer = to_answer(value)
        except NotAnAnswerError as error:
            raise contract.ContractError(f"{part.place} returned no answer: {error}") from None
        times = Times(importing, parsed - began, solved - parsed)
        yield Solved(answer, times, readings.peak_bytes, readings.hot_spots, undeclared)


def _find(job: Solve) -> contract.Solution | None:
    solver = job.solver
    if solver.source is Source.PLUGIN:
        from aoc.worker.plugins import load_plugin

        return load_plugin(solver, job.day.puzzle)
    in_sibling = solver.source is Source.SIBLING
    return contract.find_solution(job.day, solver.impl, solver.part, in_sibling=in_sibling)


def _generate(job: Generate) -> Iterator[str | None]:
    from random import Random

    generate = contract.find_generator(job.day)
    if generate is None:
        yield None
        return
    for seed in _for_at_most(job.stop_after, job.seeds):
        text = generate.call(Random(seed), job.size, **generate.arguments({}))
        if not isinstance(text, str):
            raise contract.ContractError(
                f"{generate.place} returned {type(text).__name__}. Return the input as one string."
            )
        yield as_input(text)


def _for_at_most(seconds: float, items: Iterable[Item]) -> Iterator[Item]:
    """Always yields the first."""
    deadline = perf_counter() + seconds
    for item in items:
        yield item
        if perf_counter() > deadline:
            return
