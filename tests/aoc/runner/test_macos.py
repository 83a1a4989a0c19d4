"""What macOS is documented to do, injected where we touch the system."""

import sys

import pytest

from support.user import posix_only

pytestmark = posix_only

AFTER_IMPORT = """
import importlib.machinery as machinery
def after_import(name, change):
    run = machinery.SourceFileLoader.exec_module
    def run_and_change(loader, module):
        run(loader, module)
        if module.__name__ == name:
            change(module)
    machinery.SourceFileLoader.exec_module = run_and_change
def failing(error):
    def fail(*_): raise error
    return fail
"""
AS_MACOS = """
for name in ("_aoc_guest.system", "aoc.guest.system"):
    after_import(name, lambda it: setattr(it, "IS_MACOS", True))
"""
FIXED_STACK = "import resource; resource.setrlimit = failing(ValueError('not allowed'))"


def inject(user, *lines):
    user.inject("\n".join([AFTER_IMPORT, *lines]))


@pytest.mark.windows
@pytest.mark.skipif(sys.version_info[:2] in ((3, 12), (3, 13)), reason="C recursion has a ceiling")
def test_deep_recursion_works_where_the_stack_limit_cannot_be_raised(user):
    inject(user, AS_MACOS, FIXED_STACK)
    source = """
        import functools
        @functools.cache
        def depth(n): return n and depth(n - 1) + 1
        def part1(text): return depth(60_000)
    """
    user.day(source, input="x")
    assert user.aoc("run", 1, "-p", 1, "--json").column("answer") == ["60000"]


def test_a_day_that_may_open_a_window_keeps_the_main_thread(user):
    inject(user, AS_MACOS)
    source = """
        from functools import cache
        from threading import current_thread
        def draw(): import tkinter
        def part1(text): return current_thread().name
    """
    user.day(source, input="x")
    assert user.aoc("run", 1, "-p", 1, "--json").column("answer") == ["MainThread"]


def test_children_count_towards_the_limit_where_their_details_are_denied(user):
    denial = "setattr(it.Process, 'memory_full_info', failing(it.AccessDenied()))"
    inject(user, f"after_import('psutil', lambda it: {denial})")
    source = """
        import subprocess, sys
        def part1(text):
            subprocess.run([sys.executable, "-c", "import time; x = b'x' * 2**27; time.sleep(50)"])
    """
    user.day(source, input="x")
    outcome = user.aoc("run", 1, "-p", 1, "--memory", "100MB", "--json", expect=1)
    assert "memory" in outcome.column("error")[0]


@pytest.mark.parametrize("environ", ["lambda _: {}", "failing(SystemError())"])
def test_a_job_is_ended_where_environments_cannot_be_read(user, environ):
    inject(user, f"after_import('psutil', lambda it: setattr(it.Process, 'environ', {environ}))")
    source = "import subprocess\ndef part1(text): subprocess.run(['sleep', '600'])"
    user.day(source, input="x")
    outcome = user.aoc("run", 1, "-p", 1, "--timeout", 0.5, "--json", expect=1)
    assert (outcome.column("status"), user.leftover_processes()) == (["timeout"], [])


def test_nothing_forks_after_numpy_and_it_is_not_loaded_for_every_example(user):
    pytest.importorskip("numpy")
    aborting = "lambda: 'numpy' in sys.modules and os.abort()"
    inject(user, AS_MACOS, f"os.register_at_fork(after_in_child={aborting})")
    source = """
        import sys
        was_loaded = "numpy" in sys.modules
        import numpy
        def part1(text):
            leave_mark("loads", was_loaded)
            return 1
    """
    user.day(source, "".join(f"[[example]]\ninput = '{n}'\npart1 = 1\n" for n in range(5)))
    assert user.aoc("test", 1, "--json").column("status") == ["right"] * 5
    assert user.read(user.home / "loads").split()[2:] == ["True"] * 3
