"""Turns a workspace's examples into pytest items.

pytest loads this module in every project, so the rest is imported only inside a workspace.
"""

import os
from pathlib import Path

import pytest

from aoc.core.workspace import find_root


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("aoc").addoption(
        "--aoc-real", action="store_true", help="Also check known answers on stored inputs."
    )


def pytest_configure(config: pytest.Config) -> None:
    named = [config.invocation_params.dir / argument.partition("::")[0] for argument in config.args]
    for start in (*named, config.invocation_params.dir):
        start = Path(os.path.normpath(start))  # Not resolved: `days` may be a link to elsewhere.
        if find_root(start):
            from aoc.pytest_plugin.collecting import WorkspacePlugin

            config.pluginmanager.register(WorkspacePlugin(start), "aoc-workspace")
            return
