"""A user at a workspace, who types real commands."""

import io
import json
import os
import shutil
import subprocess
import sys
import textwrap
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil
import pytest

from support import CHECKOUT, warm_start
from support.standin import ACCOUNTS, OWNER, TOKEN

if os.name == "nt":
    from aoc.runner import windows_job_objects

AOC = [sys.executable, "-P", "-m", "aoc"]
WITH_CONSTANTS = """
import importlib, runpy
for name, value in {!r}.items():
    module, _, constant = name.rpartition(".")
    known = vars(importlib.import_module(module))
    assert constant in known, name
    known[constant] = value
runpy.run_module("aoc", run_name="__main__", alter_sys=True)
"""
PATIENCE_SECONDS = 60 if os.name == "posix" else 180
HOME = "__import__('pathlib').Path.home()"
"""The user's home, in a solution's source."""
PEBBLES = """
    import math

    def parse(text):
        return [int(line) for line in text.split()]

    def part1(jars):
        return sum(jars)

    def part2(jars):
        return math.prod(jars)
"""
NO_EXAMPLES = "# Filled from the page up to part 2."
"""An examples file from which the user has removed the page's examples."""
PEBBLE_EXAMPLES = """
    [[example]]
    input = '''
    2
    3
    4
    '''
    part1 = 9
    part2 = 24
"""

posix_only = pytest.mark.skipif(
    os.name != "posix", reason="needs POSIX's signals, terminals, links, modes or shell"
)
needs_git = pytest.mark.skipif(not shutil.which("git"), reason="needs git")
windows_only = pytest.mark.skipif(os.name != "nt", reason="needs Windows, or Wine")


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def text(self):
        return self.out + self.err

    @property
    def json(self):
        return json.loads(self.out)

    def column(self, *keys):
        rows = [tuple(result[key] for key in keys) for result in self.json["results"]]
        return rows if len(keys) > 1 else [value for (value,) in rows]


