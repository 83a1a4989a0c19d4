"""The user's code: whatever is not in an environment. It is always read from source.

Cached bytecode would hide an edit of the same length made within a second, which is how a typo gets
fixed.
"""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.machinery import ExtensionFileLoader, ModuleSpec, SourceFileLoader
from io import FileIO
from types import CodeType, ModuleType

from . import stamps

PACKAGE_FOLDERS = ("site-packages", "dist-packages")
STANDARD_FOLDERS = ("lib_pypy", "lib-dynload", "DLLs")
FIRST_PATH = list(sys.path)
INSTALLED = [folder for folder in FIRST_PATH if os.path.basename(folder) in PACKAGE_FOLDERS]
LIBRARIES = tuple(
    os.path.join(folder, "")
    for folder in (
        os.path.dirname(os.__file__),
        os.path.dirname(__file__),
        *INSTALLED,
        *(folder for folder in FIRST_PATH if os.path.basename(folder) in STANDARD_FOLDERS),
    )
)

root = ""
loaded: dict[str, str] = {}
"""A stamp for each of the user's files that this job has read."""
listeners: list[Callable[[str, str], None]] = []
_from_bytecode = SourceFileLoader.get_code
_create_extension = ExtensionFileLoader.create_module
already_compiled: dict[str, tuple[bytes, CodeType, str]] = {}


def is_own(path: str) -> bool:
    if not path or path.startswith("<"):
        return False
    if not path.startswith(LIBRARIES):
        return True
    # The bundled days are inside an environment.
    return root.startswith(LIBRARIES) and path.startswith(os.path.join(root, ""))


def compiled(path: str) -> CodeType:
    """The file's code. It is reused only while every byte of the source is the same."""
    with FileIO(path) as file:
        source = file.readall()
    if path not in already_compiled or already_compiled[path][0] != source:
        stamp = stamps.of_bytes(source)
        record(os.path.abspath(path), stamp)
        if b"\0" in source:  # Python's own message for this names neither the file nor the cause.
            raise SyntaxError("this is UTF-16 or binary; save it as UTF-8", (path, 1, 0, None))
        already_compiled[path] = source, compile(source, path, "exec", dont_inherit=True), stamp
    _, code, stamp = already_compiled[path]
    record(os.path.abspath(path), stamp)
    return code


def record(path: str, stamp: str) -> None:
    """At once: a job that never ends is still watched for saves."""
    if path not in loaded:
        loaded[path] = stamp
        for listener in listeners:
            listener(path, stamp)


def read_from_source(folder: str) -> None:
    global root
    root = folder
    SourceFileLoader.get_code = _get_code  # type: ignore[method-assign,assignment]
    ExtensionFileLoader.create_module = _load_extension  # type: ignore[method-assign]


def _load_extension(self: ExtensionFileLoader, spec: ModuleSpec) -> ModuleType:
    if is_own(self.path):
        record(os.path.abspath(self.path), stamps.of_path(self.path))
    return _create_extension(self, spec)


def _get_code(self: SourceFileLoader, fullname: str) -> CodeType | None:
    return compiled(self.path) if is_own(self.path) else _from_bytecode(self, fullname)


@contextmanager
def standard_path() -> Iterator[None]:
    """For our late imports: a script's folder comes first, and may hold a `code.py`."""
    theirs, sys.path[:] = list(sys.path), FIRST_PATH
    try:
        yield
    finally:
        sys.path[:] = theirs
