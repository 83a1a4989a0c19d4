"""The weight and the wording of each corner case that the guest can report.

A corner case is an operation that often surprises its author, such as a negative index.
"""

from typing import NamedTuple

from aoc.model.result import Miss


class Corner(NamedTuple):
    alone: float
    """The weight if only the real input meets this corner case, and no example does."""
    anyway: float
    """The weight if an example meets it too, or if there is no example. 0 means no lead."""
    wording: str
    """The message.

    `{code}` is the expression, and `{0}`, `{1}` and `{2}` are the values reported.
    """
    explains: Miss | None = None


UNTESTED = {
    "text order": Corner(0.95, 0.75, "{code} compares numbers as text, so {0} is set against {1}."),
    "unsigned": Corner(0.9, 0.65, "{code} finds {0} where the text has {1}."),
    "not digits": Corner(0.9, 0.65, "{code} is false for {0}."),
    "cut number": Corner(0.85, 0, "{code} cuts a number: it takes {0} out of {1}."),
    "nearly whole": Corner(0.85, 0.6, "{code} makes {1} of {0}.", "too low"),
    "not whole": Corner(0.85, 0.6, "{code} is false for {0}, by a rounding error.", "too low"),
    "lowered": Corner(0.8, 0, "{code} lowers {0} to {1}. Is `max` meant?", "too low"),
    "overlap": Corner(0.8, 0.55, "{code} passes by {0}, which overlaps another match in {1}."),
    "ambiguous": Corner(0.75, 0, "{code} takes the first {0}, of {1} that are there."),
    "wrapped": Corner(0.75, 0.35, "{code} has the index {0}, which counts from the far end."),
    "dropped": Corner(0.65, 0, "{code} meets {0} again, and keeps only one.", "too low"),
    "backwards": Corner(0.7, 0, "{code} is empty, since it is {0}."),
    "floor": Corner(0.55, 0, "{code} makes {2} of {0} and {1}: it rounds down, not to zero."),
    "whole": Corner(0.7, 0.35, "{code} is given {0}, which is whole already."),
    "remainder": Corner(0.5, 0, "{code} makes {2} of {0} and {1}, and drops a remainder."),
    "laps": Corner(0.5, 0, "{code} wraps {0} round {1} more than once."),
}

PAST = "where a float no longer holds every whole number"
IMPRECISE = {
    "overflow": Corner(0.97, 0.9, "{code} overflows numpy's {0}: it should reach about {1}."),
    "float": Corner(0.9, 0.6, f"{{code}} has the float {{0}}. That is past 2**53, {PAST}."),
}
