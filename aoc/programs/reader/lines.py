"""What one printed line says: which part it names, and which values it offers."""

import re
from enum import Enum, auto
from typing import NamedTuple

from aoc.basics.calendar import PARTS
from aoc.core.letters import read_letters
from aoc.programs.reader.durations import with_plain_duration
from aoc.programs.reader.screen import is_picture
from aoc.programs.vocabulary import SAMPLE

LONGEST_LINE = 400
UNSOLVED = "None"
"""What an unwritten part prints. It holds that part's place among the lines."""
NUMBER = r"-?\d+(?:\.0+)?"
UNITS = r"(?:[nµμum]s|(?:nano|micro|milli|m)sec(?:ond)?s?|[KMG]i?B)"
TIME = re.compile(
    r"(?:\b(?:in|took|time|elapsed|runtime)\b[\s:=]*)*"
    rf"(?:(?<![\w.])\d+(?:\.\d+)?(?:e-\d+)? ?{UNITS}\b\.?"
    # A whole number of seconds above 99 is more likely an answer than a time.
    r"|(?<![\w.])(?:\d\d?|\d+\.\d+)(?:e-\d+)? ?(?:s|sec(?:ond)?s?)\b\.?"
    r"|\b\d+:\d\d:\d\d(?:\.\d+)?)",
    re.IGNORECASE,
)
# With no unit, only its fraction tells a time from an answer that is a number of steps.
TIME_WITHOUT_UNIT = re.compile(
    r"(?:\b(?:time|took|elapsed|runtime|duration)\b[^\d\n]{0,20}|^|\()\d+\.\d*[1-9]\d*(?:e-\d+)?"
    r"|\b(?:(?:execution|run|running|cpu|wall) ?time|time (?:taken|elapsed))\b[^\d\n]{0,20}[\d.]+"
    r"|\b(?:time|took|elapsed)\b[^\d\n]{0,20}0\.0+(?!\d)"
    rf"|\b(?:time|elapsed|runtime|duration) ?[(\[](?:{UNITS}|s)[)\]]\W{{0,3}}[\d.]+"
    r"|\b(?:memory|mem|peak|allocated)\b[^\d\n]{0,20}[\d,]+ bytes",
    re.IGNORECASE,
)
BANNER = re.compile(
    r"\b(?:advent of code|aoc|year)\W{0,3}20\d\d\b|\b20\d\d[-/](?:12[-/])?\d\d?\b"
    r"|(?:\b20\d\d\W{1,3})?\b(?:day|dag|tag|jour)[ _#]*\d\d?(?!\d)(?:,? (?:of )?20\d\d\b(?= *\D))?",
    re.IGNORECASE,
)
LABEL = re.compile(
    r"(?<![a-z])(?:part|parte|partie|teil|deel|aufgabe|exercise|pt\.?)"
    r"[ _#-]*(1|2|0[12]|one|two|ii|i|a|b)(?![^\W_])"
    # `Answer 1` with nothing after it gives the answer, which is 1.
    r"|(?<![a-z])(?:answer|ans|solution|sol|result|res|star|puzzle|task|question|problem|challenge)"
    r"(?:[_#-]?| #?(?=\w+ *[:=)>-]| *\w+ +\S))(1|2|one|two|a|b)(?![^\W_])"
    r"|(?<![\w=])[pq]([12])(?![^\W_])"
    r"|\b(first|second|1st|2nd)[ _](?:part|star|half|answer|solution|puzzle|task)\b"
    r"|\b(silver|gold)\b(?= *(?:star)? *:)",
    re.IGNORECASE,
)
BOTH_LABELS = re.compile(r"\bparts? ?(?:1|one) ?(?:,|&|\+|/|and) ?(?:part ?)?(?:2|two)\b", re.I)
SHORT_LABEL = re.compile(r"\W?([12ab]|one|two|first|second)(?:[:)\]]|\.(?= )) *(?=\S+$)", re.I)
FIRST = ("1", "01", "one", "i", "a", "first", "1st", "silver")
REAL = re.compile(r"(?<![a-z])(real|actual|puzzle|input)(?![a-z])", re.IGNORECASE)
ANSWER_WORD = re.compile(r"(?<![a-z])(answer|ans|result\w*|solution)(?![a-z])", re.IGNORECASE)
NOT_A_VALUE = re.compile(
    r"null|nil|true|false|nan|inf|todo|tbd|n/a|done|ok|start\w*|finished|end|error|fail\w*"
    r"|pass\w*|success|running|solving|unsolved|result|answer|solution|debug|is|set|sat"
    r"|wip|unreachable|impossible|unknown|skipped"
    r"|pending|missing|undefined|computing|calculating|working|processing|loading",
    re.IGNORECASE,
)
VALUE = r"-?[A-Za-z0-9=][\w,=+/-]*(?:\.0+)?"
AFTER_A_SIGN = re.compile(rf"(?:[:;>]|=(?![-=\d]*=)|\s-\s)\s*['\"]?({VALUE})['\"]?[\s.!]*$")
IN_A_SENTENCE = re.compile(rf"(?<![\w.,/-])({NUMBER}|\d+(?:,\d+)+)(?![\w/-]|[.,]\d)")
CAPITALS_AT_THE_END = re.compile(r"\s['\"]?([A-Z]{3,})['\"]?[.!]?$")
STATED_ANSWER = re.compile(r"\banswer is:? (-?\d+),? (?:at|for|with|from) ", re.IGNORECASE)
NAMED = rf"[^\d:=]+[:=]\s*['\"]?({NUMBER}|[A-Z]{{3,}})['\"]?"
TWO_NAMED = re.compile(rf"{NAMED}[,;|\s]{NAMED}")
PAIR = re.compile(rf"[(\[]?'?({NUMBER}|[A-Z]{{3,}})'?(?:,\s+|\s+)'?({NUMBER}|[A-Z]{{3,}})'?[)\]]?")
DECORATION = re.compile(r"^(?:[^\w(\[{'\"-]|-(?!\w)|(?<=-)-)+|(?<=\s)[^\w)\]}]+$|\s*[(\[]\W*[)\]]")
ASIDE = re.compile(r"(?<=\s)\([^()']*[a-z][^()]*\)")
COLLECTION = re.compile(r"[\[{(].*[\d,]")
PATH = re.compile(r"(?<!\S)\S+\.(?:txt|in|py)\b")
NUMPY_SCALAR = re.compile(r"\bnp\.\w+\((-?[\d.]+)\)")
VARYING = re.compile(r"-?\d+|\b[A-Z]+\b|\b[a-z]\b|'[^']*'|(?<=[:=] )\w+$")
ALONE_IN_BRACKETS = re.compile(r"[\[{]'?(-?\d+|[A-Z]{3,})'?[\]}]")
AMONG_LETTERS = re.compile(r"\((?:[^\dA-Z]+, )?(\d{3,})(?:, [^\dA-Z]+)?\)")
SPELLED_OUT = re.compile(r"\['[A-Z]'(?:, '[A-Z]'){2,}\]|[A-Z](?: [A-Z]){2,}|(?:\[[A-Z]\] ?){3,}")
# These numbers are not answers: they say which item it was, or repeat a limit that the puzzle sets.
BESIDE_THE_POINT = re.compile(
    r"(?:\b(?:elf|index|no\.|nr\.?) ?(?:number )?#?|#)\d+\b"
    r"|\b(?:most|least|under|below|over|above|than) [1-9]0*(?:,?000)+\b",
    re.IGNORECASE,
)
# Other spellings of 1011: 1_011, Node's 1011n, and 1,011, whose zero shows that it is not a list.
SPELLED_NUMBER = re.compile(
    r"(?<![\w,.])(?:\d+(?:_\d{3})+|\d+n|[1-9]\d{0,2}(?=(?:,\d{3})*,0\d\d)(?:,\d{3})+)(?!\w|,\d)"
)
ANY_NUMBER = re.compile(r"(?<![\w.])-?\d+(?:[,.]\d+)*(?!\w)")
FIRST_AFTER_A_LABEL = re.compile(
    rf"[^\w\[{{]*?(?:(?:answer|result|solution)\W*)?(?:is:? )?({NUMBER}(?:,\d+)*)(?:[ ;]|, )", re.I
)
QUALIFIER = re.compile(r"^ *\([^()]*[a-z][^()]*\)(?= *[:=])")
"""A remark that belongs to the label, as in `Part 1 (80 days):`."""
VARIABLE = re.compile(r"(?<![\w=-])[a-z_][\w.]*=(?=['\"]?-?\w)", re.IGNORECASE)


