"""The files in aocd's folder, which aocd, a kill or a hand may have left in any state."""

import json
import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from aoc.basics.calendar import Date
from aoc.basics.errors import AocError, SetupError
from aoc.basics.text import clock
from aoc.display.submissions import show_submission
from aoc.site import board_memory, boards, contact, environment, tokens, transport
from aoc.site.records import Guess, Records, folder_name, ruled_out
from aoc.site.replies import read_reply
from aoc.submit.verdict import SubmitOutcome, Verdict
from aoc.tools.board.render import day_grid, year_grid
from aoc.tools.board.standings import DayOrder, View
from aoc.tools.status.overview import solve_time

DATE = Date(2023, 25)
RECORDS = Records("me")
NOW = 1_800_000_000
TOKEN = tokens.Token("ab12", "here")
WRONG = "That's not the right answer; your answer is too high. Please wait 5 minutes."
MEMBER = {"name": "a", "local_score": 1, "stars": 1, "last_star_ts": 1}
ODD_JSON = [
    *("null", "true", "0", "-1", "1.5", "1e999", "-Infinity", "NaN", "1e300", "[]", "{}", "[[]]"),
    *('""', '".."', '"/"', r'"\u0000"', r'"\ud800"', '"0001-01-01"', '"9999-12-31 23:59-23:00"'),
    *("9" * 400, "9" * 5000, f'"{"9" * 5000}"', "[" * 100_000),
    json.dumps(f"You gave an answer too recently. You have {'9' * 5000}s left to wait."),
    json.dumps(f"That's not the right answer. Please wait {'9' * 400} minutes."),
]


def store(name, content):
    path = environment.data_folder() / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())


def state(**entries):
    return {"version": 1, "entries": entries}


def use_records():
    guesses = tuple(RECORDS.guesses(DATE))
    show_submission(SubmitOutcome(DATE, 1, "7", Verdict.WRONG, "", guesses=guesses))
    ruled_out("7", 1, guesses)
    clock(RECORDS.cooldown_left(DATE))
    assert RECORDS.stars(DATE) in (0, 1, 2)
    assert all(isinstance(value, str) for value in RECORDS.unconfirmed(DATE, 1))


def use_owner():
    records = Records(tokens.remembered_owner(TOKEN) or "me")
    assert environment.data_folder().resolve() in records.folder.resolve().parents
    records.stars(DATE)


def use_throttle():
    assert 0 <= transport.take_turn() <= transport.LONGEST_QUEUE * environment.request_interval()


def use_board(board=None):
    board = board or boards.load_board(2023, 11, None, None)
    last = board_memory.note_look(board)
    view = View(board, 5, last and last.when, [])
    year_grid(view, None, everyone=False, markdown=False)
    day_grid(view, 1, DayOrder.GAP, everyone=False)


STARS = {"1": {"get_star_ts": 1701406900}, "2": {}}
READERS = {
    "me/2023_25_post.json": (
        [{"part": "a", "value": "9", "when": "2023-12-25 00:10:00-05:00", "message": WRONG}],
        use_records,
    ),
    "me/2023_25a_answer.txt": (60, use_records),
    "me/2023_25_prose.2.html": ("<p>Both parts of this puzzle are complete!</p>", use_records),
    "me/workbench/stars.json": (state(**{"2023/25": 1}), use_records),
    "me/workbench/cooldown.json": (state(until=NOW + 60.0), use_records),
    "me/workbench/sent.json": (state(**{"2023/25/1": ["7"]}), use_records),
    "token": ("ab12", lambda: tokens.find_token(None)),
    "tokens.json": ({"work": "ab12"}, lambda: tokens.find_token("work")),
    "token2id.json": ({"ab12": "me"}, use_owner),
    "workbench/contact": ("me@host.invalid", lambda: contact.user_agent().encode("ascii")),
    "workbench/throttle": (NOW + 6.0, use_throttle),
    "workbench/boards/2023-11.json": (
        {"fetched": NOW, "members": {"5": {**MEMBER, "completion_day_level": {"1": STARS}}}},
        use_board,
    ),
    "workbench/boards/2023-11.seen.json": (
        {"version": 1, "when": NOW, "stars": {"5": [1]}},
        lambda: use_board(boards.Board(11, 2023, NOW, [])),
    ),
    "workbench/boards.json": (
        {"version": 1, "board": 11, "year": 2023, "keys": {"11": "key"}},
        lambda: board_memory.remember(boards.Board(12, 2023, NOW, []), None),
    ),
    "me/workbench/times.json": (
        state(**{"2023/25/1": 60}),
        lambda: [*map(solve_time, Records("me").solve_times(Date(2023, 25)).values())],
    ),
}


def with_a_hole(document):
    """Each way of putting `...` in the place of one value."""
    yield ...
    if isinstance(document, dict):
        for key, value in document.items():
            yield from ({**document, key: holed} for holed in with_a_hole(value))
    elif isinstance(document, list):
        yield from ([holed] for holed in with_a_hole(document[0]))


