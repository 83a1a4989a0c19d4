"""Telling a script from a module whose functions we call, where it could be either."""

import ast
from collections.abc import Iterable

from aoc.registry import habits
from aoc.registry.catalog import Day
from aoc.registry.leftovers import answer_variables, leftovers_of
from aoc.registry.outline import Binding, Kind, Outline, arity, mentions
from aoc.registry.part_names import FOR_BOTH_PARTS, PART_FUNCTION, part_named


def is_for_a_runner(outline: Outline, functions: list[str]) -> bool:
    """It does nothing when run, and `functions`, which we would call, return nothing."""
    nodes = [outline.names[name].node if name in outline.names else None for name in functions]
    if answer_variables(outline) and not any(nodes):
        # `part1 = make_solver(4)` is a function, and `p1 = max(totals)` is not.
        return all(
            outline.names.get(name, Binding(Kind.IMPORTED)).kind is Kind.DATA for name in functions
        )
    prints = b"print" in outline.source and not any(map(habits.returns_something, nodes))
    return prints and bool(leftovers_of(outline).functions)


def is_script_in_days(outline: Outline, names: dict[str, Binding], day: Day) -> bool:
    """For a file that does something when run. Whatever could be called as a day still is one."""
    parts = {name: binding for name, binding in names.items() if PART_FUNCTION.fullmatch(name)}
    if not parts:
        is_hidden = outline.makes_names and not habits.reads_input_itself(outline)
        return not is_hidden and not _is_called_with_text(outline, names, day)
    if all(
        binding.kind is Kind.DATA or arity(binding.node) not in (None, 1)
        for binding in parts.values()
    ):
        return True
    if not any(binding.node or binding.is_certain for binding in parts.values()):
        return not any(_is_called(outline, name) for name in parts) and _is_printed(outline, parts)
    return not _is_called_with_text(outline, names, day)


def _is_called_with_text(outline: Outline, names: dict[str, Binding], day: Day) -> bool:
    """Unless its own `main` shows otherwise."""
    entries = [n for n in names if PART_FUNCTION.fullmatch(n)] or [
        n for n in names if (part_named(n) or n in FOR_BOTH_PARTS) and arity(names[n].node) == 1
    ]
    if not entries or habits.cannot_be_imported(outline, day.root):
        return False
    is_run = any(_is_called(outline, name) for name in entries)
    only_print = not any(habits.returns_something(names[name].node) for name in entries)
    if is_run and only_print and outline.path != day.home:  # The day's own are half-written.
        return False
    if not PART_FUNCTION.fullmatch(entries[0]) and is_run:
        return False  # Nothing but its own main says what it should be given.
    given_the_text = ["parse"] if "parse" in names else entries
    return not any(habits.gives_other_than_text(outline, name) for name in given_the_text)


def _is_called(outline: Outline, name: str) -> bool:
    return any(isinstance(n, ast.Call) and getattr(n.func, "id", "") == name for n in outline.nodes)


def _is_printed(outline: Outline, names: Iterable[str]) -> bool:
    return any(mentions([*outline.actions], name) for name in names)
