"""What a program's source says of how it is run, and of which part it prints."""

import ast
import os
import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

from aoc.basics.reading import read_bytes
from aoc.core.solution import Command, Setup, Solution
from aoc.core.syntax import FunctionNode, Outline, dotted, outline_of
from aoc.guest.protocol import Takes
from aoc.programs import other_languages
from aoc.programs.calling import answer_variables, part_named, uncalled_functions
from aoc.programs.patterns import PART_NUMBERS
from aoc.programs.vocabulary import SAMPLE, Pasted, likeliest_sample

# A heading and no more: `# Part 2: 8640` is a note of the answer, and `# part 2: use 14` advice.
HEADING = re.compile(rb"\s*#[\W_]*part[ _]?(1|2|one|two|ii?|a|b)[\W_]*", re.IGNORECASE)
IS_THE_ANSWER = re.compile(r"(\w+) == (?:\d{3,}|'\w{3,}'|expected\w*)")
PATH = re.compile(r"[\w./\\:~ -]{1,200}")
MOST_WORDS = 20
OTHER_SOURCE = re.compile(rb"\bstdin\b|\bopen\(0|\baocd\b|\binput\(\)")
ASKS_FOR_FILE = re.compile(r"\b(file|path)_?(name|path)?\b", re.IGNORECASE)
HAS_DEFAULT_ARGUMENT = re.compile(rb"len\((sys\.)?argv\)|argv\[1:\]|IndexError|nargs ?= ?.[?*]")
NAMES_PART_1 = re.compile(r"(?i)(part|p|ans\w*)[ _]?(1|one|a)\b")
LOOPS = (ast.For, ast.While, ast.ListComp, ast.GeneratorExp)
EMBEDS = re.compile(rb"\binclude_(str|bytes)!|go:embed|#\s*embed\b|@embedFile")


class Facts(NamedTuple):
    paths: tuple[str, ...] = ()
    """The strings in it that could name a file."""
    outputs: tuple[str, ...] = ()
    """Those that a command plainly writes. They are not among `paths`."""
    has_other_source: bool = False
    """It may take its input from standard input or aocd."""
    argument: Literal["needed", "optional"] | None = None
    """Whether it takes the input's path as its first."""
    asks_for_file: bool = False
    prompts: tuple[str, ...] = ()
    """What is typed is not in the output, so whatever is printed next follows on their line."""
    embeds_input: bool = False
    only_part: int | None = None
    """Whatever it prints is for this part."""
    lone_part: int | None = None
    """If it prints one value, that is for this part."""
    prints_sample_first: bool = False
    may_run_a_sample: bool = False
    """Where we cannot see whether it does."""
    answer_checks: tuple[int, ...] = ()
    variables: tuple[tuple[int, str], ...] = ()
    """With `functions`, what it leaves for its author's runner."""
    functions: tuple[tuple[int | None, str, Takes], ...] = ()
    starts_with_an_answer: bool = False
    """So a value that it prints before it fails is not debugging."""
    pasted_sample: str | None = None
    looped_prints: tuple[str, ...] = ()
    """The longest fixed text of each `print` that is in a loop. It is empty for a bare value."""

    def prints_in_loop(self, line: str) -> bool:
        is_bare = not re.search(r"[a-z]", line)
        return any(text in line if text else is_bare for text in self.looped_prints)


def facts_of(solution: Solution) -> Facts:
    """A command's file need not be Python, nor be what prints."""
    assert solution.file
    if isinstance(solution.way, Command):
        facts = _command_facts(read_bytes(solution.file))
        return facts._replace(may_run_a_sample=bool(solution.way.samples))
    return _facts(outline_of(solution.file))


@lru_cache(maxsize=512)
def _command_facts(source: bytes) -> Facts:
    code = other_languages.code_in(source)
    return Facts(
        paths=tuple(other_languages.quoted_paths(code, are_written=False)),
        outputs=tuple(other_languages.quoted_paths(code, are_written=True)),
        embeds_input=bool(EMBEDS.search(source)),
        looped_prints=tuple(other_languages.repeated_strings(code)),
        starts_with_an_answer=_starts_with_an_answer(other_languages.print_statements(code)),
        pasted_sample=likeliest_sample(other_languages.pasted_texts(code)),
    )


