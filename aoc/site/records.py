"""One account's records, in aocd's folder and formats, so that both tools share one history.

We read and write the files ourselves, because aocd's writes are not atomic and its accessors make
requests.
"""

import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from aoc.basics import writing
from aoc.basics.calendar import PARTS, Date
from aoc.basics.errors import SetupError
from aoc.basics.text_files import (
    damaged,
    decode,
    non_input_in,
    read_bytes,
    read_json,
    read_text,
    read_versioned,
)
from aoc.basics.writing import set_aside
from aoc.site import environment
from aoc.site.replies import Meaning, Reply, read_reply

FORMAT_VERSION = 1
PART_LETTERS = {1: "a", 2: "b"}
END_OF_TIME = 32_000_000_000  # Late in the 30th century: every platform can still show it.
INTEGER = re.compile(r"[-+]?[0-9]{1,1000}")
BOUNDS = ((Meaning.TOO_HIGH, 1, "below", "high"), (Meaning.TOO_LOW, -1, "above", "low"))
LONGEST_NAME_BYTES = 255
IS_WINDOWS = sys.platform == "win32"
NOT_ON_WINDOWS = r'[<>:"\\|?*\x01-\x1f]|[. ]\Z|\A(?=(?i:CON|PRN|AUX|NUL|COM\d|LPT\d) *(\.|\Z))'
NOT_IN_A_NAME = r"[/\0\ud800-\udfff]|\A\.{0,2}\Z"


class StateFile(NamedTuple):
    """A JSON file of ours in the account's folder, and what a valid entry in it is."""

    file: str
    entry: str
    is_entry: Callable[[Any], bool]


def _is_time(value: Any) -> bool:
    return type(value) in (int, float) and 0 <= value < END_OF_TIME


def _is_texts(values: Any) -> bool:
    return isinstance(values, list) and all(isinstance(value, str) for value in values)


STARS = StateFile("stars.json", "0, 1 or 2", lambda count: type(count) is int and 0 <= count <= 2)
COOLDOWN = StateFile("cooldown.json", "a time, in seconds since 1970", _is_time)
OVER_A_DAY = ">24h"
TIMES = StateFile(
    "times.json",
    f"seconds, or {OVER_A_DAY}",
    lambda t: t == OVER_A_DAY or (type(t) is int and _is_time(t)),
)
SENT = StateFile("sent.json", "a list of answers", _is_texts)


@dataclass(frozen=True)
class Guess:
    part: int
    value: str
    reply: Reply
    when: float


@dataclass(frozen=True)
class Records:
    owner: str

    @property
    def folder(self) -> Path:
        # aocd makes nested folders of a name with a slash in it.
        return environment.data_folder().joinpath(*map(folder_name, self.owner.split("/")))

    @property
    def own_folder(self) -> Path:
        """The folder for the things that aocd keeps no record of, such as the cooldown."""
        return self.folder / "workbench"

    def input_path(self, date: Date) -> Path:
        return self._path(date, "_input.txt")

    def answers(self, date: Date) -> dict[int, str]:
        accepted = {g.part: g.value for g in self.guesses(date) if g.reply.accepts_answer}
        for part in PARTS:
            path = self._answer_path(date, part)
            if path.is_file() and (answer := read_text(path).strip()):
                accepted[part] = answer
        return accepted

    def save_answer(self, date: Date, part: int, answer: str) -> None:
        writing.replace(self._answer_path(date, part), answer)

    def stars(self, date: Date) -> int:
        """How many stars the account has on that day.

        Counting answers is not enough: the last day's second star has no answer, and the calendar
        shows stars without their answers.
        """
        if self._has_finished_page(date) or any(
            guess.reply.meaning is Meaning.LAST_STAR for guess in self.guesses(date)
        ):
            return 2
        return max([self._read_state(STARS).get(str(date), 0), *self.answers(date)])

    def save_stars(self, stars: dict[Date, int]) -> None:
        self._update_state(STARS, {str(date): count for date, count in stars.items() if count})

    def solve_times(self, date: Date) -> dict[int, int | str]:
        """For each part, the seconds from the unlock to the star, or `OVER_A_DAY`."""
        stored = self._read_state(TIMES)
        return {part: time for part in PARTS if (time := stored.get(f"{date}/{part}"))}

    def save_solve_times(self, times: dict[tuple[Date, int], int | str]) -> None:
        self._update_state(TIMES, {f"{date}/{part}": time for (date, part), time in times.items()})

    def page_path(self, date: Date, stars: int) -> Path:
        return self._path(date, f"_prose.{stars}.html") if stars else public_page_path(date)

    def guesses(self, date: Date) -> list[Guess]:
        path = self._path(date, "_post.json")
        try:
            return [_guess_from(entry) for entry in read_json(path, [])]
        except (KeyError, TypeError, ValueError, AttributeError, OverflowError, OSError):
            raise damaged(path, "a guess lacks its part, value, time or message") from None

    def save_guess(self, date: Date, guess: Guess) -> None:
        path = self._path(date, "_post.json")
        entry = {
            "part": PART_LETTERS[guess.part],
            "value": guess.value,
            "when": datetime.fromtimestamp(guess.when).astimezone().isoformat(sep=" "),
            "message": guess.reply.message.strip(),
        }
        with writing.editing(path):
            writing.replace_json(path, [*read_json(path, []), entry])

    def cooldown_left(self, date: Date) -> float:
        """The seconds until the next guess is allowed.

        Our own record covers the whole account. The day's last guess is checked too, because aocd
        may have made that guess.
        """
        ends = [guess.when + guess.reply.wait_seconds for guess in self.guesses(date)[-1:]]
        ends.append(self._read_state(COOLDOWN).get("until", 0))
        return max(0.0, max(ends) - environment.now())

    def start_cooldown(self, seconds: float) -> None:
        self._update_state(COOLDOWN, {"until": environment.now() + seconds})

    def unconfirmed(self, date: Date, part: int) -> list[str]:
        """Values that were sent, or about to be, and whose reply never came."""
        return list(self._read_state(SENT).get(f"{date}/{part}", []))

    def set_unconfirmed(self, date: Date, part: int, values: list[str]) -> None:
        self._update_state(SENT, {f"{date}/{part}": values})

    def _has_finished_page(self, date: Date) -> bool:
        """Whether the cached page shows both stars.

        The content is checked, because a kill or a full disk can leave aocd's file empty.
        """
        path = self.page_path(date, 2)
        page = read_bytes(path) if path.is_file() else b""
        is_complete = b"Both parts of this puzzle are complete!" in page
        return is_complete or page.count(b"Your puzzle answer was") >= 2

    def _path(self, date: Date, suffix: str) -> Path:
        return self.folder / f"{date.year}_{date.day:02}{suffix}"

    def _answer_path(self, date: Date, part: int) -> Path:
        return self._path(date, f"{PART_LETTERS[part]}_answer.txt")

    def _read_state(self, state: StateFile) -> dict[str, Any]:
        path = self.own_folder / state.file
        entries = read_versioned(path, FORMAT_VERSION).get("entries", {})
        if not isinstance(entries, dict) or not all(map(state.is_entry, entries.values())):
            raise damaged(path, f"every entry should be {state.entry}")
        return entries

    def _update_state(self, state: StateFile, changes: dict[str, object]) -> None:
        """Merge changes into one of our files. An entry whose value is empty or zero is removed."""
        path = self.own_folder / state.file
        with writing.editing(path):
            entries = {
                key: kept for key, kept in (self._read_state(state) | changes).items() if kept
            }
            writing.replace_json(path, {"version": FORMAT_VERSION, "entries": entries})


