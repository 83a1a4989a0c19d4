import pytest

from aoc.basics.calendar import Date, unlock_time
from support.standin import VIEW_KEY


def member(name, score, days):
    levels = {day: {str(n): {} for n in range(1, stars + 1)} for day, stars in days.items()}
    fields = {"stars": sum(days.values()), "last_star_ts": 1, "completion_day_level": levels}
    return {"name": name, "local_score": score, **fields}


@pytest.mark.quick
def test_a_board_is_fetched_at_most_every_15_minutes(user, site):
    site.members = {"5": member(None, 3, {"2": 1}), "6": member("top", 9, {"1": 2})}
    members = user.call("board", 11, "--json").json["members"]
    assert [(m["name"], m["days"][:2]) for m in members] == [("top", [2, 0]), (None, [0, 1])]
    assert "(anonymous user #5)" in user.call("board", 11, AOC_STANDIN_CLOCK_SHIFT="800").out
    assert site.count("board") == 1
    user.call("board", 11, AOC_STANDIN_CLOCK_SHIFT="901")
    assert site.count("board") == 2


@pytest.mark.windows
def test_a_view_key_replaces_the_cookie(user, site):
    assert "view key" in user.call("board", 11, "--view-key", "wrong", expect=2).err
    user.call("board", f"https://host.invalid/2022/leaderboard/private/view/11?view_key={VIEW_KEY}")
    assert site.requests[-1].path.startswith("/2022/")
    assert not any("Cookie" in request.headers for request in site.requests)


@pytest.mark.quick
@pytest.mark.parametrize(
    ("ending", "has_key"),
    [
        ("?order=local_score", False),
        (f"?order=stars&view_key={VIEW_KEY}#top", True),
        (f".json?view_key={VIEW_KEY}&order=stars", True),
    ],
)
def test_a_boards_link_is_taken_as_the_site_makes_it(user, site, ending, has_key):
    user.call("board", f"{site.url}/2022/leaderboard/private/view/11{ending}")
    query = f"?view_key={VIEW_KEY}" if has_key else ""
    assert site.requests[-1].path == f"/2022/leaderboard/private/view/11.json{query}"


def test_names_stay_text(user, site):
    site.members = {"5": member("[red]a|b\x1b[2J\n<i>\u202e:star:", 3, {})}
    assert "[red]a|b\\x1b[2J\\n<i>\\u202e:star:" in user.aoc("board", 11).out
    assert r"\[red\]a\|b\\x1b\[2J\\n\<i\>" in user.aoc("board", 11, "--markdown").out


@pytest.mark.quick
def test_a_reply_that_is_no_board_is_not_cached(user, site):
    site.faults["board"] = (200, '{"members": [1]}')
    assert "other than a leaderboard" in user.call("board", 11, expect=3).err
    site.faults.clear()
    user.call("board", 11)


@pytest.mark.quick
def test_outside_a_workspace_a_board_needs_its_year(user, site, tmp_path):
    assert "--year" in user.call("board", 11, cwd=tmp_path / "home", expect=2).err
    assert user.call("board", 11, "-y", 2022, "--json", cwd=tmp_path / "home").json["year"] == 2022


def on_day_2(name, *times):
    found = member(name, len(times), {"2": len(times)})
    for star, seconds in zip(found["completion_day_level"]["2"].values(), times, strict=True):
        star["get_star_ts"] = int(unlock_time(Date(2023, 2))) + seconds
    return found


@pytest.fixture
def friends(site):
    site.members = {
        "11": on_day_2("me", 300, 900),
        "5": on_day_2("ann", 90000, 90005),
        "6": on_day_2("bob", 100),
        "7": on_day_2("idle"),
    }


@pytest.mark.quick
def test_the_board_is_remembered_numbered_and_folded(user, site, friends):
    assert "once" in user.call("board", expect=2).err
    user.call("board", 11)
    _, header, *rows, folded, _, _ = user.call("board").out.splitlines()
    assert [row.split()[4:] for row in rows] == [["ann"], [">", "me", "(you)"], ["bob"]]
    assert rows[0].index("*") == header.index("1   5    10") + 1
    assert folded.startswith("No stars yet: idle.")
    assert "No stars" not in user.call("board", "--all").out


