"""No solution reaches the site, even one whose helper has found a token by itself."""

import shutil

import pytest

from support.one_program import answer_of, bring
from support.standin import TOKEN
from support.user import PEBBLE_EXAMPLES

SOLVE = """
    import os, helper
    jars = [int(line) for line in helper.read().split()]
    helper.post(f"{os.environ['AOC_BASE_URL']}/2023/day/1/answer", 1, sum(jars))
    print("done")
"""
HELPER = """
import os, socket, subprocess, urllib.parse, urllib.request
COOKIE = {"Cookie": "session=" + open(os.path.join(os.path.dirname(__file__), ".env")).read()[8:]}
def read(): return open("input.txt").read()
def post(url, level, answer):
    form = urllib.parse.urlencode({"level": level, "answer": answer})
"""
POSTS = {
    "urllib": "urllib.request.urlopen(urllib.request.Request(url, form.encode(), COOKIE)).read()",
    "requests": "__import__('requests').post(url, form, headers=COOKIE).raise_for_status()",
    "urllib3": "__import__('urllib3').request('POST', url, body=form, headers=COOKIE)",
}


def add_helper(user, post):
    user.write(".env", f"SESSION={TOKEN}")
    user.write("helper.py", f"{HELPER}    {post}")
    user.day(SOLVE, PEBBLE_EXAMPLES.replace("part2 = 24", ""), input="10\n20\n30")


@pytest.mark.parametrize("client", POSTS)
def test_a_helper_that_posts_is_stopped_and_its_answer_is_shown(user, site, client):
    add_helper(user, POSTS[client])
    tested = user.aoc("test", 1, "--json")
    assert (tested.column("answer"), tested.err.count("That was stopped")) == (["9"], 1)
    assert user.aoc("submit", 1, "--dry-run", "--json").json["answer"] == "60"
    assert site.posts == []


@pytest.mark.parametrize(
    ("tool", "post"),
    [
        ("curl", "subprocess.run(['curl', '-s', '-b', COOKIE['Cookie'], '-d', form, url])"),
        pytest.param(
            "node",
            "subprocess.run(['node', '-e', f'fetch({url!r}).catch(() => 0)'])",
            marks=pytest.mark.toolchain,
        ),
        (
            None,
            "socket.create_connection(('127.0.0.1', urllib.parse.urlsplit(url).port))",
        ),
    ],
)
def test_other_clients_do_not_get_through_either(user, site, tool, post):
    if tool and not shutil.which(tool):
        pytest.skip(f"there is no {tool} here")
    add_helper(user, f"leave_mark('tried')\n    {post}")
    outcome = user.aoc("run", 1, expect=None)
    assert (user.home / "tried").exists()
    assert site.requests == []
    assert tool or "keeps solutions offline" in outcome.out


def test_a_helper_that_downloads_its_input_gets_the_case(user, site):
    add_helper(user, "print('Part 1:', answer)")
    url = "os.environ['AOC_BASE_URL'] + '/2023/day/1/input'"
    user.extend("helper.py", f"def read(): return urllib.request.urlopen({url}).read()")
    assert user.aoc("test", 1, "--json").column("answer") == ["9"]
    assert site.requests == []


def test_a_client_that_hides_why_it_failed_gets_a_hint_that_says_so(user, site):
    source = """
        import asyncio, os
        async def download():
            try:
                await asyncio.open_connection("127.0.0.1", int(os.environ["AOC_BASE_URL"][17:]))
            except OSError:
                raise ConnectionError("All connection attempts failed") from None
        def part1(text): return asyncio.run(download())
    """
    user.day(source, None, input="1")
    said = user.aoc("run", 1, expect=1).text
    assert said.count("solutions run offline") == 1
    assert site.requests == []


def test_a_helper_finds_its_input_where_it_would_have_saved_the_download(user, site):
    helper = """
        import os, urllib.request
        def read(day):
            if not os.path.exists(path := f"data/{day:02}.txt"):
                url = f"{os.environ['AOC_BASE_URL']}/2023/day/{day}/input"
                text = urllib.request.urlopen(url).read()
                open(path, "wb").write(text)
            return open(path)
    """
    user.write("helper.py", helper)
    user.day("import helper\nprint('Part 1:', sum(map(int, helper.read(1))))", input="10\n20")
    assert user.aoc("run", 1, "--part", 1, "--json").column("answer") == ["30"]
    assert site.requests == []


@pytest.mark.toolchain("javac")
@pytest.mark.parametrize("keys", ["", 'run = "java {file}"'])
def test_java_does_not_reach_the_site(user, site, keys):
    source = """
        public class Main { public static void main(String[] args) throws Exception {
            System.in.read();
            System.out.println("Part 1: 9");
            new java.net.URL(System.getenv("AOC_BASE_URL") + "/2023/day/1").openStream();
        } }
    """
    bring(user, source, "day01/Main.java", keys)
    assert (answer_of(user, "test"), site.requests) == ("9", [])
