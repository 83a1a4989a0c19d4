import os
import sys
import tomllib

import pytest

from aoc.setting_up.init import year_for_a_new_workspace
from aoc.workspace.settings import find_workspace
from support.user import posix_only


def test_init_makes_a_workspace_that_keeps_inputs_out_of_git(user, tmp_path):
    folder = tmp_path / "fresh"
    user.aoc("init", folder, "--year", 2022, cwd=tmp_path)
    assert tomllib.loads((folder / "pyproject.toml").read_text()) == {
        "tool": {"aoc": {"year": 2022}}
    }
    assert (folder / "inputs" / ".gitignore").read_text().startswith("*\n")
    assert "No day matches" in user.aoc("run", "all", cwd=folder, expect=2).err


def test_init_keeps_what_is_there_and_never_changes_a_year(user):
    mine = "# mine\n[project]\nname = 'x'\n\n[tool.ruff]\nline-length = 70\n"
    user.write("pyproject.toml", mine)
    user.day()
    assert "needs a year" in user.aoc("init").err
    assert user.read("pyproject.toml") == mine
    user.aoc("init", "--year", 2021)
    assert user.read("pyproject.toml").startswith(mine)
    assert "is for 2021" in user.aoc("init", "--year", 2022, expect=2).err


def test_a_bad_year_setting_is_named(user):
    user.write("pyproject.toml", "[tool.aoc]\nyear = 'soon'")
    assert "pyproject.toml: [tool.aoc] year is 'soon'" in user.aoc("status", expect=2).err


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@pytest.fixture
def repository(user, tmp_path):
    user.root = tmp_path / "advent-2023"
    for day in (1, 2):
        for part, total in enumerate(("sum", "max"), 1):
            source = f"open('ran', 'w')\nprint({total}(map(int, open('../inputs/day{day}.txt'))))"
            user.write(f"day{day}/part{part}.py", source)
        user.write(f"inputs/day{day}.txt", f"{day}\n10\n")
    user.write("day1/test_part1.py", "")
    user.write(".gitignore", b"secrets\r\n.venv")
    user.write("pyproject.toml", "[project]  # mine\nname = 'x'\n")
    return user.root


@pytest.mark.windows
def test_init_takes_a_repository_as_it_is_and_runs_none_of_it(user, site, repository):
    before = contents(repository)
    assert "such as day1/part1.py" in user.aoc("run", 7, expect=2).err
    preview = user.aoc("init", "--dry-run").out
    assert 'files = "day{day}/part{part}.py"' in preview
    assert "tests: day1/test_part1.py" in preview
    assert contents(repository) == before
    user.aoc("init")
    after = contents(repository)
    changed = {name for name in after if after[name] != before.get(name) and ".cache" not in name}
    assert changed == {"pyproject.toml", ".gitignore", "inputs/.gitignore"}
    assert after["pyproject.toml"].startswith(before["pyproject.toml"])
    assert after[".gitignore"].startswith(b"secrets\r\n.venv\r\n__pycache__/\r\n")
    assert b"**/inputs/day[0-9].txt" in after[".gitignore"].split()
    assert b"*" not in after["inputs/.gitignore"].split()
    user.aoc("init")
    assert {name for name, now in contents(repository).items() if now != after.get(name)} <= {
        "inputs/.cache/git-checked"
    }
    assert user.aoc("run", "all", "--json").column("answer") == ["11", "10", "12", "10"]
    assert site.requests == []


def test_a_fetched_input_goes_beside_the_repositorys_own_and_is_preferred(user, site, repository):
    user.aoc("init")
    user.aoc("fetch", 1, "--refresh")
    assert user.read("inputs/day1.txt") == "1\n10\n"
    assert user.aoc("run", 1, "--json").column("answer") == ["60", "30"]


def test_new_follows_the_layout_with_modules_that_load_on_the_oldest_python(user, repository):
    user.aoc("init")
    assert user.aoc("new").out == "Wrote day3/part1.py\nWrote day3/part2.py\n"
    mine = user.read("day3/part2.py").replace("return None", "return len(lines)")
    user.write("day3/part2.py", mine)
    (repository / "day3" / "part1.py").unlink()
    assert "Kept day3/part2.py" in user.aoc("new", 3).out
    user.aoc("new", 1, "--impl", "fast")
    user.aoc("new", "2016/3")
    python = ["--python", os.environ.get("AOC_TEST_PYTHON_OLDEST") or sys.executable, "--json"]
    for puzzle, expected in [([3], "2"), ([1, "--impl", "fast"], None), (["2016/3"], None)]:
        outcome = user.aoc("run", *puzzle, "--input", "-", *python, stdin="7\n8\n")
        assert outcome.column("answer")[-1] == expected


def test_the_bundled_days_still_answer_in_a_folder_of_other_things(user, tmp_path):
    user.root = tmp_path / "projects"
    for name in ("md5.py", "step1.py", "advent/day1.py", "advent/day2.py"):
        user.write(name, "print(1)")
    assert "bundled" in user.aoc("run", 7).err


TWO_PRINTS = (
    "print(sum(map(int, open('input.txt'))))\nprint(1 + len(open('input.txt').readlines()))"
)


@pytest.mark.quick
@pytest.mark.windows
def test_the_title_of_an_only_day_is_not_part_of_the_layout(user):
    user.write("2022/01_heavy_bags/aoc202201.py", TWO_PRINTS)
    user.aoc("init")
    user.write("2022/02_hand_game/aoc202202.py", TWO_PRINTS)
    assert user.aoc("run", "2022/2", "--input", "-", "--json", stdin="4").column("answer")[0] == "4"
    assert "Wrote 2022/03/aoc202203.py" in user.aoc("new", "2022/3").out


@pytest.mark.quick
@pytest.mark.windows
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


@pytest.mark.quick
@pytest.mark.windows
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


def test_a_new_workspace_gets_a_year_that_can_change_until_it_has_a_day(user):
    folder = user.home / "new"
    user.call("init", folder)
    assert find_workspace(folder).year == year_for_a_new_workspace()
    user.call("init", folder, "--year", 2016)
    user.call("new", 1, cwd=folder)
    user.call("new", "2016/1", cwd=folder)
    assert [path.name for path in folder.rglob("day01.py")] == ["day01.py"]
    assert "is for 2016" in user.call("init", folder, "--year", 2017, expect=2).err


def test_a_year_that_would_give_a_day_two_files_is_refused(user):
    user.write("pyproject.toml", "")
    user.day()
    user.write("days/y2022/day01.py", "")
    assert "would be the same day" in user.call("init", "--year", 2022, expect=2).err
    assert user.read("pyproject.toml") == ""