def test_a_days_times_and_gaps(user, site, friends):
    def rows(*flags):
        return [r.split() for r in user.call("board", 11, "--day", 2, *flags).out.splitlines()[2:5]]

    assert rows() == [
        ["1", "00:05:00", "00:15:00", "00:10:00", ">", "me", "(you)"],
        ["2", "1d", "01:00:00", "1d", "01:00:05", "00:00:05", "ann"],
        ["00:01:40", "bob"],
    ]
    assert [row[-1] for row in rows("--sort", "gap")] == ["ann", "(you)", "bob"]
    first = user.call("board", "--day", 2, "--sort", "part1", "--json").json["members"][0]
    assert first["times"] == {"2": {"part1": 100, "part2": None}}
    assert site.count("board") == 1


def test_what_is_new_is_said_once(user, site, friends):
    assert "new" not in user.call("board", 11).out.lower()
    site.members |= {"6": member("bob", 9, {"2": 2, "3": 2, "4": 2}), "8": on_day_2("\x1bc", 5)}
    user.env["AOC_STANDIN_CLOCK_SHIFT"] = "901"
    news = user.call("board").out.partition("New since")[2].splitlines()[1:-1]
    assert news == [
        "  bob: both parts of days 3-4; part 2 of day 2",
        "  \\x1bc: joined; part 1 of day 2",
    ]
    assert "Nothing is new" in user.call("board").out


def test_a_key_is_kept_outside_the_workspace_until_it_is_refused(user, site, monkeypatch):
    user.call("board", 11, "--view-key", VIEW_KEY)
    user.call("board", "--view-key", "untried")
    user.call("board", AOC_STANDIN_CLOCK_SHIFT="901")
    assert site.requests[-1].path.endswith(VIEW_KEY)
    assert sorted(path.name for path in user.root.rglob("*")) == ["days", "pyproject.toml"]
    monkeypatch.setattr("support.standin.VIEW_KEY", "another")
    user.call("board", AOC_STANDIN_CLOCK_SHIFT="1900")
    assert VIEW_KEY not in user.read(user.aocd / "workbench/boards.json")


def racer(name, score, *days):
    """Each day is the seconds to each star. A pair is a time and its `star_index`."""

    def star(day, time):
        seconds, index = time if isinstance(time, tuple) else (time, 0)
        return {"get_star_ts": int(unlock_time(Date(2023, day))) + seconds, "star_index": index}

    levels = {
        str(day): {str(part): star(day, time) for part, time in enumerate(times, 1)}
        for day, times in enumerate(days, 1)
    }
    fields = {"stars": sum(map(len, days)), "last_star_ts": 1, "completion_day_level": levels}
    return {"name": name, "local_score": score, **fields}


RACERS = {
    "1": racer("owl", 10, ((60, 9), 600), (100, 400)),
    "2": racer("lark", 6, (9000, 9010), (8000, 8020)),
    "3": racer("wren", 6, ((60, 8), 61)),
}


def test_the_year_is_ranked_by_stars_and_then_by_the_sum_of_a_time(user, site):
    site.members = RACERS
    members = user.call("board", 11, "--sort", "gap", "--json").json["members"]
    totals = [(member["name"], member["total_seconds"]) for member in members]
    assert totals == [("lark", 30), ("owl", 840), ("wren", 1)]
    title, headings, *_ = user.call("board", 11, "--sort", "gap").out.splitlines()
    assert title.endswith("by stars, then by the total time from part 1 to part 2")
    assert "all gaps" in headings


def test_stars_of_the_same_second_are_ordered_by_their_index(user, site):
    site.members = RACERS
    members = user.call("board", 11, "--day", 1, "--sort", "part1", "--json").json["members"]
    assert [member["name"] for member in members] == ["wren", "owl", "lark"]


def test_each_plotted_member_has_a_colour(user, site, monkeypatch):
    monkeypatch.setattr("aoc.display.terminal.has_colour", lambda stream: True)
    site.members = {str(n): racer(f"elf {n}", 20 - n, (n, 10 + n)) for n in range(1, 6)}
    keys = user.call("board", 11, "--plot").out.splitlines()[-5:]
    assert len({key.split("m")[0] for key in keys if "\x1b[" in key}) == 5


def test_the_plot_ends_at_each_members_score(user, site):
    site.members = RACERS
    *_, axis, first, second, third = user.call("board", 11, "--plot").out.splitlines()
    assert axis.split() == ["day", "0", "2"]
    keys = [line.split()[1:] for line in (first, second, third)]
    assert keys == [["10", "owl"], ["6", "lark"], ["6", "wren"]]
