"""A program's answers: by its settings, by the usual forms, or by where it prints an example's."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeGuard

from aoc.basics.calendar import PARTS
from aoc.core.job import Case, Job
from aoc.core.result import Failure, Result
from aoc.guest.protocol import BeganPart, Observation, TookInput, Touched
from aoc.programs import vocabulary
from aoc.programs.facts import Facts
from aoc.programs.reader.lines import Form, understood, with_plain_numbers
from aoc.programs.reader.rules import Reading, Readings, Unclear, read_answers, read_by_pattern
from aoc.programs.reader.screen import lines_of

# What ends a script that goes on, after its answer, to check its author's answer or samples.
FROM_ITS_CHECKS = ("AssertionError", "FileNotFoundError")
WORD = re.compile(r"-?(?<!\d)\d++(?:,\d+)*+|(?<![A-Z])[A-Z]{2,}+\b")
# Further up than this, a line like any other is more likely debugging that happens to match.
DEEPEST_FROM_THE_END = 4
THOUSANDS = re.compile(r"-?[1-9]\d{0,2}(?:,\d{3})+")
POSITION = re.compile(r"(?i)\bat\b|position|coord|location|square|crash|cart|x,y")
SO_FAR = re.compile(r"(?i)\b(total|so far|best|current|partial|running)\b(?! *[:=])")


class Printout(NamedTuple):
    text: str
    size: int | None
    """In bytes, as the program counted them."""
    observations: list[Observation]
    failure: Failure | None

    @property
    def about_the_case(self) -> str:
        """Without what it printed before it had the input, or while it worked on a sample."""
        taken = [event.printed for event in self.observations if isinstance(event, TookInput)]
        if None in taken or not self._has_offsets:
            return self.text
        stretches: list[tuple[int, int]] = []
        since: int | None = 0
        last_taken = -1
        for event in self.observations:
            if isinstance(event, TookInput) and event.printed is not None:
                stretches += [] if since is None else [(since, event.printed)]
                since, last_taken = None, event.printed
            # With nothing printed since it took the input, the input's answer is still to come.
            elif _is_a_sample(event) and since is None and event.printed > last_taken:
                since = event.printed
        return without(self.text, stretches)

    @property
    def sections(self) -> dict[int, str]:
        """What each part's function printed, where we called them."""
        starts = [event for event in self.observations if isinstance(event, BeganPart)]
        data, ends = self.text.encode(errors="replace"), [*(at.printed for at in starts[1:]), None]
        return {
            start.part: data[start.printed : end].decode(errors="replace")
            for start, end in zip(starts if self._has_offsets else [], ends, strict=False)
        }

    @property
    def _has_offsets(self) -> bool:
        """They mean nothing in output that has been cut short, or that was not UTF-8."""
        return len(self.text.encode(errors="replace")) == self.size


class Teacher(NamedTuple):
    examples: list[Case]
    output_on: Callable[[Case], str]
    own_sample: Case | None = None
    """One that the program had at hand during this run."""


class Place(NamedTuple):
    shape: str
    """The line, with its values blanked."""
    later_lines: int
    """How many more of that shape follow it."""
    word: int


def answers_printed(
    job: Job, case: Case, facts: Facts, printout: Printout, teacher: Teacher
) -> Readings:
    output, failure = printout.about_the_case, printout.failure
    if pattern := getattr(job.solution.way, "answers", None):
        return read_by_pattern(output, job.solution.parts, pattern)
    if sections := printout.sections:
        last = max(sections) if failure else None
        readings = {
            part: reading
            for part, text in sections.items()
            if part != last and (reading := read_answers(text, [part]).get(part))
        }
    else:
        readings = _as_usual(job, case, facts, printout, teacher)
    for part, reading in readings.items():
        if isinstance(reading, Reading):
            readings[part] = _checked(reading, part, case, facts, failure)
    open_parts = [part for part, at in readings.items() if isinstance(at, Unclear) or at.doubt]
    readings |= _learnt(open_parts, case, output, teacher, has_failed=bool(failure))
    readings |= _from_its_sample(readings, job, teacher)
    return {
        part: _spelled(at, part, [case, *teacher.examples]) if isinstance(at, Reading) else at
        for part, at in readings.items()
    }


