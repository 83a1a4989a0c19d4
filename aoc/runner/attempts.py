"""Running an order in the solution's interpreter, or in ours if it loads only there."""

import sys
from collections.abc import Generator
from contextlib import closing
from functools import partial
from typing import Any

from aoc.guest.wire import Message
from aoc.runner.exchange import Exchange, Stage
from aoc.runner.interpreters import OURS
from aoc.runner.lanes import Lane
from aoc.runner.servers import InterpreterError
from aoc.values.case import Case
from aoc.values.job import Job
from aoc.values.result import Failure
from aoc.values.solution import Interpreter

OUR_PYTHON = Interpreter(sys.executable, OURS)
# These say nothing yet about whether it works in this interpreter.
PRELUDES = ("loaded", "ran")
# A library that is imported late can be missed after some of these have been given.
PRODUCTS = ("answers", "generated")


class Attempt:
    def __init__(self, stage: Stage, lane: Lane[Any], job: Job, case: Case | None) -> None:
        self._stage, self._lane, self._job, self._case = stage, lane, job, case
        self.exchange: Exchange
        """The one whose events are given."""
        self.has_loaded = False
        self._given = 0

    def events(self, order: Message) -> Generator[Message, None, None]:
        solution = self._job.solution
        python, key = solution.python, (solution.file, solution.python.path)
        if key in self._stage.moved or not python.was_found:
            yield from self._in(OUR_PYTHON if key in self._stage.moved else python, order, False)
            return
        refusal: Message | None = None
        try:
            refusal = yield from self._in(python, order, may_retry=True)
            if refusal is None:
                return
            why = f"does not load in {python.path} ({refusal['type']}: {refusal['message']})"
            first = self.exchange, self.has_loaded
        except InterpreterError as error:
            why = f"has no working Python. {error.cause[:-1]}"
        said = partial(
            self._say_moved, key, f"{solution.place} {why}, so it runs in {OUR_PYTHON.path}."
        )
        repeats = self._given
        with closing(self._in(OUR_PYTHON, order, may_retry=False)) as events:
            for event in events:
                if refusal and self._is_refusal(event, order):
                    self.exchange, self.has_loaded = first
                    yield refusal
                    return
                if repeats and event["event"] in PRODUCTS:
                    repeats -= 1
                    continue
                if event["event"] not in PRELUDES:
                    self._lane.post(said)
                yield event
        self._lane.post(said)

    def failure_in(self, event: Message) -> Failure:
        """For an event that ends the job without an answer."""
        from aoc.runner.explaining import failure_in

        python, version = self.exchange.python, self.exchange.server.facts
        return failure_in(event, self._job.solution, python, version, loaded=self.has_loaded)

    def _in(
        self, python: Interpreter, order: Message, may_retry: bool
    ) -> Generator[Message, None, Message | None]:
        """With `may_retry`, an event that says it does not load is returned, not yielded."""
        self.exchange = Exchange(self._stage, self._lane, self._job, self._case, python)
        self.has_loaded = False
        refusal = None
        with closing(self.exchange.events({**order, "may_retry": may_retry})) as events:
            for event in events:
                self.has_loaded |= event["event"] == "loaded"
                if may_retry and self._is_refusal(event, order):
                    refusal = event
                else:
                    self._given += event["event"] in PRODUCTS
                    yield event
        return refusal

    def _is_refusal(self, event: Message, order: Message) -> bool:
        families = event.get("families", ())
        if "ImportError" in families or "SyntaxError" in families:
            return True
        # Such as `int | None` in an older Python. A script has no stage of loading.
        is_loading = not self.has_loaded and order["task"] != "script"
        return "Exception" in families and is_loading and not self._job.probes.post_mortem

    def _say_moved(self, key: tuple[object, str], message: str) -> None:
        if key not in self._stage.moved:
            self._stage.moved.add(key)
            self._stage.progress.note(message)
