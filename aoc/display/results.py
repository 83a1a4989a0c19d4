"""Results as lines of text and as JSON. This does without rich, which would add 60 ms to every
run."""

import sys
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import groupby

from aoc.basics.calendar import DEFAULT_IMPL
from aoc.basics.errors import AocError
from aoc.basics.text import brief, without_tokens
from aoc.display.terminal import Piece, counted, hint, indented, say
from aoc.guest.protocol import BUILD_WORD, INPUT_WORD, Order
from aoc.model.result import Fault, Profile, Result, Status
from aoc.model.solution import Solution, shown

STYLE_OF = {
    Status.OK: "",
    Status.RIGHT: "green",
    Status.WRONG: "red",
    Status.UNSOLVED: "yellow",
    Status.ERROR: "red",
    Status.TIMEOUT: "red",
    Status.SKIPPED: "yellow",
    Status.BY_HAND: "cyan",
}
LONGEST_SHOWN = 4000
LONGEST_LINE = 200
EXPLAINED_SKIPS = (Fault.NOT_READ, Fault.ON_A_SAMPLE, Fault.TAKES_NO_PARAMETERS)


def result_json(result: Result) -> dict[str, object]:
    from aoc.display.public_result import public_fields  # A plain run does without dataclasses.

    document = public_fields(result)
    if profile := _profile_of(result):
        document["profile"] = [spot._asdict() for spot in profile.functions]
        document["profile_lines"] = [line._asdict() for line in profile.lines]
        document["profile_builtins"] = [callee._asdict() for callee in profile.callees]
        document["profile_seconds"] = profile.seconds
    return document


def show_error(error: AocError) -> None:
    say(("error: ", "red"), error.cause, stream=sys.stderr)
    if error.hint:
        say(error.hint, stream=sys.stderr)


class ResultPrinter:
    """Shows results as they come, and an error in full only the first time."""

    def __init__(self, *, name_inputs: bool = False, verbose: bool = False) -> None:
        self._name_inputs, self._verbose = name_inputs, verbose
        self._explained: set[tuple[object, ...]] = set()
        self._last_profile: Profile | None = None

    def __call__(self, result: Result) -> None:
        pieces: list[Piece] = [f"{_heading(result)}  "]
        if result.answer and "\n" not in result.answer:
            pieces += [(abridged(result.answer), "bold"), "  "]
        if result.status is not Status.OK:
            pieces += [(result.status, STYLE_OF[result.status]), _expectation(result), "  "]
        if result.ruled_out:
            pieces += [(result.ruled_out, "red"), "  "]
        pieces += self._circumstances(result)
        if result.doubt:
            pieces += [(f"in doubt: {result.doubt}", "yellow"), "  "]
        say(*pieces[:-1] if pieces[-1] == "  " else pieces)
        self.explain(result)

    def _circumstances(self, result: Result) -> list[Piece]:
        """What the result was run on, or how long it took."""
        if self._name_inputs and result.input:
            return [f"on {result.input}", "  "]
        if result.is_example:
            return [(f"({result.input}, not a real input)", "yellow"), "  "]
        if result.times and result.answer:
            was = f", was {brief(result.earlier_seconds)}" if result.earlier_seconds else ""
            details = _details(result, verbose=self._verbose)
            return [
                (brief(result.times.total), "dim"),
                (was, "cyan"),
                (", slowed by the profiler" if result.profile else "", "dim"),
                (f" ({details})" if details else "", "dim"),
                "  ",
            ]
        if result.input_path and result.failed:
            return [(f"(it read {result.input_path})", "dim"), "  "]
        return []

    def explain(self, result: Result) -> None:
        """Show what goes under a result's line: its picture, its error and its hint."""
        if result.picture:
            _show_picture(result.picture)
        if self._verbose:
            self._show_how_it_ran(result)
        if result.status is Status.WRONG and result.expected and "\n" in result.expected:
            say("  expected:")
            _show_picture(result.expected)
        if result.failure and result.fault is Fault.ABSENT:
            say(f"  {result.failure.message}")
        if result.error:
            self._show_error(result, result.error)
        if result.hint and self._is_new(result.puzzle, result.hint):
            hint(f"  {result.hint}")
        if (profile := _profile_of(result)) != self._last_profile:  # One run may solve both parts.
            self._last_profile = profile
            show_profile(profile)

    def _show_how_it_ran(self, result: Result) -> None:
        if result.order:
            how = _described(result.order, result.solution)
            if self._is_new(result.solution.file, how):
                say((f"  {how}", "dim"))
        if result.line:
            say((f"  Part {result.part} was read from: ", "dim"), line_of(result))

    def _show_error(self, result: Result, error: str) -> None:
        is_long = result.traceback or "\n" in error
        if not self._is_new(result.puzzle, error, result.traceback):
            if is_long:
                say(("  As above.", "dim"))
            if is_long or not result.failed:
                return
        if result.failure and result.traceback:
            say(result.failure.with_variables or result.traceback)
        say((indented(error, 2), STYLE_OF[result.status]))

    def _is_new(self, *explanation: object) -> bool:
        is_new = explanation not in self._explained
        self._explained.add(explanation)
        return is_new