def is_a_blank(reading: Reading, result: Result) -> bool:
    """Templates print 0. For an example or a generated input, it may be the answer."""
    case, solution = result.case, result.solution
    assert case
    is_meant = getattr(solution.way, "answers", None) or case.expected.get(result.part) == "0"
    return reading.value == "0" and not is_meant and case.is_real


def _checked(
    reading: Reading, part: int, case: Case, facts: Facts, failure: Failure | None
) -> Reading | Unclear:
    """Against what is known of the program, and of part 1."""
    if failure and (facts.prints_in_loop(reading.line) or SO_FAR.search(reading.line)):
        return reading._replace(doubt="it failed after printing that, in a loop", form=None)
    is_answer = facts.starts_with_an_answer and understood(reading.line)[0].form is Form.BARE
    if failure and reading.is_assumed and not is_answer:
        return reading._replace(doubt="it failed after printing that, with no label", form=None)
    if part == 1 or 2 in case.expected or not case.is_real:
        return reading
    if reading.value in (reading.follows, case.expected.get(1)):
        return Unclear("it prints part 1's answer again") if reading.follows else reading
    # Whoever is about to submit part 2 knows part 1.
    if reading.follows and case.expected.get(1, reading.follows) != reading.follows:
        return Unclear("it prints two values, and the first is not the answer to part 1")
    return reading


def _from_its_sample(readings: Readings, job: Job, teacher: Teacher) -> Readings:
    """A program that has both may open its input and solve its sample, whatever the input is."""
    values = {part: at for part, at in readings.items() if isinstance(at, Reading)}
    if not (values and teacher.own_sample):
        return {}
    again = read_answers(teacher.output_on(teacher.own_sample), job.solution.parts).values()
    same = {reading.value for reading in again if isinstance(reading, Reading)}
    doubt = "it prints the same for another input, so it may have been left on its sample"
    return {p: at._replace(doubt=doubt, form=None) for p, at in values.items() if at.value in same}


def _spelled(reading: Reading, part: int, cases: list[Case]) -> Reading:
    """`30,100` is a position or a number, and a known answer to the same part shows which."""
    if not THOUSANDS.fullmatch(reading.value):
        return reading
    known = next(filter(None, (case.expected.get(part) for case in cases)), None)
    is_position = "," in known if known else bool(POSITION.search(reading.line))
    doubt = None if known else "its commas may mark thousands, or a position"
    value = reading.value if is_position else reading.value.replace(",", "")
    return reading._replace(value=value, doubt=reading.doubt or doubt)


def _as_usual(job: Job, case: Case, facts: Facts, printout: Printout, teacher: Teacher) -> Readings:
    solution, may_print_both = job.solution, getattr(job.solution.way, "may_print_both", False)
    output, failure = printout.about_the_case, printout.failure
    for prompt in filter(str.strip, facts.prompts):
        output = re.sub(f"(?m)^{re.escape(prompt)}", "", output)
    samples = {answer for example in teacher.examples for answer in example.expected.values()}
    samples -= {*case.expected.values()}
    parts = PARTS if may_print_both else solution.parts
    readings = read_answers(output, parts, ended_well=not failure, samples=samples)
    lone = next((r for r in readings.values() if isinstance(r, Reading) and r.is_assumed), None)
    second = readings.get(2)
    if isinstance(second, Reading) and second.follows and facts.prints_sample_first:
        lone = second._replace(follows=None)
    if isinstance(second, Reading) and second.follows and facts.may_run_a_sample:
        doubt = "its source names a sample, and the first value may be that one's answer"
        return {
            part: at._replace(doubt=at.doubt or doubt) if isinstance(at, Reading) else at
            for part, at in readings.items()
        }
    if lone is None:
        return readings
    if failure:
        may_be_part_1 = solution.parts == (2,) and failure.exception not in FROM_ITS_CHECKS
        return {} if may_be_part_1 else {solution.parts[0]: lone}
    if len(solution.parts) == 1:
        return {solution.parts[0]: lone}
    return _placed(lone, job, case, facts, output, teacher)


