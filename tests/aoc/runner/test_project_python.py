"""A day that runs under its owner's tools runs under aoc, or is told the true remedy."""

import subprocess
import sys
from pathlib import Path

import pytest

from aoc.model.job import Progress
from aoc.model.solution import Interpreter
from aoc.runner.interpreters import OURS, install_command
from aoc.runner.project_python import python_of_project
from aoc.runner.script_header import _lists_dependencies
from aoc.solving.roster import choose_python
from aoc.workspace.session import Session
from aoc.workspace.settings import find_workspace
from support.pythons import other_python
from support.user import posix_only

VERSION = "import sys\ndef part1(text): return '%d_%d' % sys.version_info[:2]"


@pytest.mark.toolchain("poetry")
@posix_only
def test_poetrys_environment_is_used_once_it_exists(user):
    user.extend("pyproject.toml", "[tool.poetry]\npackage-mode = false")
    user.env["POETRY_VIRTUALENVS_PATH"] = str(user.home / "environments")
    user.day("import lamp\ndef part1(text): return lamp.WATTS", None, input="x")
    assert "`poetry add lamp`" in user.aoc("run", 1, expect=1).err
    subprocess.run(["poetry", "env", "use", "-q", sys.executable], cwd=user.root, env=user.env)
    [packages] = user.home.glob("environments/*/lib/*/site-packages")
    user.write(packages / "lamp.py", "WATTS = 40")
    assert user.aoc("run", 1, "--json").column("answer") == ["40"]
    assert user.aoc("run", 1, "--json", PATH="").column("answer") == ["40"], "the answer is kept"


@pytest.mark.parametrize(
    ("lock_file", "package", "command"),
    [
        ("uv.lock", "more_itertools", "uv sync"),
        ("uv.lock", "numpy", "uv add numpy"),
        ("poetry.lock", "more_itertools", "poetry install --no-root"),
        ("poetry.lock", "numpy", "poetry add numpy"),
    ],
)
def test_a_hint_uses_the_projects_own_tool(tmp_path, lock_file, package, command):
    (tmp_path / lock_file).write_text('[[package]]\nname = "more-itertools"\n')
    assert install_command(Interpreter(sys.executable, OURS), tmp_path, package) == command


@pytest.mark.toolchain
@posix_only
def test_the_pinned_version_is_used_or_is_named(user):
    user.day(VERSION, None, input="x")
    (folder := user.home / "bin").mkdir()
    (folder / "python3.9").symlink_to(Path(other_python("oldest")).resolve())
    user.write(".python-version", "3.9\n")
    assert user.aoc("run", 1, "--json", PATH=str(folder)).column("answer") == ["3_9"]
    user.write(".python-version", "3.77\n")
    assert "uv python install 3.77" in user.aoc("run", 1, PATH=str(folder)).err


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ('# dependencies = [\n#   # For the grid.\n#   "numpy",\n# ]', True),
        ('#\n# dependencies = ["numpy"]  # For the grid.', True),
        ('# # dependencies = ["numpy"]\n# dependencies = []', False),
    ],
)
def test_a_header_is_read_as_toml(lines, expected):
    assert _lists_dependencies(f"# /// script\n{lines}\n# ///\n".encode()) == expected


@pytest.mark.toolchain
def test_an_annotation_is_never_evaluated(user):
    python = other_python("newest")
    if subprocess.run([python, "-c", "import annotationlib"], capture_output=True).returncode:
        pytest.skip("needs Python 3.14")
    user.day("def part1(text: OnlyForTypeCheckers, *, n: Nor = 2): return n", None, input="x")
    assert user.aoc("run", 1, "--python", python, "--json").column("answer") == ["2"]


@pytest.mark.parametrize(
    "method", ["spawn", "forkserver"] if sys.platform == "linux" else ["spawn"]
)
def test_a_pool_works_beside_a_relative_import(user, method):
    source = f"""
        import multiprocessing
        from .util import double
        def work(number): return double(number)
        if __name__ == "__main__":
            with multiprocessing.get_context("{method}").Pool(1) as pool:
                print("Part 1:", sum(pool.map(work, map(int, open(0)))))
    """
    user.write("mine/day01.py", source)
    user.write("mine/util.py", "def double(number): return 2 * number")
    user.write("inputs/2023/01.txt", "1\n2\n")
    user.extend("pyproject.toml", '[[tool.aoc.solutions]]\nfiles = "mine/day{day}.py"')
    assert user.aoc("run", 1, "-p", 1, "--timeout", 30, "--json").column("answer") == ["6"]


def python_in(folder):
    (folder / "bin").mkdir(parents=True)
    (folder / "bin/python").touch()
    return str(folder / "bin/python")


def chosen_for(user):
    return choose_python(Session(find_workspace(user.root), Progress())).path


def test_pyenvs_version_is_used_even_if_it_is_our_own_minor_version(user, monkeypatch):
    name = "{}.{}.99/envs/aoc".format(*sys.version_info)
    monkeypatch.setenv("PYENV_ROOT", str(user.home / "pyenv"))
    python = python_in(user.home / "pyenv/versions" / name)
    user.write(".python-version", name)
    assert chosen_for(user) == python


@posix_only
@pytest.mark.parametrize("version", ["3.99.1", "deleted-environment"])
def test_a_tools_fallback_does_not_pass_for_the_pinned_version(user, monkeypatch, version):
    # Each tool prints PATH's Python, unless it is asked about the missing version by its name.
    for tool in ("pyenv", "uv"):
        script = f'#!/bin/sh\ncase "$*" in *{version}*) exit 1;; esac\necho "{sys.executable}"\n'
        user.write(f"tools/{tool}", script)
        (user.root / "tools" / tool).chmod(0o755)
    monkeypatch.setenv("PATH", str(user.root / "tools"))
    user.write(".python-version", version)
    said = []
    assert python_of_project(find_workspace(user.root), said.append) is None
    assert f"{version}, which is not installed" in said[0]


@pytest.mark.parametrize("active", ["base", "mine"])
def test_only_condas_base_gives_way_to_the_projects_choice(user, monkeypatch, active):
    conda, pinned = python_in(user.home / "conda"), python_in(user.home / "pyenv/versions/aoc")
    monkeypatch.setenv("CONDA_PREFIX", str(user.home / "conda"))
    monkeypatch.setenv("CONDA_DEFAULT_ENV", active)
    monkeypatch.setenv("PYENV_ROOT", str(user.home / "pyenv"))
    assert chosen_for(user) == conda
    user.write(".python-version", "aoc")
    assert chosen_for(user) == (pinned if active == "base" else conda)


def test_uvs_own_name_for_the_environment_comes_before_venv(user, monkeypatch):
    python_in(user.root / ".venv")
    monkeypatch.setenv("UV_PROJECT_ENVIRONMENT", "elsewhere")
    assert python_in(user.root / "elsewhere") == chosen_for(user)


def test_a_missing_library_may_be_in_another_managers_environment(user):
    user.day("import lamplight\ndef part1(text): return 1", None, input="x")
    assert "`pipenv run aoc`" in user.aoc("run", 1, expect=1).err
