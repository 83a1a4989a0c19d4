"""What a day's module must look like. This imports users' code, so only workers use it."""

import inspect
import re
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from aoc.registry.catalog import Day
from aoc.values.case import Params
from aoc.values.puzzle import DEFAULT_IMPL, PARTS

PART_FUNCTION = re.compile(r"part([12])(?:_(\w+))?")


class ContractError(Exception):
    """The day breaks a rule. The message names the file and the function."""


class Function(NamedTuple):
    """A user's function, with the puzzle parameters that it declares."""

    call: Callable[..., Any]
    place: str
    parameters: frozenset[str]
    required: frozenset[str]

    def arguments(self, params: Params) -> dict[str, object]:
        if missing := self.required - params.keys():
            name = min(missing)
            raise ContractError(
                f"{self.place} has no value for `{name}`. Give it a default, or set it with "
                f"--param {name}=VALUE or an example's `params`."
            )
        return {name: value for name, value in params.items() if name in self.parameters}


class Solution(NamedTuple):
    parse: Function | None
    part: Function

    @property
    def parameters(self) -> frozenset[str]:
        return self.part.parameters | (self.parse.parameters if self.parse else frozenset())


def load(day: Day, path: Path) -> ModuleType:
    if not path.exists():
        raise ContractError(f"{day.shown(path)} does not exist. Start it with `aoc new`.")
    return import_module(day.module_name(path))


def implementations_in(day: Day, sibling: str | None) -> list[tuple[str, int]]:
    """The (name, part) pairs that the day's own module defines, or that a sibling does."""
    module = load(day, day.siblings[sibling] if sibling else day.path)
    if sibling:
        pairs = [(sibling, part) for part in PARTS if hasattr(module, f"part{part}")]
    else:
        pairs = [
            (match[2] or DEFAULT_IMPL, int(match[1]))
            for name, value in vars(module).items()
            if (match := PART_FUNCTION.fullmatch(name)) and (callable(value) or not match[2])
        ]
    if not pairs:
        raise no_parts(day, day.siblings[sibling] if sibling else day.path)
    return pairs


def no_parts(day: Day, path: Path) -> ContractError:
    return ContractError(
        f"{day.shown(path)} has no part1 or part2. Define one, or start the file's name with an "
        "underscore if it is a helper."
    )


def find_solution(day: Day, impl: str, part: int, *, in_sibling: bool) -> Solution | None:
    path = day.siblings[impl] if in_sibling else day.path
    module = load(day, path)
    name = f"part{part}" if in_sibling or impl == DEFAULT_IMPL else f"part{part}_{impl}"
    if not hasattr(module, name):
        if not any(map(PART_FUNCTION.fullmatch, vars(module))):
            raise no_parts(day, path)
        return None
    has_parse = hasattr(module, "parse") and not inspect.ismodule(module.parse)
    parse = _function(day, path, module, "parse", ("text",)) if has_parse else None
    return Solution(parse, _function(day, path, module, name, ("model" if parse else "text",)))


def find_generator(day: Day) -> Function | None:
    module = load(day, day.path)
    if not hasattr(module, "generate"):
        return None
    return _function(day, day.path, module, "generate", ("rng", "size"))


def check_params(day: Day, solution: Solution, part: int, params: Params) -> None:
    """Refuse a parameter that would be dropped without anybody noticing."""
    unused = params.keys() - solution.parameters
    if not unused:
        return
    default = find_solution(day, DEFAULT_IMPL, part, in_sibling=False)
    if default and (lacking := unused & default.parameters):
        name = min(lacking)
        raise ContractError(
            f"{solution.part.place} lacks the parameter `{name}`, which the default takes. "
            f"Add `*, {name}=...` to it."
        )
    declared = _declared_in(load(day, day.path))
    for path in day.siblings.values():
        if unused - declared:
            declared |= _declared_in_sibling(day, path)
    if unknown := unused - declared:
        name = min(unknown)
        raise ContractError(
            f"{day.shown(day.path)} declares no parameter `{name}` "
            f"(it has: {', '.join(sorted(declared)) or 'none'}). "
            f"Declare it after a star, as in `def part{part}(model, *, {name}=...)`."
        )


def _declared_in_sibling(day: Day, path: Path) -> set[str]:
    try:
        return _declared_in(load(day, path))
    except (Exception, SystemExit):  # Its own run reports that; here it must not stop another.
        return set()


def _declared_in(module: ModuleType) -> set[str]:
    return {
        parameter.name
        for name, value in vars(module).items()
        if callable(value) and (name == "parse" or PART_FUNCTION.fullmatch(name))
        for parameter in _keyword_only(_signature(value))
    }


def _signature(call: Callable[..., Any]) -> inspect.Signature | None:
    try:
        return inspect.signature(call)
    except ValueError:  # Built-ins such as `parse = int` have none to check.
        return None


def _keyword_only(signature: inspect.Signature | None) -> list[inspect.Parameter]:
    parameters = signature.parameters.values() if signature else ()
    return [parameter for parameter in parameters if parameter.kind is parameter.KEYWORD_ONLY]


def _function(
    day: Day, path: Path, module: ModuleType, name: str, positional: tuple[str, ...]
) -> Function:
    call = getattr(module, name)
    place = f"{day.shown(path)}: {name}"
    wanted = f"def {name}({', '.join(positional)})"
    if not callable(call) or inspect.iscoroutinefunction(call):
        raise ContractError(f"{place} is not a plain function. Write `{wanted}`.")
    signature = _signature(call)
    keywords = _keyword_only(signature)
    try:
        if signature:
            signature.bind(*positional, **{parameter.name: None for parameter in keywords})
    except TypeError:
        advice = "; puzzle parameters go after a `*`"
        if "_" in name:
            advice += ", and a leading underscore hides a helper"
        raise ContractError(
            f"{place}{signature} has the wrong arguments. Write `{wanted}`{advice}."
        ) from None
    return Function(
        call,
        place,
        frozenset(parameter.name for parameter in keywords),
        frozenset(parameter.name for parameter in keywords if parameter.default is parameter.empty),
    )
