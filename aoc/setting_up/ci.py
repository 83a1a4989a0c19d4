"""`aoc init --ci`: the workflows for GitHub Actions. Nothing is overwritten."""

import json
import re
from pathlib import Path
from typing import NamedTuple

from aoc.basics import writing
from aoc.inputs.ignore_files import GitFolder
from aoc.workspace.settings import Workspace

CHECKS_TEMPLATE = Path(__file__).with_name("ci_workflow.yml")
CACHE_TEMPLATE = Path(__file__).with_name("ci_cache_workflow.yml")
SET_UP = """\
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.x"
      - name: Install
        if: env.AOC_WORKBENCH || !github.event.pull_request.head.repo.fork
        run: |
          python -m pip install "${AOC_WORKBENCH:?Set it at the top of this workflow.}" numpy
          # The project's own dependencies, with its own tool.
          if [ -f uv.lock ]; then
            python -m pip install uv && uv sync
          elif [ -f poetry.lock ] || grep -qs '^\\[tool\\.poetry' pyproject.toml; then
            pipx install poetry && poetry install --no-root
          else
            # aoc runs solutions in .venv, which uv makes with the Python that .python-version names.
            python -m pip install uv
            uv venv --no-project || uv venv --no-project --python "$(command -v python)"
            uv pip install numpy
            if [ -f requirements.txt ]; then uv pip install -r requirements.txt; fi
            if grep -qs '^\\[project]' pyproject.toml; then uv pip install -r pyproject.toml; fi
          fi"""  # noqa: E501


class CiFile(NamedTuple):
    path: Path
    is_new: bool
    lacks_source: bool = False
    """Whether the user must still fill in where the workflow installs aoc-workbench from."""


def write_workflows(workspace: Workspace, *, dry_run: bool = False) -> list[CiFile]:
    """Write the workflows at the top of the repository, which is the only place GitHub looks."""
    root = workspace.root.resolve()
    top = GitFolder(root, root).top or root
    folder = root.relative_to(top).as_posix()
    # A repository may hold a workspace for each year, and each needs its own files and cache.
    name = "aoc" if root == top else "aoc-" + re.sub(r"[^A-Za-z0-9]+", "-", folder).strip("-")
    source = _our_source()
    fields = {
        "SET_UP": SET_UP,
        "SOURCE": source,
        "NAME": name,
        "FOLDER": _as_text(folder),
        "SEALED": _as_text(Path(folder, "inputs.sealed").as_posix()),
    }

    def write(file_name: str, template: Path) -> CiFile:
        path = (workspace.root if root == top else top) / ".github" / "workflows" / file_name
        text = re.sub(r"@([A-Z_]+)@", lambda field: fields[field[1]], template.read_text("utf-8"))
        return CiFile(path, not path.exists() if dry_run else writing.create(path, text))

    return [
        write(f"{name}.yml", CHECKS_TEMPLATE)._replace(lacks_source=not source),
        write(f"{name}-cache.yml", CACHE_TEMPLATE),
    ]


def _as_text(path: str) -> str:
    """A YAML string in which GitHub will find no expression of the folder's own."""
    return json.dumps(path.replace("${{", "${{ '${{' }}"), ensure_ascii=False)


def _our_source() -> str:
    """The public URL that aoc-workbench was installed from, or "" if there is none.

    The workflow does not install it by name, because a stranger could own that name on PyPI.
    """
    from importlib.metadata import PackageNotFoundError, distribution

    try:
        origin = json.loads(distribution("aoc-workbench").read_text("direct_url.json") or "{}")
    except (PackageNotFoundError, ValueError):
        return ""
    url, vcs = origin.get("url", ""), origin.get("vcs_info")
    if not re.fullmatch(r"https://[\w.-]+/[\w./%+-]+", url, re.ASCII):  # This excludes passwords.
        return ""
    return f"{vcs['vcs']}+{url}@{vcs['commit_id']}" if vcs else url