@lru_cache(maxsize=512)
def _facts(outline: Outline) -> Facts:
    functions = uncalled_functions(outline)
    calls = (node for node in outline.nodes if isinstance(node, ast.Call))
    prompts = [at.args[0] for at in calls if dotted(at.func) == "input" and at.args]
    return Facts(
        paths=tuple(dict.fromkeys(at for text in _strings(outline) for at in _paths_in(text))),
        has_other_source=bool(OTHER_SOURCE.search(outline.source)),
        argument=_argument(outline),
        asks_for_file=any(ASKS_FOR_FILE.search(ast.unparse(prompt)) for prompt in prompts),
        prompts=tuple(str(at.value) for at in prompts if isinstance(at, ast.Constant)),
        only_part=_only_part_run(outline),
        lone_part=_part_of_a_lone_value(outline),
        prints_sample_first=_prints_a_sample_first(outline),
        answer_checks=tuple(_checks_of_answers(outline)),
        variables=() if functions else tuple(answer_variables(outline)),
        functions=tuple(functions),
        looped_prints=tuple(_looped_prints(outline)),
        starts_with_an_answer=_starts_with_an_answer(
            [ast.unparse(call) for call in sorted(_prints(outline), key=lambda call: call.lineno)]
        ),
        pasted_sample=likeliest_sample(_pasted_texts(outline)),
    )


def setup_of(outline: Outline, root: Path) -> Setup:
    """For a module outside `days/`, or a script inside it."""
    folder = outline.path.parent
    levels = [n.level for n in outline.nodes if isinstance(n, ast.ImportFrom)]
    above = [at for at in folder.parents if at.is_relative_to(root)]
    if climbs := max(levels, default=0):  # It was run as a module of a package.
        packages = [folder, *above]
        base = packages[min(climbs, len(packages)) - 1].parent
        while base != root and base.is_relative_to(root) and (base / "__init__.py").exists():
            base = base.parent
        module = ".".join(outline.path.relative_to(base).with_suffix("").parts)
        return Setup(module, _working_folder(outline, root, root), (base,), (folder, *above))
    module = re.sub(r"\W", "_", outline.path.stem)
    return Setup(module, _working_folder(outline, root, folder), (folder,), tuple(above))


def _working_folder(outline: Outline, root: Path, usual: Path) -> Path:
    """The one from which the relative paths in its source lead somewhere."""
    paths = [
        text for text in _strings(outline) if re.fullmatch(r"\w[\w -]*[./][\w ./-]*|\./\w.*", text)
    ]
    folders = [usual, *(at for at in outline.path.parents if at.is_relative_to(root))]

    def hits(folder: Path) -> int:
        return sum(
            os.path.exists(folder / os.path.normpath(path).split(os.sep)[0]) for path in paths
        )

    return max(folders, key=hits)


def _strings(outline: Outline) -> list[str]:
    values = (node.value for node in outline.nodes if isinstance(node, ast.Constant))
    return list(dict.fromkeys(value for value in values if isinstance(value, str)))


def _looped_prints(outline: Outline) -> Iterator[str]:
    """In a loop, in a function that calls itself, or in whatever those call."""
    functions = [node for node in outline.nodes if isinstance(node, FunctionNode)]
    waiting: list[ast.AST] = [node for node in outline.nodes if isinstance(node, LOOPS)]
    waiting += [function for function in functions if function.name in _called_in(function)]
    looped: set[ast.AST] = set()
    while waiting:
        if (node := waiting.pop()) not in looped:
            looped.update(ast.walk(node))
            called = _called_in(node)
            waiting += [function for function in functions if function.name in called]
    for call in looped.intersection(_prints(outline)):
        texts = (at.value for at in ast.walk(call) if isinstance(at, ast.Constant))
        pieces = (re.split(r"[{%]", text)[0].strip() for text in texts if isinstance(text, str))
        yield max(pieces, key=len, default="")


def _called_in(node: ast.AST) -> set[str]:
    calls = (inner for inner in ast.walk(node) if isinstance(inner, ast.Call))
    return {dotted(call.func).rpartition(".")[2] for call in calls}


def _starts_with_an_answer(prints: list[str]) -> bool:
    """It has no `print` to spare for debugging, and none after the first is for part 1."""
    return len(prints) <= 2 and not any(map(NAMES_PART_1.search, prints[1:]))


def _pasted_texts(outline: Outline) -> Iterator[Pasted]:
    """Those that it assigns, or hands to a function of its own. A list is a line for each item."""
    for node in outline.nodes:
        if isinstance(node, ast.Call) and dotted(node.func) in outline.names:
            yield from (Pasted("", text) for text in map(_as_text, node.args[:1]) if text)
        assigned: set[str] = set()
        for step in body if isinstance(body := getattr(node, "body", None), list) else ():
            if isinstance(step, ast.Assign | ast.AnnAssign) and step.value:
                name = dotted(step.targets[0] if isinstance(step, ast.Assign) else step.target)
                is_again = bool(name) and name in assigned
                assigned.add(name)
                for value in ast.walk(step.value):
                    if text := _as_text(value):
                        is_whole = value in (step.value, _receiver(step.value))
                        yield Pasted(name * is_whole, text, is_again and is_whole)
                    elif value is step.value and (items := _items(value)):
                        yield Pasted(name, "\n".join(items), is_again, is_a_list=True)


