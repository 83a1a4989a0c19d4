"""Undoing what an example leaves in the user's own process, such as a cache or a global.

A notebook's functions cannot be loaded afresh for each case. Without this, a `functools.cache` over
a global grid would give an example's values to the run on the real input. Each object is refilled
where it is, and none is replaced, since the user may hold it under another name.
"""

import sys
from array import array
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from copy import copy
from functools import partial
from io import IOBase
from operator import is_
from types import CodeType, FunctionType, MemberDescriptorType, MethodType, ModuleType
from typing import Any

from aoc.guest import paths

CONTAINERS = (dict, list, set, deque, bytearray, array)
PLAIN = (int, float, complex, str, bytes, type(None))
UNSET = object()


class UserState:
    """What some functions can reach by the names in their code, as it is now."""

    def __init__(self, functions: Iterable[object]) -> None:
        self.out_of_reach: list[str] = []
        """The names of the globals that cannot be put back, such as an iterator or a database."""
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
        if isinstance(value, CONTAINERS):
            content = dict(value) if isinstance(value, dict) else list(value)
            self._undoing.append(partial(_refill, value, content))
            inside = content.values() if isinstance(content, dict) else content
            return *inside, *self._note_instance(value)
        if isinstance(value, tuple):
            return value
        if isinstance(value, FunctionType):
            return self._note_function(value)
        if isinstance(value, MethodType | staticmethod | classmethod):
            return value.__func__, getattr(value, "__self__", None)
        if isinstance(value, property):
            return value.fget, value.fset
        if isinstance(value, partial):
            return value.func, value.args, value.keywords
        if type(value).__name__ == "_lru_cache_wrapper":
            self._cache_clearers.append(value.cache_clear)
            return [value.__wrapped__]
        if type(value).__name__ == "ndarray" and value.flags.writeable:
            self._undoing.append(partial(value.__setitem__, ..., value.copy()))
        elif not isinstance(value, type | ModuleType | IOBase):
            return self._note_instance(value)
        elif isinstance(value, type) and _is_the_users(value):
            self._undoing.append(partial(_reset_class, value, dict(vars(value))))
            return *vars(value).values(), *value.__bases__
        elif isinstance(value, ModuleType) and _is_the_users(value):
            names = [name for name in vars(value) if not name.startswith("__")]
            return self._note_globals(vars(value), names)
        return ()

    def _note_instance(self, value: object) -> list[object]:
        """Note an object's attributes, and return those that are to be followed."""
        attributes = getattr(value, "__dict__", None)
        if _is_the_users(value):
            slots = [self._note_attribute(value, name) for name in _slots_of(type(value))]
            return [attributes, *slots, type(value)]
        if not isinstance(attributes, dict):
            return []
        # A library's graph or queue keeps its data in containers. Its other objects, such as a
        # logger's manager, lead to the library's own workings, which are not ours to wind back.
        self._undoing.append(partial(_refill, attributes, dict(attributes)))
        followed = (*CONTAINERS, FunctionType)
        return [v for v in attributes.values() if isinstance(v, followed) or _is_the_users(v)]

    def _note_attribute(self, holder: object, name: str) -> object:
        value = _attribute(holder, name)
        self._undoing.append(partial(_set_attribute, holder, name, value))
        return value

    def _note_function(self, function: FunctionType) -> Iterator[object]:
        yield from (function.__defaults__, function.__kwdefaults__, vars(function))
        for cell in function.__closure__ or ():  # A hand-made decorator keeps its cache here.
            yield self._note_attribute(cell, "cell_contents")
        if _is_the_users_file(function.__code__.co_filename):
            yield from self._note_globals(function.__globals__, _names_in(function.__code__))

    def _note_globals(self, holder: dict[str, object], names: Iterable[str]) -> Iterator[object]:
        for name in names:
            value = holder.get(name, UNSET)
            if _is_out_of_reach(value):
                self.out_of_reach.append(name)
            self._undoing.append(partial(_set_global, holder, name, value))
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


def _is_out_of_reach(value: object) -> bool:
    """Whether an object keeps its state where Python cannot copy it, as a z3 solver does."""
    if isinstance(value, (*PLAIN, *CONTAINERS, IOBase, ModuleType, type)):
        return False
    if isinstance(value, Iterator):
        return True
    if hasattr(type(value), "__array__"):
        return False
    if hasattr(value, "__dict__"):  # Every type of `ctypes` has this attribute.
        return any(hasattr(type(inner), "_b_base_") for inner in vars(value).values())
    try:
        copy(value)
    except TypeError:
        return True
    return False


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


def _slots_of(made: type) -> list[str]:
    bases = filter(_is_the_users, made.__mro__)
    members = (member for base in bases for member in vars(base).values())
    return [member.__name__ for member in members if isinstance(member, MemberDescriptorType)]


def _refill(container: Any, content: Any) -> None:
    if _still_holds(container, content):  # A library's thread may be using it.
        return
    if isinstance(container, dict | set):
        container.clear()
        container.update(content)
    elif isinstance(container, array):
        container[:] = array(container.typecode, content)
    else:
        container.clear()
        container.extend(content)


def _still_holds(container: Any, content: Any) -> bool:
    if len(container) != len(content) or not all(map(is_, container, content)):
        return False
    return not isinstance(content, dict) or all(map(is_, container.values(), content.values()))


def _reset_class(made: type, attributes: dict[str, object]) -> None:
    for name in vars(made).keys() - attributes.keys():
        delattr(made, name)
    for name, value in attributes.items():
        if vars(made).get(name) is not value:
            setattr(made, name, value)


def _attribute(holder: object, name: str) -> object:
    try:
        return object.__getattribute__(holder, name)
    except (AttributeError, ValueError):  # An empty cell raises the second.
        return UNSET


def _set_attribute(holder: object, name: str, value: object) -> None:
    if _attribute(holder, name) is value:
        return
    if value is UNSET:
        object.__delattr__(holder, name)
    else:
        object.__setattr__(holder, name, value)


def _set_global(names: dict[str, object], name: str, value: object) -> None:
    if value is UNSET:
        names.pop(name, None)
    else:
        names[name] = value
