"""Checking that a function, called in our way, gives the answer that its author would get.

We call each part with the text alone, with no last newline, and in a process of its own. The file's
main block may do otherwise: it may pass `steps=309`, or call part 2 after part 1 has filled a
global. One check covers all such differences. We run the file as itself, in a copy, and compare.
"""

import ast
import re
from contextlib import closing
from typing import NamedTuple

from aoc.core.history import SLOW_SECONDS, last_runs
from aoc.core.job import Job, Limits, Output
from aoc.core.result import Basis, Failure, Fault, Result, Status
from aoc.core.running.runner import kind_of
from aoc.core.running.runs import Run
from aoc.core.solution import Solution
from aoc.core.syntax import FILLS_A_TABLE, FunctionNode, Outline, dotted, mentions, outline_of
from aoc.programs import launching
from aoc.programs.calling import part_named
from aoc.programs.printing import LINE_CHARACTERS, results_on_examples

# The main block may take this many times as long as the parts have taken, plus the spare seconds.
SLOWDOWN, SPARE_SECONDS = 3, 5.0
OUR_WAY = (
    "aoc calls each part with the text alone, with no last newline, and in a process of its own. "
    "Make the part give the same answer in that way, as by giving an argument a default."
)


class MainBlockRun(NamedTuple):
    """What a file did when it was run as itself."""

    results: list[Result]
    printed: str
    has_read_input: bool
    edited_input: str | None
    """The file that it reads, if that may be the user's input as they have edited it."""

    @property
    def failure(self) -> Failure | None:
        failures = (result.failure for result in self.results if result.failure)
        return next((f for f in failures if f.kind not in (Fault.UNCLEAR, Fault.NOT_READ)), None)


def compared_with_main_block(result: Result, run: Run, script: Solution) -> Result:
    """The result, in doubt unless its file gives the same answer when it is run as itself."""
    assert result.case and script.file
    if result.case.all_params:
        return result
    if (result.seconds or 0) >= SLOW_SECONDS and not run.job.is_for_posting:
        doubt = "this part is slow, so its file's own main block was not run to confirm it"
        advice = "`aoc submit` does run it. A main block that only calls `aoc.main` needs no check."
        return result._replace(doubt=doubt, advice=(*result.advice, advice))
    key = "as itself", script, result.case.text, tuple(sorted(run.code.items()))
    own: MainBlockRun | None = run.launcher.learnt.get(key)
    # Part 1's check may have ended the file before it got to a slower part 2.
    if own is None or (own.failure and own.failure.kind is Fault.TIMEOUT):
        own = run.launcher.learnt[key] = _run_as_itself(result, run, script)
    if own.edited_input:
        doubt = launching.EDITED_INPUT.format(own.edited_input)
        return result._replace(doubt=doubt, advice=(launching.use_edited(own.edited_input),))
    if difference := _difference(result, own, outline_of(script.file)):
        doubt = f"when {script.place} is run by itself, {difference}"
        return result._replace(doubt=doubt, advice=(*result.advice, OUR_WAY))
    return result


def _run_as_itself(result: Result, run: Run, script: Solution) -> MainBlockRun:
    assert result.case
    launcher, kind = run.launcher, kind_of(script)
    earlier = last_runs(launcher.session.workspace, result.puzzle).values()
    seconds = (result.seconds or 0) + (result.times.importing if result.times else 0)
    seconds += sum(last.seconds for last in earlier) if result.part == 2 else 0
    limits = Limits(SLOWDOWN * seconds + SPARE_SECONDS, run.job.limits.memory)
    job = Job(script, [result.case], None, limits, output=Output.DISCARDED)
    launch = kind.prepare(job, launcher)
    assert not isinstance(launch, Failure), "a script is refused only a case with parameters"
    with closing(Run(launcher, job, launch)) as own:
        results = list(kind.read(own))
        paths = launch.input_paths[:1]
        edited = next(filter(None, (launching.edited(p, job, launcher) for p in paths)), None)
        return MainBlockRun(results, own.printed, launching.has_read_its_case(own), edited)


