"""Checking that a function, called in our way, gives the answer that its author would get.

We call each part with the text alone, with no last newline, and in a process of its own. The file's
main block may do otherwise: it may pass `steps=309`, or call part 2 after part 1 has filled a
global. One check covers all such differences. We run the file as itself, in a copy, and compare.
That run tells us both what the parts returned to the main block, and what the main block printed.
"""

import ast
import re
from contextlib import closing, suppress
from typing import NamedTuple

from aoc.core.answer import NotAnAnswerError, answer_from
from aoc.core.history import SLOW_SECONDS, last_runs
from aoc.core.job import Job, Limits, Output
from aoc.core.result import Basis, Failure, Fault, Result, Status
from aoc.core.running.runner import kind_of
from aoc.core.running.runs import Run
from aoc.core.solution import Solution
from aoc.core.syntax import FILLS_A_TABLE, FunctionNode, Outline, dotted, mentions, outline_of
from aoc.guest.protocol import PartReturned
from aoc.programs import launching
from aoc.programs.calling import part_named
from aoc.programs.printing import LINE_CHARACTERS, examples_for, results_on_examples
from aoc.programs.reader.durations import DURATION
from aoc.programs.reader.screen import ESCAPE

# The main block may take this many times as long as the parts have taken, plus the spare seconds.
SLOWDOWN, SPARE_SECONDS = 3, 5.0
# The value 5 is not in `15`, `1.5`, `-5` or `5.2`, but it is in `part1-5` and `5.0`.
STARTS_A_VALUE, ENDS_A_VALUE = r"(?<!\w)(?<!\d\.)(?<!(?<!\w)-)", r"(?!\w|\.\d*[1-9])"
HEADING_OR_TIME = rf"(?i)(day|part)[ _]?\d+|{DURATION}\b"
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
    calls: list[PartReturned]
    printed_outside_parts: str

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
    of_examples = {example.expected.get(result.part) for example in examples_for(run)}
    if difference := _difference(result, own, outline_of(script.file), of_examples):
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
        calls = [event for event in own.observations if isinstance(event, PartReturned)]
        outside = own.printed if own.is_printed_cut else _outside(own.printed, calls)
        has_read = launching.has_read_its_case(own) or _is_pasted(result.case.text, script)
        return MainBlockRun(results, own.printed, has_read, edited, calls, outside)


def _is_pasted(text: str, script: Solution) -> bool:
    """Whether the file has the input's words in order, as a string, a number or a list."""
    assert script.file
    source = outline_of(script.file).source.decode(errors="replace").replace("\\n", " ")
    pasted, code = (" ".join(re.findall(r"\w+", each)) for each in (text, source))
    return bool(pasted) and f" {pasted} " in f" {code} "


def _outside(printed: str, calls: list[PartReturned]) -> str:
    """What was printed, without what the parts themselves printed."""
    output = printed.encode(errors="replace")
    starts = [0, *(call.printed_after for call in calls)]
    ends = [*(call.printed_before for call in calls), None]
    pieces = (output[start:end] for start, end in zip(starts, ends, strict=True))
    return b" ".join(pieces).decode(errors="replace")


def _difference(
    result: Result, own: MainBlockRun, outline: Outline, of_examples: set[str | None]
) -> str | None:
    """How the file's own run differs from a result, in words that follow "when it is run,"."""
    if not (own.has_read_input or own.failure):  # Its main block only tries a sample.
        return None
    theirs = next((each for each in own.results if each.part == result.part and each.answer), None)
    if theirs and theirs.basis and theirs.answer == result.answer:
        return None
    is_labelled = theirs and theirs.basis not in (None, Basis.CONFIRMED)
    if theirs and is_labelled and theirs.answer not in of_examples:
        return f"it prints {theirs.answer} for this part"
    returned = [(call.data, _answer_of(call)) for call in _calls_to_compare(result, own)]
    # Calls on other data than ours are of no interest, because they try a sample.
    our_data = {data for data, answer in returned if answer == result.answer}
    others = [
        answer
        for data, answer in returned
        if answer != result.answer and (data in our_data if our_data else answer not in of_examples)
    ]
    if others:
        return f"its main block gets {others[-1] or 'no answer'} from this part"
    if our_data:
        # The main block may still change the value, as in `print(part1(jars) + 1)`.
        is_passed_on = _shows(own.printed_outside_parts, result)
        if is_passed_on or own.failure or not _prints_a_number_of_its_own(own):
            return None
        return _last_line(own.printed)
    return _difference_in_output(result, own, outline)


