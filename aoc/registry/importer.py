"""Pins the `days` package to one workspace, and always reads it from source.

Left to `sys.path`, an editable install's `days` would merge with the workspace's. And cached
bytecode hides an edit of the same length made within a second, which is how a typo gets fixed.
"""

import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType

_compiled: dict[Path, tuple[bytes, CodeType]] = {}


def compiled(path: Path) -> CodeType:
    """The file's code. It is reused only while every byte of the source is the same."""
    source = path.read_bytes()
    if b"\0" in source:  # Python's own message for this names neither the file nor the cause.
        raise SyntaxError("this is UTF-16 or binary; save it as UTF-8", (str(path), 1, 0, None))
    if path not in _compiled or _compiled[path][0] != source:
        _compiled[path] = source, compile(source, str(path), "exec", dont_inherit=True)
    return _compiled[path][1]


class _SourceOnlyLoader(SourceFileLoader):
    def get_code(self, fullname: str) -> CodeType:
        return compiled(Path(self.path))


class _DaysFinder:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name == "days":
            package = ModuleSpec(name, None, is_package=True)
            package.submodule_search_locations = [str(self.folder)]
            return package
        if not name.startswith("days."):
            return None
        spec = PathFinder.find_spec(name, path)
        if spec and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _SourceOnlyLoader(name, spec.loader.path)
        return spec


def pin_days(folder: Path) -> None:
    sys.meta_path.insert(0, _DaysFinder(folder))
    # Last, so that the workspace's own packages can be imported but never shadow ours.
    sys.path.append(str(folder.parent))