class User:
    def __init__(self, root):
        self.root = root
        self.env = dict(os.environ)
        self._usual_start = warm_start.read_at_start(self.env)
        self.aocd = Path(self.env["AOCD_DIR"])
        self.account = self.aocd / OWNER
        self._constants = {}
        self.started = []
        self.pids = []
        """The process of each command so far, apart from those on a terminal."""
        self.home = Path(self.env["HOME"])
        """Outside the workspace, where a solution can leave a mark whatever it is run on."""
        (root / "days").mkdir(parents=True)
        self.write("pyproject.toml", "[tool.aoc]\nyear = 2023\n")

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, str):
            content = textwrap.dedent(content).removeprefix("\n").encode()
        path.write_bytes(content)
        return path

    def read(self, name):
        return (self.root / name).read_text(encoding="utf-8")

    def day(self, source=PEBBLES, examples=PEBBLE_EXAMPLES, *, input=None, number=1):
        self.write(f"days/day{number:02}.py", source)
        if examples:
            self.write(f"days/day{number:02}.toml", examples)
        if input:
            self.write(f"inputs/2023/{number:02}.txt", input)

    def extend(self, name, source):
        self.write(name, self.read(name) + "\n" + textwrap.dedent(source))

    def copy_days(self, *names):
        for name in names:
            shutil.copy(CHECKOUT / "days" / name, self.root / "days")

    def inject(self, source):
        """Has every Python run this as it starts, to behave as another system is documented to."""
        guard = Path(self.env["PYTHONPATH"], "sitecustomize.py").read_text(encoding="utf-8")
        self.write(self.home / "injected/sitecustomize.py", guard + textwrap.dedent(source))
        self.env["PYTHONPATH"] = str(self.home / "injected")

    def set_constant(self, name, value):
        """Changes one of aoc's constants, by its full name, so that a test need not wait for it."""
        self._constants[name] = value

    def _with_constants(self, program):
        if program is not AOC or not self._constants:
            return program
        return [sys.executable, "-P", "-c", WITH_CONSTANTS.format(self._constants)]

    def log_in(self, token=TOKEN):
        self.env["AOC_SESSION"] = token

    def start(self, *arguments, cwd=None, program=AOC, **variables):
        process = subprocess.Popen(
            [*self._with_constants(program), *map(str, arguments)],
            cwd=cwd or self.root,
            env={**self.env, **variables},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,
        )
        self.keep_track_of(process)
        self.pids.append(process.pid)
        return process

    def keep_track_of(self, process):
        self.started.append(process)
        if os.name == "nt":
            windows_job_objects.hold(self.env["GUARD_LOG"], process.pid)

    def finish(self, process, stdin=b""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        try:
            out, err = process.communicate(data, timeout=PATIENCE_SECONDS)
        except subprocess.TimeoutExpired as error:
            error.add_note(f"Its status is {process.poll()}. Left: {self.leftover_processes()}")
            raise
        return self._checked(process.returncode, out, err)

    def _checked(self, status, out, err):
        said = (stream.decode().replace(os.linesep, "\n") for stream in (out, err))
        outcome = Outcome(status, *said)
        assert not any(token in outcome.text for token in ACCOUNTS), "a token was shown"
        assert "Traceback (most recent call last)" not in outcome.err, outcome.err
        return outcome

    def aoc(self, *arguments, stdin=b"", expect=0, cwd=None, program=AOC, **variables):
        """Run a command to its end. With `expect=None`, any exit status will do."""
        env = {**self.env, **variables}
        is_usual = program is AOC and warm_start.read_at_start(env) == self._usual_start
        if is_usual and not (stdin or self._constants) and sys.platform == "linux":
            words = list(map(str, arguments))
            ended = warm_start.run(words, cwd or self.root, env, PATIENCE_SECONDS, self.pids.append)
            outcome = self._checked(*ended)
        else:
            process = self.start(*arguments, cwd=cwd, program=program, **variables)
            outcome = self.finish(process, stdin)
        assert expect in (None, outcome.status), outcome.text
        return outcome

    def call(self, *arguments, expect=0, cwd=None, **variables):
        """As `aoc`, but in this process, which is far quicker. It is for running no solution."""
        from aoc.cli.app import build_app_for

        arguments = list(map(str, arguments))
        out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", newline="") for _ in range(2))
        with pytest.MonkeyPatch.context() as patch:
            for name, value in {**self.env, **variables}.items():
                patch.setenv(name, value)
            patch.chdir(cwd or self.root)
            for name, stream in (("stdin", io.StringIO()), ("stdout", out), ("stderr", err)):
                patch.setattr(sys, name, stream)
            patch.setattr(sys, "unraisablehook", sys.unraisablehook)
            patch.setattr("aoc.display.terminal._json_printed", [])
            with pytest.raises(SystemExit) as ending:
                build_app_for(arguments)(arguments, prog_name="aoc")
        said = (stream.detach().getvalue().decode() for stream in (out, err))
        outcome = Outcome(ending.value.code, *said)
        assert not any(token in outcome.text for token in ACCOUNTS), "a token was shown"
        assert outcome.status == expect, outcome.text
        return outcome

    def terminal(self, *arguments, **variables):
        if os.name != "posix":
            pytest.skip("needs a pseudo-terminal")
        import pexpect

        python, *words = self._with_constants(AOC)
        child = pexpect.spawn(
            python,
            [*words, *map(str, arguments)],
            cwd=self.root,
            env={**self.env, "TERM": "xterm", "NO_COLOR": "1", **variables},
            encoding="utf-8",
            timeout=PATIENCE_SECONDS,
            dimensions=(40, 100),
        )
        self.started.append(child)
        return child

    def leftover_processes(self):
        if os.name == "nt":  # Under Wine, reading a process's environment can block for ever.
            return ["a process"] * windows_job_objects.count_running(self.env["GUARD_LOG"])

        def is_ours(process):
            try:
                return process.environ().get("GUARD_LOG") == self.env["GUARD_LOG"]
            except psutil.Error:
                return False

        return [p for p in psutil.process_iter() if p.pid != os.getpid() and is_ours(p)]

    def clean_up(self):
        if os.name == "nt":
            windows_job_objects.kill(self.env["GUARD_LOG"], PATIENCE_SECONDS)
            windows_job_objects.release(self.env["GUARD_LOG"])
        for process in self.started:
            if not isinstance(process, subprocess.Popen):
                process.close(force=True)
            elif process.poll() is None:
                with suppress(psutil.Error):
                    for child in psutil.Process(process.pid).children(recursive=True):
                        child.kill()
                process.kill()
                process.communicate(timeout=PATIENCE_SECONDS)


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)
