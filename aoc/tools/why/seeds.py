"""The `unstable` check: an answer that changes with the hash seed, or from run to run."""

from collections.abc import Iterator

from aoc.tools.why.evidence import Evidence, Finding, some

CHANCE = r"\b(random|time|datetime|threading|secrets|uuid)\.\w+|\b(id|shuffle|choice|randint)\("
UNORDERED = r"\b(frozen)?set\(|\{\w+ for\b|\bhash\("


def look(evidence: Evidence) -> Iterator[Finding]:
    answers = list(dict.fromkeys(answer for _, answer in evidence.answers))
    if len(answers) < 2:
        return
    if len(set(evidence.answers)) > len(dict(evidence.answers)):
        message = (
            f"The answer changes from run to run: {some(answers, 3)}. "
            "Look for chance, a clock, threads, or a set of objects."
        )
        pattern = f"{CHANCE}|{UNORDERED}"
    else:
        message = (
            f"The answer changes with Python's hash seed: {some(answers, 3)}. "
            "It may depend on the order of a set of strings."
        )
        pattern = UNORDERED
    # If several lines could be the cause, we have no evidence against any one of them.
    places = tuple(match.place for match in evidence.all_in_code(pattern))
    yield Finding("unstable", 1, message, places if len(places) == 1 else ())
