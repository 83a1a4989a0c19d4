"""Ctrl-C at awkward moments, and streams that take no more."""

import errno
import io
import os
import signal
import sys
from pathlib import Path

import pytest

from aoc.display import terminal
from support.user import AOC, posix_only

SCRIPT = Path(sys.executable).with_name("aoc")
INTERRUPTER = """
    import runpy, signal, sys

    runpy.run_path({guard!r})

    def interrupt(*_):
        signal.raise_signal(signal.SIGINT)

    class InAFinaliser:
        __del__ = interrupt

    class WhileNamed:
        __set_name__ = interrupt

    class OnImport:
        def find_spec(self, name, *_):
            if name == {module!r}:
                {action}

    sys.meta_path.insert(0, OnImport())
    if {module!r} == "":
        interrupt()
"""
has_full_device = pytest.mark.skipif(
    not (os.name == "posix" and Path("/dev/full").exists()), reason="needs /dev/full and sh"
)


@posix_only
@pytest.mark.parametrize(
    ("program", "module", "action", "status"),
    [
        ([SCRIPT], "", "pass", -signal.SIGINT),
        (AOC, "typer", "interrupt()", -signal.SIGINT),
        (AOC, "typer", "InAFinaliser()", -signal.SIGINT),
        (AOC, "aocd", "InAFinaliser()", 130),
        (AOC, "aocd", "type('C', (), {'x': WhileNamed()})", 130),
    ],
    ids=["before the script", "loading", "loading, in a finaliser", "in a finaliser", "in a class"],
)
def test_ctrl_c_is_never_a_traceback_and_never_lost(user, site, program, module, action, status):
    guard = str(Path(user.env["PYTHONPATH"], "sitecustomize.py"))
    hook = INTERRUPTER.format(guard=guard, module=module, action=action)
    folder = user.write("hooks/sitecustomize.py", hook).parent
    user.aoc("submit", 1, 60, program=program, PYTHONPATH=str(folder), expect=status)
    assert site.requests == []


def redirected(redirection):
    return ["sh", "-c", f'exec "$@" {redirection}', "sh", *AOC]


@has_full_device
@pytest.mark.parametrize(
    "arguments", [["--help"], ["status"], ["run", 1], ["run", 9, "--json"]], ids=str
)
def test_stdout_on_a_full_disk_is_a_clear_error(user, arguments):
    user.day(input="5")
    err = user.aoc(*arguments, program=redirected(">/dev/full"), expect=2).err
    assert err.splitlines()[-2] == "error: Cannot write the output: No space left on device."


@has_full_device
def test_a_verdict_that_stdout_cannot_take_goes_to_stderr_and_is_followed_up(user, site):
    user.day(examples=None)
    assert "Right!" in user.aoc("submit", 1, 60, program=redirected(">/dev/full"), expect=2).err
    assert "part2 = 24" in user.read("days/day01.toml")


@has_full_device
def test_stderr_on_a_full_disk_stops_nothing(user, site):
    assert "Right!" in user.aoc("submit", 1, 60, program=redirected("2>/dev/full")).out


def test_a_reader_that_has_gone_is_no_news(user):
    process = user.start("status")
    process.stdout.close()
    assert (process.stderr.read(), process.wait()) == (b"", 1)


@pytest.mark.parametrize(
    ("platform", "error"), [("win32", BrokenPipeError), ("linux", terminal.OutputError)]
)
def test_on_windows_a_closed_pipe_is_an_invalid_argument(monkeypatch, platform, error):
    class Closed(io.BytesIO):
        def write(self, data):
            raise OSError(errno.EINVAL, os.strerror(errno.EINVAL))

    monkeypatch.setattr("aoc.display.terminal.IS_WINDOWS", platform == "win32")
    original = io.TextIOWrapper(Closed(), "utf-8")
    with pytest.raises(error):
        terminal.say("x", stream=terminal.prepared(original))


@pytest.mark.parametrize(
    ("platform", "chosen", "written"),
    [
        ("win32", "", "\u00e9\u2605".encode()),
        ("win32", "cp1252", b"\xe9\\u2605"),
        ("linux", "", b"\xe9\\u2605"),
    ],
)
def test_no_character_becomes_a_question_mark(monkeypatch, platform, chosen, written):
    monkeypatch.setenv("PYTHONIOENCODING", chosen)
    monkeypatch.setattr("aoc.display.terminal.IS_WINDOWS", platform == "win32")
    original = io.TextIOWrapper(io.BytesIO(), "cp1252")
    stream = terminal.prepared(original)
    terminal.say("\u00e9\u2605", stream=stream)
    assert original.buffer.getvalue().strip() == written
