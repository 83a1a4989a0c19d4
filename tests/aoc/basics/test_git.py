from aoc.basics.git import NOT_STARTED, git
from support.user import needs_git


@needs_git
def test_a_hooks_variables_do_not_lead_git_to_another_repository(tmp_path, monkeypatch):
    for name in ("ours", "hooked"):
        git(tmp_path, "init", name)
    monkeypatch.setenv("GIT_DIR", str(tmp_path / "hooked/.git"))
    assert git(tmp_path / "ours", "rev-parse", "--absolute-git-dir").text.endswith("ours/.git")


def test_a_missing_git_is_a_reply_and_no_exception(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    reply = git(tmp_path, "status")
    assert (reply.status, reply.text, reply.names) == (NOT_STARTED, "", [])
