"""`aoc read`."""

import pytest

from support.user import posix_only


@pytest.mark.quick
def test_read_is_cached_outside_the_workspace_and_works_without_a_token(user, site):
    del user.env["AOC_SESSION"]
    out = user.aoc("read", 1).out
    assert "one *jar*" in out
    assert "```\n2\n3\n4\n```" in out
    assert "*`9`*" in out
    assert user.aoc("read", 1).out == out
    assert [request.route for request in site.requests] == ["page"]
    assert not list(user.root.rglob("*.html"))


@pytest.mark.quick
def test_read_part_2_is_locked_until_part_1_is_solved(user, site):
    assert "still locked" in user.aoc("read", 1, "--part", 2, expect=3).err
    site.solve_in_browser(1, stars=1)
    out = user.aoc("read", 1, "--part", 2).out
    assert "Part Two" in out
    assert "Pebble Ledger" not in out


@pytest.mark.quick
@posix_only
def test_read_on_a_terminal_keeps_emphasis_inside_code_blocks(user, site):
    site.puzzles[2023, 1].articles = ("<pre><code>[red]a<em>b</em>\x1b[2J</code></pre>",)
    shown = user.terminal("read", 1, NO_COLOR="").read()
    assert "[red]a\x1b[0m\x1b[1;93mb" in shown
    assert "\x1b[2J" not in shown
