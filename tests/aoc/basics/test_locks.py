import os
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from aoc.basics import writing
from aoc.basics.errors import SetupError, TryLaterError

pytestmark = [pytest.mark.quick, pytest.mark.windows]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "home"))
    (tmp_path / "folder").mkdir()
    return tmp_path / "folder"


def test_editors_take_turns_and_leave_nothing_behind(folder):
    def add_line(number):
        def slowly(text):
            time.sleep(0.01)
            return f"{text}{number}\n"

        writing.edit(folder / "file", slowly)

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(add_line, range(6)))
    assert sorted((folder / "file").read_text().split()) == list("012345")
    assert [path.name for path in folder.iterdir()] == ["file"]


def test_a_wait_is_announced_once_and_has_an_end(folder, monkeypatch, caplog):
    monkeypatch.setattr(writing, "QUIET_SECONDS", 0)
    path = folder / "file"
    with writing.editing(path), pytest.raises(TryLaterError, match="Gave up"):
        writing.editing(path, patience=0.1).__enter__()
    assert caplog.messages == [f"Waiting for another command to finish with {path}."]
    with writing.editing(path, patience=0):
        pass


@pytest.mark.slow
def test_a_fetch_says_what_it_waits_for(user, site):
    with writing.locked(user.account / "workbench/input.lock", "nothing"):
        waiter = user.start("fetch", 1)
        assert waiter.stderr.readline().strip() == b"Waiting for another command to fetch an input."
    assert user.finish(waiter).status == 0


def test_a_lock_that_cannot_be_made_is_a_clear_error(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(SetupError, match="Cannot write"), writing.locked(tmp_path / "file/x", "x"):
        pass


def test_without_hard_links_create_still_never_overwrites(tmp_path, monkeypatch):
    def lose_the_race(_, path):
        path.write_text("theirs")
        raise OSError(95, "Operation not supported")

    monkeypatch.setattr(os, "link", lose_the_race)
    assert writing.create(tmp_path / "file", "ours") is False
    assert (tmp_path / "file").read_text() == "theirs"


@pytest.mark.parametrize(
    ("platform", "refusals", "result"),
    [("win32", 3, "new"), ("win32", sys.maxsize, "old"), ("linux", 1, "old")],
)
def test_on_windows_a_file_that_is_open_elsewhere_is_tried_again(
    tmp_path, monkeypatch, platform, refusals, result
):
    source, target, refused = tmp_path / "source", tmp_path / "target", iter(range(refusals))
    source.write_text("new")
    target.write_text("old")

    def replace(path, other):
        if next(refused, None) is not None:
            raise PermissionError(13, "Access is denied")
        return os.replace(path, other)  # noqa: PTH105

    monkeypatch.setattr(writing, "IS_WINDOWS", platform == "win32")
    monkeypatch.setattr(Path, "replace", replace)
    monkeypatch.setattr(time, "sleep", lambda _: None)
    if result == "old":
        with pytest.raises(PermissionError):
            writing.move_over(source, target)
    else:
        writing.move_over(source, target)
    assert target.read_text() == result
