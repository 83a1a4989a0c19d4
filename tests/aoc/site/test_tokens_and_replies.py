import shutil
import subprocess
from pathlib import Path

import pytest

from aoc.site import environment
from aoc.site.pages import reply_text
from aoc.site.replies import Meaning, read_reply
from aoc.site.tokens import find_token, parse_token, token_in_dotenv
from support.standin import OTHER_TOKEN, TOKEN


@pytest.mark.parametrize(
    "pasted",
    [
        "ab12\n",
        " session=ab12 ",
        '"ab12"',
        "session='ab12'",
        "Cookie: session=ab12; x=1",
        "ab12 # me",
    ],
)
def test_a_pasted_token_is_forgiven(pasted):
    token = parse_token(pasted, "here")
    assert token.value == "ab12"
    assert "ab12" not in repr(token)


def test_the_order_in_which_a_token_is_looked_for(user, monkeypatch):
    found = [find_token(None)]
    (Path.home() / ".adventofcode.session").write_bytes("d\r\n".encode("utf-16"))
    user.write(user.aocd / "token", "")
    found.append(find_token(None).value)
    monkeypatch.setenv("ADVENT_OF_CODE_SESSION", "c")
    found.append(find_token(None).value)
    user.write(user.aocd / "token", "b")
    found.append(find_token(None).value)
    monkeypatch.setenv("AOC_SESSION", "a")
    assert [*found, find_token(None).value] == [None, "d", "c", "b", "a"]


def test_only_a_stand_in_can_be_hurried(monkeypatch):
    monkeypatch.setenv("AOC_STANDIN_INTERVAL", "0")
    assert environment.request_interval() == 3


@pytest.mark.parametrize(
    ("message", "meaning", "wait"),
    [
        ("That's the right answer!", Meaning.RIGHT, 0),
        ("That's not the right answer; it's the right answer for someone else.", Meaning.WRONG, 60),
        ("That's not the right answer. Again, please wait 5 minutes.", Meaning.WRONG, 300),
        ("That's not the right answer; your answer is\ntoo low.", Meaning.TOO_LOW, 60),
        ("You gave an answer too recently. You have 46s left to wait.", Meaning.TOO_SOON, 46),
        ("You gave an answer too recently. You have 4m 47s left to wait.", Meaning.TOO_SOON, 287),
        ("You gave an answer too recently. You have 2m left to wait.", Meaning.TOO_SOON, 120),
        ("Something new.", Meaning.UNKNOWN, 0),
    ],
)
def test_what_a_reply_means(message, meaning, wait):
    reply = read_reply(message)
    assert (reply.meaning, reply.wait_seconds) == (meaning, wait)


@pytest.mark.parametrize("note", [" github, until January", "\t<- mine", "  (2025)\nold: abc"])
def test_a_note_may_follow_the_token(note):
    assert parse_token("ab12" * 32 + note, "the token file").value == "ab12" * 32


def test_a_replys_paragraphs_are_kept_apart():
    assert reply_text("<article><p>A star.</p><p>You have</p></article>") == "A star. You have"


@pytest.mark.quick
@pytest.mark.windows
@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_a_token_in_dotenv_comes_last_and_must_not_be_published(user, site):
    user.day("import os\ndef part1(text): return os.environ.get('OTHER', 'unset')", None)
    subprocess.run(["git", "init", "-q"], cwd=user.root, check=True)
    user.write(".env", f"OTHER=1\nAOC_BASE_URL=nowhere\nexport AOC_SESSION='{OTHER_TOKEN}'")
    assert ".env" not in user.aoc("fetch", 1).err
    del user.env["AOC_SESSION"]
    assert "git does not ignore .env" in user.aoc("fetch", 1, "--refresh").err
    assert OTHER_TOKEN in site.requests[-1].headers["Cookie"]
    user.write(".gitignore", ".env")
    outcome = user.aoc("run", 1, "--json")
    assert (outcome.column("answer")[0], outcome.err) == ("unset", "")


@pytest.mark.quick
@pytest.mark.windows
@pytest.mark.parametrize(
    ("line", "token"),
    [
        ("AOC_TOKEN=abc # mine", "abc"),
        (f"SESSION_COOKIE={TOKEN}", TOKEN),
        ("SESSION=another-sites", None),
        (f"GITHUB_TOKEN={TOKEN}", None),
        ("AOC_SESSION=", None),
    ],
)
def test_no_other_secret_in_dotenv_is_taken_for_the_token(user, line, token):
    user.write(".env", f"{line}\r\n".encode("utf-16"))
    found = token_in_dotenv(user.root)
    assert (found and found.value) == token


@pytest.mark.quick
@pytest.mark.windows
@pytest.mark.parametrize("start", ["", "Cookie: ", "ru_session=x; "])
def test_a_pasted_header_gives_its_session(start):
    assert parse_token(f"{start}_ga=GA1.2.3; session={TOKEN}; _gid=GA1.2.4", "").value == TOKEN


@pytest.mark.parametrize(("digits", "status", "words"), [(125, 2, "clipped"), (128, 3, "trouble")])
def test_a_token_that_is_a_few_digits_short_is_called_clipped(user, site, digits, status, words):
    site.faults["settings"] = (500, "<html></html>")
    said = user.aoc("login", stdin=("5a" * 64)[:digits], expect=status).err
    assert words in said
    assert "aocd-token" in said


def test_the_share_link_reads_as_it_does_in_a_browser():
    link = '<span class="share">[Share<span class="share-content">on <a>A</a></span>]</span>'
    assert reply_text(f"<article><p>You can {link} this.</p></article>") == "You can [Share] this."
