"""The times that a program prints beside its answers, as in `Part 1: 42 (1.2ms)`.

From outside we can time only a whole process, most of which may be the start of its language. A
program's own timer leaves that out, and gives each part a time of its own.
"""

from aoc.model.result import Result, Times
from aoc.programs.reader.durations import seconds_at_the_end
from aoc.programs.reader.lines import LABEL, LONGEST_LINE
from aoc.programs.reader.screen import lines_of

TOO_LONG = "The time that it prints is longer than its whole run, so that time is not used."


def seconds_on(line: str) -> float | None:
    """The time at the end of a line that gives an answer, if there is one."""
    return seconds_at_the_end(line[-LONGEST_LINE:]) if LABEL.match(line) else None


def with_reported_times(results: list[Result], printed: str) -> list[Result]:
    """The results of one run, each with its part's own time if every answer came with one."""
    answered = [result for result in results if result.answer]
    reported = {r.part: seconds for r in answered if (seconds := seconds_on(r.line or ""))}
    whole = answered[0].times if answered else None
    if not whole or len(reported) < len(answered):
        return results
    if sum(reported.values()) > whole.total:
        return [r._replace(advice=(*r.advice, TOO_LONG)) if r.answer else r for r in results]
    # We time a Python script from inside. Whatever its own timers miss, such as parsing, is work
    # that both parts need. The output may also have the time of a part that was not asked for.
    shared = 0.0
    if not answered[0].solution.is_command:
        shared = max(0, whole.total - sum(filter(None, map(seconds_on, lines_of(printed)))))
    return [
        result._replace(
            times=Times(whole.importing, 0, reported[result.part], shared),
            timed_with=None,
            process_seconds=sum(whole),
        )
        if result.answer
        else result._replace(times=None, timed_with=None)
        for result in results
    ]
