import json
import re
import sys
import textwrap

import pytest

from support import CHECKOUT
from support.pythons import bare_environment
from support.standin import Puzzle
from support.user import PEBBLES, posix_only

YEAR = 2031  # aocd's table has no entry for it, so the stand-in's page is read by a guess.


def python(user, source, **options):
    script = "import aoc\n" + textwrap.dedent(source)
    return user.aoc("-P", "-c", script, program=[sys.executable], **options)


@pytest.fixture
def future(user, site):
    user.env["AOC_STANDIN_CLOCK_SHIFT"] = str(10 * 365 * 86400)


def test_importing_it_loads_nothing_and_every_public_name_is_there(user):
    source = """
        import sys
        print([name for name in sys.modules if name.startswith(("aoc", "typer"))])
        print(all(getattr(aoc, name) for name in aoc.__all__), "typer" in sys.modules)
    """
    assert python(user, source).out == "['aoc']\nTrue False\n"


def test_the_manuals_sample_runs(user, site):
    user.day("")
    page = (CHECKOUT / "docs/editors.md").read_text(encoding="utf-8")
    [sample] = re.findall(r"```python\n(import aoc\n.*?)```", page, re.DOTALL)
    lines = python(user, sample, PYTHONIOENCODING="utf-8").out.splitlines()
    assert [line.split()[:6] for line in lines[1:]] == [
        ["part", "1", "inputs/2023/01.txt", "60", "ok", lines[1].split()[5]],
        ["2023/01", "part", "1", "60", "Right!"],
    ]


@pytest.mark.windows
def test_a_whole_day_in_a_plain_folder_that_stays_empty(user, site, future, tmp_path):
    source = (
        PEBBLES
        + f"""
    day = aoc.puzzle("{YEAR}/1")
    print(day.examples, repr(day.input))
    print([(r.input, r.status) for r in day.check(part1, part2, parse=parse)])
    for answer in (9, [1, 2], None, 60.0):
        print(day.submit(answer).verdict)
    print([(r.part, r.status, r.answer) for r in day.check(part1, part2, parse=parse)])
    """
    )
    assert python(user, source, cwd=tmp_path / "home").out.splitlines() == [
        r"[Example(input='2\n3\n4', part1='9', part2=None, params={})] '10\n20\n30'",
        "[('example 1', 'right'), ('your input', 'ok'), ('your input', 'ok')]",
        *("refused", "refused", "refused", "right"),
        "[(1, 'right', '9'), (2, 'right', '24'), (1, 'right', '60'), (2, 'ok', '6000')]",
    ]
    assert (site.posts, site.count("input")) == ([(1, "60")], 1)
    assert list((tmp_path / "home").iterdir()) == []


def test_it_shares_the_commands_guards_and_records(user, site):
    user.aoc("submit", 1, 99, expect=1)
    source = "day = aoc.puzzle(1)\nfor n in (120, 60): print(day.submit(n, part=1))"
    out = python(user, source).out
    assert "below 99" in out
    assert "Pass wait=True" in out
    assert site.posts == [(1, "99")]


def test_from_a_subfolder_days_can_be_imported_and_results_have_the_json_fields(user):
    user.day(input="5")
    user.write("notes/keep", "")
    source = """
        from dataclasses import asdict
        from days import day01
        for name in (1, "day01", "../days/day01.py"):
            results = aoc.puzzle(name).check(day01.part1, parse=day01.parse)
        print(__import__("json").dumps(asdict(results[-1])))
    """
    result = json.loads(python(user, source, cwd=user.root / "notes").out)
    [commands] = user.aoc("run", 1, "-p", 1, "--json").json["results"]
    assert result.keys() == commands.keys()
    assert {k: v for k, v in result.items() if "seconds" not in k}.items() <= commands.items()


def test_failures_are_errors_or_results_and_never_an_exit(user, site, tmp_path):
    user.day("", input="5")
    source = """
        locked = aoc.puzzle("2999/1")
        for act in (lambda: aoc.puzzle(26), lambda: locked.input, aoc.puzzle(1).check):
            try: act()
            except aoc.AocError as error: print(error.cause[:18])
        print([r.error for r in aoc.puzzle(1).check(lambda text: exit(3))])
    """
    assert python(user, source).out.splitlines() == [
        *("There is no day 26", "2999/01 is locked ", "There is nothing t"),
        """['SystemExit: 3', "The input is run once this part's examples pass."]""",
    ]


def test_the_hosts_own_aocd_and_limits_are_left_as_they_were(user, site):
    source = """
        import logging, sys, aocd, builtins
        def state():
            http, log = aocd.utils.http, logging.getLogger("aocd")
            ours = sys.get_int_max_str_digits(), sys.getrecursionlimit(), builtins.open
            return http, {**vars(http), **http.req_count}, log.propagate, log.handlers[:], ours
        before = state()
        day = aoc.puzzle(1)
        day.check(lambda text: sum(map(int, text.split()))), day.submit(60)
        print(state() == before)
    """
    assert python(user, source).out == "True\n"
    assert site.posts == [(1, "60")]


@posix_only
def test_under_the_runner_it_gives_the_case_in_hand_and_cannot_submit(user, site):
    bare_environment(user.root / ".venv")
    source = """
        import aoc
        day = aoc.puzzle(__file__)
        def part1(text): return sum(map(int, day.input.split()))
        def part2(text): return day.submit(60, part=1).verdict
        day.check(part1)
    """
    user.day(source, "[[example]]\ninput = '4 5'\npart1 = 9\npart2 = 'refused'")
    outcome = user.aoc("test", 1, "--json")
    assert (outcome.column("status"), outcome.err, site.requests) == (["right"] * 2, "", [])


@pytest.mark.toolchain
def test_in_a_real_kernel(user, site, monkeypatch):
    NotebookClient = pytest.importorskip("nbclient", reason="needs Jupyter").NotebookClient
    import nbformat

    hostile = "<script>alert(1)</script>"
    site.puzzles[2023, 1] = Puzzle(articles=(f"<p>a &lt;b&gt; <em>jar</em></p>{hostile}",))
    user.day("", input="5")
    for name, value in user.env.items():
        monkeypatch.setenv(name, value)
    cells = [
        "import aoc\nday = aoc.puzzle(1)\nday",
        f"def part1(text):\n    print('seen')\n    return {hostile!r}",
        "def part2(text):\n    return 1 / 0",
        "day.check(part1, part2)",
        "day.check(lambda text: ' #\\n# #')",
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    NotebookClient(notebook, timeout=60).execute(cwd=user.root / "days")
    page, _, _, checked, picture = (cell.outputs for cell in notebook.cells)
    assert "<p>a &lt;b&gt; <strong>jar</strong></p></div>" in page[-1].data["text/html"]
    printed = "".join(output.get("text", "") for output in checked)
    assert all(words in printed for words in ("seen", "return 1 / 0", "ZeroDivisionError"))
    assert "&lt;script&gt;" in checked[-1].data["text/html"]
    assert hostile not in checked[-1].data["text/html"]
    assert "> #\n# #</pre>" in picture[-1].data["text/html"]