def _as_text(node: ast.AST) -> str | None:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def _receiver(node: ast.AST) -> ast.AST:
    """The text in `text.strip().split()`."""
    while isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
        node = node.func.value
    return node


def _items(node: ast.AST) -> list[str]:
    items = node.elts if isinstance(node, ast.List | ast.Tuple) else []
    return [str(item.value) for item in items if isinstance(item, ast.Constant)]


def _paths_in(text: str) -> list[str]:
    """Itself, and the words of a shell's command."""
    words = [word for word in text.split()[:MOST_WORDS] if "." in word]
    return list(filter(PATH.fullmatch, [text, *words]))


def _argument(outline: Outline) -> Literal["needed", "optional"] | None:
    """One that it can do without is not passed: it may well do something else when given one."""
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
    for node in outline.nodes if b"add_argument" in outline.source else ():
        if isinstance(node, ast.Call) and dotted(node.func).endswith(".add_argument") and node.args:
            name = str(getattr(node.args[0], "value", "-"))
            if not name.startswith("-"):
                return not re.search(r"part|day|year|mode", name, re.IGNORECASE)
    return False


def _only_part_run(outline: Outline) -> int | None:
    """The other is not called, or is an empty section."""
    if _functions_in_use(outline) == {1: False, 2: True}:
        return 2
    headings = _headings(outline)
    if [part for _, part in headings] != [1, 2] or _sections_that_print(outline) != {1}:
        return None
    is_empty = all(getattr(node, "lineno", 0) < headings[1][0] for node in outline.nodes)
    return 1 if is_empty else None


def _part_of_a_lone_value(outline: Outline) -> int | None:
    """By the names that it prints, the one function that it calls, or the heading over it."""
    printed = (node for call in _prints(outline) for node in ast.walk(call))
    named = {part_named(node.id) for node in printed if isinstance(node, ast.Name)} - {None}
    named = named or {part for part, is_used in _functions_in_use(outline).items() if is_used}
    # Part 1's name or heading alone proves nothing: it stays when the code is edited into part 2.
    if named == {1} and 2 not in map(part_named, outline.names):
        return None
    if named:
        return named.pop() if len(named) == 1 else None
    return 2 if _sections_that_print(outline) == {2} else None


def _prints_a_sample_first(outline: Outline) -> bool:
    """Of its two `print`s, each run once, the first names a sample and the second does not."""
    calls = sorted(_prints(outline), key=lambda call: call.lineno)
    if len(calls) != 2 or [bool(SAMPLE.search(ast.unparse(c))) for c in calls] != [True, False]:
        return False
    repeated = (
        node
        for node in outline.nodes
        if isinstance(node, ast.For | ast.While | FunctionNode)
        and getattr(node, "name", "") != "main"
    )
    return not any(calls[0] in ast.walk(node) for node in repeated)


def _checks_of_answers(outline: Outline) -> list[int]:
    """The lines that assert that a variable, which it prints, is its author's answer."""
    printed = {n.id for call in _prints(outline) for n in ast.walk(call) if isinstance(n, ast.Name)}
    return [
        node.lineno
        for node in outline.nodes
        if isinstance(node, ast.Assert)
        and (match := IS_THE_ANSWER.fullmatch(ast.unparse(node.test)))
        and match[1] in printed
        and not SAMPLE.search(match[1])
    ]


def _functions_in_use(outline: Outline) -> dict[int, bool]:
    used = {node.id for node in outline.nodes if isinstance(node, ast.Name)}
    is_used: dict[int, bool] = {}
    for name, binding in outline.names.items():
        if isinstance(binding.node, FunctionNode) and (part := part_named(name)):
            is_used[part] = is_used.get(part) or name in used or bool(binding.node.decorator_list)
    return is_used


def _prints(outline: Outline) -> list[ast.Call]:
    return [n for n in outline.nodes if isinstance(n, ast.Call) and dotted(n.func) == "print"]


def _headings(outline: Outline) -> list[tuple[int, int]]:
    """Each one's line, and its part."""
    lines = enumerate(outline.source.splitlines() if outline.is_readable else [], 1)
    found = ((number, HEADING.fullmatch(line)) for number, line in lines)
    return [(number, PART_NUMBERS[match[1].decode().lower()]) for number, match in found if match]


def _sections_that_print(outline: Outline) -> set[int | None]:
    headings = _headings(outline)[::-1]
    return {
        next((part for number, part in headings if number < call.lineno), None)
        for call in _prints(outline)
    }
