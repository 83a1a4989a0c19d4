import tomllib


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
    assert "needs a year" in user.aoc("init").err
    assert user.read("pyproject.toml") == mine
    user.aoc("init", "--year", 2021)
    assert user.read("pyproject.toml").startswith(mine)
    assert "is for 2021" in user.aoc("init", "--year", 2022, expect=2).err


def test_a_bad_year_setting_is_named(user):
    user.write("pyproject.toml", "[tool.aoc]\nyear = 'soon'")
    assert "pyproject.toml: [tool.aoc] year is 'soon'" in user.aoc("status", expect=2).err
