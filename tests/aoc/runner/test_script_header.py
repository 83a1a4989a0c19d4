import os
import sys
from pathlib import Path

import pytest

from support.user import posix_only

WITH_A_HEADER = """
    # /// script
    # dependencies = ["six"]
    # ///
    import sys
    def part1(text): return "six" if "environments" in sys.prefix and __import__("six") else "ours"
"""


@pytest.mark.toolchain
@pytest.mark.quick
@pytest.mark.windows
def test_a_script_header_is_followed_through_uv(user, registry_env, tmp_path):
    pytest.importorskip("uv", reason="needs uv and the package registry")
    user.day(WITH_A_HEADER, None, input="x")
    settings = {k: v for k, v in registry_env.items() if k.startswith(("UV_", "SSL_CERT"))}
    path = os.pathsep.join([str(Path(sys.executable).parent), user.env["PATH"]])
    settings |= {"PATH": path, "UV_CACHE_DIR": str(tmp_path / "uv"), "UV_PYTHON": sys.executable}
    assert user.aoc("run", 1, "--json", **settings).column("answer")[0] == "six"


@pytest.mark.quick
@pytest.mark.windows
@posix_only
def test_without_uv_a_script_header_is_named(user, tmp_path):
    user.day(WITH_A_HEADER, None, input="x")
    outcome = user.aoc("run", 1, "--json", PATH=str(tmp_path))
    assert outcome.column("answer")[0] == "ours"
    assert outcome.err.count("uv is not installed") == 1
