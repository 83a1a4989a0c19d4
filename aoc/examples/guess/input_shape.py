"""Recognising an example's input, in a block, a sentence or an item of a list.

Examples nearly always share the real input's alphabet and shape.
"""

import itertools
import re
from collections import Counter
from collections.abc import Iterator

from aoc.examples.guess.passages import CodeBlock, Highlight, Sentence, unwrapped

INTEGER = re.compile(r"(?<![\w)])[-+]?\d+|\d+")
TOKEN = re.compile(rf"{INTEGER.pattern}|[^\W\d_]+|\S")
MOST_LINES_READ = 3000
FEW_LETTERS = 10
ENOUGH_LETTERS = 60
SMALLEST_GRID = 4
LONGEST_FORM = 200

SUPPOSES = re.compile(
    r"\b(for (example|instance)|suppose|consider|imagine|example,|if your|starting with)", re.I
)
BEFORE_AN_INPUT = re.compile(r"(\b(is|were|was|be|of|like|with|given|string|\w+ed)|[:,]) $")
BETWEEN_LISTED_VALUES = re.compile(r",? (and )?")
SHORTEST_UNCONFIRMED_INPUT = 3


class InputShape:
    """The alphabet and the layout of the real input, with which possible examples are compared."""

    def __init__(self, real: str) -> None:
        self.lines = [line for line in real.split("\n")[:MOST_LINES_READ] if line.strip()]
        counts = Counter("".join(self.lines))
        letters = [c for c in counts if c.isalpha()]
        self.is_one_line = len(self.lines) == 1
        self._sections = [section for section in real.split("\n\n") if section.strip()]
        self.has_sections = len(self._sections) > 1
        self.is_grid = _is_grid(self.lines) and len(self.lines) >= SMALLEST_GRID
        # If an input uses few letters, each letter has a meaning, and an example uses the same
        # letters. If it uses many, they spell names, and an example may use any letters.
        self._letters_matter = (
            len(letters) <= FEW_LETTERS
            and (
                sum(counts[c] for c in letters) >= ENOUGH_LETTERS or len(counts) > len(letters) > 0
            )
            and counts.total() >= ENOUGH_LETTERS
        )
        self._alphabet = {self._kind(c) for c in counts} | {" "}
        self._joints = {joint for line in self.lines for joint in _joints(line)}
        is_map = self.is_grid and len(counts) <= FEW_LETTERS
        self._landmarks = {c for c, count in counts.items() if count == 1 and is_map}

    def fits(self, text: str) -> bool:
        """Whether the text could be a small input."""
        lines = [line for line in text.split("\n") if line.strip()]
        if not lines or ("\n\n" in text and not self.has_sections):
            return False
        if self.is_one_line and (
            len(lines) > 1 or _is_one_token(text) > _is_one_token(self.lines[0])
        ):
            return False
        if any(self._kind(c) not in self._alphabet for c in set("".join(lines))):
            return False
        if self.is_grid and _is_grid(lines) and " " not in text:
            return self._landmarks <= set(text)
        if self.is_one_line and not re.search(r"[\s,]", self.lines[0] + text):
            return True  # A single unbroken string has no structure to compare.
        return all(self._joints.issuperset(_joints(line)) for line in lines)

    def input_in(self, block: str) -> str | None:
        """The input in a block: either the whole block, or its top if the rest works through the
        input. None if neither looks like the real input.
        """
        # A one-line list that is too long for the page is broken after its commas.
        if self.is_one_line and re.fullmatch(r"(.+,\n)+.+", block) and self.fits(unwrapped(block)):
            return unwrapped(block)
        first, _, rest = block.partition("\n")
        starts = [block, rest] if first.endswith(":") else [block]
        tries = [*starts, *(start.partition("\n\n")[0] for start in starts)]
        if self.is_one_line:
            tries.append(re.split(r"\s\s+", first)[0].rpartition(": ")[2])
            tries = tries[:1] if self.fits(block.replace("\n", "")) else tries
        # Indented lines under a heading are the rest of a long line, so they are not an input by
        # themselves.
        unfolded = (text for text in tries if text is block or not text.startswith("  "))
        return next(filter(self.fits, unfolded), None)

    def completed(self, start: str, block: str) -> str | None:
        """The whole example, when the page shows an input's two sections in separate blocks.

        `start` is the first section. Returns None unless the block brings the second.
        """
        if len(self._sections) != 2 or not start or "\n\n" in start:
            return None
        if block.startswith(start + "\n\n"):
            return block
        top, bottom = map(InputShape, self._sections)
        is_rest = top.fits(start) and bottom.fits(block) and not top.fits(block)
        return f"{start}\n\n{block}" if is_rest else None

    def as_lines(self, pieces: list[str]) -> str | None:
        """The values that a sentence lists, as the lines of one input, if each could be a line."""
        is_input = len(pieces) > 1 and len(self.lines) > 1 and all(map(self.fits, pieces))
        return "\n".join(pieces) if is_input else None

    def form_in(self, sentence: Sentence) -> str | None:
        """The words of a sentence that are the real input with other numbers, if that input is a
        short form such as `depth: 9`.
        """
        real = "\n".join(self.lines)
        if not (
            self.is_one_line and len(real) <= LONGEST_FORM and re.search(r"[a-z]{4}\W* ", real)
        ):
            return None
        gaps = INTEGER.split(real)
        form = re.search(r"[-+]?\d+".join(map(re.escape, gaps)), sentence.text)
        return form[0] if form and len(gaps) > 1 else None

    def _kind(self, character: str) -> str:
        if character.isspace():
            return " "
        if character.isalpha() and not self._letters_matter:
            return "A" if character.isupper() else "a"
        return "0" if character.isdigit() else character


