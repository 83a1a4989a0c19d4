"""Turns a workspace's examples into pytest items. `startup/aoc_workbench_pytest.py` loads this."""

from pathlib import Path

import pytest

from aoc.workspace.settings import find_root


def register(config: pytest.Config, start: Path) -> bool:
    """Have pytest collect the workspace around `start`. Returns whether there is one."""
    if find_root(start) is None:
        return False
    from aoc.pytest_plugin.collecting import WorkspacePlugin

    config.pluginmanager.register(WorkspacePlugin(start), "aoc-workspace")
    return True
