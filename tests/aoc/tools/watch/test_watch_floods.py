import pytest

from aoc.tools.watch.floods import OutputLimiter, Transcript


@pytest.mark.parametrize("lines", [1, 1000, 1100, 5000])
def test_every_line_is_shown_or_counted(lines):
    text, limiter = "".join(f"{n}\n" for n in range(lines)), OutputLimiter()
    head = limiter.let_through(text)
    left_out, tail = limiter.release()
    assert text.startswith(head) and text.endswith(tail)
    assert (head + tail).count("\n") + left_out == lines
    assert bool(left_out) == (lines == 5000)


def test_the_pager_gets_colours_and_each_bar_as_it_was_left(tmp_path):
    transcript = Transcript(tmp_path / "output")
    transcript.add("\x1b[?25l\x1b[31mred\r\n\r10%\r\x1b[2K100%\r\n")
    assert transcript.read() == "\x1b[31mred\n100%\n"


def test_one_endless_line_is_a_flood():
    limiter = OutputLimiter()
    shown = limiter.let_through("x" * 10**7)
    left_out, tail = limiter.release()
    assert left_out == 1
    assert 0 < len(shown + tail) < 10**6
