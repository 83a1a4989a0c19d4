"""Running a solution that returns its answers."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import Any

from aoc.runner import judging
from aoc.runner.attempts import Attempt
from aoc.runner.exchange import Stage
from aoc.runner.lanes import Lane
from aoc.runner.orders import order_for
from aoc.values.case import Case
from aoc.values.job import Job
from aoc.values.result import Result
from aoc.values.solution import Call


def call(stage: Stage, lane: Lane[Any], job: Job, cases: Sequence[Case]) -> Iterator[Result]:
    """In one process, which may leave the later cases undone. Each result comes at once."""
    solution = job.solution
    assert isinstance(solution.way, Call)
    due = [(case, part) for case in reversed(cases) for part in reversed(job.parts_on(case))]
    attempt = Attempt(stage, lane, job, cases[0] if cases else None)
    with closing(attempt.events(order_for(job, cases, stage.around))) as events:
        for event in events:
            exchange = attempt.exchange
            if event["event"] == "answers":
                exchange.read_notes()
                for result in judging.answers_in(event, job, due[-1][0], exchange.loaded):
                    due.pop()
                    is_unread = solution.way.takes == "nothing" and not exchange.was_read
                    yield (
                        result._replace(failure=judging.NEVER_READ)
                        if is_unread and result.answer
                        else result
                    )
            elif event["event"] != "loaded":
                failure = attempt.failure_in(event)
                failed = [pair for pair in reversed(due) if pair[0] is due[-1][0]]
                for place, part in failed if cases else [(None, part) for part in job.parts]:
                    yield Result(solution, part, place, failure=failure, loaded=exchange.loaded)
                due.clear()
