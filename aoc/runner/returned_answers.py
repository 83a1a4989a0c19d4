"""The usual kind of solution: a function that we call, and that returns its answers."""

from collections.abc import Iterator

from aoc.basics.calendar import DEFAULT_IMPL
from aoc.guest.protocol import Answers, Described, Measurements, Order, Solve
from aoc.model.answer import NotAnAnswerError, answer_from
from aoc.model.job import Case, Job
from aoc.model.result import Basis, Failure, Fault, Result, Status, Times
from aoc.runner.one_run import Run, Worker
from aoc.runner.orders import order_for

# What aocd's plugins return for a part that they do not solve.
NO_PLUGIN_ANSWERS = (["plain", ""], ["plain", "None"])


def prepare(job: Job, worker: Worker) -> Order:
    """A function is handed its text, so its order is known at once."""
    return order_for(job, worker.session, task_for(job))._replace(in_copy=not job.is_users_own)


def read(run: Run) -> Iterator[Result]:
    """Each result is given as soon as it comes, since a function may yield part 1 early."""
    job = run.job
    due = [(case, part) for case in reversed(job.cases) for part in reversed(job.parts_on(case))]
    for event in run:
        if isinstance(event, Answers):
            for result in results_in(event, job, due[-1][0]):
                due.pop()
                yield result
        elif isinstance(event, Failure):
            failed = [(case, part) for case, part in reversed(due) if case is due[-1][0]]
            for case, part in failed if job.cases else [(None, part) for part in job.parts]:
                yield Result(job.solution, part, case, failure=event)
            due.clear()


def task_for(job: Job) -> Solve:
    call = job.solution.kind.call
    assert call
    return Solve(*call, job.solution.name != DEFAULT_IMPL, job.parts, job.batch_seconds or 0)


def results_in(event: Answers, job: Job, case: Case) -> Iterator[Result]:
    for part, value in event.values.items():
        other = 3 - part if len(event.values) == 2 else None
        result = Result(job.solution, part, case, times=Times(*event.times), timed_with=other)
        result = with_measurements(
            with_value(result, value, Basis.RETURNED), event.measurements, job
        )
        if result.status is Status.UNSOLVED:
            from aoc.model.written_parts import hint_to_return_letters

            result = result._replace(advice=hint_to_return_letters(job.solution))
        if event.undeclared and result.failed:
            keywords = ", ".join(f"{name}=..." for name in event.undeclared)
            advice = (
                "This example uses other values than your input does. To receive them, add "
                f"`{keywords}` to the arguments of part{part}, with your input's as the defaults."
            )
            result = result._replace(advice=(advice,))
        yield result


def with_value(result: Result, described: Described, basis: Basis | None) -> Result:
    """The result with the answer that a value stands for, whatever kind of solution gave it."""
    solution = result.solution
    if solution.is_plugin and described in NO_PLUGIN_ANSWERS:
        return result
    try:
        answer = answer_from(described)
    except NotAnAnswerError as error:
        call = solution.kind.call
        who = solution.place_of(call.function if call else "")
        failure = Failure(Fault.NOT_AN_ANSWER, f"{who} returned no answer: {error}")
        return result._replace(failure=failure, picture=error.picture)
    if answer is None:
        return result
    return result._replace(answer=answer.text, picture=answer.picture, basis=basis)


def with_measurements(result: Result, measured: Measurements, job: Job) -> Result:
    resident, limit = measured.resident, job.limits.memory
    result = result._replace(peak_bytes=measured.traced, resident_bytes=resident)
    if measured.profile:
        from aoc.runner.failures import profile_from

        result = result._replace(profile=profile_from(measured.profile, result.solution.root))
    # The runner looks at memory only now and then, so it may have missed the peak.
    if limit and resident and resident > limit:
        from aoc.runner.failures import out_of_memory

        return result._replace(answer=None, picture=None, failure=out_of_memory(limit))
    return result