class Form(Enum):
    NOISE = auto()
    """A banner, a time, a heading or a rule."""
    BARE = auto()
    """A value alone, or straight after a label."""
    SENTENCE = auto()
    """A value among words."""
    PAIR = auto()
    """Two values."""
    DRAWING = auto()
    """A picture that does not read as letters."""
    OTHER = auto()
    """The line has data in it, and no one value."""


class Line(NamedTuple):
    """One printed line, with what it says. A line that names both parts gives two of these."""

    text: str
    form: Form
    values: tuple[str, ...] = ()
    part: int | None = None
    is_sample: bool | None = None
    """True if the line says that it is about a sample, False if about the input, or else None."""
    is_tentative: bool = False
    """Whether the line's label, such as `a:` or `p1`, could just as well be a variable's name."""
    has_rival: bool = False
    """Whether there is another number on the line, beside its value."""

    @property
    def shape(self) -> str:
        """The line with its values blanked out. All lines from one `print` have one shape."""
        if self.form is Form.BARE:
            return re.sub(r"[A-Z]+", "A", re.sub(r"[a-z]+", "a", re.sub(r"-?\d+", "0", self.text)))
        return VARYING.sub("0", self.text[:LONGEST_LINE])

    @property
    def is_data(self) -> bool:
        """Whether anything on it could be taken for an answer. A printed collection cannot."""
        is_collection = self.form is Form.OTHER and re.fullmatch(
            r"[\[{(].*[]}),]|[^\d]*", self.text
        )
        return self.form is not Form.NOISE and not is_collection

    @property
    def is_a_caption(self) -> bool:
        return self.form is Form.NOISE and self.text.endswith(":") and not PATH.search(self.text)

    @property
    def says_answer(self) -> bool:
        return bool(ANSWER_WORD.search(self.text))


