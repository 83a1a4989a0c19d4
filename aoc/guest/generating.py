"""Making inputs with a day's `generate`: from a seed, or by replaying what its `rng` chose."""

from __future__ import annotations

import sys
from collections import defaultdict, deque
from time import perf_counter
from typing import Any, Callable

from . import calling, paths, this_job
from .calling import Breach
from .protocol import Choices, Generate, Generated, Loaded, Order

FLOATS = 2**53
# When the recorded choices run out, a generator is given zeros. One that draws until it gets
# something new would then never stop, so it gets only this many.
MOST_ZEROS = 2000


def generate(order: Order, task: Generate) -> None:
    with paths.standard_path():
        from random import Random

    module = calling.load(order.module, order.file)
    this_job.report(Loaded())
    if not hasattr(module, "generate"):
        raise Breach("absent", function="generate")
    function = calling.Checked(module.generate, "generate", ("rng", "size"))
    arguments = function.arguments(task.params)
    taped = type("Random", (_Tape, Random), {})
    deadline = perf_counter() + task.stop_after
    for size, source in task.recipes:
        rng = Random(source) if isinstance(source, str) else None
        if task.records:
            rng = taped().loaded(rng, [] if isinstance(source, str) else source)
        try:
            text = function.call(rng, size, **arguments)
        except (Exception, _OutOfChoices):
            if isinstance(source, str):
                raise
            this_job.report(Generated("", []))  # These choices make no input.
            continue
        if not isinstance(text, str):
            raise Breach("not_text", function="generate", type=type(text).__name__)
        this_job.report(Generated(str.__str__(text), getattr(rng, "made", [])))
        if perf_counter() > deadline:
            return


class _OutOfChoices(BaseException):
    pass


class _Tape:
    """Records what a `Random` draws, or replays it.

    All of `Random` is built on these three methods.

    Each place in the generator that draws has a queue of its own. So when the shrinker takes a
    choice out, the later choices still go to the places that made them.
    """

    def loaded(self, source: Any, choices: Choices) -> Any:
        """Set the tape up to record draws from `source`, or with no source to replay `choices`."""
        self._source, self._zeros = source, 0
        self._queues: defaultdict[str, deque[int]] = defaultdict(deque)
        for place, value in choices:
            self._queues[place].append(value)
        self.made: Choices = []
        return self

    def random(self) -> float:
        return self._choose(FLOATS, lambda: int(self._source.random() * FLOATS)) / FLOATS

    def getrandbits(self, count: int) -> int:
        return self._choose(1 << count, lambda: self._source.getrandbits(count))

    def _randbelow(self, bound: int) -> int:
        return self._choose(bound, lambda: self._source.randrange(bound))

    def _choose(self, bound: int, draw: Callable[[], int]) -> int:
        frame = sys._getframe(2)
        while frame.f_back and frame.f_globals.get("__name__") == "random":
            frame = frame.f_back
        place = f"{frame.f_lineno}:{frame.f_lasti}"
        if self._source:
            value = draw()
        elif self._queues[place]:
            value = min(self._queues[place].popleft(), bound - 1)
        else:
            value, self._zeros = 0, self._zeros + 1
            if self._zeros > MOST_ZEROS:
                raise _OutOfChoices
        self.made.append((place, value))
        return value
