"""The values in a sentence that could be an example's answer, and how likely each is."""

import re
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from aoc.examples.guess.passages import Highlight, Passage, Sentence, closing_of, sentences_in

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


class Likelihood(IntEnum):
    """How much a stated result looks like the answer."""

    ASIDE = 0  # In brackets, in a reason, in one step, or a value that the question gives.
    PLAIN = 1  # Code with no emphasis, which is how the early years state answers.
    IN_PASSING = 2  # Emphasised, but in one step of the working, or not as code.
    NAME = 3
    ANSWER = 4


class Stated(NamedTuple):
    """A value that the page states, with its position in its sentence."""

    likelihood: Likelihood
    value: str
    start: int = 0

    def as_step(self) -> "Stated":
        """This value made less likely, because it was stated for one step of the working."""
        is_emphasised = self.likelihood > Likelihood.PLAIN
        return self._replace(
            likelihood=Likelihood.IN_PASSING if is_emphasised else Likelihood.ASIDE
        )

    def as_summary(self) -> "Stated":
        """This value made as likely as an emphasised one, because it was stated for a whole
        example.
        """
        is_plain = self.likelihood is Likelihood.PLAIN
        return self._replace(likelihood=Likelihood.IN_PASSING) if is_plain else self


class Question:
    """The puzzle's closing question, which shows what kind of answer is wanted.

    Numbers in the question itself, such as a count of steps, are unlikely to be answers.
    """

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
        """The values that a sentence states.

        Code without emphasis is common, so it counts only in a paragraph that sums up an example.
        """
        concludes = sentence.paragraph in self._concluding
        results = self.results_in(sentence)
        if ABOUT_AN_EXAMPLE.search(sentence.text):
            return [result.as_summary() for result in results]
        return [r if concludes or r.likelihood > Likelihood.PLAIN else r.as_step() for r in results]

    def _results(self, mark: Highlight, sentence: Sentence) -> Iterator[Stated]:
        value, likelihood = _value_of(mark)
        before, after = sentence.text[: mark.start], sentence.text[mark.end :]
        is_number = bool(NUMBER.fullmatch(value))
        if not is_number and (not mark.is_code or len(value) < SHORTEST_WORD_ANSWER):
            return
        mention = Mention(value, likelihood is Likelihood.PLAIN, mark, sentence, before, after)
        likelihood = next((to for rule, to in ANSWER_RULES if rule(self, mention)), likelihood)
        yield Stated(likelihood, value, mark.start)

    def _with_count(self, found: list[Stated], sentence: Sentence) -> list[Stated]:
        """If the question asks "how many jars", prefer a sentence's "four jars" to its other plain
        numbers.
        """
        pattern = rf"\b({'|'.join(NUMBER_WORDS[2:])}|\d+) {self._counted}\b"
        counts = list(re.finditer(pattern, sentence.text)) if self._counted else []
        if not counts or any(result.likelihood > Likelihood.PLAIN for result in found):
            return found
        return [Stated(Likelihood.PLAIN, _as_digits(count[1]), count.start()) for count in counts]


class Mention(NamedTuple):
    """A value in a sentence, with the text before it and after it."""

    value: str
    is_plain: bool
    mark: Highlight
    sentence: Sentence
    before: str
    after: str


def a_count_of_steps(question: Question, mention: Mention) -> object:
    """The value counts steps, as in "after 5 days", and the sentence has a likelier value too."""
    others = (other for other in mention.sentence.codes if other != mention.mark)
    return (
        BEFORE_A_STEP_COUNT.search(mention.before)
        and mention.after.startswith(" ")
        and any(
            o.emphasised or (not mention.mark.emphasised and o.start > mention.mark.start)
            for o in others
        )
    )


def plain_and_in_brackets(question: Question, mention: Mention) -> object:
    return mention.is_plain and _is_in_brackets(mention.sentence, mention.mark)


def plain_and_in_a_reason(question: Question, mention: Mention) -> object:
    return mention.is_plain and BEFORE_A_REASON.search(mention.before)


def plain_and_in_the_question(question: Question, mention: Mention) -> object:
    return mention.is_plain and mention.value in question.given


def plain_and_no_number(question: Question, mention: Mention) -> object:
    return mention.is_plain and question.wants_number and not NUMBER.fullmatch(mention.value)


def a_name(question: Question, mention: Mention) -> object:
    """The value is an emphasised word that probably names something, and is not the answer."""
    is_unlikely = question.wants_number or len(mention.value) <= LONGEST_NAME
    return not mention.is_plain and mention.value.isalpha() and is_unlikely


# The first rule that applies says how likely a value is. If no rule applies, the value's markup
# decides.
ANSWER_RULES = [
    (a_count_of_steps, Likelihood.ASIDE),
    (plain_and_in_brackets, Likelihood.ASIDE),
    (plain_and_in_a_reason, Likelihood.ASIDE),
    (plain_and_in_the_question, Likelihood.ASIDE),
    (plain_and_no_number, Likelihood.ASIDE),
    (a_name, Likelihood.NAME),
]


def likely_answers(passages: list[Passage]) -> list[str]:
    """The values that the page emphasises or, if it emphasises none, sets as code."""
    question = Question(passages)
    stated = [result for s in sentences_in(passages) for result in question.results_in(s)]
    emphasised = [result for result in stated if result.likelihood > Likelihood.PLAIN]
    return list(dict.fromkeys(result.value for result in reversed(emphasised or stated)))[::-1]


def _value_of(mark: Highlight) -> tuple[str, Likelihood]:
    text = (mark.emphasised or mark.text).strip()
    if not mark.is_code:
        word = text.split()[0] if text[:1].isdigit() else text
        is_grouped = GROUPED_NUMBER.fullmatch(word)
        return word.replace(",", "") if is_grouped else word, Likelihood.IN_PASSING
    if worked := SUM.fullmatch(text):
        text = worked[1] or worked[2]
    likelihood = Likelihood.ANSWER if mark.emphasised else Likelihood.PLAIN
    return text if len(text.split()) == 1 else "", likelihood


def _as_digits(word: str) -> str:
    return str(NUMBER_WORDS.index(word)) if word in NUMBER_WORDS else word


def _is_in_brackets(sentence: Sentence, mark: Highlight) -> bool:
    """Whether the value stands in brackets. Brackets around the whole sentence do not count."""
    code = {index for other in sentence.codes for index in range(other.start, other.end)}
    prose = [
        c for index, c in enumerate(sentence.text[: mark.start]) if index and index not in code
    ]
    return prose.count("(") > prose.count(")")
