"""One account's records, in aocd's folder and formats, so that both tools share one history.

They are read and written here rather than by aocd, whose writes are not atomic, and whose
accessors make requests.
"""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import TypeVar

from aoc.files import writing
from aoc.files.reading import damaged, read_json, read_text, read_versioned
from aoc.site import settings
from aoc.site.replies import Reply, read_reply
from aoc.values.puzzle import PARTS, Date

FORMAT_VERSION = 1
PART_LETTERS = {1: "a", 2: "b"}

Value = TypeVar("Value")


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
        return settings.data_folder() / self.owner

    @property
    def own_folder(self) -> Path:
        """For what aocd has no record of."""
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
        """The last day's second star has no answer, and a calendar shows stars without any."""
        seen = self._read_state("stars.json", int).get(str(date), 0)
        has_both = self.page_path(date, 2).is_file()
        return int(max(seen, 2 * has_both, *self.answers(date)))

    def save_stars(self, stars: dict[Date, int]) -> None:
        with writing.locked(self.own_folder / "stars.lock"):
            known = self._read_state("stars.json", int)
            known |= {str(date): count for date, count in stars.items() if count}
            self._write_state("stars.json", known)

    def page_path(self, date: Date, stars: int) -> Path:
        return self._path(date, f"_prose.{stars}.html") if stars else public_page_path(date)

    def guesses(self, date: Date) -> list[Guess]:
        path = self._path(date, "_post.json")
        parts = {letter: part for part, letter in PART_LETTERS.items()}
        try:
            return [
                Guess(
                    parts[entry["part"]],
                    str(entry["value"]),
                    read_reply(entry["message"]),
                    datetime.fromisoformat(entry["when"]).timestamp(),
                )
                for entry in read_json(path, [])
            ]
        except (KeyError, TypeError, ValueError, AttributeError):
            raise damaged(path, "a guess lacks its part, value, time or message") from None

    def save_guess(self, date: Date, guess: Guess) -> None:
        path = self._path(date, "_post.json")
        entry = {
            "part": PART_LETTERS[guess.part],
            "value": guess.value,
            "when": datetime.fromtimestamp(guess.when).astimezone().isoformat(sep=" "),
            "message": guess.reply.message.strip(),
        }
        writing.replace_json(path, [*read_json(path, []), entry])

    def cooldown_left(self, date: Date) -> float:
        """Ours covers the account. The day's guesses add what aocd itself was told."""
        ends = [guess.when + guess.reply.wait_seconds for guess in self.guesses(date)[-1:]]
        ends.append(self._read_state("cooldown.json", float).get("until", 0))
        return max(0.0, max(ends) - settings.now())

    def start_cooldown(self, seconds: float) -> None:
        self._write_state("cooldown.json", {"until": settings.now() + seconds})

    def unconfirmed(self, date: Date, part: int) -> list[str]:
        """Values that were sent, or about to be, and whose reply never came."""
        return [str(v) for v in self._read_state("sent.json", list).get(f"{date}/{part}", [])]

    def set_unconfirmed(self, date: Date, part: int, values: list[str]) -> None:
        sent = {**self._read_state("sent.json", list), f"{date}/{part}": values}
        self._write_state("sent.json", {key: kept for key, kept in sent.items() if kept})

    def _path(self, date: Date, suffix: str) -> Path:
        return self.folder / f"{date.year}_{date.day:02}{suffix}"

    def _answer_path(self, date: Date, part: int) -> Path:
        return self._path(date, f"{PART_LETTERS[part]}_answer.txt")

    def _read_state(self, file: str, kind: type[Value]) -> dict[str, Value]:
        path = self.own_folder / file
        entries = read_versioned(path, FORMAT_VERSION).get("entries", {})
        if not isinstance(entries, dict) or not all(isinstance(v, kind) for v in entries.values()):
            raise damaged(path, f"every entry should be of type {kind.__name__}")
        return entries

    def _write_state(self, file: str, entries: object) -> None:
        writing.replace_json(
            self.own_folder / file, {"version": FORMAT_VERSION, "entries": entries}
        )


def public_page_path(date: Date) -> Path:
    """The page with part 1 alone, which is the same for everybody."""
    return settings.data_folder() / "prose" / f"{date.year}_{date.day:02}_prose.0.html"
