"""`aoc board`: a private leaderboard."""

import re
from urllib.parse import parse_qs

from aoc.site.boards import Board, load_board
from aoc.values.calendar import check_year
from aoc.values.errors import SetupError
from aoc.workflows.session import Session

BOARD_LINK = re.compile(
    r"(?:\S*/(\d{4})/leaderboard/private/view/)?(\d{1,12})(?:\.json)?/?(?:\?([^\s#]*))?(?:#\S*)?",
    re.ASCII,
)


def find_board(session: Session, board: str, view_key: str | None) -> Board:
    """`board` is a number, or a link from which only the year, number and key are taken."""
    link = BOARD_LINK.fullmatch(board.strip())
    if not link:
        raise SetupError("That is not a board.", "Give the number that ends its link, or the link.")
    view_key = view_key or parse_qs(link[3] or "").get("view_key", [""])[0] or None
    if view_key and not re.fullmatch(r"[\w-]+", view_key, re.ASCII):
        raise SetupError("That is not a view key.", "Give what follows `view_key=` in the link.")
    if session.workspace.bundled and not (link[1] or session.chosen_year):
        raise SetupError("Outside a workspace there is no year to go by.", "Give --year.")
    year = check_year(int(link[1])) if link[1] else session.require_year()
    return load_board(year, int(link[2]), None if view_key else session.token, view_key)
