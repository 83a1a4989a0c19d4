"""The values in a sentence that could be an example's answer, and how likely each is."""

import re
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from aoc.core.examples.guess.passages import Mark, Passage, Sentence, closing_of, sentences_in

NUMBER = re.compile(r"-?\d+")
GROUPED_NUMBER = re.compile(r"-?\d{1,3}(,\d{3})+")
SUM = re.compile(r".*\s=\s*(\S+)|[\d()]+(?:[-+*/][\d()]+)+=(-?\d+)")
NUMBER_WORDS = (
    *("zero", "one", "two", "three", "four", "five", "six"),
    *("seven", "eight", "nine", "ten", "eleven", "twelve"),
)
ASKS_FOR_A_NUMBER = re.compile(
    r"\b(how (many|much|long|far)|sum|total|product|multipl\w+|score|(fewest|number) of)\b", re.I
)
ABOUT_THE_REAL_INPUT = re.compile(r"\b(actual|your puzzle input)\b", re.IGNORECASE)
ABOUT_AN_EXAMPLE = re.compile(r"(?<!for )\b(examples?|above)\b", re.IGNORECASE)
BEFORE_A_STEP_COUNT = re.compile(r"\b(after|first)( a total of| exactly| just)? $", re.IGNORECASE)
BEFORE_A_REASON = re.compile(r"\b(because|since|that is,|all but)\s")
SHORTEST_WORD_ANSWER = 2
LONGEST_NAME = 4


class Likeness(IntEnum):
    """How much a stated result looks like the answer."""

    ASIDE = 0  # In brackets, in a reason, in one step, or a value that the question gives.
    PLAIN = 1  # Code with no emphasis, which is how the early years state answers.
    IN_PASSING = 2  # Emphasised, but in one step of the working, or not as code.
    NAME = 3
    ANSWER = 4


class Stated(NamedTuple):
    likeness: Likeness
    value: str
    start: int = 0

    def as_step(self) -> "Stated":
        """The same value, said of one step of the working."""
        is_emphasised = self.likeness > Likeness.PLAIN
        return self._replace(likeness=Likeness.IN_PASSING if is_emphasised else Likeness.ASIDE)

    def as_summary(self) -> "Stated":
        """The same value, said of a whole example, which counts for as much as emphasis."""
        is_plain = self.likeness is Likeness.PLAIN
        return self._replace(likeness=Likeness.IN_PASSING) if is_plain else self


class Question:
    """The closing paragraph: what kind of answer it wants, and the values that it gives itself."""

    def __init__(self, passages: list[Passage]) -> None:
        self._closing = closing_of(passages)
        asked = " ".join(s.text for s in self._closing if "?" in s.text)
        self.wants_number = bool(ASKS_FOR_A_NUMBER.search(asked))
        real = [s.text for s in self._closing if not ABOUT_AN_EXAMPLE.search(s.text)]
        self.given = set(NUMBER.findall(" ".join([asked, *real])))
        self._counted = next(iter(re.findall(r"how many (\w+)", asked, re.IGNORECASE)), None)
        sentences = list(sentences_in(passages))
        working = [s.paragraph for s in sentences if s not in self._closing]
        self._concluding = {s.paragraph for s in sentences if ABOUT_AN_EXAMPLE.search(s.text)}
        if self._closing:
            self._concluding.update(working[-1:])

    def results_in(self, sentence: Sentence) -> list[Stated]:
        is_real = sentence in self._closing or ABOUT_THE_REAL_INPUT.search(sentence.text)
        if sentence.text.endswith("?") or (is_real and not ABOUT_AN_EXAMPLE.search(sentence.text)):
            return []
        found = [result for mark in sentence.marks for result in self._results(mark, sentence)]
        return self._with_count(found, sentence)

    def conclusions_in(self, sentence: Sentence) -> list[Stated]:
        """Plain code is everywhere, so it counts only where an example is being summed up."""
        concludes = sentence.paragraph in self._concluding
        results = self.results_in(sentence)
        if ABOUT_AN_EXAMPLE.search(sentence.text):
            return [result.as_summary() for result in results]
        return [r if concludes or r.likeness > Likeness.PLAIN else r.as_step() for r in results]

    def _results(self, mark: Mark, sentence: Sentence) -> Iterator[Stated]:
        value, likeness = _value_of(mark)
        before, after = sentence.text[: mark.start], sentence.text[mark.end :]
        is_number = bool(NUMBER.fullmatch(value))
        if not is_number and (not mark.is_code or len(value) < SHORTEST_WORD_ANSWER):
            return
        mention = Mention(value, likeness is Likeness.PLAIN, mark, sentence, before, after)
        likeness = next((to for rule, to in ANSWER_RULES if rule(self, mention)), likeness)
        yield Stated(likeness, value, mark.start)

    def _with_count(self, found: list[Stated], sentence: Sentence) -> list[Stated]:
        """Asked "how many jars", a sentence's "four jars" beats its other plain numbers."""
        pattern = rf"\b({'|'.join(NUMBER_WORDS[2:])}|\d+) {self._counted}\b"
        counts = list(re.finditer(pattern, sentence.text)) if self._counted else []
        if not counts or any(result.likeness > Likeness.PLAIN for result in found):
            return found
        return [Stated(Likeness.PLAIN, _as_digits(count[1]), count.start()) for count in counts]


