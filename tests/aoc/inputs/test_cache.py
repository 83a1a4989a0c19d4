import gzip
import html
import random

import pytest

from aoc.basics.errors import SetupError
from aoc.basics.text_files import read_input
from aoc.site.records import input_in
from support.standin import OTHER_TOKEN, Puzzle
from support.user import posix_only

CHROME = (
    '<html><head><meta name="color-scheme"></head><body><pre style="a: b">{}</pre></body></html>'
)
IMPOSTORS = [
    ("Puzzle inputs differ by user.  Please log in to get your puzzle input.\n", "log in"),
    ("Please don't repeatedly request this endpoint before it unlocks!\n", "still locked"),
    ("404 Not Found\n", "error message"),
    ("404 page not found\r\n", "error message"),
    ("error code: 502", "error message"),
    ("no healthy upstream", "error message"),
    ("upstream connect error or disconnect/reset before headers", "error message"),
    ('{"message": "Internal server error"}', "error message"),
    ("Forbidden\n", "error message"),
    ("HTTP/2 200\ncontent-type: text/plain\n\n1\n2\n", "HTTP headers"),
    ("\ufeff\n<!DOCTYPE HTML>\n<title>500</title>", "web page"),
    ("<h1>Back in a moment</h1>", "web page"),
    ("<html><head><title>Oops</title></head><body><pre>Cannot GET</pre></body></html>", "web page"),
    ("<html><body><pre>1\n2", "web page"),
    (CHROME.format("Puzzle inputs differ by user."), "log in"),
    ("{\\rtf1\\ansi\\ansicpg1252\n\\f0 1\\\n2}", "Make Plain Text"),
    ("version https://git-lfs.github.com/spec/v1\noid sha256:0f\nsize 9\n", "git lfs pull"),
    (b"\0GITCRYPT\0\x9c\xff", "git-crypt unlock"),
    (gzip.compress(b"1\n2\n", mtime=0), "gzip"),
]


@pytest.mark.parametrize(("content", "named"), IMPOSTORS)
def test_what_is_not_an_input_is_named_and_never_cached(user, content, named):
    path = user.write("saved.txt", content)
    with pytest.raises(SetupError, match=named):
        read_input(path)
    assert not input_in(path.read_bytes())


def test_a_browsers_copy_is_read_exactly(user):
    text = "  <a> &amp; b\n\n1 -> 2"
    assert read_input(user.write("saved.txt", CHROME.format(html.escape(text) + "\n"))) == text


def test_no_odd_input_is_refused(user):
    texts = ["404", "500 502\n404 403", "timeout", "<head><body></body></head>", "<pre>1</pre>"]
    texts += ['{"error":[1,{"a":"red"}]}', "{\\r}", "version 2", "To go on, please enter row 404."]
    texts.append("bot 4 not found in bin 2\n" * 100)
    rng = random.Random(0)
    pieces = [*"<>{}[]()!/\\\n ", "<a>", "</a>", "<b>", "html", "rtf", "&lt;", "404", "<!", "<?"]
    texts += ["".join(rng.choices(pieces, k=rng.choice((5, 900)))) + "x" for _ in range(300)]
    for text in texts:
        path = user.write("odd.txt", text.encode())
        assert read_input(path) == text.rstrip("\n")
        assert input_in(text.encode())


def test_a_saved_refusal_stops_a_run_and_refresh_mends_it(user, site):
    user.day(input=IMPOSTORS[0][0])
    user.write(user.account / "2023_01_input.txt", "10\n2")
    assert "`aoc fetch 2023/01 --refresh`" in user.aoc("run", 1, expect=2).text
    assert "request to log in" in user.call("fetch", 1).err
    assert "inputs/2023/01.txt.old" in user.call("fetch", 1, "--refresh").err
    assert user.read("inputs/2023/01.txt.old") == IMPOSTORS[0][0]
    assert user.read("inputs/2023/01.txt") == "10\n20\n30\n"
    assert user.read(user.account / "2023_01_input.txt") == "10\n20\n30\n"
    assert user.read(user.account / "2023_01_input.txt.old") == "10\n2"

    assert "the site sent the same" in user.call("fetch", 1, "--refresh").out
    site.puzzles[2023, 1] = Puzzle("7\n")
    user.call("fetch", 1, "--refresh")
    kept = {path.name: path.read_text() for path in user.root.glob("inputs/2023/01*")}
    assert kept == {"01.txt": "7\n", "01.txt.old": IMPOSTORS[0][0], "01.txt.old2": "10\n20\n30\n"}


def test_a_refresh_that_fails_changes_nothing(user, site):
    user.day(input="1\n")
    user.write(user.account / "2023_01_input.txt", "2\n")
    site.faults["input"] = (200, "upstream request timeout")
    user.aoc("fetch", 1, "--refresh", expect=3)
    copies = [*user.root.glob("inputs/2023/01*"), *user.account.glob("2023_01_input*")]
    assert [(p.name, p.read_text()) for p in copies] == [
        ("01.txt", "1\n"),
        ("2023_01_input.txt", "2\n"),
    ]


@posix_only
def test_a_dangling_link_is_named(user, site):
    link = user.write("inputs/2023/02.txt", "1").with_name("01.txt")
    link.symlink_to("elsewhere.txt")
    assert "link to elsewhere.txt" in user.call("fetch", 1, expect=2).err
    assert site.count("input") == 0


def test_an_input_of_the_account_before_a_new_login_is_named_as_such(user, site):
    user.day()
    assert "logged in as" not in user.aoc("run", 1).err
    del user.env["AOC_SESSION"]
    user.aoc("login", stdin=OTHER_TOKEN)
    for command in ("input", "fetch", "run"):
        assert "is the input of github.first.11" in user.aoc(command, 1).err
    user.aoc("fetch", 1, "--refresh")
    assert user.aoc("input", 1).text == "1\n2\n5\n"
