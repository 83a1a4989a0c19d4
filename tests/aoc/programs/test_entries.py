import pytest

from aoc.basics.errors import SetupError
from aoc.programs import DISCOVERY
from aoc.workspace.settings import read_settings

ENTRY = "[[tool.aoc.solutions]]\n"


def state_of(folder):
    """A file that was moved and put back has another time of change."""
    return {
        path: (path.stat().st_ino, path.stat().st_ctime_ns, path.is_file() and path.read_bytes())
        for path in (folder, *folder.rglob("*"))
    }


@pytest.mark.parametrize(
    ("keys", "named"),
    [
        ("files = '{dya}.py'", "files"),
        ("files = '../{day}.py'", "files"),
        ("files = 'day.py'", "files"),
        ("files = '{day}.hs'", "files"),
        ("files = '{day}.py'\nexclude = '{'", "exclude"),
        ("files = '{day}.py'\nanswers = '(?P<part1>'", "answers"),
        ("files = '{day}.py'\nanswers = '(.*)'", "answers"),
        ("files = '{day}.py'\ntakes = 'words'", "takes"),
        ("files = '{day}.hs'\nrun = 'go {inptu}'", "run"),
        ("files = '{day}.hs'\nrun = 'go < {input}'", "run"),
        ("files = '{day}.hs'\nrun = 'go'\nbuild = 'cc \"'", "build"),
        ("files = '{day}.py'\nrnu = 'go'", "rnu"),
    ],
)
def test_a_bad_setting_is_named(tmp_path, keys, named):
    (tmp_path / "pyproject.toml").write_text(ENTRY + keys)
    with pytest.raises(SetupError, match=f"number 1: `{named}`"):
        read_settings(tmp_path, DISCOVERY)


def test_a_bad_setting_is_exit_2_and_init_leaves_it_alone(user):
    user.extend("pyproject.toml", f"{ENTRY}files = '{{dya}}.py'")
    before = state_of(user.root)
    for command in (("run", "all"), ("init",)):
        assert "`files` has {dya}" in user.aoc(*command, expect=2).err
    assert state_of(user.root) == before