class Mention(NamedTuple):
    value: str
    is_plain: bool
    mark: Mark
    sentence: Sentence
    before: str
    after: str


def a_count_of_steps(question: Question, it: Mention) -> object:
    """As in "after 5 days", where the sentence has a likelier value too."""
    others = (other for other in it.sentence.codes if other != it.mark)
    return (
        BEFORE_A_STEP_COUNT.search(it.before)
        and it.after.startswith(" ")
        and any(
            o.emphasised or (not it.mark.emphasised and o.start > it.mark.start) for o in others
        )
    )


def plain_and_in_brackets(question: Question, it: Mention) -> object:
    return it.is_plain and _is_in_brackets(it.sentence, it.mark)


def plain_and_in_a_reason(question: Question, it: Mention) -> object:
    return it.is_plain and BEFORE_A_REASON.search(it.before)


def plain_and_in_the_question(question: Question, it: Mention) -> object:
    return it.is_plain and it.value in question.given


def plain_and_no_number(question: Question, it: Mention) -> object:
    return it.is_plain and question.wants_number and not NUMBER.fullmatch(it.value)


def a_name(question: Question, it: Mention) -> object:
    is_unlikely = question.wants_number or len(it.value) <= LONGEST_NAME
    return not it.is_plain and it.value.isalpha() and is_unlikely


# The first that applies says how likely a value is. If none does, its markup says.
ANSWER_RULES = [
    (a_count_of_steps, Likeness.ASIDE),
    (plain_and_in_brackets, Likeness.ASIDE),
    (plain_and_in_a_reason, Likeness.ASIDE),
    (plain_and_in_the_question, Likeness.ASIDE),
    (plain_and_no_number, Likeness.ASIDE),
    (a_name, Likeness.NAME),
]


def likely_answers(passages: list[Passage]) -> list[str]:
    """The values that the page emphasises or, if it emphasises none, sets as code."""
    question = Question(passages)
    stated = [result for s in sentences_in(passages) for result in question.results_in(s)]
    emphasised = [result for result in stated if result.likeness > Likeness.PLAIN]
    return list(dict.fromkeys(result.value for result in reversed(emphasised or stated)))[::-1]


def _value_of(mark: Mark) -> tuple[str, Likeness]:
    text = (mark.emphasised or mark.text).strip()
    if not mark.is_code:
        word = text.split()[0] if text[:1].isdigit() else text
        is_grouped = GROUPED_NUMBER.fullmatch(word)
        return word.replace(",", "") if is_grouped else word, Likeness.IN_PASSING
    if worked := SUM.fullmatch(text):
        text = worked[1] or worked[2]
    likeness = Likeness.ANSWER if mark.emphasised else Likeness.PLAIN
    return text if len(text.split()) == 1 else "", likeness


def _as_digits(word: str) -> str:
    return str(NUMBER_WORDS.index(word)) if word in NUMBER_WORDS else word


def _is_in_brackets(sentence: Sentence, mark: Mark) -> bool:
    """A sentence that is bracketed as a whole does not count."""
    code = {at for other in sentence.codes for at in range(other.start, other.end)}
    prose = [c for at, c in enumerate(sentence.text[: mark.start]) if at and at not in code]
    return prose.count("(") > prose.count(")")
