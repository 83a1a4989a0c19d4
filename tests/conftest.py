import os
import runpy
import shutil
import signal
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from support import CHECKOUT
from support.standin import Site
from support.user import User

GUARD = CHECKOUT / "tests" / "support" / "guard"
OUTSIDE = dict(os.environ)
PRIVATE = [
    Path.home() / ".config" / "aocd",
    Path.home() / ".adventofcode.session",
    *(OUTSIDE[name] for name in ("AOCD_DIR", "AOCD_CONFIG_DIR") if OUTSIDE.get(name)),
]
DROPPED = ("AOC", "ADVENT_OF_CODE", "NO_COLOR", "FORCE_COLOR", "COLUMNS", "PYTEST_", "PYTHONBREAK")
DROPPED += ("LINES", "UV_PROJECT_ENVIRONMENT", "CONDA_DEFAULT_ENV")
# The last two would hide stale bytecode and lost prints.
DROPPED += ("VIRTUAL_ENV", "CONDA_PREFIX", "PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED")
DROPPED += ("PYTHONUTF8", "PYTHONIOENCODING")  # They would hide what Windows users get.

runpy.run_path(str(GUARD / "sitecustomize.py"))

# `nohup` and a shell's `&` have these ignored, and commands that tests signal would inherit that.
if os.name == "posix":
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGQUIT, signal.SIG_DFL)
    signal.signal(signal.SIGHUP, signal.SIG_DFL)


def pytest_runtest_setup(item):
    for mark in item.iter_markers("toolchain"):
        for program in mark.args:
            if not shutil.which(program):
                pytest.skip(f"there is no {program} here")


@contextmanager
def guarded(tmp_path, monkeypatch):
    """Fails a test that reaches for another host or the real aocd folder, even in a subprocess."""
    for name in OUTSIDE:
        if name.startswith(DROPPED) or name.lower().endswith("_proxy"):
            monkeypatch.delenv(name, raising=False)
    log = tmp_path / "guard.log"
    variables = {
        "HOME": tmp_path / "home",
        "USERPROFILE": tmp_path / "home",
        "AOCD_DIR": tmp_path / "aocd",
        "PYTHONPATH": GUARD,
        "GUARD_LOG": log,
        "GUARD_PRIVATE": os.pathsep.join(map(str, PRIVATE)),
    }
    for name, value in variables.items():
        monkeypatch.setenv(name, str(value))
    (tmp_path / "home").mkdir()
    yield log
    assert not log.exists(), log.read_text()


@pytest.fixture(autouse=True)
def sandbox(tmp_path, monkeypatch):
    with guarded(tmp_path, monkeypatch) as log:
        yield log


@pytest.fixture(autouse=os.name == "nt")
def links_or_a_skip(tmp_path, monkeypatch):  # After `tmp_path`, which tries a link of its own.
    """Windows refuses most users a symbolic link, and Wine only pretends to make one."""

    def symlink_to(link, target):
        with suppress(OSError):
            os.symlink(target, link)  # noqa: PTH211
        if not link.is_symlink():
            pytest.skip("needs symbolic links")

    monkeypatch.setattr(Path, "symlink_to", symlink_to)


@pytest.fixture(scope="session")
def registry_env():
    """The environment as it was, for installers: they need their settings and the registry."""
    return {name: value for name, value in OUTSIDE.items() if name != "VIRTUAL_ENV"}


@pytest.fixture
def user(tmp_path, sandbox):
    user = User(tmp_path / "work space")
    yield user
    user.clean_up()


@pytest.fixture(scope="module")
def module_user(tmp_path_factory):
    """For a slow command whose outcome many tests read."""
    folder = tmp_path_factory.mktemp("module")
    with pytest.MonkeyPatch.context() as monkeypatch, guarded(folder, monkeypatch):
        user = User(folder / "work space")
        yield user
        user.clean_up()


@pytest.fixture
def site(user):
    """The stand-in, with the user logged in to it and the throttle off."""
    site = Site()
    user.env |= {"AOC_BASE_URL": site.url, "AOC_STANDIN_INTERVAL": "0"}
    user.log_in()
    yield site
    site.close()