def _calls_to_compare(result: Result, own: MainBlockRun) -> list[PartReturned]:
    """The main block's calls of the result's function, or else of another for the same part."""
    assert result.solution.kind.call
    default = f"part{result.part}"
    for name in (result.solution.kind.call.function, default):
        if calls := [call for call in own.calls if call.function == name]:
            return calls
    return [call for call in own.calls if call.function.startswith(default)]


def _difference_in_output(result: Result, own: MainBlockRun, outline: Outline) -> str | None:
    """The same, for a part that we did not see the main block call on the input."""
    called = _parts_called(outline)
    if _shows(own.printed, result) or (called and result.part not in called):
        return None
    if own.failure:
        return f"it does not get as far as printing that ({own.failure.message.rstrip('.')})"
    if own.calls and _is_only_called_with_one_argument(outline, result.part):
        return None  # An argument or a flag chooses the part, and has chosen the other one.
    return _last_line(own.printed) if own.printed.strip() else None


def _prints_a_number_of_its_own(own: MainBlockRun) -> bool:
    """Whether the main block prints a number that is not a heading, a time or a part's answer."""
    printed = re.sub(HEADING_OR_TIME, " ", ESCAPE.sub("", own.printed_outside_parts))
    return bool(set(re.findall(r"-?\d+", printed)) - set(map(_answer_of, own.calls)))


def _answer_of(call: PartReturned) -> str | None:
    with suppress(NotAnAnswerError):
        answer = answer_from(call.value)
        return answer.text if answer else None
    return None


def _shows(printed: str, result: Result) -> bool:
    """Whether some output has the answer anywhere, other than inside a longer word or number."""
    assert result.answer
    spellings = [result.answer]
    if result.answer.isdigit():
        spellings += [f"{int(result.answer):,}", f"{int(result.answer):_}"]
    alone = f"{STARTS_A_VALUE}({'|'.join(map(re.escape, spellings))}){ENDS_A_VALUE}"
    printed = ESCAPE.sub("", printed)
    if result.picture:
        return result.picture in printed or result.answer in printed
    return bool(re.search(alone, printed))


def _last_line(printed: str) -> str:
    line = ESCAPE.sub("", printed).strip().rpartition("\n")[2][:LINE_CHARACTERS]
    return f"it does not print that value, and its last line is `{line}`"


def _is_only_called_with_one_argument(outline: Outline, part: int) -> bool:
    name = f"part{part}"
    calls = [n for n in outline.nodes if isinstance(n, ast.Call) and dotted(n.func) == name]
    return bool(calls) and all(len(call.args) + len(call.keywords) == 1 for call in calls)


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
    of_first, of_second = _with_helpers(first, functions), _with_helpers(second, functions)
    # A helper that part 2 calls too will fill the same state in part 2's own process.
    changed = {
        name
        for node in of_first
        if node not in of_second
        for name in _changed_by(node) - _local_to(node)
    }
    used = {dotted(n) for node in of_second for n in ast.walk(node)}
    own = {name for node in of_second for name in _assigned_by(node) | _local_to(node)}
    shared = (changed & used) - own
    return min((n for n in shared if n.startswith("self.") or n in outline.names), default=None)


def _with_helpers(start: FunctionNode, functions: dict[str, FunctionNode]) -> list[FunctionNode]:
    """A function, and those of its file or its class that it uses, directly or through others."""
    reached = [start]
    for function in reached:
        names = {dotted(node).removeprefix("self.") for node in ast.walk(function)}
        reached += [node for n, node in functions.items() if n in names and node not in reached]
    return reached


def _local_to(function: FunctionNode) -> set[str]:
    assigned = {name for name in _assigned_by(function) if "." not in name}
    return (assigned - _declared_global(function)) | {each.arg for each in function.args.args}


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
