"""A revision runs with its own helpers and data, however the day reaches them."""

import os
import subprocess

import pytest

from support.comparing import QUICK
from support.pythons import bare_environment
from support.scripts import INPUT, source
from support.user import needs_git

pytestmark = [needs_git, pytest.mark.parametrize("kind", ["function", "script"])]


def answers_after_changing(user, day, name, template):
    """The file holds a bonus of 1 in the commit, and of 2 in the working tree."""
    user.day(source(f"revisions/{day}.py"), None, input=INPUT)
    user.write(".gitignore", ".venv/\ninputs/\n")
    user.write(name, template.format(1))
    git = ["git", "-c", "user.name=Elf", "-c", "user.email=elf@example.com"]
    for arguments in ["init"], ["add", "."], ["commit", "-m", "Solve day 1"]:
        subprocess.check_output([*git, *arguments], cwd=user.root, env=user.env)
    user.write(name, template.format(2))
    flags = ["--part", 1, "--against", "HEAD", *QUICK, "--json"]
    return dict(user.aoc("compare", 1, *flags, expect=1).column("impl", "answer"))


def test_a_helper_in_an_editable_install(user, kind):
    _, packages = bare_environment(user.root / ".venv")
    user.write(packages / "kit.pth", f"{user.root / 'src'}\n")
    found = answers_after_changing(
        user, f"{kind}_with_a_helper", "src/kit/__init__.py", "BONUS = {}"
    )
    assert found == {"default": "62", "default@HEAD": "61"}


def test_a_helper_on_pythonpath(user, kind):
    user.env["PYTHONPATH"] += f"{os.pathsep}{user.root / 'shared'}"
    found = answers_after_changing(user, f"{kind}_with_a_helper", "shared/kit.py", "BONUS = {}")
    assert found == {"default": "62", "default@HEAD": "61"}


def test_a_data_file_opened_by_a_relative_path(user, kind):
    found = answers_after_changing(user, f"{kind}_with_a_data_file", "tables/bonus.json", "{}")
    assert found == {"default": "62", "default@HEAD": "61"}
