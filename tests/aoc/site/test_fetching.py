import json
import socket
import sys

import pytest

from aoc.basics.errors import SetupError
from aoc.basics.version import __version__
from aoc.site.contact import store_contact, user_agent
from support.standin import OTHER_TOKEN, OWNER, TOKEN, Puzzle
from support.user import posix_only

OUTAGE_PAGE = "<!DOCTYPE html><html><title>Advent of Code</title>Back soon</html>"
COMMAND_FOR = {
    "settings": ["fetch", 1],
    "input": ["run", 1],
    "page": ["read", 1],
    "calendar": ["status", "--sync"],
    "board": ["board", 11],
    "answer": ["submit", 1, 60],
}


def stored(user):
    folders = (user.aocd, user.root / "inputs")
    return [p for f in folders for p in f.rglob("*") if p.suffix in (".txt", ".html")]


def test_an_input_is_fetched_once_and_then_needs_no_token(user, site):
    user.day()
    assert user.aoc("run", 1, "--json").column("answer") == ["60", "6000"]
    del user.env["AOC_SESSION"]
    assert user.aoc("run", 1, "--json").column("input") == ["inputs/2023/01.txt"] * 2
    assert [request.route for request in site.requests] == ["settings", "input"]
    assert user.read("inputs/.gitignore").startswith("*\n")


def test_every_request_goes_through_aocd_and_names_us(user, site):
    """Fails if aocd's seam moves: the guard would stop a request that went round it."""
    user.aoc("fetch", 1)
    assert [request.route for request in site.requests] == ["settings", "input", "page"]
    assert {r.headers["User-Agent"] for r in site.requests} == {f"aoc-workbench/{__version__}"}


def test_a_contact_comes_from_login_or_the_environment_and_never_from_git(user, site):
    def agent_after(*command, **options):
        outcome = user.aoc(*command, **options)
        return site.requests[-1].headers["User-Agent"].partition(" ")[2], outcome.err

    user.write(user.root.parent / "home/.gitconfig", "[user]\nemail = git@host.invalid\n")
    agent, said = agent_after("login", stdin=TOKEN)
    assert (agent, "aoc login --contact" in said) == ("", True)
    agent, said = agent_after("login", "--contact", "me@host.invalid", stdin=TOKEN)
    assert (agent, "--contact" in said) == ("(contact: me@host.invalid)", False)
    assert (user.aocd / "workbench/contact").read_text() == "me@host.invalid\n"
    assert agent_after("read", 1, AOC_CONTACT="a (b)")[0] == r"(contact: a \(b\))"
    user.aoc("login", "--contact", "")
    assert agent_after("read", 2)[0] == ""
    assert (user.aocd / "token").read_text() == TOKEN + "\n"


@pytest.mark.parametrize("contact", ["a\r\nX-More: b", "\u00e9@host.invalid", "x" * 201, TOKEN])
def test_a_contact_stays_one_header_and_is_no_token(monkeypatch, contact):
    monkeypatch.setenv("AOC_CONTACT", contact)
    with pytest.raises(SetupError, match="The contact from AOC_CONTACT") as raised:
        user_agent()
    assert contact not in str(raised.value)
    with pytest.raises(SetupError, match="The contact from --contact"):
        store_contact(contact)


@pytest.mark.parametrize("text", ["<<>><", "  a\n b"])
def test_odd_but_real_inputs_arrive_whole(user, site, text):
    site.puzzles[2023, 1] = Puzzle(text)
    user.call("fetch", 1)
    assert user.read("inputs/2023/01.txt") == text + "\n"


@pytest.mark.parametrize("fault", [(200, OUTAGE_PAGE), (200, ""), (200, b"\xff"), "cut", "drip"])
def test_a_reply_that_is_not_an_input_is_never_cached(user, site, fault):
    user.day()
    site.faults["input"] = fault
    user.call("input", 1, expect=3, AOC_STANDIN_DEADLINE="0.5")
    assert (site.count("input"), stored(user)) == (1, [])


def test_an_outage_page_is_never_cached_as_the_puzzle(user, site):
    site.faults["page"] = (200, OUTAGE_PAGE)
    user.aoc("read", 1, expect=3)
    assert stored(user) == []


def test_what_aocd_cached_during_an_outage_is_fetched_again(user, site):
    user.write(user.account / "2023_01_input.txt", OUTAGE_PAGE)
    user.write(user.aocd / "prose/2023_01_prose.0.html", OUTAGE_PAGE)
    assert "Pebble Ledger" in user.call("fetch", 1).out
    assert user.read("inputs/2023/01.txt") == "10\n20\n30\n"


@pytest.mark.quick
@pytest.mark.parametrize("route", COMMAND_FOR)
@pytest.mark.parametrize(
    ("fault", "status", "message"),
    [("hang", 3, "did not reply"), ((500, OUTAGE_PAGE), 3, "HTTP 500"), ((302, ""), 2, "token")],
    ids=["hang", "500", "302"],
)
def test_a_fault_on_any_route_is_one_request_and_a_clear_message(
    user, site, route, fault, status, message
):
    user.day()
    site.faults[route] = fault
    run = user.aoc if route == "input" else user.call  # Each fault meets the real command once.
    outcome = run(*COMMAND_FOR[route], expect=status, AOC_STANDIN_DEADLINE="0.5")
    assert message in outcome.text
    assert (site.count(route), site.count("unknown")) == (1, 0)


