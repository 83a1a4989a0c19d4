"""Which puzzle: a day of the calendar, or a named one outside it."""

from typing import NamedTuple

PARTS = (1, 2)
DEFAULT_IMPL = "default"


class Date(NamedTuple):
    """A day that the site knows: the only kind of puzzle that is fetched or submitted."""

    year: int
    day: int

    def __str__(self) -> str:
        return f"{self.year}/{self.day:02}"

    @property
    def puzzle(self) -> "PuzzleId":
        return PuzzleId(self.year, self.day)

    @property
    def url(self) -> str:
        return f"https://adventofcode.com/{self.year}/day/{self.day}"


class PuzzleId(NamedTuple):
    """`2023/07`, `day07` in a workspace that has no year, or `modten`."""

    year: int | None = None
    day: int | None = None
    name: str = ""

    def __str__(self) -> str:
        return str(self.date) if self.date else self.stem

    @property
    def date(self) -> Date | None:
        return Date(self.year, self.day) if self.year and self.day else None

    @property
    def stem(self) -> str:
        """The name of its module's file, without `.py`."""
        return self.name or f"day{self.day:02}"

    @property
    def order(self) -> tuple[str, int, int]:
        return self.name, self.year or 0, self.day or 0
