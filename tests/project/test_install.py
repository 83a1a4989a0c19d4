"""Real installers against the package registry: whichever script wins, `aoc` must be ours."""

import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from support import CHECKOUT
from support.pythons import other_python

UV = pytest.importorskip("uv", reason="needs uv and the package registry").find_uv_bin()
AOCD = "advent-of-code-data"
START_FILES = ("aoc_workbench.pth", "aoc_workbench.start", "aoc_workbench_start.py")
START_FILES += ("aoc_workbench_pytest.py",)
SCRIPTS = "Scripts" if os.name == "nt" else "bin"


def installer(folder, environment):
    tools = {"UV_TOOL_DIR": str(folder / "tools"), "UV_TOOL_BIN_DIR": str(folder / "bin")}
    env = {**environment, **tools, "UV_PYTHON": sys.executable, "UV_PYTHON_DOWNLOADS": "never"}

    def run(*command, cwd=folder):
        done = subprocess.run(list(map(str, command)), cwd=cwd, env=env, capture_output=True)
        assert done.returncode == 0, done.stderr.decode()

    return run


def copy_of_the_source(folder):
    for name in ("aoc", "days"):
        shutil.copytree(
            CHECKOUT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__")
        )
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(CHECKOUT / name, folder)
    return folder


@pytest.fixture
def install(tmp_path, registry_env):
    return installer(tmp_path, registry_env)


@pytest.fixture
def source(tmp_path):
    return copy_of_the_source(tmp_path / "source")


@pytest.fixture(scope="module")
def wheel(tmp_path_factory, registry_env):
    folder = copy_of_the_source(tmp_path_factory.mktemp("wheel"))
    installer(folder, registry_env)(UV, "build")
    return next(folder.glob("dist/*.whl"))


@pytest.fixture
def git_url(install, source):
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    settings = [
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@host.invalid",
        "-c",
        "commit.gpgsign=0",
    ]
    for step in (["init"], ["add", "."], ["commit", "-m", "test"]):
        install("git", *settings, *step, cwd=source)
    return f"git+{source.as_uri()}"


@pytest.fixture
def assert_ours(user, tmp_path):
    def check(scripts):
        outcome = user.aoc("run", 7, "-p", 2, program=[scripts / "aoc"], cwd=tmp_path / "home")
        assert "5905" in outcome.out

    return check


@pytest.mark.toolchain
def test_pip_from_a_wheel_and_from_a_git_url(install, wheel, git_url, tmp_path, assert_ours, user):
    names = zipfile.ZipFile(wheel).namelist()
    assert {n.split("/")[0] for n in names if ".dist-info" not in n} == {"aoc", *START_FILES}
    install(UV, "venv", "--seed", "venv")
    scripts = tmp_path / "venv" / SCRIPTS
    # pip always installs the dependencies first, so uv may do that part, and much faster.
    install(UV, "pip", "install", "--python", "venv", "-r", CHECKOUT / "pyproject.toml")
    install(scripts / "pip", "install", "--no-compile", wheel)
    assert_ours(scripts)
    install(scripts / "pip", "install", "--force-reinstall", "--no-deps", f"{AOCD}<2.3")
    assert os.name == "nt" or "aocd.runner" in (scripts / "aoc").read_text()
    assert_ours(scripts)
    assert "aoc-workbench" in user.aoc("--version", program=[scripts / "aoc-workbench"]).out
    user.log_in()  # aocd's help wants a token.
    assert "usage: aocd" in user.aoc("--help", program=[scripts / "aocd"]).out
    install(scripts / "pip", "uninstall", "--yes", "aoc-workbench")
    install(scripts / "pip", "install", "--no-compile", git_url)
    assert_ours(scripts)


@pytest.mark.toolchain
def test_uv_pip(install, wheel, git_url, tmp_path, assert_ours):
    install(UV, "venv", "venv")
    again = ["--reinstall", "--no-deps"]
    for what in ([wheel], [*again, f"{AOCD}<2.3"], [*again, git_url]):
        install(UV, "pip", "install", "--python", "venv", *what)
        assert_ours(tmp_path / "venv" / SCRIPTS)


@pytest.mark.toolchain
def test_uv_tool(install, git_url, tmp_path, assert_ours):
    for again in ([], ["--reinstall-package", AOCD]):
        install(UV, "tool", "install", git_url, *again)
        assert_ours(tmp_path / "bin")


@pytest.mark.toolchain
def test_uv_sync_of_a_checkout(install, source, assert_ours, user):
    for again in ([], ["--reinstall-package", AOCD]):
        install(UV, "sync", *again, cwd=source)
        assert_ours(source / ".venv" / SCRIPTS)
    for file in (source / ".venv").rglob("*aoc_workbench*.pth"):
        file.unlink()  # To Python, one that macOS has flagged as hidden is as good as gone.
    script = [source / ".venv" / SCRIPTS / "aoc-workbench"]
    assert "chflags -R nohidden" in user.aoc("--version", program=script, expect=2).err


@pytest.mark.toolchain
def test_a_python_that_ignores_imports_in_pth_files(install, wheel, tmp_path, assert_ours):
    newest = other_python("newest")
    if subprocess.run(
        [newest, "-c", "import sys; sys.exit(sys.version_info < (3, 15))"]
    ).returncode:
        pytest.skip("start files came with Python 3.15")
    install(UV, "venv", "--python", newest, "venv")
    for what in ([wheel], ["--reinstall", "--no-deps", f"{AOCD}<2.3"]):
        install(UV, "pip", "install", "--python", "venv", *what)
    next((tmp_path / "venv").rglob("aoc_workbench.pth")).unlink()
    assert_ours(tmp_path / "venv" / SCRIPTS)


def test_another_script_named_aoc_gets_the_real_aocd(user):
    script = user.write("aoc", "import aocd\nprint(aocd.runner.run_for.__module__)")
    assert user.aoc(script, program=[sys.executable]).out == "aocd.runner\n"