def _guess_from(entry: Any) -> Guess:
    parts = {letter: part for part, letter in PART_LETTERS.items()}
    when = datetime.fromisoformat(entry["when"]).timestamp()
    if not _is_time(when):
        raise ValueError(when)
    return Guess(parts[entry["part"]], str(entry["value"]), read_reply(entry["message"]), when)


def folder_name(name: str) -> str:
    """An account's name as a folder's name.

    It is changed only where the file system would refuse it, because aocd uses the name unchanged.
    """
    name = re.sub(NOT_IN_A_NAME, "_", name)
    # A long name loses its start, because its end holds the account's number.
    name = name.encode()[-LONGEST_NAME_BYTES:].decode(errors="ignore")
    return re.sub(NOT_ON_WINDOWS, "_", name) if IS_WINDOWS else name


def public_page_path(date: Date) -> Path:
    """Where the page with only part 1 is cached. That page is the same for every account."""
    return environment.data_folder() / "prose" / f"{date.year}_{date.day:02}_prose.0.html"


def input_in(data: bytes) -> str | None:
    """The input in these bytes, or None if they are something else, such as an error page."""
    try:
        text = decode(data, "The input", final_newlines=False)
    except SetupError:
        return None
    return text if text.strip() and not non_input_in(text) else None


def cached_input(records: Records, date: Date) -> str | None:
    path = records.input_path(date)
    return input_in(read_bytes(path)) if path.is_file() else None


def other_owner_of(text: str, date: Date, records: Records) -> str | None:
    """The other account for which this input was fetched, unless it is this account's input too."""
    if cached_input(records, date) == text:
        return None
    number = records.owner.rpartition(".")[2]  # A renamed account keeps its number.
    for path in environment.data_folder().glob(f"*/{records.input_path(date).name}"):
        owner = path.parent.name
        if owner.rpartition(".")[2] != number and input_in(read_bytes(path)) == text:
            return owner
    return None


@contextmanager
def without_cached_input(records: Records, date: Date) -> Iterator[None]:
    """Move aocd's cached input aside, so that the client asks the site again.

    The old copy is put back if the request fails, and is removed only if the new copy is identical.
    """
    path = records.input_path(date)
    with writing.locked(records.own_folder / "refresh.lock", "another refresh to finish"):
        with set_aside(path) as old:
            yield
        if old and old.is_file() and read_bytes(old) == read_bytes(path):
            old.unlink()


class RuledOut(NamedTuple):
    mark: str
    """A few words to show beside the value, such as "must be below 99"."""
    reason: str
    meaning: Meaning
    """What the site would reply to the value, such as that it is too high."""


def ruled_out(value: str, part: int, guesses: Iterable[Guess]) -> RuledOut | None:
    """The reason why earlier guesses prove the value wrong, or None if it could still be right."""
    rejected = [guess for guess in guesses if guess.part == part and guess.reply.rejects_answer]
    for guess in rejected:
        if guess.value.strip() == value:
            how = guess.reply.meaning.name.lower().replace("_", " ")
            reason = f"It was guessed before, and was {how}."
            return RuledOut(f"guessed before: {how}", reason, guess.reply.meaning)
    number = int(value) if INTEGER.fullmatch(value) else None
    for meaning, sign, side, word in BOUNDS:
        bounds = [
            int(guess.value)
            for guess in rejected
            if guess.reply.meaning is meaning and INTEGER.fullmatch(guess.value.strip())
        ]
        bound = min(bounds, key=lambda value: sign * value, default=None)
        if bound is not None and (number is None or sign * number >= sign * bound):
            reason = f"The answer is a number {side} {bound}, which was too {word}."
            return RuledOut(f"must be {side} {bound}", reason, meaning)
    return None
