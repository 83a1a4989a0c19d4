"""Interpreters other than the one that runs the tests. `.ci/run` provides them all."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

# Read on import, since each test's environment has no variable that starts with AOC.
OTHERS = {
    "oldest": os.environ.get("AOC_TEST_PYTHON_OLDEST") or shutil.which("python3.9"),
    "newest": os.environ.get("AOC_TEST_PYTHON_NEWEST"),
    "pypy": shutil.which("pypy3"),
}


def another(name, *values):
    """A row of parameters that starts with the name of another interpreter."""
    return pytest.param(name, *values, marks=pytest.mark.toolchain)


EVERY_PYTHON = ["ours", *map(another, OTHERS)]


def python_named(name):
    return sys.executable if name == "ours" else other_python(name)


def other_python(name):
    python = OTHERS[name]
    if not python or subprocess.run([python, "-c", ""], capture_output=True).returncode:
        pytest.skip(f"there is no {name} Python here")
    return python


def bare_environment(folder, python=sys.executable):
    """Returns its interpreter, and the folder that its packages go in."""
    subprocess.run([python, "-m", "venv", "--without-pip", folder], check=True)
    packages = next(Path(folder).glob("[lL]ib/**/site-packages"))
    return Path(folder, "Scripts/python.exe" if os.name == "nt" else "bin/python"), packages
