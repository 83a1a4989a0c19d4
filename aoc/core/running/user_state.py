"""Undoing what a function leaves in the user's own process, such as a cache or a global.

A notebook's functions cannot be loaded afresh for each case. Without this, a `functools.cache` over
a global grid would give an example's values to the run on the real input.
"""

import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import count, cycle, tee
from types import (
    CellType,
    CodeType,
    FunctionType,
    GeneratorType,
    MemberDescriptorType,
    MethodType,
    ModuleType,
)
from typing import Any

from aoc.guest import paths

CONTAINERS = (list, set, deque, bytearray)
PLAIN = (int, float, complex, str, bytes, type(None))
# The objects of these libraries are plain holders of the user's data.
DATA_LIBRARIES = ("collections", "queue", "types", "argparse", "networkx", "sortedcontainers")
UNSET = object()
COPY_OF_ITERATOR = type(tee(range(0))[0])


class UserState:
    """What some functions can reach by the names in their code, as it is now."""

    def __init__(self, functions: Iterable[object]) -> None:
        self._undoing: list[Callable[[], object]] = []
        self._cache_clearers: list[Callable[[], object]] = []
        seen: dict[int, object] = {}
        waiting = list(functions)
        while waiting:
            value = waiting.pop()
            if not isinstance(value, PLAIN) and id(value) not in seen:
                seen[id(value)] = value
                waiting += self._note(value)

    def clear_caches(self) -> None:
        for clear in self._cache_clearers:
            clear()

    def put_back(self) -> None:
        for undo in reversed(self._undoing):
            undo()
        self.clear_caches()

    def _note(self, value: Any) -> Iterable[object]:
        """Note how to put one value back, and return the values that it leads to."""
        if isinstance(value, dict):
            self._undoing.append(partial(_refill, value, dict(value)))
            return value.values()
        if isinstance(value, CONTAINERS):
            self._undoing.append(partial(_refill, value, list(value)))
            return value
        if isinstance(value, tuple):
            return value
        if isinstance(value, FunctionType):
            return self._note_function(value)
        if isinstance(value, CellType):
            return self._note_attributes(value, ["cell_contents"])
        if isinstance(value, MethodType):
            return value.__self__, value.__func__
        if isinstance(value, partial):
            return value.func, value.args, value.keywords
        if isinstance(value, staticmethod | classmethod):
            return [value.__func__]
        if isinstance(value, property):
            return value.fget, value.fset
        if type(value).__name__ == "_lru_cache_wrapper":
            self._cache_clearers.append(value.cache_clear)
            return [value.__wrapped__]
        if type(value).__name__ == "ndarray" and value.flags.writeable:
            self._undoing.append(partial(value.__setitem__, ..., value.copy()))
        elif _is_the_users(value) or type(value).__module__.partition(".")[0] in DATA_LIBRARIES:
            return self._note_object(value)
        return ()

    def _note_object(self, value: object) -> Iterator[object]:
        """Note the attributes of a module, a class or an instance."""
        names = _attribute_names(value)
        self._undoing.append(partial(_remove_attributes, value, names))
        yield from self._note_attributes(value, names)
        if isinstance(value, type):
            yield from value.__bases__
            yield from filter(callable, vars(value).values())
        else:
            yield type(value)

    def _note_function(self, function: FunctionType) -> Iterator[object]:
        yield from (function.__defaults__, function.__kwdefaults__, function.__closure__)
        yield vars(function)
        if _is_the_users_file(function.__code__.co_filename):
            for name in _names_in(function.__code__):
                value = function.__globals__.get(name, UNSET)
                if isinstance(value, count | cycle | GeneratorType | COPY_OF_ITERATOR):
                    # An iterator cannot be wound back, so the function is given a copy of it.
                    value, function.__globals__[name] = tee(value)
                self._undoing.append(partial(_set_global, function.__globals__, name, value))
                yield value

    def _note_attributes(self, holder: object, names: Iterable[str]) -> Iterator[object]:
        for name in names:
            if (value := _attribute(holder, name)) is not UNSET:
                self._undoing.append(partial(_set_attribute, holder, name, value))
                yield value


@contextmanager
def leaving_no_trace(functions: Iterable[object]) -> Iterator[None]:
    """Call these functions inside this block with empty caches, and undo what they leave."""
    state = UserState(functions)
    state.clear_caches()
    try:
        yield
    finally:
        state.put_back()


def _is_the_users(value: object) -> bool:
    """Whether a module, a class or an instance comes from the user's code and not a library's."""
    if isinstance(value, ModuleType):
        file = vars(value).get("__file__")
        return isinstance(file, str) and _is_the_users_file(file)
    home = sys.modules.get((value if isinstance(value, type) else type(value)).__module__)
    return home is not None and (home.__name__ == "__main__" or _is_the_users(home))


def _is_the_users_file(name: str) -> bool:
    """Whether code is the user's. A cell's or a prompt's code has a name such as `<stdin>`."""
    return paths.is_own(name) or (name.startswith("<") and not name.startswith("<frozen"))


def _names_in(code: CodeType) -> set[str]:
    inner = (constant for constant in code.co_consts if isinstance(constant, CodeType))
    return set(code.co_names).union(*map(_names_in, inner))


def _refill(container: Any, content: Any) -> None:
    container.clear()
    if isinstance(container, dict):  # A `Counter` would add to its counts in `update`.
        for key, value in content.items():
            container[key] = value
    else:
        (container.update if isinstance(container, set) else container.extend)(content)


def _set_global(names: dict[str, object], name: str, value: object) -> None:
    if value is UNSET:
        names.pop(name, None)
    else:
        names[name] = value


def _attribute_names(holder: object) -> set[str]:
    """The names of the attributes that an object has now, in its `__dict__` or in its slots."""
    members = (each for base in type(holder).__mro__ for each in vars(base).items())
    slots = (name for name, member in members if isinstance(member, MemberDescriptorType))
    names = {*getattr(holder, "__dict__", ()), *slots}
    return {n for n in names if not n.startswith("__") and _attribute(holder, n) is not UNSET}


def _remove_attributes(holder: object, kept: set[str]) -> None:
    for name in _attribute_names(holder) - kept:
        with suppress(AttributeError):  # A frozen object keeps its cached properties.
            delattr(holder, name)


def _attribute(holder: object, name: str) -> object:
    attributes = getattr(holder, "__dict__", {})
    try:
        return attributes[name] if name in attributes else getattr(holder, name)
    except (AttributeError, ValueError):  # The slot or the cell is still empty.
        return UNSET


def _set_attribute(holder: object, name: str, value: object) -> None:
    if _attribute(holder, name) is not value:
        setattr(holder, name, value)
