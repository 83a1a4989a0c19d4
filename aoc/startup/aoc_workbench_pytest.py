"""What pytest loads in every project. It imports `aoc` only in a workspace.

Many repositories have a module of their own named `aoc`, and ours must not take its place.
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
        root = next(filter(_may_be_a_workspace, (start, *start.parents)), None)
        if root and not any(map(_has_another_aoc, (root, root / "days", root / "src"))):
            from aoc.pytest_plugin import register

            if register(config, start):
                return


def _may_be_a_workspace(folder: Path) -> bool:
    settings = folder / "pyproject.toml"
    return (folder / "days").is_dir() or (settings.is_file() and b"aoc" in settings.read_bytes())


def _has_another_aoc(folder: Path) -> bool:
    is_ours = (folder / "aoc" / "pytest_plugin").is_dir()
    return (folder / "aoc.py").is_file() or (any(folder.glob("aoc/*.py")) and not is_ours)
