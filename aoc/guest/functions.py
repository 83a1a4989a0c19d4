"""Finding a solution's functions in its module, and checking that they can be called."""

from __future__ import annotations

import inspect
import re
import sys
from importlib import import_module
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_loader
from types import ModuleType
from typing import Any

from . import own_code
from .errors import Breach
from .wire import Message

PART_FUNCTION = re.compile(r"part[12](_\w+)?")
PART_LIKE = re.compile(r"part|p[12]$|solve", re.IGNORECASE)


class Function:
    """A user's function, with the puzzle parameters that it declares."""

    def __init__(self, call: Any, name: str, positional: tuple[str, ...]) -> None:
        if not callable(call) or inspect.iscoroutinefunction(call):
            raise Breach("not_a_function", function=name, positional=positional)
        self.call, self.name = call, name
        signature = _signature(call)
        self.keywords = _keywords(signature)
        if signature and not _binds(signature, len(positional)):
            raise Breach("arguments", function=name, positional=positional, has=str(signature))

    def arguments(self, params: Message) -> Message:
        for name, is_required in sorted(self.keywords.items()):
            if is_required and name not in params:
                raise Breach("no_value", function=self.name, name=name)
        return {name: value for name, value in params.items() if name in self.keywords}


def load(name: str, file: str | None) -> ModuleType:
    """By its name, so that a pool can pickle its functions, unless the name leads elsewhere."""
    if file is None or "." in name:
        return import_module(name)
    loader = SourceFileLoader(name, file)
    spec = spec_from_loader(name, loader)
    assert spec
    module = sys.modules[name] = module_from_spec(spec)
    loader.exec_module(module)
    return module


def accepts(call: Any, count: int) -> bool:
    signature = _signature(call)
    return signature is None or _binds(signature, count)


def wants_the_input(made: Any) -> bool:
    """A class does if it must have an argument, or if its first is named for the input."""
    signature = _signature(made)
    first = next(iter(signature.parameters), "") if signature else ""
    return not accepts(made, 0) or first in ("data", "text", "input", "lines", "puzzle_input")


def parse_hook(module: ModuleType, when: str) -> Function | None:
    """`when` is what the source shows of the name: see `Call.parse`."""
    parse = getattr(module, "parse", module)
    if when == "never" or inspect.ismodule(parse):
        return None
    if when != "always":
        home = sys.modules.get(getattr(parse, "__module__", ""))
        is_own = own_code.is_own(getattr(home, "__file__", None) or "")
        if not (callable(parse) and accepts(parse, 1)) or (when == "if own" and not is_own):
            return None
    return Function(parse, "parse", ("text",))


def check_all_used(order: Message, declared: set[str], params: Message) -> None:
    """Refuse a parameter that would be dropped without anybody noticing."""
    unused = params.keys() - declared
    if not unused:
        return
    peers = [vars(peer) for peer in map(_load_peer, order["peers"]) if peer]
    default = peers[0] if peers and order["is_alternative"] else {}
    for part in order["parts"]:
        if f"part{part}" in default and (lacking := unused & _declared(default, f"part{part}")):
            raise Breach("lacks_parameter", function=order["function"], name=min(lacking))
    known = declared.union(
        *(
            _declared(names, *filter(PART_LIKE.match, names))
            for names in (vars(sys.modules[order["module"]]), *peers)
        )
    )
    if unknown := unused - known:
        raise Breach(
            "unknown_parameter", function=order["function"], name=min(unknown), known=sorted(known)
        )


def _load_peer(name: str) -> ModuleType | None:
    try:
        return import_module(name)
    except (Exception, SystemExit):  # Its own run reports that; here it must not stop another.
        return None


def _declared(names: Message, *functions: str) -> set[str]:
    calls = filter(callable, map(names.get, ("parse", *functions)))
    return {keyword for call in calls for keyword in _keywords(_signature(call))}


def _signature(call: Any) -> inspect.Signature | None:
    if isinstance(call, type) and call.__module__ == "builtins":
        return None
    try:
        return inspect.signature(call)
    except ValueError:  # Some built-ins have none to check.
        return None


def _keywords(signature: inspect.Signature | None) -> dict[str, bool]:
    """Each keyword-only argument, and whether it must be given."""
    parameters = signature.parameters.values() if signature else ()
    return {p.name: p.default is p.empty for p in parameters if p.kind is p.KEYWORD_ONLY}


def _binds(signature: inspect.Signature, count: int) -> bool:
    try:
        signature.bind(*[None] * count, **dict.fromkeys(_keywords(signature)))
    except TypeError:
        return False
    return True
