"""A command in a Windows console that has no window.

Only a process that is in a console can type there and read it, so this file is also a script that
does so: for each line of keys, it replies with the screen.
"""

import ctypes
import json
import os
import re
import signal
import struct
import subprocess
import sys
import time

CTRL_C = "\x03"
PATIENCE_SECONDS = 90
KEY_EVENT = 1


class Console:
    def __init__(self, user, command):
        self.process = subprocess.Popen(
            [sys.executable, "-P", __file__, *map(str, command)],
            cwd=user.root,
            env={**user.env, "NO_COLOR": "1"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            creationflags=subprocess.CREATE_NO_WINDOW,
        )
        user.keep_track_of(self.process)

    def send(self, keys):
        self.process.stdin.write(json.dumps(keys).encode() + b"\n")
        self.process.stdin.flush()
        self.text, self.status = json.loads(self.process.stdout.readline())

    def wait_for(self, pattern):
        self._wait_until(lambda: re.search(pattern, self.text, re.DOTALL))

    def wait(self):
        self._wait_until(lambda: self.status is not None)
        return self.status

    def _wait_until(self, condition):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while self.send("") or not condition():
            assert time.monotonic() < deadline, self.text
            time.sleep(0.1)


def _call(function, descriptor, *arguments):
    import msvcrt

    handle = ctypes.c_void_p(msvcrt.get_osfhandle(descriptor))
    if not getattr(ctypes.windll.kernel32, function)(handle, *arguments):
        raise ctypes.WinError()


def _press(keyboard, key):
    if key == CTRL_C:
        ctypes.windll.kernel32.GenerateConsoleCtrlEvent(signal.CTRL_C_EVENT, 0)
        return
    for is_down in (True, False):
        record = struct.pack("HiHHHHI", KEY_EVENT, is_down, 1, ord(key.upper()), 0, ord(key), 0)
        _call("WriteConsoleInputW", keyboard, record, 1, ctypes.byref(ctypes.c_ulong()))


def _text_on(screen):
    _call("GetConsoleScreenBufferInfo", screen, facts := (ctypes.c_short * 11)())
    columns, _, _, row, *_ = facts
    size = columns * (row + 1)
    cells, count = ctypes.create_unicode_buffer(size), ctypes.c_ulong()
    _call("ReadConsoleOutputCharacterW", screen, cells, size, 0, ctypes.byref(count))
    return re.sub(" +", " ", cells[:])


def _serve(command):
    ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)  # It may have been inherited as off.
    signal.signal(signal.SIGINT, lambda *_: None)
    keyboard, screen = (os.open(name, os.O_RDWR) for name in ("CONIN$", "CONOUT$"))
    process = subprocess.Popen(command, stdin=keyboard, stdout=screen, stderr=screen)
    for line in sys.stdin:
        for key in json.loads(line):
            _press(keyboard, key)
        print(json.dumps([_text_on(screen), process.poll()]), flush=True)
    process.kill()


if __name__ == "__main__":
    _serve(sys.argv[1:])