def _placed(
    lone: Reading, job: Job, case: Case, facts: Facts, output: str, teacher: Teacher
) -> Readings:
    """One value, from a program for both parts. Many people edit part 1 until it is part 2."""
    if known := [part for part in PARTS if case.expected.get(part) == lone.value]:
        return {known[0]: lone}
    if learnt := _learnt(PARTS, case, output, teacher):
        return learnt
    if facts.lone_part:
        return {facts.lone_part: lone}
    if job.part == 1 or (job.part == 2 and (1 in case.expected or case.is_example)):
        return {job.part: lone}
    is_being_written = bool(teacher.examples) or job.solution.place.startswith("days/")
    if is_being_written and not any(2 in example.expected for example in teacher.examples):
        return {1: lone}
    why = "it prints one value, and no example or `--part 1` says for which part"
    return dict.fromkeys(PARTS, Unclear(why))


def _learnt(
    parts: Iterable[int], case: Case, output: str, teacher: Teacher, *, has_failed: bool = False
) -> Readings:
    found = {part: _as_taught(part, case, output, teacher, has_failed) for part in parts}
    return {part: reading for part, reading in found.items() if reading}


def _as_taught(
    part: int, case: Case, output: str, teacher: Teacher, has_failed: bool
) -> Reading | None:
    """The longest answer is the least likely to have been printed by chance."""
    usable = [e for e in teacher.examples if e.expected.get(part) and not e.params]
    if not usable:
        return None
    example = max(usable, key=lambda example: len(example.expected[part]))
    shown = output if example.text == case.text else teacher.output_on(example)
    if not (place := place_of(example.expected[part], shown)):
        return None
    if has_failed:  # It never got to the end, so lines can be counted only from the start.
        count, now = ([*map(_shape, lines_of(text))].count(place.shape) for text in (shown, output))
        if count - place.later_lines != 1 or not 1 <= now <= count:
            return None
        place = place._replace(later_lines=now - 1)
    return read_at(place, output)


def place_of(answer: str, output: str) -> Place | None:
    """None unless the answer is at one place only, among those where answers are printed."""
    lines = lines_of(output)
    shapes = list(map(_shape, lines))
    places = {
        Place(shapes[at], shapes[at + 1 :].count(shapes[at]), word)
        for at, line in enumerate(lines)
        for word, value in enumerate(_words(line))
        if answer in (value, value.replace(",", ""))
        and (len(lines) - at <= DEEPEST_FROM_THE_END or shapes.count(shapes[at]) == 1)
    }
    return places.pop() if len(places) == 1 else None


def read_at(place: Place, output: str) -> Reading | None:
    lines = [line for line in lines_of(output) if _shape(line) == place.shape]
    if len(lines) <= place.later_lines:
        return None
    line = lines[-1 - place.later_lines]
    words = _words(line)
    return Reading(words[place.word], line) if place.word < len(words) else None


def _shape(line: str) -> str:
    return WORD.sub("0", with_plain_numbers(line))


def _words(line: str) -> list[str]:
    return WORD.findall(with_plain_numbers(line))


def without(output: str, stretches: Sequence[tuple[int, int]]) -> str:
    """They are offsets in bytes, in order. Headings stay, as does a line that is finished later."""
    data = output.encode(errors="replace")
    for start, end in reversed(stretches):
        if start:  # From the next line on, if one had been begun.
            start = data.find(b"\n", start - 1) + 1 or len(data)
        end = max(start, data.rfind(b"\n", start, end) + 1)
        headings = filter(_is_a_heading, lines_of(data[start:end].decode(errors="replace")))
        data = data[:start] + "".join(f"{text}\n" for text in headings).encode() + data[end:]
    return data.decode(errors="replace")


def _is_a_heading(text: str) -> bool:
    return all(line.part and line.form is Form.NOISE for line in understood(text))


def _is_a_sample(event: Observation) -> TypeGuard[Touched]:
    return isinstance(event, Touched) and event.how == "read" and vocabulary.is_sample(event.path)
