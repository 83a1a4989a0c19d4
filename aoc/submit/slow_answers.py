"""After a slow `aoc run`: the command that sends its answer without running the part again.

A typed answer passes none of the guards for computed answers. So the command is offered only for an
answer that those guards would let through, as far as the stored records show. No request is made.
"""

import re
import shlex
from collections.abc import Iterator
from contextlib import suppress

from aoc.basics.errors import AocError
from aoc.examples.from_page import example_answers_on, examples_on
from aoc.examples.store import read_examples
from aoc.model.job import Output
from aoc.model.result import Result, Status
from aoc.runner.runner import Runner
from aoc.site.pages import cached_page
from aoc.site.records import cached_input
from aoc.solving.last_runs import SLOW_SECONDS
from aoc.solving.on_inputs import DayRun, RunRequest
from aoc.submit.offers import Computed
from aoc.submit.posting import objection_to

# Any other value would need quotes in some shell, and is hardly an answer.
NEEDS_NO_QUOTES = re.compile(r"[\w=-]+(,[\w-]+)*", re.ASCII)


def commands_that_send(runner: Runner, request: RunRequest, run: DayRun) -> Iterator[str]:
    account = runner.session.account
    flag = f" --account {shlex.quote(account)}" if account else ""
    for result in run.results:
        is_open = result.status is Status.OK and not (result.ruled_out or result.is_example)
        is_worth_it = is_open and result.elapsed >= SLOW_SECONDS
        if is_worth_it and NEEDS_NO_QUOTES.fullmatch(result.answer or ""):
            with suppress(AocError):  # `aoc submit` says what is wrong.
                if _needs_no_question(runner, request, run, result):
                    yield f"aoc submit {result.puzzle} {result.answer} --part {result.part}{flag}"


def _needs_no_question(runner: Runner, request: RunRequest, run: DayRun, result: Result) -> bool:
    date, records, part = result.puzzle.date, runner.session.known_records, result.part
    if not (date and records):
        return False
    if result.solution.as_itself:  # Only another slow run could confirm the answer.
        return False
    page = cached_page(date, records)
    if not any(example.covers(part) for example in read_examples(run.day)):
        shows_the_part = page and len(page.articles) >= part
        if not (page and shows_the_part) or any(e.covers(part) for e in examples_on(page, date)):
            return False  # The page may have an example that has not been tried.
    quiet = runner._replace(output=Output.DISCARDED)
    offer = Computed(quiet, result.puzzle, request, lambda _: None, [result])
    if offer.is_stale(part):
        return False
    candidate = offer.candidate(part, lambda: cached_input(records, date))
    return objection_to(candidate, example_answers_on(page, date) if page else ()) is None
