"""Makes a workspace's examples pytest items.

pytest loads this in every project on the machine, so it imports nothing until it finds a workspace.
"""

import os
from pathlib import Path

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("aoc").addoption(
        "--aoc-real", action="store_true", help="Also check known answers on stored inputs."
    )


def pytest_configure(config: pytest.Config) -> None:
    named = [config.invocation_params.dir / argument.partition("::")[0] for argument in config.args]
    for start in (*named, config.invocation_params.dir):
        start = Path(os.path.normpath(start))  # Not resolved: `days` may be a link to elsewhere.
        if any(map(_may_be_a_workspace, (start, *start.parents))):
            from aoc.pytest_plugin.collecting import WorkspacePlugin

            config.pluginmanager.register(WorkspacePlugin(start), "aoc-workspace")
            return


def _may_be_a_workspace(folder: Path) -> bool:
    settings = folder / "pyproject.toml"
    return (folder / "days").is_dir() or (
        settings.is_file() and b"[tool.aoc" in settings.read_bytes()
    )
