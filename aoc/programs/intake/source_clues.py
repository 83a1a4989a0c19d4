"""What a program's source says of how it is run."""

import ast
import os
import re
import sys
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

from aoc.model.solution import Context, Solution
from aoc.programs.languages import clues
from aoc.workspace.outline import Outline, dotted, is_main_guard, outline_of

PATH = re.compile(r"[\w./\\:~ -]{1,200}")
RELATIVE_PATH = re.compile(r"\w[\w -]*[./][\w ./-]*|\./\w.*")
OPENS = re.compile(
    r"(.*\.)?(open|read_text|read_bytes|load\w*|genfromtxt|fromfile|read_csv|getlines?|FileInput)"
    r"|fileinput\.input"
)
WELL_KNOWN = {*sys.stdlib_module_names, "aocd", "numpy", "networkx", "scipy", "sympy", "z3"} - {
    "subprocess"
}
OTHER_SOURCE = re.compile(rb"\bstdin\b|\bopen\(0|\baocd\b|\binput\(\)")
PROMPT = re.compile(rb"(?<![\w.])input\([^)]")
IS_NO_SIZE = re.compile(r"(?i)(?<![a-z])(part|day|year|debug|verbos[a-z]*)(?![a-z0-9])")
HAS_DEFAULT_ARGUMENT = re.compile(rb"len\((sys\.)?argv\)|argv\[1:\]|IndexError|nargs ?= ?.[?*]")


class SourceClues(NamedTuple):
    """What can be told about a program without running it. Of a command, we know little."""

    paths: tuple[str, ...] = ()
    """The strings in its source that could name a file."""
    has_other_source: bool = False
    """Whether the program may take its input from standard input or from aocd."""
    has_helpers: bool = False
    """Whether the program imports anything but well-known libraries."""
    may_open_files: bool = False
    """Whether the program opens a file, or imports a helper that could."""
    argument: Literal["needed", "optional"] | None = None
    """Whether the program takes its input's path as its first argument."""
    has_prompts: bool = False
    """Whether the program asks questions with `input`."""
    line_that_takes_a_number: int | None = None
    """The line on which a script takes a number, such as a size, from its command line."""
    source: bytes = b""

    def line_with(self, text: str) -> int | None:
        """The number of the first line that has this text outside a comment."""
        lines = enumerate(self.source.splitlines(), 1)
        return next((n for n, line in lines if os.fsencode(text) in line.partition(b"#")[0]), None)


def clues_about(solution: Solution) -> SourceClues:
    assert solution.file
    if solution.is_command:
        return _clues_in_another_language(solution.file)
    return _clues(outline_of(solution.file), is_main_run=not solution.is_handed_its_text)


def clues_in_file(path: Path) -> SourceClues:
    if path.suffix != ".py":
        return _clues_in_another_language(path)
    return _clues(outline_of(path), is_main_run=True)


def _clues_in_another_language(path: Path) -> SourceClues:
    code = clues.code_of(str(path))
    paths = tuple(sorted(clues.quoted_paths(code, are_written=False)))
    ways_in = (clues.STANDARD_INPUT, clues.ARGUMENTS)
    return SourceClues(paths, has_other_source=any(way.search(code) for way in ways_in))


@lru_cache(maxsize=512)
def _clues(outline: Outline, *, is_main_run: bool) -> SourceClues:
    nodes = outline.nodes if is_main_run else list(_outside_main(outline))
    has_helpers = not (outline.is_readable and _imports(nodes) <= WELL_KNOWN)
    return SourceClues(
        paths=tuple(filter(PATH.fullmatch, _strings(nodes))),
        has_other_source=bool(OTHER_SOURCE.search(outline.source)),
        has_helpers=has_helpers,
        may_open_files=has_helpers or any(map(_may_open_a_file, nodes)),
        argument=_argument(outline),
        has_prompts=bool(PROMPT.search(outline.source)),
        line_that_takes_a_number=min(_lines_that_take_numbers(outline), default=None),
        source=outline.source,
    )


def context_of(outline: Outline, root: Path) -> Context:
    """The module name, working folder and import path of a script or a file outside `days/`."""
    folder = outline.path.parent
    levels = [n.level for n in outline.nodes if isinstance(n, ast.ImportFrom)]
    above = [item for item in folder.parents if item.is_relative_to(root)]
    if climbs := max(levels, default=0):  # It was run as a module of a package.
        packages = [folder, *above]
        base = packages[min(climbs, len(packages)) - 1].parent
        while base != root and base.is_relative_to(root) and (base / "__init__.py").exists():
            base = base.parent
        module = ".".join(outline.path.relative_to(base).with_suffix("").parts)
        return Context(module, _working_folder(outline, root, root), (base,), (folder, *above))
    module = re.sub(r"\W", "_", outline.path.stem)
    return Context(module, _working_folder(outline, root, folder), (folder,), tuple(above))


