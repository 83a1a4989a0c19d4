"""The solutions in any file that is not a plain day: functions, a script or a command."""

from aoc.model.solution import Context, Function, Interpreter, Solution
from aoc.programs.found_inputs import input_files
from aoc.programs.intake.source_clues import context_of
from aoc.programs.kinds.command_lines import commands_in, program_in
from aoc.programs.kinds.function_with_files import among_its_own_files
from aoc.programs.kinds.script import script_in
from aoc.programs.listed_files import as_listed
from aoc.programs.part_functions import calls_in
from aoc.workspace.outline import Outline, day_context, outline_of, solutions_from
from aoc.workspace.registry import Day, FunctionLister, SolutionFile


def solutions_of_any_shape(
    day: Day, source: SolutionFile, python: Interpreter, list_functions: FunctionLister | None
) -> list[Solution]:
    file = as_listed(source)
    fields = {"year": str(day.puzzle.year or ""), "day": str(day.puzzle.day or ""), **file.fields}
    base = Solution(
        day.puzzle, file.name, day.parts(file.part), day.root, file.path, python, Function("part1")
    )
    answers = file.entry.answers if file.entry else None
    if file.entry and file.entry.run:
        return commands_in(base, file, fields)
    if file.is_command:
        return [
            program_in(
                base, file.input_setting(fields), file.ending_setting, answers, input_files(day)
            )
        ]
    outline = outline_of(file.path)
    in_days = day.is_in_days(file)

    def with_context(*, as_day: bool) -> Solution:
        context = day_context(day, outline) if as_day else _context_elsewhere(day, outline)
        context = context._replace(input=file.input_setting(fields), ending=file.ending_setting)
        return base._replace(context=context)

    module = with_context(as_day=in_days)
    calls = None if answers else calls_in(file, day, module, list_functions)
    if calls is None:
        return [script_in(with_context(as_day=False) if in_days else module, file)]
    # With `takes`, the user has told us to call the functions and to leave the main block alone.
    has_takes = bool(file.entry and file.entry.takes)
    as_itself = None
    if outline.has_main_block and not has_takes:
        # In a file with no part 2, a value that follows part 1's is not an answer to part 2.
        written = tuple(sorted({part for call in calls for part in call.parts}))
        as_itself = script_in(with_context(as_day=False)._replace(parts=written), file)
    peers = [other for other in day.files if in_days and day.is_in_days(other)]
    solutions = solutions_from(calls, module, day, peers)
    is_open = not (in_days or has_takes)
    return [
        among_its_own_files(solution, as_itself, is_takes_open=is_open) for solution in solutions
    ]


def _context_elsewhere(day: Day, outline: Outline) -> Context:
    """The context of a file that is not imported as a module of `days/`."""
    from_source = day_context(day, outline)
    return context_of(outline, day.root)._replace(
        may_write=from_source.may_write, reads_examples=from_source.reads_examples
    )
