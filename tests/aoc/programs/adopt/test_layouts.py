"""Which files `aoc init` takes for which days, and which inputs it finds for them."""

import pytest

from aoc.basics.calendar import PuzzleId
from aoc.programs import DISCOVERY
from aoc.programs.adopt.adoption import plan_adoption
from aoc.programs.adopt.new_day import files_for
from aoc.programs.adopt.survey import NO_DAY
from aoc.setting_up.init import plan_workspace

SCRIPT = "print(input())\n"
HELPER = "def helper(text):\n    return text\n"
DAYS = (1, 2, 4, 12, 21)


@pytest.fixture
def root(tmp_path):
    return tmp_path / "aoc-2022"


def planned(root, files):
    for name, text in (files if isinstance(files, dict) else dict.fromkeys(files, SCRIPT)).items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    return plan_adoption(plan_workspace(root, None, DISCOVERY))


def found(adoption):
    return {
        day.shown(file.path): (str(day.puzzle), file.part, file.name)
        for day in adoption.days
        for file in day.files
    }


@pytest.mark.parametrize(
    ("template", "parts", "next_day"),
    [
        ("2022/{d}.py", None, "2022/7.py"),
        ("day{d:02}/day{d}.py", None, "day07/day7.py"),
        ("src/pkg3/aoc2022/q{d:02}.py", None, "src/pkg3/aoc2022/q07.py"),
        ("2022/{d:02}/aoc2022{d:02}.py", None, "2022/07/aoc202207.py"),
        ("y22/dec{d:02}.py", None, "y22/dec07.py"),
        ("2022-12-{d:02}.py", None, "2022-12-07.py"),
        ("days/day_{d:02}.py", None, "days/day_07.py"),
        ("Day {d} - {title}/main.py", None, "Day 7/main.py"),
        ("day{d:02}/{title}.py", None, "day07/solution.py"),
        ("{d:02}_{title}.py", None, "07.py"),
        ("day{d:02}/part1and2.py", None, "day07/part1and2.py"),
        ("day{d}/puzzle1_and_2.py", None, "day7/puzzle1_and_2.py"),
        ("{d:02}/{p}.py", ("silver", "gold"), "07/gold.py"),
        ("day{d}/{p}_star.py", ("first", "second"), "day7/second_star.py"),
        ("day{d:02}/__main__.py", None, "day07/__main__.py"),
        ("days/day{d:02}_part{p}.py", "12", "days/day07_part2.py"),
        ("{d:02}/solution_{p}.py", "12", "07/solution_2.py"),
        ("day{d}{p}.py", "ab", "day7b.py"),
        ("{d}.{p}.py", "12", "7.2.py"),
        ("day{d}/day{d}-{p}.py", "12", "day7/day7-2.py"),
        ("2022/day{d:02}p{p}.py", "12", "2022/day07p2.py"),
        ("{d:02}/{p}/index.py", ("01", "02"), "07/02/index.py"),
        ("Day{d}/Part{p}.py", ("One", "Two"), "Day7/PartTwo.py"),
    ],
)
def test_a_layout_is_found_and_followed(root, template, parts, next_day):
    expected = {
        template.format(d=day, p=word, title=title): (f"2022/{day:02}", part, "default")
        for day, title in zip(DAYS, ("jars", "lamps", "owls", "sleds", "yarn"), strict=True)
        for part, word in (enumerate(parts, 1) if parts else [(None, "")])
    }
    adoption = planned(root, list(expected))
    assert found(adoption) == expected
    assert len(adoption.plan.new_entries) == 1
    registry = adoption.plan.workspace.registry
    day = registry.planned(PuzzleId(2022, 7))
    assert day.shown(files_for(registry, day)[-1].path) == next_day


def test_many_years_with_versions_and_other_things_beside_them(root):
    days = {f"{year}/{day}/go.py": SCRIPT for year in (2021, 2022) for day in DAYS}
    others = {
        **{f"2022/{day}/grid.py": HELPER for day in DAYS},
        **{f"2022/{day}/test_go.py": SCRIPT for day in DAYS},
        **{f"quest/2022/{day}/go.py": SCRIPT for day in (1, 2, 3)},
        **dict.fromkeys(["template.py", "tools/md5.py", "2022/00/go.py", "rust/day01.rs"], SCRIPT),
    }
    hidden = {
        "env/pyvenv.cfg": "",
        "env/day03.py": SCRIPT,
        "clone/.git": "",
        "clone/day5.py": SCRIPT,
    }
    versions = {f"golfed/2022/{day}.py": SCRIPT for day in (1, 4)}
    adoption = planned(root, days | others | hidden | versions)
    assert {path: name for path, (_, _, name) in found(adoption).items()} == (
        dict.fromkeys(days, "default") | dict.fromkeys(versions, "golfed")
    )
    assert {path for paths in adoption.left_out.values() for path in paths} == {*others, "clone/"}


def test_a_star_lets_no_helper_in(root):
    days = {f"day{day}/{title}.py": SCRIPT for day, title in enumerate(("jars", "owls", "yarn"), 1)}
    assert found(planned(root, days | {"day2/aux.py": HELPER})).keys() == days.keys()


def test_a_file_for_part_2_leaves_part_1_to_the_other_and_21_is_one_number(root):
    assert found(planned(root, ["1.py", "2.py", "2b.py", "21.py"])) == {
        "1.py": ("2022/01", None, "default"),
        "2.py": ("2022/02", 1, "default"),
        "2b.py": ("2022/02", 2, "default"),
        "21.py": ("2022/21", None, "default"),
    }


