"""What one printed line says: which part it names, and which value it gives."""

import re
from typing import NamedTuple

from aoc.inputs.file_names import SAMPLE
from aoc.model.answer import UNSOLVED
from aoc.programs.part_names import SPELLING, WORD_FOR_A_PART, part_spelled
from aoc.programs.reader import durations
from aoc.programs.reader.screen import is_picture

LONGEST_LINE = 400

# `Part 1` is a label wherever it stands. `Answer 1` or `p1` is one only if a value can follow.
LABEL = re.compile(
    rf"(?i)(?<![a-z])(?:part[ _#-]*({SPELLING})(?![^\W_])"
    rf"|{WORD_FOR_A_PART}[ _#-]*([12]|(?<=[ _])[ab])(?= *[:=]| +-?\w+$)"
    r"|(?a:(first|second))[ _](?:part|star|answer|solution)\b)"
)
PLAIN_LINE = re.compile(rf"(?i)part[ _]?{SPELLING} ?[:=] *[\w,=+/-]+")
DATE_OR_FILE = re.compile(
    r"(?i)\b(?:day|aoc|advent of code)[ _#]*\d+|\b20\d\d[-/]\d[\d/-]*|(?<!\S)\S+\.(?:txt|in|py)\b"
)
NUMPY_NUMBER = re.compile(r"\bnp\.\w+\((-?[\d.]+)\)")
ASIDE = re.compile(r"\([^()']*[a-z][^()]*\)")
COLLECTION = re.compile(r"[\[{(].*[]})]")

# A number may have commas, as 1,011 and the list 4,6,3 have. One with a fraction is no answer.
# Nor is `0.00`, which is a quick day's time.
NUMBER = re.compile(r"(?<![\w.,-])(?!0\.0)-?\d+(?:[,_]\d+)*(?:\.0+|n)?(?![\w%]|[.,]\d)")
# The first kind of word is a number in balanced base 5, such as `2=-01`.
WORD = r"['\"]?([12][-=012]*=[-=012]*|(?!0\.0)-?[A-Za-z0-9][\w,+/-]*(?:\.0+)?)['\"]?"
ALONE = re.compile(rf"\W*?{WORD}\W*")
AFTER_A_SIGN = re.compile(rf"(?:[:?>]|(?<![\d=-])=|\b(?:is|are) )\s*{WORD}\W*$")
AFTER_A_LABEL = re.compile(rf"[^\w\[({{]*?({NUMBER.pattern})(?![=/+-])")
PAIR = re.compile(r"\(?'?(-?\d+|[A-Z]{3,})'?,? '?(-?\d+|[A-Z]{3,})'?\)?")
REMARK = re.compile(
    r"[A-Z][a-z]+|[a-z]+(?:ing|ed)|(?i:done|start|end|ok|true|false|inf|nan|todo|debug|sat)"
)


class Line(NamedTuple):
    """A printed value or a part's heading. A line with two values gives two of these."""

    text: str
    part: int | None = None
    value: str | None = None
    wording: str = ""
    """The line with its numbers blanked and its value marked, as in `After 0 steps: {}`."""

    @property
    def is_plain(self) -> bool:
        """Whether the line is just `Part 1: 512`, perhaps with a time after it."""
        untimed = durations.AT_THE_END.sub("", self.text[:LONGEST_LINE])
        return bool(PLAIN_LINE.fullmatch(untimed))


def understood(text: str) -> list[Line]:
    """What a line says. The list is empty if the line has neither a value nor a label."""
    if is_picture(text):
        return [Line(text, None, text, "{}")]
    if len(text) > LONGEST_LINE:
        return [Line(text, None, text, "{}")] if re.fullmatch(r"[\w,-]+", text) else []
    untimed = durations.without_times(" ".join(text.split()))
    if SAMPLE.search(untimed):
        return []
    said = DATE_OR_FILE.sub("", NUMPY_NUMBER.sub(r"\1", untimed)).strip()
    if labels := list(LABEL.finditer(said)):
        lines = _labelled(text, said, labels)
        # `Part 1 took 3 ms` is not a heading, and `Part 1 ran in 3 ms` has no value.
        is_timed = durations.ANYWHERE.search(text)
        return [line for line in lines if not is_timed or _has_more_than_a_time(line, said)]
    if pair := PAIR.fullmatch(said):
        return [Line(text, None, value, "{}") for value in pair.groups()]
    value = _value_in(said)
    return [Line(text, None, value, _wording(said, value))] if value else []


def _labelled(text: str, said: str, labels: list[re.Match[str]]) -> list[Line]:
    """A `Line` for each label, with the value that stands between that label and the next."""
    lines = []
    ends = [*(label.start() for label in labels[1:]), len(said)]
    for label, end in zip(labels, ends, strict=True):
        rest = ASIDE.sub("", said[label.end() : end]).rstrip(",;| ")
        first = AFTER_A_LABEL.match(rest)
        value = first[1] if first else _value_in(rest)
        if not value and len(labels) == 1:  # The label may come last, as in `512 (part 1)`.
            before = NUMBER.findall(said[: label.start()])
            value = before[-1] if before else None
        part = part_spelled(next(filter(None, label.groups())))
        lines.append(Line(text, part, value, _wording(said, value) if value else ""))
    return lines


def _has_more_than_a_time(line: Line, said: str) -> bool:
    """Beside a time, a word is a value only after a sign, as in `Part 1: abc (3 ms)`."""
    return bool(line.value and (not line.value.isalpha() or re.search("[:=]", said)))


def _value_in(text: str) -> str | None:
    """The word that stands alone or that ends the text after a sign, or else its longest number."""
    text = COLLECTION.sub("", ASIDE.sub("", text)).strip()
    if text.endswith((":", "?")):
        return None
    word = ALONE.fullmatch(text) or AFTER_A_SIGN.search(text)
    if word and _may_be_an_answer(word[1]):
        return word[1]
    return max(reversed(NUMBER.findall(text)), key=len, default=None)


def _may_be_an_answer(word: str) -> bool:
    if word == UNSOLVED:
        return True
    return any(map(str.isalnum, word)) and not word.endswith(",") and not REMARK.fullmatch(word)


def _wording(said: str, value: str) -> str:
    pieces = re.split(rf"(?<!\w){re.escape(value)}(?!\w)", said)
    return "{}".join(re.sub(r"-?\d+|\b[A-Z]{3,}\b", "0", piece) for piece in pieces)
