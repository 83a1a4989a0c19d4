"""Makes a workspace's examples pytest items.

pytest loads this in every project on the machine, so it imports nothing until it finds `days/`.
"""

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("aoc").addoption(
        "--aoc-real", action="store_true", help="Also check known answers on stored inputs."
    )


def pytest_configure(config: pytest.Config) -> None:
    named = [config.invocation_params.dir / argument.partition("::")[0] for argument in config.args]
    for start in (*named, config.invocation_params.dir):
        start = start.resolve()
        if any((folder / "days").is_dir() for folder in (start, *start.parents)):
            from aoc.pytest_plugin.collecting import WorkspacePlugin

            config.pluginmanager.register(WorkspacePlugin(start), "aoc-workspace")
            return