def test_a_day_with_no_digits_in_its_name_is_listed_as_left_out(root):
    adoption = planned(root, ["day_four.py"])
    assert (found(adoption), adoption.left_out) == ({}, {NO_DAY: ["day_four.py"]})


def test_modules_for_a_runner_of_its_own_are_still_days(root):
    files = dict.fromkeys(["day1/go.py", "day2/go.py", "day2/__init__.py"], HELPER)
    assert found(planned(root, files)).keys() == {"day1/go.py", "day2/go.py"}


@pytest.mark.parametrize(
    ("source", "arguments"),
    [
        ("p.add_argument('day')\np.add_argument('-p', '--part')", "{day} --part {part}"),
        ("@click.option('--day')\n@click.option('--fast')\ndef go(): ...", "--day {day}"),
        ("year = int(argv[1])\nday = int(sys.argv[2])", "{year} {day}"),
        ("p.add_argument('action')\np.add_argument('day')", None),
        ("print('Hello')", None),
    ],
)
def test_a_runner_is_suggested_and_never_written(root, source, arguments):
    adoption = planned(root, {"src/day1.py": HELPER, "src/day2.py": HELPER, "run.py": source})
    assert adoption.runner == (arguments and f"{{python}} run.py {arguments}")
    assert ["run" in entry for entry in adoption.plan.new_entries] == [False]
    assert planned(root, ["src/day1.py", "src/day2.py"]).runner is None


def test_a_year_is_never_borrowed_from_other_folders(tmp_path):
    adoption = planned(tmp_path / "mine", ["2020/day1.py", "2020/day2.py", "day3.py"])
    assert "day3.py" not in found(adoption)
    adoption = planned(tmp_path / "mine", {"README.md": "# Advent of Code 2021"})
    assert found(adoption)["day3.py"][0] == "2021/03"


def test_a_workspace_gets_no_entry_for_days_that_it_has(root):
    files = dict.fromkeys(["days/day07.py", "days/day07_2.py", "timing/day07.py"], SCRIPT)
    assert not planned(root, files | {"pyproject.toml": "[tool.aoc]\nyear = 2022"}).plan.new_entries


def test_scripts_in_days_get_an_entry_only_for_the_sake_of_their_inputs(root):
    assert not planned(root, ["days/day4.py"]).plan.new_entries
    workspace = planned(root, {"input/input_day4.txt": "17"}).plan.workspace
    assert workspace.input_path(PuzzleId(2022, 4)) == root / "input/input_day4.txt"


def test_a_second_init_adds_only_what_is_new_and_respects_deletions(root):
    planned(root, ["day1.py", "day2.py", "old/day1.py", "old/day2.py"]).carry_out()
    settings = root / "pyproject.toml"
    settings.write_text(settings.read_text().rpartition("[[")[0])
    assert not planned(root, []).plan.changes_settings
    assert [entry["files"] for entry in planned(root, ["3/a.py"]).plan.new_entries] == [
        "{day}/{part}.py"
    ]


@pytest.mark.parametrize(
    ("path", "is_taken"),
    [
        ("2022/day02/input.txt", True),
        ("2022/day02/resources/puzzle_input", True),
        ("2022/inputs/2.in", True),
        ("inputs/2022/day02.txt", True),
        ("data/2022-02.txt", True),
        ("2022/day02/sample.txt", False),
        ("2022/day02/input_test.txt", False),
        ("2022/day02/input1.txt", False),
        ("2022/day02/notes.txt", False),
        ("2022/day01/input.txt", False),
        ("2022/input.txt", False),
        ("2022/inputs/12.txt", False),
        ("2022/tests/02.txt", False),
        ("2021/day02/input.txt", False),
        ("inputs/2021/02.txt", False),
        ("inputs/day02.txt", False),
    ],
)
def test_an_input_is_taken_only_if_its_path_says_whose_it_is(root, path, is_taken):
    days = [f"{year}/day0{day}/go.py" for year in (2021, 2022) for day in (1, 2)]
    workspace = planned(root, dict.fromkeys(days, SCRIPT) | {path: "17\n"}).plan.workspace
    assert workspace.stored_inputs(PuzzleId(2022, 2)) == [root / path] * is_taken


@pytest.mark.parametrize(
    "files",
    [
        {"day2/input.txt": "17", "day2/data.txt": "18"},
        {"day2/input1.txt": "17", "day2/input2.txt": "18"},
        {"day2/input.txt": ""},
        {"day2/input.txt": "17\n", "days/day02.toml": "[[example]]\ninput = '17'\npart1 = 1"},
    ],
)
def test_a_doubtful_input_is_not_taken(root, files):
    workspace = planned(root, files | {"day2/go.py": SCRIPT}).plan.workspace
    assert workspace.stored_inputs(PuzzleId(2022, 2)) == []


@pytest.mark.parametrize(("day_4", "is_taken"), [("18\n", True), ("17\n", False)])
def test_each_part_may_have_a_copy_of_the_input_but_another_day_may_not(root, day_4, is_taken):
    files = {}
    for day, text in ((3, "17\n"), (4, day_4)):
        for part in (1, 2):
            files |= {f"d{day}/p{part}/go.py": SCRIPT, f"d{day}/p{part}/input.txt": text}
    workspace = planned(root, files).plan.workspace
    assert workspace.stored_inputs(PuzzleId(2022, 3)) == [root / "d3/p1/input.txt"] * is_taken
