"""`--save-example`: keeping what a fuzz found."""

from aoc.values.errors import SetupError
from aoc.workflows.compare.agreement import with_answers
from aoc.workflows.compare.counterexample import Counterexample
from aoc.workflows.compare.fuzz import FuzzReport
from aoc.workflows.compare.search import Origin
from aoc.workspace.examples import read_examples

FEW_LINES, FEW_CHARACTERS = 5, 400


def save_counterexample(report: FuzzReport, impl: str) -> bool:
    """As an example whose answer is that implementation's. False if it is one already."""
    from aoc.workspace.example_edits import append_examples

    found = report.counterexample
    assert found and found.results[0].case
    case = found.results[0].case
    answers = {result.impl: result.answer or "" for result in with_answers(found.results)}
    if impl not in answers:
        raise SetupError(
            f"Not saved: `{impl}` has no answer for it.",
            f"Add --seed {report.seed} and name one that has: {', '.join(answers) or 'none'}.",
        )
    if any(
        (example.text, example.params) == (case.text, case.params) and example.covers(found.part)
        for example in read_examples(report.day)
    ):
        return False
    is_generated = found.finding.origin is Origin.GENERATED
    origin = f"seed {report.seed}" if is_generated else f"cut from {found.finding.source.label}"
    name = f"fuzz, {origin}, answer from {impl}"
    append_examples(report.day, [case._replace(label=name, expected={found.part: answers[impl]})])
    return True


def is_too_much_to_publish(found: Counterexample) -> bool:
    is_long = found.text.count("\n") >= FEW_LINES or len(found.text) > FEW_CHARACTERS
    return found.is_from_real_input and is_long
