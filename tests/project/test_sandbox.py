import sys


def test_the_guard_stops_and_reports_a_subprocess(user, sandbox):
    code = """
import os, sys
for event in [("socket.getaddrinfo", "host.invalid"), ("open", os.environ["GUARD_PRIVATE"])]:
    try: sys.audit(*event)
    except PermissionError: print("stopped")
"""
    assert user.aoc("-c", code, program=[sys.executable]).out.split() == ["stopped"] * 2
    assert "looked up host.invalid" in sandbox.read_text()
    sandbox.unlink()
