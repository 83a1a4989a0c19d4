"""`aoc new`, and a release day from there to the second star."""

import time

import pytest

from aoc.basics.calendar import Date, unlock_time
from support.standin import TOKEN
from support.user import PEBBLES

pytestmark = pytest.mark.quick

# aocd's table has no entry for this year, as on any release day.
YEAR = 2031


def at(day, seconds):
    """The variable that puts the clock this long after that day's unlock."""
    return {"AOC_STANDIN_CLOCK_SHIFT": str(unlock_time(Date(YEAR, day)) + seconds - time.time())}


@pytest.fixture
def release_day(user, site):
    user.write("pyproject.toml", f"[tool.aoc]\nyear = {YEAR}")
    user.env |= at(1, 60)


@pytest.mark.windows
def test_a_whole_day(user, site, release_day):
    assert "Pebble Ledger" in user.aoc("new").out
    assert "guessed = true" in user.read("days/day01.toml")
    assert "Nothing to check" in user.aoc("test", expect=1).err
    user.extend("days/day01.py", "def part1(lines): return len(lines)")
    assert "may be what is wrong" in user.aoc("test", expect=1).err
    user.day(PEBBLES, None)
    user.extend("days/day01.toml", "# My note.")
    user.aoc("test")
    assert "Part Two" not in user.aoc("read").out
    user.aoc("submit")
    assert "# My note." in user.read("days/day01.toml")
    assert user.aoc("test", "--json").column("part", "expected") == [(1, "9"), (2, "24")]
    assert user.aoc("read", "--part", 2).out.startswith("## ")
    user.aoc("submit")
    assert user.aoc("status", "--json").json["days"][0]["stars"] == 2
    assert site.posts == [(1, "60"), (2, "6000")]
    assert [site.count(route) for route in ("settings", "input", "page")] == [1, 1, 4]
    files = [path for path in user.root.rglob("*") if path.is_file()]
    assert not any(TOKEN.encode() in path.read_bytes() for path in files)


def test_fetch_adds_part_2_after_a_star_in_the_browser(user, site, release_day):
    user.aoc("new", 1)
    site.solve_in_browser(1, stars=1, year=YEAR)
    user.aoc("fetch", 1)
    assert "part2 = 24" in user.read("days/day01.toml")
    assert site.count("input") == 1


def test_new_never_overwrites(user, site):
    mine = {"days/day01.py": "mine", "inputs/2023/01.txt": "mine"}
    mine["days/day01.toml"] = "[[example]]\ninput = 'mine'"
    for name, content in mine.items():
        user.write(name, content)
    assert "Kept days/day01.py" in user.aoc("new", 1).out
    assert {name: user.read(name) for name in mine} == mine


def test_without_a_token_new_scaffolds_the_first_day_not_started(user):
    user.day()
    user.write("days/_template.py", "'${puzzle} ${day} ${url} $$ {x}'")
    assert "aoc login" in user.aoc("new", "--year", 2023).err
    assert user.read("days/day02.py") == "'2023/02 2 https://adventofcode.com/2023/day/2 $$ {x}'"


@pytest.mark.parametrize(
    ("puzzle", "parts"), [("2022/3", [1, 2]), ("2025/12", [1]), ("riddle", [1, 2])]
)
def test_the_skeleton_runs(user, puzzle, parts):
    user.aoc("new", puzzle)
    outcome = user.aoc("run", puzzle, "--input", "-", "--json", stdin="x")
    assert outcome.column("part", "status") == [(part, "unsolved") for part in parts]


def test_a_new_alternative_takes_the_days_parameters(user):
    user.day("BIG = 9\nparse = str\ndef part2(m, *, factor=10**6, other=BIG): return 1")
    user.aoc("new", 1, "--impl", "fast")
    assert "def part2(m, *, factor=10 ** 6, other=BIG)" in user.read("days/day01_fast.py")
    assert "import BIG, parse" in user.read("days/day01_fast.py")
    outcome = user.aoc("run", 1, "--impl", "fast", "--param", "factor=2", "--json")
    assert outcome.column("status") == ["unsolved"]
    assert "cannot name" in user.aoc("new", 1, "--impl", "../x", expect=2).err


def test_wait_checks_the_token_before_it_counts_down(user, site):
    user.log_in("dead")
    assert "does not accept" in user.aoc("new", "2999/1", "--wait", expect=2).err


@pytest.mark.slow
def test_wait_asks_nothing_before_the_unlock_and_copes_with_a_fast_clock(user, site, release_day):
    unlock = time.time() + 2.5
    site.locked_until = unlock + 0.5
    outcome = user.aoc("new", "--wait", **at(2, -2.5))
    assert "Fetched inputs/2031/02.txt" in outcome.out
    assert [request.route for request in site.requests if request.time < unlock] in (
        [],
        ["settings"],
    )
    assert site.count("input") <= 2


@pytest.mark.slow
def test_wait_goes_by_the_sites_clock_when_ours_is_seconds_ahead(user, site, release_day):
    ahead = at(2, 0)
    site.clock_shift = float(ahead["AOC_STANDIN_CLOCK_SHIFT"]) - 3
    site.locked_until = time.time() + 2.9
    user.aoc("new", 2, "--wait", **ahead)
    assert site.count("input") == 1