def damaged_copies(document, rng):
    for holed in with_a_hole(document):
        template = json.dumps(holed, default=lambda _: "HOLE")
        yield from (template.replace('"HOLE"', odd).encode() for odd in ODD_JSON)
    data = json.dumps(document).encode()
    for _ in range(60):
        start = rng.randrange(len(data))
        end = rng.choice([start, start + 1, len(data)])
        yield data[:start] + rng.choice([b"", b"9", b"-", rng.randbytes(3)]) + data[end:]
    yield from (mark + rng.randbytes(9) for mark in (b"", b"\xff\xfe", b"\xef\xbb\xbf"))


@pytest.mark.quick
@pytest.mark.parametrize("name", READERS)
def test_any_bytes_give_a_value_or_a_clear_error(name, monkeypatch):
    monkeypatch.setattr("time.time", lambda: NOW)
    document, use = READERS[name]
    store(name, json.dumps(document))
    use()
    for data in damaged_copies(document, random.Random(name)):
        store(name, data)
        try:
            with suppress(AocError):
                use()
        except Exception as error:
            error.add_note(f"The file held {data[:200]!r}")
            raise


@pytest.mark.parametrize(
    ("variable", "value", "read"),
    [
        ("AOC_STANDIN_DEADLINE", "soon", environment.request_deadline),
        ("AOC_STANDIN_CLOCK_SHIFT", "nan", environment.now),
        ("AOCD_DIR", "~no such user/aocd", environment.data_folder),
    ],
)
def test_a_bad_variable_is_named(monkeypatch, variable, value, read):
    monkeypatch.setenv("AOC_BASE_URL", "http://127.0.0.1")
    monkeypatch.setenv(variable, value)
    with pytest.raises(SetupError, match=variable):
        read()


def test_a_cooldown_may_end_at_a_whole_number_but_has_to_end():
    store("me/workbench/cooldown.json", json.dumps(state(until=0)))
    assert RECORDS.cooldown_left(DATE) == 0
    store("me/workbench/cooldown.json", json.dumps(state(until=float("inf"))))
    with pytest.raises(SetupError, match=r"cooldown\.json is damaged"):
        RECORDS.cooldown_left(DATE)


@pytest.mark.parametrize(
    ("page", "stars"),
    [("", 0), ("<html>Back soon", 0), ("<p>Both parts of this puzzle are complete!", 2)],
)
def test_a_finished_page_counts_by_what_it_says(page, stars):
    store("me/2023_25_prose.2.html", page)
    assert RECORDS.stars(DATE) == stars


def test_a_last_star_claimed_through_aocd_counts():
    closing = "You've finished every puzzle in this year's calendar."
    entry = {"part": "b", "value": "done", "when": "2023-12-25 00:10:00-05:00", "message": closing}
    store("me/2023_25_post.json", json.dumps([entry]))
    store("me/2023_25a_answer.txt", "60")
    assert (RECORDS.stars(DATE), RECORDS.answers(DATE)) == (2, {1: "60"})


def test_racing_writers_lose_no_record():
    def write(day):
        RECORDS.save_guess(DATE, Guess(1, str(day), read_reply(WRONG), NOW))
        RECORDS.save_stars({Date(2023, day): 1})
        RECORDS.set_unconfirmed(Date(2023, day), 1, ["7"])
        tokens.store_token(TOKEN, str(day))

    days = range(1, 9)
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(write, days))
    assert sorted(int(guess.value) for guess in RECORDS.guesses(DATE)) == list(days)
    for day in days:
        assert (RECORDS.stars(Date(2023, day)), RECORDS.unconfirmed(Date(2023, day), 1)) == (
            1,
            ["7"],
        )
        assert tokens.find_token(str(day)).value == TOKEN.value


@pytest.mark.parametrize(
    ("name", "on_linux", "on_windows"),
    [
        ("github.first.11", "github.first.11", "github.first.11"),
        ('google.A "B": <c>|d?*.7', 'google.A "B": <c>|d?*.7', "google.A _B__ _c__d__.7"),
        ("google.a/b\0\n\u00e9.7", "google.a_b_\n\u00e9.7", "google.a_b__\u00e9.7"),
        ("..", "_", "_"),
        ("Con.x.", "Con.x.", "_Con.x_"),
        ("\u00e9" * 200 + ".7", "\u00e9" * 126 + ".7", "\u00e9" * 126 + ".7"),
    ],
    ids=range(6),
)
def test_an_accounts_name_becomes_one_that_a_folder_can_have(
    monkeypatch, name, on_linux, on_windows
):
    for is_windows, expected in ((False, on_linux), (True, on_windows)):
        monkeypatch.setattr("aoc.site.records.IS_WINDOWS", is_windows)
        assert folder_name(name) == expected
