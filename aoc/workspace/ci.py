"""The GitHub Actions workflow that `aoc init --ci` writes."""

import json
import re
from pathlib import Path
from typing import NamedTuple

from aoc.files import writing
from aoc.workspace.root import Workspace

TEMPLATE = Path(__file__).with_name("ci_workflow.yml")
FILE = Path(".github", "workflows", "aoc.yml")
SET_UP = """\
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.x"
      - name: Install
        run: |
          python -m pip install "${AOC_WORKBENCH:?Set the repository variable AOC_WORKBENCH.}" numpy
          if [ -f requirements.txt ]; then python -m pip install -r requirements.txt; fi"""


class CiFile(NamedTuple):
    path: Path
    is_new: bool
    source: str
    """Where it installs us from. Empty if that is for the user to say."""


def write_workflow(workspace: Workspace, *, dry_run: bool = False) -> CiFile:
    path, source = workspace.root / FILE, _our_source()
    text = (
        TEMPLATE.read_text(encoding="utf-8").replace("@SET_UP@", SET_UP).replace("@SOURCE@", source)
    )
    return CiFile(path, not path.exists() if dry_run else writing.create(path, text), source)


def _our_source() -> str:
    """The public URL that we were installed from. Our name on PyPI could be a stranger's."""
    from importlib.metadata import PackageNotFoundError, distribution

    try:
        origin = json.loads(distribution("aoc-workbench").read_text("direct_url.json") or "{}")
    except (PackageNotFoundError, ValueError):
        return ""
    url, vcs = origin.get("url", ""), origin.get("vcs_info")
    if not re.fullmatch(r"https://[\w.-]+/[\w./%+-]+", url, re.ASCII):  # So no password, either.
        return ""
    return f"{vcs['vcs']}+{url}@{vcs['commit_id']}" if vcs else url