def printer(as_json: bool, *, verbose: bool = False) -> Callable[[Result], None]:
    """What shows each result as it comes. With `--json` nothing is shown until the end."""
    return (lambda _: None) if as_json else ResultPrinter(verbose=verbose)


def show_checks(results: Iterable[Result], *, verbose: bool = False) -> list[Result]:
    """Show each failure in full as it comes, and a line for each part and implementation that
    passes.
    """
    show = ResultPrinter(name_inputs=True, verbose=verbose)
    seen = []
    for _, group in groupby(results, lambda result: result.solution):
        tallies: dict[str, Counter[Status]] = {}
        for result in group:
            seen.append(result)
            is_news = result.status is Status.OK or result.fault in EXPLAINED_SKIPS
            if result.failed or result.input is None or is_news or result.doubt or verbose:
                show(result)
            else:
                tallies.setdefault(_heading(result), Counter())[result.status] += 1
        for heading, statuses in sorted(tallies.items()):
            say(f"{heading}  examples: ", *_tally(statuses))
    return seen


def show_total(results: list[Result], *after: Piece) -> None:
    if results:
        days = counted(len({result.puzzle for result in results}), "day")
        tally = _tally(Counter(result.status for result in results))
        say(("Total", "bold"), f" for {days}: ", *tally, *after)


def line_of(result: Result) -> str:
    """The printed line that a result's answer was read from, cut to a length that can be shown."""
    line = "a picture" if "\n" in (result.line or "") else without_tokens(result.line or "")
    return line if len(line) <= LONGEST_LINE else line[:LONGEST_LINE] + "..."


def abridged(text: str) -> str:
    if len(text) <= LONGEST_SHOWN:
        return text
    return f"{text[:LONGEST_SHOWN]}... ({len(text):,} characters; --json has them all)"


def _heading(result: Result) -> str:
    impl = "" if result.impl == DEFAULT_IMPL else f" {result.impl}"
    return f"{result.puzzle} part {result.part}{impl}"


def _show_picture(picture: str) -> None:
    from aoc.display.pictures import show_picture

    show_picture(picture)


def _details(result: Result, *, verbose: bool) -> str:
    """What goes in brackets after a result's time."""
    details = ["both parts"] if result.timed_with else []
    if result.process_seconds:
        details.append(f"self-reported; the whole run took {brief(result.process_seconds)}")
    elif verbose and result.solution.is_program:
        details.append("the whole process" if result.solution.is_command else "the whole script")
    elif verbose and (times := result.times):
        stages = f"parse {brief(times.parse)}, solve {brief(times.solve)}"
        details.append(f"top level {brief(times.top_level)}, {stages}")
        details.append(f"import {brief(times.importing)}")
    if result.input_path and (verbose or result.failed):
        details.append(f"it read {result.input_path}")
    return "; ".join(details)


def _described(order: Order, solution: Solution) -> str:
    """For `--verbose`: where a solution ran, and how it was given its input."""
    folder = shown(order.folder, solution.root) if order.folder else None
    pieces = ["in a copy" if order.in_copy else "in place"]
    if folder:
        pieces.append("from the workspace's folder" if folder == "." else f"from {folder}/")
    words = getattr(order.task, "words", None) or getattr(order.task, "arguments", None)
    if words:
        typed = " ".join(words).replace(INPUT_WORD, "{input}").replace(BUILD_WORD, "{build}")
        pieces.append(f"as `{typed}`" if solution.is_command else f"with the argument `{typed}`")
    pieces += [f"with the input at {shown(path, solution.root)}" for path in order.input_paths]
    if order.is_piped:
        pieces.append("with the input on standard input")
    found_by = f" That was found from {order.found_by}." if order.found_by else ""
    why = f" It could not run in place, since {order.why_in_copy}." if order.why_in_copy else ""
    python = "" if solution.is_command else f"in {solution.python.path}, "
    return f"It ran {python}{', '.join(pieces)}.{found_by}{why}"


def _expectation(result: Result) -> str:
    if not result.failed or not result.expected or "\n" in result.expected or result.error:
        return ""
    return f", expected {abridged(result.expected)}"


def _tally(statuses: Counter[Status]) -> list[Piece]:
    pieces: list[Piece] = []
    for status in Status:
        if statuses[status]:
            word = "unchecked" if status is Status.OK else status
            pieces += [", ", (f"{statuses[status]} {word}", STYLE_OF[status])]
    return pieces[1:]


def _profile_of(result: Result) -> Profile | None:
    return result.profile or (result.failure.profile if result.failure else None)


def show_profile(profile: Profile | None) -> None:
    if profile:
        from aoc.display import profiles

        profiles.show_profile(profile)
