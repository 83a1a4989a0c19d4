import pytest


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("aoc s", ["submit", "status"]),
        ("aoc run ", ["2022/03", "1", "2"]),
        ("aoc run 1 --impl ", ["default", "fast"]),
        ("aoc test --impl o", ["other"]),
    ],
)
def test_completion_offers_names_without_running_a_day(user, line, offered):
    user.day("open('ran', 'w')\ndef part1_fast(text): ...")
    user.day(number=2)
    user.write("days/day02_other.py", "")
    user.write("days/y2022/day03.py", "")
    shell = {
        "_AOC_COMPLETE": "complete_bash",
        "COMP_WORDS": line,
        "COMP_CWORD": str(line.count(" ")),
    }
    assert user.aoc(**shell).out.split() == offered
    assert not (user.root / "ran").exists()
