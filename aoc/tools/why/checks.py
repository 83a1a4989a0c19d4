"""The table of checks, and how their findings are ranked."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from aoc.model.result import Miss
from aoc.tools.why import constants, differences, reached, searches, seeds
from aoc.tools.why.evidence import Evidence, Finding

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
    Check("search", "what a search remembers", lambda e: e.on_input, searches.look),
    Check("unstable", "other hash seeds", lambda e: len(e.answers) > 1, seeds.look),
    Check("precision", "the precision of numbers", lambda e: e.on_input, reached.imprecise),
)


def checks_for(evidence: Evidence) -> list[Check]:
    return [check for check in CHECKS if check.can_look(evidence)]


def findings_in(evidence: Evidence, miss: Miss | None) -> list[Finding]:
    """Run the checks, and return their findings with the likeliest first, one for each line."""
    found = [
        _beside_the_verdict(finding._replace(kind=check.kind), miss)
        for check in checks_for(evidence)
        for finding in check.look(evidence)
    ]
    kept: list[Finding] = []
    for finding in sorted(found, key=lambda finding: -finding.weight):
        if not finding.code or all(finding.code != other.code for other in kept):
            kept.append(finding)
    return kept


def _beside_the_verdict(finding: Finding, miss: Miss | None) -> Finding:
    """Raise a finding's weight if it fits the site's "too high" or "too low", or else lower it."""
    if not (miss and finding.explains):
        return finding
    if miss != finding.explains:
        return finding._replace(weight=finding.weight * CONTRADICTS)
    message = f"{finding.message} That would fit an answer that is {miss}."
    return finding._replace(weight=finding.weight * FITS, message=message)
