"""Whatever a program does in a stage, it is undone there, or done to the real files too."""

import shutil
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aoc.core.running.stage import Stage
from support.scripts import files

pytestmark = pytest.mark.windows

NAMES = st.sampled_from(["a.txt", "b.txt", "day/a.txt", "day/new/c.txt", ".cache/d"])
STEPS = st.lists(st.tuples(st.sampled_from(["write", "append", "remove"]), NAMES), max_size=6)


def act(root, steps):
    for number, (action, name) in enumerate(steps):
        path = root / name
        if action == "remove":
            path.unlink(missing_ok=True)
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open(action[0]) as file:
                file.write(f"{action} {number}")


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(before=STEPS, in_stage=STEPS, by_user=STEPS, delivers=st.booleans())
def test_a_stage_is_always_the_users_files_again(before, in_stage, by_user, delivers):
    with tempfile.TemporaryDirectory() as folder:
        root, twin = Path(folder).resolve() / "work", Path(folder) / "twin"
        root.mkdir()
        act(root, before)
        shutil.copytree(root, twin)
        stage = Stage(str(root))
        stage.update()
        staged = Path(stage.staged(str(root)))
        act(staged, in_stage)
        if delivers:
            assert stage.deliver(set()) == []
            act(twin, in_stage)
        assert files(root) == files(twin)
        stage.put_back()
        act(root, by_user)
        stage.update()
        assert files(staged) == files(root)
        shutil.rmtree(stage.top)


def test_a_file_that_the_user_changed_meanwhile_is_not_delivered_over(tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("old")
    stage = Stage(str(tmp_path))
    stage.update()
    Path(stage.staged(str(notes))).write_text("the program's")
    notes.write_text("the user's own")
    assert stage.deliver(set()) == [str(notes)]
    assert notes.read_text() == "the user's own"
