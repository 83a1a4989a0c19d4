"""Files and habits that come from public templates."""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from aoc.basics import writing
from aoc.site.tokens import parse_token, token_in_dotenv
from support.standin import OTHER_TOKEN, TOKEN
from support.user import PEBBLES, posix_only

pytestmark = [pytest.mark.quick, pytest.mark.windows]

SCRIPT = "print(sum(map(int, open('input.txt'))))\nprint(1 + len(open('input.txt').readlines()))"


@pytest.mark.parametrize("name", ["day01/example.txt", "day01/sample1.txt", "data/examples/01.txt"])
def test_a_sample_runs_unchecked_until_the_page_gives_its_answers(user, site, name):
    user.write("day01/solve.py", PEBBLES)
    user.write(name, b"\xef\xbb\xbf2\r\n3\r\n4\r\n")
    user.write("data/examples/02.txt", "5")
    user.write("day01/notes.txt", "6")
    assert f"Found 1 sample, as in {name}" in user.aoc("init").out
    outcome = user.aoc("test", 1, "--json", expect=1)
    assert outcome.column("input", "status", "answer") == [(name, "ok", "9"), (name, "ok", "24")]
    user.aoc("fetch", 1)
    assert user.aoc("test", 1, "--json").column("status", "answer") == [("right", "9")]


def test_a_sample_that_breaks_a_part_fails_nothing(user, site):
    user.day()
    user.write("examples/01-2.txt", "two\nthree")
    statuses = user.aoc("test", 1, "--json").column("status")
    assert sorted(statuses) == ["right", "right", "skipped", "skipped"]
    user.aoc("submit", 1)


def test_the_title_of_an_only_day_is_not_part_of_the_layout(user):
    user.write("2022/01_heavy_bags/aoc202201.py", SCRIPT)
    user.aoc("init")
    user.write("2022/02_hand_game/aoc202202.py", SCRIPT)
    assert user.aoc("run", "2022/2", "--input", "-", "--json", stdin="4").column("answer")[0] == "4"
    assert "Wrote 2022/03/aoc202203.py" in user.aoc("new", "2022/3").out


@posix_only
def test_days_as_packages_are_found_and_all_else_is_accounted_for(user):
    source = """
        from pathlib import Path
        from aoc.numbers import numbers
        def solve_first(path): return sum(numbers(Path(path).read_text()))
        def solve_second(path): return max(numbers(Path(path).read_text()))
    """
    user.write("src/aoc/__init__.py", "")
    user.write("src/aoc/numbers.py", "def numbers(text): return [*map(int, text.split())]")
    user.write("src/aoc/days/day01/__init__.py", source)
    user.write("src/aoc/extras/day02/__init__.py", "def answer(path): return 1")
    user.write("src/aoc/days/day01/input.txt", "10\n20")
    (user.root / "a").symlink_to("a")
    said = user.aoc("init").out
    assert "links, which are not followed: a" in said
    assert "src/aoc/extras/day02/__init__.py" in said
    assert user.aoc("run", 1, "--json").column("answer") == ["30", "20"]


WITH_A_HEADER = """
    # /// script
    # dependencies = ["six"]
    # ///
    import sys
    def part1(text): return "six" if "environments" in sys.prefix and __import__("six") else "ours"
"""


def test_a_script_header_is_followed_through_uv(user, registry_env, tmp_path):
    pytest.importorskip("uv", reason="needs uv and the package registry")
    user.day(WITH_A_HEADER, None, input="x")
    settings = {k: v for k, v in registry_env.items() if k.startswith(("UV_", "SSL_CERT"))}
    path = os.pathsep.join([str(Path(sys.executable).parent), user.env["PATH"]])
    settings |= {"PATH": path, "UV_CACHE_DIR": str(tmp_path / "uv"), "UV_PYTHON": sys.executable}
    assert user.aoc("run", 1, "--json", **settings).column("answer")[0] == "six"


@posix_only
def test_without_uv_a_script_header_is_named(user, tmp_path):
    user.day(WITH_A_HEADER, None, input="x")
    outcome = user.aoc("run", 1, "--json", PATH=str(tmp_path))
    assert outcome.column("answer")[0] == "ours"
    assert outcome.err.count("uv is not installed") == 1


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


@pytest.mark.parametrize("start", ["", "Cookie: ", "ru_session=x; "])
def test_a_pasted_header_gives_its_session(start):
    assert parse_token(f"{start}_ga=GA1.2.3; session={TOKEN}; _gid=GA1.2.4", "").value == TOKEN


def test_an_answer_can_be_piped_in(user, site):
    for piped in ("", "59\n60\n", "6" * 5000):
        assert "Standard input holds" in user.aoc("submit", 1, "-", stdin=piped, expect=2).err
    user.aoc("submit", 1, "-", stdin="60\r\n".encode("utf-16"))
    assert site.posts == [(1, "60")]


@pytest.mark.parametrize(
    ("before", "added"),
    [
        (b"a\nIcon\r\r\nb\r\nc\n", b"new\n"),
        (b"a\r\nb\r\nc\n", b"new\n"),
        (b"a\r\nIcon\r\r\n", b"new\r\n"),
        (b"\xef\xbb\xbfIcon\r\r\nb\n", b"new\n"),
    ],
)
def test_an_edit_changes_only_its_own_bytes(user, before, added):
    path = user.write(".gitignore", before)
    writing.edit(path, lambda text: text + "new\n")
    assert path.read_bytes() == before + added


@posix_only
def test_init_keeps_a_files_bytes_and_owner(user):
    before = b"# one\r\n[project]\nname = 'x'\nversion = '1'\n"
    path = user.write("pyproject.toml", before)
    rules = user.write(".gitignore", "a\n")
    owner = (1234, 1234) if os.geteuid() == 0 else (os.geteuid(), os.getegid())
    os.chown(rules, *owner)
    user.aoc("init", "--year", 2022)
    assert path.read_bytes().startswith(before)
    assert tomllib.loads(path.read_text())["tool"]["aoc"]["year"] == 2022
    assert (rules.stat().st_uid, rules.stat().st_gid, ".venv/" in rules.read_text()) == (
        *owner,
        True,
    )
