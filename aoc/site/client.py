"""Every request that we make to the site, and the checks that each reply must pass."""

import re
from collections.abc import Callable
from email.utils import parsedate_to_datetime
from functools import cached_property

from aoc.basics import calendar, writing
from aoc.basics.calendar import Date
from aoc.basics.errors import CutOffError, ExpiredTokenError, LockedError, OutageError, SetupError
from aoc.basics.text import clock
from aoc.site import environment, pages, tokens
from aoc.site.exchange import Response
from aoc.site.records import Records, cached_input, folder_name, input_in, public_page_path
from aoc.site.replies import Meaning, Reply, read_reply
from aoc.site.tokens import Token
from aoc.site.transport import ask_for_owner, guarded

TOKEN_REFUSALS = (302, 303, 400, 401)
MALFORMED_TOKEN = 500  # An outage has this status too.
END_OF_PAGE = rb"</main>|</html>"
END_OF_VERDICT = rb"</article>"
END_OF_INPUT = rb"\n\Z"
# Caches and gateways put these headers on their own error pages, even with status 200.
GATEWAY_HEADERS = {
    "Content-Type": r"json|xml",
    "Proxy-Status": r"\berror=",
    "Retry-After": r".",
    "X-Cache": r"^Error",
    "X-Squid-Error": r".",
}


def require_unlocked(date: Date) -> None:
    left = calendar.unlock_time(date) - environment.now()
    if left > 0:
        until = calendar.local_unlock(date)
        raise LockedError(
            f"{date} is locked until {until} ({clock(left)} to go).",
            f"`aoc new {date} --wait` counts down to it.",
        )


class Client:
    def __init__(self, token: Token) -> None:
        self.token = token
        self.clock_lead = 0.0
        """How far this machine's clock was ahead of the site's, when the token was checked."""

    @cached_property
    def records(self) -> Records:
        return Records(tokens.remembered_owner(self.token) or self.check_token())

    def check_token(self) -> str:
        """Ask the site whose token this is."""

        def check(response: Response) -> None:
            self._require_success(response)
            _require_whole(response, END_OF_PAGE)
            if not re.search(rb"<code>ownerproof-\d+", response.data):
                raise OutageError("The site sent something other than the settings page.")
            if sent_at := _date_header(response):
                self.clock_lead = environment.now() - sent_at

        owner = folder_name(ask_for_owner(self.token.value, check).replace("\\", "_"))
        tokens.remember_owner(self.token, owner)
        return owner

    def input(self, date: Date) -> str:
        """The account's input. It is fetched into aocd's cache unless it is there already."""
        require_unlocked(date)
        records = self.records

        def check(response: Response) -> None:
            self._require_success(response, date)
            if b"Please log in to get your puzzle input" in response.data:
                raise ExpiredTokenError(self.token.source)
            _require_whole(response, END_OF_INPUT)
            if _is_from_gateway(response) or not input_in(response.data):
                raise OutageError(f"The site sent something other than the input for {date}.")

        if text := cached_input(records, date):
            return text
        lock, awaited = records.own_folder / "input.lock", "another command to fetch an input"
        with writing.locked(lock, awaited, patience=environment.request_patience()):
            if text := cached_input(records, date):
                return text
            data = guarded(check).get(f"{date.url}/input", token=self.token.value).data
            # aocd may have cached an error page here. Whatever the file holds is kept.
            with writing.set_aside(records.input_path(date)):
                writing.replace(records.input_path(date), data, private=True)
        return cached_input(records, date) or ""

    def page(self, date: Date) -> pages.Page:
        """Fetch the puzzle's page.

        The page, and the accepted answers on it, are saved in the records.
        """
        require_unlocked(date)
        records = self.records
        page = _page_in(self._get(date.url, date), date)
        writing.replace(records.page_path(date, page.stars), page.html)
        for part, answer in page.answers.items() - records.answers(date).items():
            records.save_answer(date, part, answer)
        return page

    def calendar(self, year: int) -> dict[Date, int]:
        """Fetch the number of stars on each day of a year, and save the numbers in the records."""
        require_unlocked(Date(year, 1))
        records = self.records
        stars = pages.calendar_stars(self._get(f"{environment.SITE}/{year}"), year)
        if not stars:
            raise OutageError(f"The site sent something other than the calendar of {year}.")
        records.save_stars(stars)
        return stars

    def fetch_solve_times(self, year: int) -> None:
        """Fetch how long each star took, and save the times in the records.

        The account must have a star in that year.
        """
        times = pages.solve_times(self._get(f"{environment.SITE}/{year}/leaderboard/self"), year)
        if not times:
            raise OutageError(f"The site sent something other than your times of {year}.")
        self.records.save_solve_times(times)

    def post(self, date: Date, part: int, value: str, on_send: Callable[[], None]) -> Reply:
        """Post an answer once, with no retry.

        `on_send` is called just before the request leaves.
        """
        http = guarded(lambda response: self._require_success(response, date), on_send)
        fields = {"level": str(part), "answer": value}
        response = http.post(f"{date.url}/answer", token=self.token.value, fields=fields)
        _require_whole(response, END_OF_VERDICT)
        reply = read_reply(pages.reply_text(self._text(response)))
        if reply.meaning is Meaning.UNKNOWN and b"<article" not in response.data:
            # A gateway may send its own message after it has passed the answer on to the site.
            raise OutageError("What came back is not one of the site's pages.")
        return reply

    def _get(self, url: str, date: Date | None = None) -> str:
        http = guarded(lambda response: self._require_success(response, date))
        response = http.get(url, token=self.token.value)
        _require_whole(response, END_OF_PAGE)
        return self._text(response)

    def _text(self, response: Response) -> str:
        return response.data.decode(errors="replace").replace(self.token.value, "(token)")

    def _require_success(self, response: Response, date: Date | None = None) -> None:
        if response.status in (*TOKEN_REFUSALS, MALFORMED_TOKEN):
            tokens.refuse_if_clipped(self.token)
        if response.status in TOKEN_REFUSALS:
            raise ExpiredTokenError(self.token.source)
        _require_200(response, date)
        if b"[Log In]" in response.data and pages.is_logged_out(self._text(response)):
            raise ExpiredTokenError(self.token.source)