def _difference(result: Result, own: MainBlockRun, outline: Outline) -> str | None:
    """How the file's own run differs from a result, in words that follow "when it is run,"."""
    assert result.answer
    if not (own.has_read_input or own.failure):  # Its main block only tries a sample.
        return None
    answers = {each.part: each for each in own.results if each.answer}
    theirs, called = answers.get(result.part), _parts_called(outline)
    if theirs and theirs.answer == result.answer:
        return None
    is_labelled = theirs and theirs.basis not in (None, Basis.CONFIRMED)
    if theirs and (is_labelled or len(answers) == len(called) == 2):
        return f"it prints {theirs.answer} for this part"
    # The reader cannot tell which value is this part's, so any place in the output will do.
    spellings = [result.answer, *([f"{int(result.answer):,}"] if result.answer.isdigit() else [])]
    alone = rf"(?<![\w.,-])({'|'.join(map(re.escape, spellings))})(?![\w]|[.,]\d*[1-9])"
    if re.search(alone, own.printed) or (result.picture and result.picture in own.printed):
        return None
    if called and result.part not in called:
        return None
    if own.failure:
        return f"it does not get as far as printing that ({own.failure.message.rstrip('.')})"
    if not own.printed.strip():
        return None
    last_line = own.printed.strip().splitlines()[-1][:LINE_CHARACTERS]
    return f"it does not print that value, and its last line is `{last_line}`"


def _parts_called(outline: Outline) -> set[int]:
    """The parts whose functions are named anywhere but in the parts themselves."""
    others = [
        node
        for node in outline.tree.body
        if not (isinstance(node, FunctionNode) and part_named(node.name))
    ]
    return {part for part in (1, 2) if mentions([*others], f"part{part}")}


def checked_for_shared_state(result: Result, run: Run) -> Result:
    """The result, in doubt if part 2 reads what part 1 changes and no example shows it harmless.

    A file with no main block is left to its author's runner, which may call both in one process.
    """
    name = state_from_part_1(result.solution)
    if name is None or result.part != 2:
        return result
    if any(each.status is Status.RIGHT for each in results_on_examples(run, result.part)):
        return result
    doubt = f"part 2 reads `{name}`, which part 1 changes, but each part runs in its own process"
    advice = "If part 2 does not need part 1 to have run, add an example to show that."
    return result._replace(doubt=doubt, advice=(*result.advice, advice))


def state_from_part_1(solution: Solution) -> str | None:
    """A global or an attribute of `self` that part 1 changes, and that this part 2 reads."""
    assert solution.file and solution.kind.call
    if solution.parts != (2,):
        return None
    outline = outline_of(solution.file)
    class_name, _, function = solution.kind.call.function.rpartition(".")
    holder = outline.names[class_name].node if class_name in outline.names else outline.tree
    functions = {
        node.name: node for node in getattr(holder, "body", []) if isinstance(node, FunctionNode)
    }
    first = next((node for name, node in functions.items() if part_named(name) == 1), None)
    second = functions.get(function)
    if not (first and second):
        return None
    used = {dotted(node) for node in ast.walk(second)}
    if {first.name, f"self.{first.name}"} & used:
        return None
    shared = (_changed_by(first) & used) - _assigned_by(second)
    is_local = _assigned_by(first) - _declared_global(first)
    is_local |= {argument.arg for node in (first, second) for argument in node.args.args}
    lasting = (n for n in shared if n.startswith("self.") or (n in outline.names.keys() - is_local))
    return min(lasting, default=None)


def _assigned_by(function: ast.AST) -> set[str]:
    added_to = [node.target for node in ast.walk(function) if isinstance(node, ast.AugAssign)]
    return {
        dotted(node)
        for node in ast.walk(function)
        if isinstance(getattr(node, "ctx", None), ast.Store) and node not in added_to
    }


def _declared_global(function: ast.AST) -> set[str]:
    statements = (node for node in ast.walk(function) if isinstance(node, ast.Global))
    return {name for statement in statements for name in statement.names}


def _changed_by(function: ast.AST) -> set[str]:
    """The names that a function assigns to, or whose items it sets or adds to."""
    changed = set()
    for node in ast.walk(function):
        is_filled = isinstance(node, ast.Call) and dotted(node.func).endswith(FILLS_A_TABLE)
        if is_filled or isinstance(getattr(node, "ctx", None), ast.Store):
            target = node.func.value if is_filled else node  # type: ignore[attr-defined]
            while isinstance(target, ast.Subscript):
                target = target.value
            changed.add(dotted(target))
    return changed
