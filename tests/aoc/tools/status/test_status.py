import pytest

from support.standin import OWNER


@pytest.mark.windows
def test_status_works_offline(user, site):
    user.day(input="5")
    user.extend("days/day01.py", "def part1_quick(jars): return 5")
    user.write("days/day01_numpy.py", "raise SystemExit")
    user.aoc("run", 1)
    first = user.aoc("status", "--json").json["days"][0]
    assert first["implementations"] == ["default", "quick", "numpy"]
    assert first["seconds"]["part2"] > 0
    assert "The token comes from AOC_SESSION" in user.aoc("status").out
    assert site.requests == []


def test_sync_brings_in_stars_and_answers_and_asks_only_for_what_is_new(user, site):
    user.day(input="10\n20\n30")
    site.solve_in_browser(1, stars=2)
    site.solve_in_browser(3, stars=1)
    assert OWNER in user.call("status", "--sync").out
    assert [day["stars"] for day in user.call("status", "--sync", "--json").json["days"][:3]] == [
        2,
        0,
        1,
    ]
    assert (site.count("calendar"), site.count("page"), site.count("input")) == (2, 2, 1)
    del user.env["AOC_SESSION"]
    assert user.aoc("run", 1, "--json").column("status") == ["right", "right"]
    assert user.call("status", "--json").json["stars"] == 2


def test_the_readme_changes_only_between_the_markers(user):
    user.day()
    user.write("README.md", "# Mine\n")
    user.call("status", "--readme")
    user.write("README.md", user.read("README.md") + "\nAfterword.\n")
    user.day(number=2)
    user.call("status", "--readme")
    table = user.call("status", "--markdown").out
    assert "| [days/day02.py](days/day02.py) |" in table
    assert user.read("README.md") == (
        f"# Mine\n\n<!-- aoc status 2023 -->\n{table}<!-- /aoc status 2023 -->\n\nAfterword.\n"
    )
    user.write("README.md", "<!-- aoc status 2023 -->\nmine")
    assert "left as it is" in user.call("status", "--readme", expect=2).err


def test_racing_commands_each_keep_their_table_in_the_readme(user):
    years = range(2018, 2024)
    # A long file keeps each command between its read and its write for longer.
    user.write("README.md", "Mine.\n" * 50_000)
    before = set(user.root.rglob("*"))
    racers = [user.start("status", "--readme", "--year", year) for year in years]
    assert {user.finish(racer).status for racer in racers} == {0}
    text = user.read("README.md")
    assert [year for year in years if f"<!-- aoc status {year} -->" not in text] == []
    assert set(user.root.rglob("*")) - set(user.root.glob("aoc-20??.json")) == before


@pytest.mark.parametrize("year", [2023, 2025])
def test_sync_brings_in_solve_times_once(user, site, year):
    for day, stars in ((1, 2), (2, 1), (3, 2)):
        site.solve_in_browser(day, stars, year)
    user.env["AOC_YEAR"] = str(year)
    days = user.call("status", "--sync", "--json").json["days"]
    times = [list(day["solve_times"].values()) for day in days[:3]]
    assert times == [[60, 120], [120, None], [">24h", ">24h"]]
    assert "00:01:00  00:02:00" in user.call("status", "--sync").out
    assert site.count("times") == 1
    user.call("status", "--readme")
    table = user.read("README.md")
    assert "| ★★ | 00:01:00 | 00:02:00 |" in table
    user.call("status", "--readme", AOC_SESSION="")
    assert "| ★★ | 00:01:00 | 00:02:00 |" in user.read("README.md")


def test_sync_keeps_the_stars_when_the_times_cannot_be_had(user, site):
    site.solve_in_browser(1, stars=2)
    site.faults["times"] = (500, "")
    outcome = user.call("status", "--sync", "--json")
    assert (outcome.json["stars"], "times were not" in outcome.err) == (2, True)