def understood(text: str) -> list[Line]:
    """What a line says: a `Line` for each part that it names, or one `Line` if it names no part."""
    if is_picture(text):
        return [Line(text, Form.BARE if read_letters(text) else Form.DRAWING, (text,))]
    if len(text) > LONGEST_LINE:
        is_one_word = re.fullmatch(r"[\w,-]+", text)
        return [Line(text, Form.BARE, (text,)) if is_one_word else Line(text, Form.OTHER)]
    # Runs of spaces would make the regular expressions here slow.
    plain = with_plain_numbers(with_plain_duration(" ".join(text.split())))
    is_sample = True if SAMPLE.search(plain) else False if REAL.search(plain) else None
    said = BANNER.sub(" ", PATH.sub(" ", NUMPY_SCALAR.sub(r"\1", plain))).strip()
    if both := BOTH_LABELS.search(said):
        form, values = _offered(said[both.end() :], is_labelled=True)
        if form is Form.PAIR:
            return [Line(text, Form.BARE, (values[n - 1],), n, is_sample) for n in PARTS]
        said = said[both.end() :]
    labels = list(LABEL.finditer(said)) or list(filter(None, [SHORT_LABEL.match(said)]))
    if not labels:
        form, values = _offered(said, is_labelled=False)
        if said != plain and form is Form.BARE and values[0].isalpha():
            form, values = Form.NOISE, ()  # It is the puzzle's title, after the day's number.
        return [Line(text, form, values, None, is_sample, has_rival=_has_rival(said, values))]
    lines = []
    for label, end in zip(labels, [*(later.start() for later in labels[1:]), None], strict=True):
        after = QUALIFIER.sub("", said[label.end() : end].rstrip(",;| "))
        form, values = _offered(after, is_labelled=True)
        if form is not Form.BARE and (first := FIRST_AFTER_A_LABEL.match(_untimed(after))):
            form, values = Form.SENTENCE, (first[1],)
        if form is Form.NOISE and len(labels) == 1:
            form, values = _offered(said[: label.start()], is_labelled=False)
            if not re.fullmatch(NUMBER, "".join(values)):
                form, values = Form.NOISE, ()
        part = 1 if next(filter(None, label.groups())).lower() in FIRST else 2
        is_tentative = label.re is SHORT_LABEL or len(label[0]) == 2
        before = said[: label.start()] if len(labels) == 1 else ""
        has_rival = _has_rival(f"{before} {after}", values)
        lines.append(Line(text, form, values, part, is_sample, is_tentative, has_rival))
    return lines


def with_plain_numbers(text: str) -> str:
    return SPELLED_NUMBER.sub(lambda number: re.sub(r"\D", "", number[0]), text)


