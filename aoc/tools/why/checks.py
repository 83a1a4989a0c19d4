"""The table of checks, and how their findings are ranked."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from aoc.tools.why import constants, differences, reached, seeds
from aoc.tools.why.evidence import Evidence, Finding, Miss

LEAST_WEIGHT = 0.3
LEAST_SHARE_OF_THE_BEST = 0.5
MOST_OF_A_KIND, MOST_FINDINGS = 3, 5
FITS, CONTRADICTS = 1.25, 0.6


class Check(NamedTuple):
    kind: str
    subject: str
    """What the check looks at, to complete the sentence "Checked: ..."."""
    can_look: Callable[[Evidence], object]
    look: Callable[[Evidence], Iterable[Finding]]


CHECKS = (
    Check("input", "how the input differs", lambda e: e.examples, differences.look),
    Check("untested", "what only the input reaches", lambda e: e.on_input, reached.untested),
    Check("constant", "constants", lambda e: e.examples and e.on_input, constants.look),
    Check("unstable", "other hash seeds", lambda e: len(e.answers) > 1, seeds.look),
    Check("precision", "the precision of numbers", lambda e: e.on_input, reached.imprecise),
)


def checks_for(evidence: Evidence) -> list[Check]:
    return [check for check in CHECKS if check.can_look(evidence)]


def findings_in(evidence: Evidence, miss: Miss | None) -> tuple[list[Finding], list[Finding]]:
    """Run the checks.

    Return the findings worth showing, the likeliest first, and the weaker ones.
    """
    found = [
        _beside_the_verdict(finding._replace(kind=check.kind), miss)
        for check in checks_for(evidence)
        for finding in check.look(evidence)
    ]
    found.sort(key=lambda finding: -finding.weight)
    kept: list[Finding] = []
    weaker = []
    for finding in found:
        is_strong = finding.weight >= max(LEAST_WEIGHT, found[0].weight * LEAST_SHARE_OF_THE_BEST)
        is_news = not finding.code or all(finding.code != other.code for other in kept)
        alike = sum(other.kind == finding.kind for other in kept)
        if is_strong and is_news and alike < MOST_OF_A_KIND and len(kept) < MOST_FINDINGS:
            kept.append(finding)
        elif finding.weight:
            weaker.append(finding)
    return kept, weaker


def _beside_the_verdict(finding: Finding, miss: Miss | None) -> Finding:
    """Raise a finding's weight if it fits the site's "too high" or "too low", or else lower it."""
    if not (miss and finding.explains):
        return finding
    if miss != finding.explains:
        return finding._replace(weight=finding.weight * CONTRADICTS)
    message = f"{finding.message} That would fit an answer that is {miss}."
    return finding._replace(weight=finding.weight * FITS, message=message)