def alphabet_of(text: str) -> set[str]:
    """The text's punctuation, with `0`, `a` and `A` for any digit, small letter and capital."""
    return {"0" if c.isdigit() else "a" if c.islower() else "A" if c.isupper() else c for c in text}


def _is_one_token(text: str) -> bool:
    return bool(TOKEN.fullmatch(text.strip()))


def _is_grid(lines: list[str]) -> bool:
    return len(lines) > 1 and len(set(map(len, lines))) == 1 and len(lines[0]) > 1


def _joints(line: str) -> Iterator[tuple[str, str]]:
    """Each pair of adjacent tokens in the line. Any number is `0`, and any word is `a`."""
    kinds = ("0" if t[-1].isdigit() else "a" if t.isalpha() else t for t in TOKEN.findall(line))
    return itertools.pairwise(["start", *kinds, "end"])


def traced_input(sentence: Sentence, block: CodeBlock) -> str | None:
    """The code that the sentence quotes, if the block starts with it and works through it."""
    for mark in _quoted(sentence):
        starts_it = re.match(rf"{re.escape(mark.text)}(\n| *\n|  )", block.text)
        if starts_it and len(mark.text) >= SHORTEST_UNCONFIRMED_INPUT:
            return mark.text
    return None


def supposed_input(sentence: Sentence, shape: InputShape | None) -> str | None:
    """The input in a sentence such as "suppose your key is `abc`".

    Every line of the input is text that the sentence has. Nothing is made up from its numbers.
    """
    codes = _quoted(sentence)
    if not SUPPOSES.search(sentence.text):
        return None
    offered = [mark for mark in codes if BEFORE_AN_INPUT.search(sentence.text[: mark.start])]
    if shape is None:
        return next((m.text for m in offered if len(m.text) >= SHORTEST_UNCONFIRMED_INPUT), None)
    if whole := shape.as_lines(_listed_together(codes, sentence)) or shape.form_in(sentence):
        return whole
    fitting = [m for m in offered if shape.fits(m.text)] or [m for m in codes if shape.fits(m.text)]
    return max((mark.text for mark in fitting[:2]), key=len, default=None)


def inputs_of_item(opening: Sentence, shape: InputShape | None, *, is_expected: bool) -> list[str]:
    """The inputs that a list item starts with.

    If `is_expected` is set and the real input is unknown, any code counts as an input.
    """
    codes = opening.codes
    if not codes or codes[0].emphasised:
        return []
    if shape and (form := shape.form_in(opening)):
        return [form]
    if codes[0].start > 1:
        is_input = shape.fits(codes[0].text) if shape else is_expected
        return [codes[0].text] if is_input and len(codes) > 1 else []
    return _listed_together(codes, opening) if " both " in opening.text else [codes[0].text]


def _quoted(sentence: Sentence) -> list[Highlight]:
    return [mark for mark in sentence.codes if not mark.emphasised and mark.text.strip()]


def _listed_together(codes: list[Highlight], sentence: Sentence) -> list[str]:
    """The first run of values with only commas and "and" between them."""
    run = codes[:1]
    for mark in codes[1:]:
        if not BETWEEN_LISTED_VALUES.fullmatch(sentence.text[run[-1].end : mark.start]):
            break
        run.append(mark)
    return [mark.text for mark in run]
