"""Whether a counterexample may go in the examples file, which is committed and so published."""

from collections import Counter
from collections.abc import Sequence

from aoc.model.job import Case

CUT_FROM = "cut from"
FEW_LINES, FEW_CHARACTERS = 5, 400
LARGEST_SHARE = 0.2


def reveals_too_much(new: Case, examples: Sequence[Case], real_inputs: Sequence[Case]) -> bool:
    """Whether saving the new example would publish more than a small piece of a real input.

    The examples that are saved already count too, or repeated saves could publish a whole input.
    """
    for real in real_inputs:
        if not (added := _characters_from(real, new)):
            continue
        is_long = _is_cut_from(real, new) and new.text.count("\n") >= FEW_LINES
        in_all = added + sum(_characters_from(real, example) for example in examples)
        if is_long or added > FEW_CHARACTERS or in_all > LARGEST_SHARE * len(real.text):
            return True
    return False


def _is_cut_from(real: Case, example: Case) -> bool:
    return f"{CUT_FROM} {real.label}," in example.label


def _characters_from(real: Case, example: Case) -> int:
    """How much of the real input the example shows.

    All of a cut counts, even if shrinking changed its numbers. Any other example is compared with
    the input, because a generator may build its inputs from the real one.
    """
    if real.text in example.text:
        return len(real.text)
    if _is_cut_from(real, example) or example.text in real.text:
        return len(example.text)
    shared_lines = Counter(real.text.split("\n")) & Counter(example.text.split("\n"))
    return sum(len(line) + 1 for line in shared_lines.elements() if line)