def public_page(date: Date) -> pages.Page:
    """Fetch the page without a token. Such a page shows only part 1."""
    require_unlocked(date)
    http = guarded(lambda response: _require_200(response, date))
    response = http.get(date.url)
    _require_whole(response, END_OF_PAGE)
    page = _page_in(response.data.decode(errors="replace"), date)
    writing.replace(public_page_path(date), page.html)
    return page


def board_json(year: int, board: int, token: Token | None, view_key: str | None) -> bytes:
    require_unlocked(Date(year, 1))

    def check(response: Response) -> None:
        if response.status in (*TOKEN_REFUSALS, 403, 404):
            raise SetupError(
                f"The site will not show board {board} of {year}.",
                "Check the number and the view key."
                if view_key
                else "Check the number, that you have joined it, and that your token is fresh.",
            )
        _require_200(response)

    url = f"{environment.SITE}/{year}/leaderboard/private/view/{board}.json"
    if view_key:
        return bytes(guarded(check).get(f"{url}?view_key={view_key}").data)
    return bytes(guarded(check).get(url, token=token and token.value).data)


def _page_in(html: str, date: Date) -> pages.Page:
    if page := pages.read_page(html, date):
        return page
    raise OutageError(f"The site sent something other than the page of {date}.")


def _require_200(response: Response, date: Date | None = None) -> None:
    if response.status == 404 and date:
        raise LockedError(
            f"The site says that {date} is still locked.", "Check your clock, and try again."
        )
    if response.status != 200:
        raise OutageError(
            f"The site is having trouble (HTTP {response.status}).",
            "Try again in a minute. If it lasts, the token may be malformed: `aoc login`.",
        )


def _require_whole(response: Response, ending: bytes) -> None:
    """Raise an error if the reply was cut off.

    A reply that states no length is whole only if it has the expected ending.
    """
    if not response.has_length and not re.search(ending, response.data):
        raise CutOffError


def _is_from_gateway(response: Response) -> bool:
    """Whether a reply to a request for an input came from a proxy or a gateway instead.

    A few real inputs begin like markup, so the headers have to be looked at as well.
    """
    if "html" in response.headers.get("Content-Type", "") and b"</" in response.data:
        return True
    return any(
        re.search(sign, response.headers.get(name, ""), re.IGNORECASE)
        for name, sign in GATEWAY_HEADERS.items()
    )


def _date_header(response: Response) -> float | None:
    try:
        return parsedate_to_datetime(response.headers.get("Date", "")).timestamp()
    except (ValueError, OverflowError):
        return None
