import io
import sys
from hashlib import sha512
from types import SimpleNamespace

import pytest

from aoc.basics.text import without_tokens
from aoc.guest.variables import brief
from aoc.model.job import Output
from aoc.tools.watch.floods import LimitedRelay, Transcript

UNKNOWN = sha512(b"somebody else's").hexdigest()
ODD = "Kq7" * 12  # It looks nothing like the site's, so only `.env` can give it away.


@pytest.mark.parametrize("token", [UNKNOWN, UNKNOWN[:96], "53616c7465645f5f" + UNKNOWN[:9]])
def test_what_looks_like_a_token_is_hidden_even_where_a_value_is_cut(token):
    assert without_tokens(f"session={token}; x") == "session=(token); x"
    for value in (token, token.encode(), {"Cookie": f"session={token}"}, f"{'.' * 50}{token}"):
        assert token[:20] not in brief(value)


@pytest.mark.parametrize("text", ["7" * 100, "01" * 64, "abc" * 40, UNKNOWN[:64], UNKNOWN * 9])
def test_numbers_grids_hashes_and_long_inputs_are_shown(text):
    assert without_tokens(text) == text


def test_a_token_that_a_pipe_cut_in_two_is_hidden_in_the_transcript_too(tmp_path):
    transcript = Transcript(tmp_path / "transcript")
    relay, stream = LimitedRelay(transcript), io.StringIO()
    job = SimpleNamespace(solution=None, output=Output.DISCARDED)
    for piece in ("." * 4000 + UNKNOWN[:60], UNKNOWN[60:] + "." * 4000 + "123"):
        relay.write(job, None, piece, stream)
    relay.finish()
    assert stream.getvalue() == f"{'.' * 4000}(token){'.' * 4000}123\n"
    assert transcript.read() == stream.getvalue().rstrip()


@pytest.fixture
def leaky(user):
    user.write(".env", f"MY_COOKIE={ODD}\n")
    user.day(
        f"""
        def part1(text):
            odd = "{ODD}"
            if text != "1\\n2":  # On the input, prints go straight to the terminal, and not by us.
                print(odd, odd[:25])
            raise ValueError(odd + " {UNKNOWN}")
        """,
        input="1\n2",
    )


def assert_hidden(text):
    assert "(token)" in text
    assert ODD[:20] not in text
    assert UNKNOWN[:20] not in text


@pytest.mark.parametrize("arguments", ["run 1 --json", "test 1", "why 1"])
def test_no_command_shows_a_token(user, leaky, arguments):
    assert_hidden(user.aoc(*arguments.split(), expect=None).text)


def test_pytest_and_the_api_show_no_token(user, leaky):
    python = [sys.executable]
    assert_hidden(user.aoc("-m", "pytest", "days", program=python, expect=1).text)
    source = "import aoc, days.day01 as day; print(vars(aoc.puzzle(1).check(day.part1)[0]))"
    user.write("days/day01.py", user.read("days/day01.py").replace("print(", "("))
    assert_hidden(user.aoc("-c", source, program=python, expect=None).out)
