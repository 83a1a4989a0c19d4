"""What `aoc why` found, as text or as JSON."""

import shutil
import textwrap

from aoc.basics.calendar import DEFAULT_IMPL
from aoc.basics.text import one_line
from aoc.display.results import abridged
from aoc.display.terminal import Piece, counted, has_unicode, listed, say
from aoc.model.result import Result, Status
from aoc.tools.why.evidence import Finding
from aoc.tools.why.gathering import WhyReport

NARROWEST, WIDEST = 40, 110
LEADS_SHOWN = 3
MARGIN = " " * 3

ScreenLine = list[Piece]


def report_json(report: WhyReport, *, verbose: bool) -> dict[str, object]:
    result = report.result
    return {
        "puzzle": str(result.puzzle),
        "part": result.part,
        "impl": result.impl,
        "answer": result.answer,
        "status": result.status,
        "miss": report.miss,
        "failed_examples": [example.input for example in report.examples if _fails(example)],
        "findings": list(map(_finding_json, _leads(report, verbose))),
        "checked": [check.kind for check in report.checks],
        "cut_short": report.was_cut_short,
        "notes": report.notes,
    }


def _finding_json(finding: Finding) -> dict[str, object]:
    places = finding.places
    return {
        "kind": finding.kind,
        "rule": finding.rule,
        "message": finding.message,
        "file": places[0].file if places else None,
        "line": places[0].line if places else None,
        "places": [place._asdict() for place in places],
        "values": finding.values or None,
    }


def _leads(report: WhyReport, verbose: bool) -> list[Finding]:
    return report.findings if verbose else report.findings[:LEADS_SHOWN]


def show_report(report: WhyReport, *, verbose: bool = False) -> None:
    width = max(NARROWEST, min(shutil.get_terminal_size((100, 24)).columns - 1, WIDEST))
    leads, rows = _leads(report, verbose), _head(report, width)
    for number, lead in enumerate(leads, 1):
        rows += _block(number, lead, width)
    for row in (*rows, *_foot(report, width, len(report.findings) - len(leads))):
        say(*row)


def _head(report: WhyReport, width: int) -> list[ScreenLine]:
    result = report.result
    name = f"{result.puzzle} part {result.part}" + (
        f" {result.impl}" if result.impl != DEFAULT_IMPL else ""
    )
    is_wrong = result.failed or result.ruled_out
    verdict = (
        "right" if result.status is Status.RIGHT else report.miss or ("wrong" if is_wrong else "")
    )
    row: ScreenLine = [f"{name}  "]
    if result.answer:
        row += [(abridged(result.answer), "bold"), (f"  {verdict}", "red" if is_wrong else "green")]
        row = row if verdict else row[:-1]
    else:
        row.append((f"no answer ({result.status})", "red"))
    if passed := sum(example.status is Status.RIGHT for example in report.examples):
        row.append((f"  ({counted(passed, 'example')} right)", "dim"))
    first = [
        f"It fails {example.input}, so begin there: `aoc test {result.puzzle}`."
        for example in report.examples
        if _fails(example)
    ][:1]
    if result.status is Status.ERROR:
        error = one_line((result.error or "").partition("\n")[0]).rstrip(".")
        first.append(f"It fails on the input: {error}. `aoc run {result.puzzle}` shows where.")
    if result.doubt:
        first.append(f"That answer is in doubt: {result.doubt}.")
    return [row, *_wrapped(first, width, "yellow")]


def _fails(example: Result) -> bool:
    return example.status in (Status.WRONG, Status.ERROR)


def _block(number: int, finding: Finding, width: int) -> list[ScreenLine]:
    label = f"{number}. {finding.kind}: "
    first, *rest = _lines(label + one_line(finding.message), width, MARGIN)
    rows: list[ScreenLine] = [[], [(label, "bold"), first[len(label) :]]]
    rows += ([line] for line in rest)
    details = [(f"{place.file}:{place.line}", place.text) for place in finding.places]
    details += [("first with", finding.values)] if finding.values else []
    column = max((len(name) for name, _ in details), default=0)
    for name, text in details:
        room = max(NARROWEST // 2, width - len(MARGIN) - column - 2)
        rows.append([MARGIN, (f"{name:{column}}  ", "cyan"), _cut(one_line(text), room)])
    return rows


def _foot(report: WhyReport, width: int, left_out: int) -> list[ScreenLine]:
    day, checked = report.day, listed([check.subject for check in report.checks])
    if report.findings:
        outcome = "These are leads, not proof."
        outcome += f" `--verbose` shows {left_out} more." if left_out else ""
    elif checked:
        outcome = f"No leads. Checked: {checked}. Read the puzzle again for a rule that you missed."
    else:
        outcome = "Nothing could be checked."
    further = (
        f"To try an example from a forum: `aoc examples {day.puzzle} --add - --answer VALUE "
        f"--part {report.result.part}`. For a second opinion, save a friend's solution as "
        f"{day.shown(day.friend_path)} and run `aoc compare {day.puzzle} --fuzz`."
    )
    return [
        [],
        *_wrapped([outcome], width, ""),
        *_wrapped(report.notes, width, "yellow"),
        *_wrapped([further], width, "dim"),
    ]


def _wrapped(paragraphs: list[str], width: int, style: str) -> list[ScreenLine]:
    return [[(line, style)] for text in paragraphs for line in _lines(text, width)]


def _lines(text: str, width: int, indent: str = "") -> list[str]:
    """Wrap a text. Whatever is in backticks stays on one line, so that a command can be copied."""
    pieces = text.split("`")
    pieces[1::2] = [piece.replace(" ", "\0") for piece in pieces[1::2]]
    lines = textwrap.wrap("`".join(pieces), width, subsequent_indent=indent, break_on_hyphens=False)
    return [line.replace("\0", " ") for line in lines]


def _cut(text: str, room: int) -> str:
    """Shorten a line by cutting out its middle, since its end may be what the finding is about."""
    if len(text) <= room:
        return text
    # The spaces keep the dots from looking like a grid's cells.
    tail, gap = room // 4, " … " if has_unicode() else " ... "
    return text[: room - tail - len(gap)] + gap + text[-tail:]