def test_a_locked_day_is_never_asked_for(user, site):
    assert "locked until 2999-1" in user.call("fetch", "2999/1", expect=3).err
    assert "locked until" in user.call("submit", "2999/1", 5, expect=3).err
    assert site.requests == []


@pytest.mark.parametrize("command", [["input", 1], ["read", 1], ["status", "--sync"]])
def test_a_token_that_has_expired_since_it_was_checked(user, site, command):
    user.day()
    user.log_in("dead")
    user.write(user.aocd / "token2id.json", json.dumps({"dead": OWNER}))
    assert "from AOC_SESSION: it has expired" in user.call(*command, expect=2).err
    assert stored(user) == []


def test_after_an_outage_run_all_stops_asking_and_runs_what_it_has(user, site):
    for number in (1, 2):
        user.day(number=number)
    user.day(input="5", number=3)
    site.faults["input"] = (503, "")
    assert user.aoc("run", "all", "--json", expect=3).column("status") == ["error"] * 4 + ["ok"] * 2
    assert site.count("input") == 1


def test_a_refused_connection(user, site):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unheard.getsockname()[1]}"
        assert "cannot be reached" in user.call("fetch", 1, AOC_BASE_URL=url, expect=3).err


@pytest.mark.parametrize(
    "url", ["http://host.invalid", "http://127.0.0.1.invalid", "http://127.0.0.1@host.invalid", "x"]
)
def test_a_stand_in_must_be_on_this_machine(user, site, url):
    assert "AOC_BASE_URL" in user.call("fetch", 1, AOC_BASE_URL=url, expect=2).err


def test_a_stand_in_is_never_reached_through_a_proxy(user, site):
    user.aoc("fetch", 1, http_proxy="socks5://proxy.invalid", https_proxy="http://proxy.invalid")
    assert site.count("input") == 1


def test_the_throttle_spans_processes(user, site):
    user.env["AOC_STANDIN_INTERVAL"] = "1000"
    code = "from aoc.site.transport import take_turn\nfor _ in range(3): print(take_turn())"
    racers = [user.start("-c", code, program=[sys.executable]) for _ in range(2)]
    waits = [float(wait) for racer in racers for wait in user.finish(racer).out.split()]
    assert sorted(round(wait, -3) for wait in waits) == [0, 0, 0, 0, 1000, 2000]


@pytest.mark.slow
def test_requests_wait_for_their_turn(user, site):
    user.call("fetch", "1-3", AOC_STANDIN_INTERVAL="0.5")
    times = [request.time for request in site.requests]
    assert len(times) == 7
    assert times[-1] - times[0] > 1


def test_each_account_has_its_own_input_and_answers(user, site):
    user.day()
    user.aoc("login", "--account", "b/c", stdin=OTHER_TOKEN)
    user.aoc("submit", 1, "--account", "b/c")
    assert user.aoc("run", 1, "--account", "b/c", "--json").column("input", "status") == [
        ("inputs/2023/01.b%2Fc.txt", "right"),
        ("inputs/2023/01.b%2Fc.txt", "ok"),
    ]
    assert user.aoc("run", 1, "--json").column("answer", "status")[0] == ("60", "ok")
    assert "it has: b/c" in user.call("fetch", 1, "--account", "nobody", expect=2).err


@posix_only
def test_login_stores_the_token_for_the_user_alone_and_hides_it(user, site):
    del user.env["AOC_SESSION"]
    user.write(user.aocd / "token2id.json", "{}").chmod(0o644)
    terminal = user.terminal("login")
    terminal.expect("cookie named `session`(.|\n)*hidden")
    terminal.sendline(f"session={TOKEN}")
    shown = terminal.read()
    assert OWNER in shown
    assert TOKEN not in shown
    holders = [p for p in user.aocd.rglob("*") if p.is_file() and TOKEN in p.read_text()]
    assert {(p.name, p.stat().st_mode & 0o777) for p in holders} == {
        ("token", 0o600),
        ("token2id.json", 0o600),
    }


def test_a_bad_login_replaces_nothing(user, site):
    token_file = user.write(user.aocd / "token", TOKEN)
    assert "does not accept" in user.aoc("login", stdin="0dd", expect=2).err
    assert "not a session token" in user.aoc("login", stdin=f"Please log in {TOKEN}", expect=2).err
    assert "no token as an argument" in user.aoc("login", TOKEN, expect=2).err
    assert token_file.read_text() == TOKEN


def test_a_file_named_for_no_real_day_is_never_fetched(user, site):
    user.day(number=99)
    assert "no day 99" in user.aoc("run", "all", expect=2).out
    assert site.requests == []
