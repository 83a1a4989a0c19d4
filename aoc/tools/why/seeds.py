"""The `unstable` check: an answer that changes with the hash seed, or from run to run."""

from collections.abc import Iterator

from aoc.tools.why.evidence import Evidence, Finding, some

CHANCE = r"\b(random|time|datetime|threading|secrets|uuid)\.\w+|\b(id|shuffle|choice|randint)\("
UNORDERED = (
    r"\.pop\(\)|next\(iter\(|\bhash\(|\b(list|join|tuple|enumerate)\(set\(",
    r"\b(min|max|sorted)\(.*set\(|\bin (set\(|\{)",
    r"\b(frozen)?set\(|\{\w+ for\b",
)


def look(evidence: Evidence) -> Iterator[Finding]:
    answers = list(dict.fromkeys(answer for _, answer in evidence.answers))
    if len(answers) < 2:
        return
    if len(set(evidence.answers)) > len(dict(evidence.answers)):
        message = (
            f"The answer changes from run to run: {some(answers, 3)}. "
            "Look for chance, a clock, threads, or a set of objects."
        )
        suspects: tuple[str, ...] = (CHANCE, *UNORDERED)
    else:
        message = (
            f"The answer changes with Python's hash seed: {some(answers, 3)}. "
            "It may depend on the order of a set of strings."
        )
        suspects = UNORDERED
    suspect = next(filter(None, map(evidence.in_code, suspects)), None)
    yield Finding(1, message, suspect.place if suspect else None)
