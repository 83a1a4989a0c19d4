"""Reading the site's HTML."""

import re
from dataclasses import dataclass

from bs4 import BeautifulSoup, Tag

from aoc.basics.calendar import PARTS, Date
from aoc.basics.text_files import read_text
from aoc.site.records import OVER_A_DAY, Records, public_page_path

STARS_BY_PHRASE = {
    "Both parts of this puzzle are complete!": 2,
    "The first half of this puzzle is complete!": 1,
}


@dataclass(frozen=True)
class Page:
    html: str
    title: str
    articles: list[Tag]
    answers: dict[int, str]
    stars: int


def soup_of(html: str) -> BeautifulSoup:
    return BeautifulSoup(html, "html.parser")


def read_page(html: str, date: Date) -> Page | None:
    """Parse a puzzle's page.

    Returns None if the HTML is something else, such as an outage notice.
    """
    soup = soup_of(html)
    articles = soup.select("article.day-desc")
    title = soup.title.get_text().strip() if soup.title else ""
    if not articles or title != f"Day {date.day} - Advent of Code {date.year}":
        return None
    heading = articles[0].h2.get_text().strip("- \n") if articles[0].h2 else f"Day {date.day}"
    outside = [p for p in soup.select("p") if not p.find_parent("article")]
    answers = [
        p.code.get_text().strip()
        for p in outside
        if p.code and p.get_text().startswith("Your puzzle answer was")
    ]
    said = [n for p in outside for phrase, n in STARS_BY_PHRASE.items() if phrase in p.get_text()]
    return Page(html, heading, articles, dict(enumerate(answers, 1)), max(len(answers), *said, 0))


def cached_page(date: Date, records: Records | None) -> Page | None:
    """The cached page that shows the most parts. An outage notice that aocd cached is skipped."""
    paths = [records.page_path(date, stars) for stars in (2, 1)] if records else []
    pages = (read_page(read_text(p), date) for p in (*paths, public_page_path(date)) if p.is_file())
    return next(filter(None, pages), None)


def is_logged_out(html: str) -> bool:
    return any(not link.find_parent("article") for link in soup_of(html)(string="[Log In]"))


def reply_text(html: str) -> str:
    soup = soup_of(html)
    for paragraph in soup.select("p + p"):
        paragraph.insert_before(" ")
    for hidden in soup.select(".share-content"):  # A browser shows this only under the mouse.
        hidden.decompose()
    return (soup.article or soup.main or soup).get_text()


def calendar_stars(html: str, year: int) -> dict[Date, int]:
    stars = {}
    for link in soup_of(html).select("a[aria-label]"):
        if label := re.match(r"Day (\d+)(, one star|, two stars)?", str(link["aria-label"])):
            stars[Date(year, int(label[1]))] = [None, ", one star", ", two stars"].index(label[2])
    return stars


def solve_times(html: str, year: int) -> dict[tuple[Date, int], int | str]:
    """Read how long each star took, by day and part, from the page of personal times.

    Until 2024 each time on that page is followed by a rank and a score, which are ignored.
    """
    table = "\n".join(block.get_text() for block in soup_of(html).select("pre"))
    times: dict[tuple[Date, int], int | str] = {}
    for day, row in re.findall(r"^ *([0-9]{1,2}) +(.*)", table, re.MULTILINE):
        cells = re.findall(rf"{OVER_A_DAY}|\b[0-9]{{2}}:[0-9]{{2}}:[0-9]{{2}}", row)
        for part, cell in zip(PARTS, cells, strict=False):
            fields = reversed(cell.split(":"))
            seconds = (
                cell if cell == OVER_A_DAY else sum(int(f) * 60**n for n, f in enumerate(fields))
            )
            times[Date(year, int(day)), part] = seconds
    return times
