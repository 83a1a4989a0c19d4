from aoc.basics.version import __version__
from support.user import posix_only


def test_a_solutions_text_cannot_act_on_the_terminal(user):
    user.day("def part1(t): return '[red]\\x1b[2J'\ndef part2(t): raise OSError('\\x1b]0;x\\x07')")
    text = user.aoc("run", 1, expect=1).text
    assert "\x1b" not in text
    assert "[red]\\x1b[2J" in text


@posix_only
def test_colour_only_on_a_terminal_and_never_with_no_color(user):
    user.day()
    assert "\x1b[32m" in user.terminal("run", 1, NO_COLOR="").read()
    assert "\x1b[32m" not in user.terminal("run", 1, NO_COLOR="1").read()


def test_an_ascii_terminal_is_no_error(user):
    user.day("def part1(text): return 'é'", input="x")
    assert " us" in user.aoc("run", 1, PYTHONIOENCODING="ascii").out


def test_version(user):
    assert user.aoc("--version").out == f"aoc-workbench {__version__}\n"