def _untimed(text: str) -> str:
    return TIME_WITHOUT_UNIT.sub(" ", TIME.sub(" ", text))


def _has_rival(text: str, values: tuple[str, ...]) -> bool:
    for value in values:
        text = re.sub(rf"(?<![\w,]){re.escape(value)}(?!\w|,\d)", " ", text)
    return bool(values and ANY_NUMBER.search(_untimed(text)))


def _offered(text: str, *, is_labelled: bool) -> tuple[Form, tuple[str, ...]]:
    """The form of a piece of text, and the values that it offers as an answer."""
    untimed = _untimed(text)
    rest = DECORATION.sub("", re.sub(r"^[)\]]", "", untimed).strip()).strip()
    rest = VARIABLE.sub(lambda name: f"{name[0][:-1]} = ", rest)  # f"{ans=}" prints this.
    if re.search(rf"(?:^|[:=] *){UNSOLVED}$", rest):
        return Form.BARE if rest == UNSOLVED else Form.SENTENCE, (UNSOLVED,)
    if bare := re.fullmatch(rf"(?:is:? +)?['\"]?({VALUE})['\"]?\.?", rest):
        # A lone word is a heading or a remark, unless a label's colon introduces it.
        is_introduced = is_labelled and ":" in text and bare[1].islower() and untimed == text
        is_remark = bare[1].isalpha() and not bare[1].isupper() and not is_introduced
        is_remark = is_remark and (is_labelled or not bare[1].islower() or untimed != text)
        is_remark |= bare[1].isalpha() and text.rstrip().endswith(":")
        return (Form.BARE, (bare[1],)) if _is_value(bare[1]) and not is_remark else (Form.NOISE, ())
    if is_labelled and (inside := unwrapped(rest.rpartition(":")[2].strip())):
        return Form.BARE, (inside,)
    if unwrapped(rest):
        return Form.OTHER, ()
    pair = PAIR.fullmatch(rest) or TWO_NAMED.fullmatch(rest)
    if pair and (pair[2].isalpha() or not pair[1].isalpha()):  # TOTAL 512 is a sentence.
        is_title = pair[1].isalpha() and len(pair[1]) != len(pair[2])  # CAMP CLEANUP
        return (Form.NOISE, ()) if is_title else (Form.PAIR, pair.groups())
    if (without_aside := ASIDE.sub("", rest).strip()) != rest:
        return _offered(without_aside, is_labelled=is_labelled)
    if stated := STATED_ANSWER.search(rest):
        return Form.SENTENCE, (stated[1],)
    if COLLECTION.search(rest) and not AFTER_A_SIGN.search(rest):
        return Form.OTHER, ()
    if value := _in_a_sentence(rest):
        return Form.SENTENCE, (value,)
    return Form.OTHER if re.search(r"\d", rest) else Form.NOISE, ()


def unwrapped(text: str) -> str | None:
    """`[512]` and `(512, 'ab')` are 512, and `['A', 'B', 'C']` and `A B C` are ABC."""
    if alone := ALONE_IN_BRACKETS.fullmatch(text):
        return alone[1]
    if among := AMONG_LETTERS.fullmatch(text[:LONGEST_LINE]):
        return among[1]
    return re.sub(r"[^A-Z]", "", text) if SPELLED_OUT.fullmatch(text) else None


def _in_a_sentence(text: str) -> str | None:
    last = AFTER_A_SIGN.search(text) or CAPITALS_AT_THE_END.search(text)
    if last and _is_value(last[1]) and not last[1].istitle():
        return last[1]
    if stated := re.search(rf"\b(?:is|are|was|equals) ({NUMBER})[.!]?$", text):
        return stated[1]
    numbers = IN_A_SENTENCE.findall(text)
    if len(numbers) > 1:
        others = IN_A_SENTENCE.findall(BESIDE_THE_POINT.sub(" ", text))
        numbers = [number for number in others if len(number) > 2] or numbers
    # In "the top 3 carry 45000", the small number is the puzzle's own.
    large = [number for number in numbers if len(number) > 2] or numbers
    if len(large) != 1 or not re.search(r"[^\W\d]{2}", text):
        return None
    return str(large[0])


def _is_value(word: str) -> bool:
    return not NOT_A_VALUE.fullmatch(word) and any(map(str.isalnum, word)) and word[-1] != ","