def _working_folder(outline: Outline, root: Path, usual: Path) -> Path:
    """The folder from which most of the relative paths in a file's source lead somewhere."""
    paths = list(filter(RELATIVE_PATH.fullmatch, _strings(outline.nodes)))
    folders = [usual, *(item for item in outline.path.parents if item.is_relative_to(root))]

    def hits(folder: Path) -> int:
        return sum(
            os.path.exists(folder / os.path.normpath(path).split(os.sep)[0]) for path in paths
        )

    return max(folders, key=hits)


def _may_open_a_file(node: ast.AST) -> bool:
    """Whether a node names a function that opens a file. `open(0)` is only standard input."""
    if not isinstance(node, ast.Call):
        return False
    is_standard_input = node.args and getattr(node.args[0], "value", None) in (0, "/dev/stdin")
    return bool(OPENS.fullmatch(dotted(node.func))) and not is_standard_input


def _outside_main(outline: Outline) -> Iterator[ast.AST]:
    for statement in outline.tree.body:
        if not (is_main_guard(statement) or getattr(statement, "name", "") == "main"):
            yield from ast.walk(statement)


def _imports(nodes: Sequence[ast.AST]) -> set[str]:
    """The packages that are imported. A relative import counts as the package `.`."""
    names = set()
    for node in nodes:
        if isinstance(node, ast.Import):
            names |= {alias.name.partition(".")[0] for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            names.add("." if node.level else (node.module or "").partition(".")[0])
    return names


def _strings(nodes: Sequence[ast.AST]) -> list[str]:
    """The strings. In `folder + "/input.txt"`, the slash that only joins is left out."""
    tails: set[ast.AST] = set()
    names_of_arguments = {call.args[0] for call in _calls_of_add_argument(nodes)}
    for node in nodes:
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
            tails.add(node.right)
        elif isinstance(node, ast.JoinedStr):
            tails.update(node.values[1:])
    strings = (
        node.value.removeprefix("/") if node in tails else node.value
        for node in nodes
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
        if node not in names_of_arguments
    )
    return list(dict.fromkeys(strings))


def _argument(outline: Outline) -> Literal["needed", "optional"] | None:
    """Whether a script takes its input's path as an argument, and whether it can do without.

    An optional argument is passed only if a trial shows the need, since a script may act
    differently when it has one.
    """
    if not _takes_a_path(outline):
        return None
    is_optional = HAS_DEFAULT_ARGUMENT.search(outline.source)
    return "optional" if is_optional and b"usage" not in outline.source.lower() else "needed"


def _takes_a_path(outline: Outline) -> bool:
    """Whether a first argument would be taken for the input's path, and not for a switch."""
    if re.search(
        rb"\bint\((sys\.)?argv\[1\]|argv\[1\] *(==|!=|in\b)|globals\(\)\[", outline.source
    ):
        return False
    if re.search(
        rb"argv\[(1|-1)\]|for \w+ in (sys\.)?argv|= *(sys\.)?argv\b|argv\.pop\(|click\.argument",
        outline.source,
    ):
        return True
    for call in _calls_of_add_argument(outline.nodes):
        name = str(getattr(call.args[0], "value", "-"))
        if not name.startswith("-"):
            return not re.search(r"part|day|year|mode", name, re.IGNORECASE)
    return False


def _lines_that_take_numbers(outline: Outline) -> Iterator[int]:
    """The lines with `int(sys.argv[2])` or `add_argument(type=int)`, unless that chooses a part."""
    for call in _calls_of_add_argument(outline.nodes):
        is_a_number = any(ast.unparse(keyword) == "type=int" for keyword in call.keywords)
        if is_a_number and not any(IS_NO_SIZE.search(ast.unparse(name)) for name in call.args):
            yield call.lineno
    if b"argv" not in outline.source:
        return
    arguments, no_sizes = {"sys.argv", "argv"}, set[ast.AST]()
    for node in outline.nodes:
        if isinstance(node, ast.Assign):
            name = ast.unparse(node.targets[0])
            if ast.unparse(node.value) in ("sys.argv", "sys.argv[1:]"):
                arguments.add(name)
            if IS_NO_SIZE.search(name):
                no_sizes.update(ast.walk(node.value))
    for node in outline.nodes:
        match node:
            case ast.Call(ast.Name("int"), [ast.Subscript(words)]) if node not in no_sizes:
                if dotted(words) in arguments:
                    yield node.lineno


def _calls_of_add_argument(nodes: Sequence[ast.AST]) -> Iterator[ast.Call]:
    for node in nodes:
        match node:
            case ast.Call(ast.Attribute(attr="add_argument"), [_, *_]):
                yield node
