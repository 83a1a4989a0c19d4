"""From a file in another language, or an entry's `run`, to the commands that build and run it."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from aoc.basics.errors import NoToolchainError
from aoc.guest import cargo_messages
from aoc.guest.paths import stamp_of_bytes
from aoc.guest.protocol import INPUT_WORD
from aoc.model.solution import Context, Solution
from aoc.programs import patterns
from aoc.programs.intake.input_files import SETTINGS, SOURCE
from aoc.programs.kinds.builds import Recipe
from aoc.programs.kinds.command import Command
from aoc.programs.languages.clues import EMBEDS, clues_in, code_of
from aoc.programs.languages.table import toolchain_for
from aoc.programs.listed_files import ListedFile
from aoc.workspace.registry import BUILDS


def program_in(
    base: Solution,
    fixed_input: str | None = None,
    ending: str | None = None,
    answers: str | None = None,
    found: Sequence[Path] = (),
) -> Solution:
    """The solution in a file of a known language, which needs no `run` in the settings.

    `found` are the files in which the repository keeps this day's input.
    """
    file, root = base.file, base.root
    assert file
    language, project, tool = toolchain = toolchain_for(file, root)
    if tool is None:
        raise NoToolchainError(toolchain.lack, toolchain.remedy)
    built = project.folder if project.shares_build else file
    folder = root / BUILDS / stamp_of_bytes(ascii([str(built), language.build]).encode())
    values = {"file": str(file), "build": str(folder), "name": project.name}

    def filled(words: tuple[str, ...]) -> Iterator[str]:
        for index, word in enumerate(words):
            if word == "{helpers}":
                yield from map(str, project.helpers)
            elif word == "{flags}":
                yield from project.flags
            else:
                yield tool if (index, word) == (0, language.tool) else patterns.filled(word, values)

    clues = clues_in(file, project.folder, root, base.puzzle, found)
    if fixed_input:  # The settings give the path from the workspace's folder or the program's own.
        places = [root / fixed_input, file.parent / fixed_input]
        path = os.path.relpath(next(filter(os.path.isfile, places), places[0]), clues.folder)
        clues = clues._replace(path=path, takes_argument=False)
    run = (*filled(language.run), *([INPUT_WORD] if clues.takes_argument else []))
    is_told = fixed_input or clues.takes_argument or os.path.isabs(clues.path or "")
    recipe = Recipe(
        (*filled(language.build),), project.folder, folder, tuple(map(str, project.helpers))
    )
    is_cargos = cargo_messages.FLAG in language.build
    lists_its_headers = language.tool in ("gcc", "g++")
    recipe = recipe._replace(program=run[0] if is_cargos else "", is_exact=lists_its_headers)
    embeds_input = clues.embeds_input and bool(clues.path)
    kind = Command(
        run, recipe, not is_told, answers, embeds_input, SETTINGS if fixed_input else SOURCE
    )
    if is_cargos:  # `cargo run` sets this for the program too.
        kind = kind._replace(folder_variables=(("CARGO_MANIFEST_DIR", str(project.folder)),))
    context = Context(folder=clues.folder, input=clues.path, ending=ending)
    return base._replace(kind=kind, context=context)


def commands_in(base: Solution, file: ListedFile, fields: dict[str, str]) -> list[Solution]:
    """The solutions for an entry with a `run`: one for each part if the command has `{part}`."""
    entry = file.entry
    assert entry
    is_told = any("{part" in word for word in (*entry.run, *entry.build))
    solutions = []
    for parts in [(part,) for part in base.parts] if is_told else [base.parts]:
        values = {"part": str(parts[0]), **fields, "file": str(file.path), "input": INPUT_WORD}
        values["python"] = base.python.path
        identity = [base.place, *(patterns.filled(word, values) for word in entry.build)]
        folder = base.root / BUILDS / stamp_of_bytes(ascii(identity).encode())
        values["build"] = str(folder)
        run, build = (
            tuple(patterns.filled(w, values) for w in words) for words in (entry.run, entry.build)
        )
        fixed = file.input_setting(values)
        context = Context(folder=base.root, input=fixed, ending=file.ending_setting)
        is_piped = not (fixed or any(INPUT_WORD in word for word in run))
        # The first word of `run` is no source if it is what the build makes.
        named = (*build, *(run[1:] if build else run))
        recipe = Recipe(build, base.root, folder, tuple(w for w in named if INPUT_WORD not in w))
        embeds_input = bool(fixed and build and EMBEDS.search(code_of(str(file.path))))
        kind = Command(run, recipe, is_piped, entry.answers, embeds_input)
        solutions.append(base._replace(parts=parts, kind=kind, context=context))
    return solutions
