"""Starting the real command from a process that has already imported its modules.

Importing takes longer than most commands do, and the suite starts thousands of commands. So one
process imports aoc and its libraries, and forks for each command. It leaves out aocd, which reads
the environment as it loads. Commands on a terminal, or with input, still start from nothing.
"""

import atexit
import gc
import json
import os
import runpy
import selectors
import signal
import socket
import subprocess
import sys
import time
from functools import cache
from importlib import import_module
from pathlib import Path

LIBRARIES = (
    *("typer", "bs4", "urllib3", "truststore", "pebble", "filelock", "tomlkit", "markdownify"),
    *("psutil", "dotenv", "rich.console", "rich.table", "importlib.metadata", "zoneinfo"),
    *("ast", "dataclasses", "hashlib", "pickle", "statistics", "tempfile", "tomllib"),
)
# The command imports none of these, or only what its other modules ask for.
NOT_THE_COMMANDS = {"__main__", "api", "guest", "pytest_plugin", "claim_the_command", "startup"}
# Python reads these variables as it starts, so other values for them need a new Python.
READ_AT_START = ("PYTHON", "LC_", "LANG", "TZ")
LONGEST_MESSAGE = 2**17


def read_at_start(env):
    return tuple(sorted(pair for pair in env.items() if pair[0].startswith(READ_AT_START)))


def run(arguments, cwd, env, timeout, on_start):
    """Run `aoc` with empty input. Returns its exit status, its stdout and its stderr."""
    channel = _forker(read_at_start(env))
    (stdin, no_input), (out, stdout), (err, stderr) = os.pipe(), os.pipe(), os.pipe()
    request = json.dumps([arguments, str(cwd), env], default=str).encode()
    socket.send_fds(channel, [request], [stdin, stdout, stderr])
    for descriptor in (stdin, no_input, stdout, stderr):
        os.close(descriptor)
    on_start(pid := int(channel.recv(LONGEST_MESSAGE)))
    try:
        printed = _read_to_the_end([out, err], timeout)
    except BaseException:
        os.killpg(pid, signal.SIGKILL)
        raise
    finally:
        status = int(channel.recv(LONGEST_MESSAGE))
        os.close(out)
        os.close(err)
    return status, *printed


def _read_to_the_end(pipes, timeout):
    deadline, data = time.monotonic() + timeout, {pipe: bytearray() for pipe in pipes}
    with selectors.DefaultSelector() as selector:
        for pipe in pipes:
            selector.register(pipe, selectors.EVENT_READ)
        while selector.get_map():
            assert time.monotonic() < deadline, f"The command did not end. It printed: {data}"
            for key, _ in selector.select(1):
                data[key.fd] += (piece := os.read(key.fd, 2**16))
                if not piece:
                    selector.unregister(key.fd)
    return data.values()


@cache
def _forker(variables):
    ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
    with theirs:
        process = subprocess.Popen(
            [sys.executable, "-P", __file__, str(theirs.fileno())],
            env=dict(variables),
            pass_fds=[theirs.fileno()],
            **dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE),
        )
    atexit.register(process.communicate)
    atexit.register(ours.close)
    return ours


def _fork_for_each_request(channel):
    """This returns only in a child, which is then set up as a new process would be."""
    while True:
        request, streams, *_ = socket.recv_fds(channel, LONGEST_MESSAGE, 3)
        if not request:
            sys.exit()
        pid = os.fork()
        for number, descriptor in enumerate(streams):
            if pid == 0:
                os.dup2(descriptor, number)
            os.close(descriptor)
        if pid == 0:
            break
        channel.send(b"%d" % pid)
        channel.send(b"%d" % os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
    channel.close()
    os.setsid()
    sys.argv[1:], cwd, env = json.loads(request)
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)


def _our_modules():
    package = Path(import_module("aoc").__file__).parent
    for file in sorted(package.rglob("*.py")):
        names = file.relative_to(package).with_suffix("").parts
        if names[0] not in NOT_THE_COMMANDS and names[-1] not in (
            "__init__",
            "windows_job_objects",
        ):
            yield ".".join(["aoc", *names])


if __name__ == "__main__":
    for module in (*LIBRARIES, *_our_modules()):
        import_module(module)
    assert "aocd" not in sys.modules
    gc.freeze()
    _fork_for_each_request(socket.socket(fileno=int(sys.argv[1])))
    runpy.run_module("aoc", run_name="__main__", alter_sys=True)
