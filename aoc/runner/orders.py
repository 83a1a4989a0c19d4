"""From a job to the order that the guest is sent. Each kind of solution adds its own details."""

from pathlib import Path

from aoc.guest.protocol import Given, Order, Params, Task
from aoc.model.job import Job
from aoc.model.solution import Solution
from aoc.site import environment
from aoc.workspace.session import Session
from aoc.workspace.settings import input_suffix


def order_for(job: Job, session: Session, task: Task) -> Order:
    """The order for a run in a copy, of a solution that needs nothing but its cases."""
    solution, context, revision = job.solution, job.solution.context, job.solution.revision
    return Order(
        task=task,
        module=context.module,
        file=str(solution.file) if solution.file else None,
        root=str(solution.root),
        folder=str(context.folder) if context.folder else None,
        first=tuple(map(str, context.first)),
        later=tuple(map(str, context.later)),
        year=solution.puzzle.year or 0,
        day=solution.puzzle.day or 0,
        cases=[
            Given(case.text, tuple(job.parts_on(case)), case.params, case.optional_params)
            for case in job.cases
        ],
        ending="\n" if context.ending is None else context.ending,
        examples=_examples_for_aocd(solution, session) if context.reads_examples else [],
        input_suffix=input_suffix(session.account),
        token_files=tuple(map(str, environment.token_places())),
        stands_for=(str(revision.original), str(revision.copy)) if revision else ("", ""),
        withheld=context.withheld,
        probes=job.probes,
        is_timed=job.is_timed,
        has_keyboard=job.has_keyboard,
    )


def folder_of_the_command(solution: Solution) -> str:
    """The folder in which aoc was started, or the same folder in a solution's git revision."""
    folder, revision = Path.cwd(), solution.revision
    if revision and folder.is_relative_to(revision.original):
        return str(revision.copy / folder.relative_to(revision.original))
    return str(folder)


def _examples_for_aocd(
    solution: Solution, session: Session
) -> list[tuple[str, str | None, str | None, Params]]:
    from aoc.examples.store import read_examples

    examples = read_examples(session.workspace.registry.planned(solution.puzzle))
    return [
        (case.text, case.expected.get(1), case.expected.get(2), case.all_params)
        for case in examples
    ]
