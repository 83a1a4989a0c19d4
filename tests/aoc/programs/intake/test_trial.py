"""Scripts as their authors left them. On the input, the answers are 60 and 6000."""

import pytest

from support.scripts import SCRIPTS, files, source

INPUT = "10\n20\n30\n"
RIGHT, UNCLEAR, SKIPPED = ["60", "6000"], ["error"] * 2, ["skipped"] * 2
EXPECTED = {
    "cookie_that_git_ignores": RIGHT,  # It opens data/01, so it has to be day 1.
    "left_on_its_sample": SKIPPED,
    "samples_that_git_ignores": ["error"] * 2,
    "file_named_for_the_story": RIGHT,
    "own_copy_of_this_input": RIGHT,
    "input_cut_in_two": SKIPPED,
    "pasted_input_beside_the_sample": SKIPPED,
    "token_in_a_variable_and_no_last_newline": RIGHT,
    "path_from_windows": RIGHT,
    "old_name_for_part_1": UNCLEAR,
    "zero_from_a_template": ["60", "0"],
    "authors_answer_asserted": ["60", "error"],
    "another_assertion": ["60", "error"],
    "no_last_newline_then_a_crash": ["60", "error"],
}
PUZZLES = {name: f"{2022 + at // 20}/{at % 20 + 1:02}" for at, name in enumerate(EXPECTED)}
BESIDE = {"sample.txt": "2\n3\n4", "pebbles.txt": "5\n6", "lids.txt": "7", "mine.txt": "10\n20\n30"}


@pytest.fixture(scope="module")
def workspace(module_user):
    for name, puzzle in PUZZLES.items():
        module_user.write(f"src/{puzzle.replace('/', '-')}.py", source(f"trial/{name}.py"))
        module_user.write(f"inputs/{puzzle}.txt", INPUT)
    for name, text in BESIDE.items():
        module_user.write(f"src/{name}", text)
    module_user.extend("pyproject.toml", '[[tool.aoc.solutions]]\nfiles = "src/{year}-{day}.py"')
    return module_user, files(module_user.root / "src")


@pytest.fixture(scope="module")
def outcome(workspace):
    user, _ = workspace
    return user.aoc("run", "all", "--json", expect=1, AOC_SESSION="0123456789abcdef")


def results_of(outcome, name):
    return [result for result in outcome.json["results"] if result["puzzle"] == PUZZLES[name]]


@pytest.mark.parametrize("name", sorted(path.stem for path in SCRIPTS.glob("trial/*.py")))
def test_a_script_is_read_rightly_or_not_at_all(outcome, name):
    results = results_of(outcome, name)
    assert [r["answer"] if r["status"] == "ok" else r["status"] for r in results] == EXPECTED[name]


@pytest.mark.parametrize(
    ("name", "key", "words"),
    [
        ("input_cut_in_two", "hint", 'set input = "src/pebbles.txt" in its entry'),
        ("left_on_its_sample", "hint", "of src/2022-02.py opens sample.txt"),
        ("authors_answer_asserted", "hint", "Line 6 asserts"),
        ("file_named_for_the_story", "doubt", "src/pebbles.txt differs from your input"),
    ],
)
def test_a_script_is_never_altered_and_the_user_is_told_what_to_change(outcome, name, key, words):
    assert words in results_of(outcome, name)[-1][key]


@pytest.mark.usefixtures("outcome")
def test_no_file_beside_the_scripts_is_changed_and_only_a_days_own_input_is_added(workspace):
    user, before = workspace
    assert files(user.root / "src") == {**before, "data": None, "data/01": INPUT.encode()}
