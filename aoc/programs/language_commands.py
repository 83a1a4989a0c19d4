"""From a file in one of the known languages to the commands that build and run it."""

import os
from collections.abc import Iterator

from aoc.basics.errors import NoToolchainError
from aoc.core.catalog import BUILDS
from aoc.core.solution import Command, Setup, Solution
from aoc.guest.protocol import INPUT_WORD
from aoc.guest.stamps import of_bytes
from aoc.programs import patterns
from aoc.programs.languages import toolchain_for
from aoc.programs.listed_files import ListedFile
from aoc.programs.other_languages import intake_of


def program_in(
    base: Solution, fixed_input: str | None, ending: str | None, answers: str | None
) -> Solution:
    file, root = base.file, base.root
    assert file
    language, project, tool = toolchain = toolchain_for(file, root)
    if tool is None:
        raise NoToolchainError(toolchain.lack, toolchain.remedy)
    built = project.folder if project.shares_build else file
    folder = root / BUILDS / of_bytes(ascii([str(built), language.build]).encode())
    values = {"file": str(file), "build": str(folder), "name": project.name}

    def filled(words: tuple[str, ...]) -> Iterator[str]:
        for at, word in enumerate(words):
            if word == "{helpers}":
                yield from map(str, project.helpers)
            else:
                yield tool if (at, word) == (0, language.tool) else patterns.filled(word, values)

    intake = intake_of(file, project.folder, root, base.puzzle)
    if fixed_input:  # The settings give it from the workspace's folder.
        path = os.path.relpath(root / fixed_input, intake.folder)
        intake = intake._replace(path=path, takes_argument=False)
    run = (*filled(language.run), *[INPUT_WORD] * intake.takes_argument)
    is_told = fixed_input or intake.takes_argument or os.path.isabs(intake.path or "")
    build, is_piped = (*filled(language.build),), not is_told
    way = Command(run, build, folder, project.folder, is_piped, answers, intake.samples)
    setup = Setup(folder=intake.folder, may_open_input=True, input=intake.path, ending=ending)
    return base._replace(way=way, setup=setup)


def commands_in(base: Solution, file: ListedFile, fields: dict[str, str]) -> list[Solution]:
    """One for each part, if the command is told which. `{input}` is filled in as it starts."""
    entry = file.entry
    assert entry
    is_told = any("{part" in word for word in (*entry.run, *entry.build))
    solutions = []
    for parts in [(part,) for part in base.parts] if is_told else [base.parts]:
        values = {"part": str(parts[0]), **fields, "file": str(file.path), "input": INPUT_WORD}
        values["python"] = base.python.path
        recipe = [base.place, *(patterns.filled(word, values) for word in entry.build)]
        folder = base.root / BUILDS / of_bytes(ascii(recipe).encode())
        values["build"] = str(folder)
        run, build = (
            tuple(patterns.filled(w, values) for w in words) for words in (entry.run, entry.build)
        )
        fixed = file.input_setting(values)
        setup = Setup(
            folder=base.root, may_open_input=True, input=fixed, ending=file.ending_setting
        )
        is_piped = not (fixed or any(INPUT_WORD in word for word in run))
        way = Command(run, build, folder, base.root, is_piped, entry.answers)
        solutions.append(base._replace(parts=parts, way=way, setup=setup))
    return solutions
