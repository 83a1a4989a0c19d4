"""What the site's reply to an answer means."""

import re
from dataclasses import dataclass
from enum import Enum, auto

SHORTEST_PENALTY_SECONDS = 60
NUMBER_WORDS = {"one": 1, "two": 2, "three": 3, "five": 5, "ten": 10, "fifteen": 15}
UNIT_SECONDS = {"h": 3600, "m": 60, "s": 1}


class Meaning(Enum):
    RIGHT = auto()
    WRONG = auto()
    TOO_HIGH = auto()
    TOO_LOW = auto()
    TOO_SOON = auto()
    WRONG_LEVEL = auto()
    LAST_STAR = auto()
    UNKNOWN = auto()


# The first phrase that matches decides. The order matters, because the reply to a wrong answer may
# go on to say "it's the right answer for someone else".
PHRASES = {
    "your answer is too high": Meaning.TOO_HIGH,
    "your answer is too low": Meaning.TOO_LOW,
    "that's not the right answer": Meaning.WRONG,
    "that's the right answer": Meaning.RIGHT,
    "you gave an answer too recently": Meaning.TOO_SOON,
    "you don't seem to be solving the right level": Meaning.WRONG_LEVEL,
    "you've finished every puzzle": Meaning.LAST_STAR,
}
REJECTIONS = (Meaning.WRONG, Meaning.TOO_HIGH, Meaning.TOO_LOW)


@dataclass(frozen=True)
class Reply:
    message: str
    meaning: Meaning
    wait_seconds: int
    someone_elses: bool

    @property
    def accepts_answer(self) -> bool:
        return self.meaning is Meaning.RIGHT

    @property
    def rejects_answer(self) -> bool:
        return self.meaning in REJECTIONS


def read_reply(message: str) -> Reply:
    text = " ".join(message.lower().replace("\u2019", "'").split())
    meaning = next((m for phrase, m in PHRASES.items() if phrase in text), Meaning.UNKNOWN)
    wait = _wait_in(text)
    if wait is None and meaning in (*REJECTIONS, Meaning.TOO_SOON):
        wait = SHORTEST_PENALTY_SECONDS
    return Reply(message, meaning, wait or 0, "for someone else" in text)


def _wait_in(text: str) -> int | None:
    if left := re.search(r"you have ((?:\d{1,6}[hms] ?)+) left to wait", text):
        amounts = re.findall(r"(\d+)([hms])", left[1])
        # The site rounds down, so a wait of "0s" is not over yet.
        return max(1, sum(int(count) * UNIT_SECONDS[unit] for count, unit in amounts))
    if penalty := re.search(r"please wait (\w{1,9}) (hour|minute|second)", text):
        count = int(penalty[1]) if penalty[1].isdecimal() else NUMBER_WORDS.get(penalty[1], 1)
        return count * UNIT_SECONDS[penalty[2][0]]
    return None
