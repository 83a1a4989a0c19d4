"""A program's one input path: which it is, and what must be there for a case.

It comes from the settings, or is the first file that the program reaches for that is plainly meant
as its input. A name in the source is only a first guess, which the run confirms or not.
"""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from aoc.basics.errors import SetupError
from aoc.basics.reading import ending_of, read_input
from aoc.core.job import Case, Origin, Plan
from aoc.core.solution import Command, Solution
from aoc.guest.paths import is_inside
from aoc.guest.protocol import Touched
from aoc.programs import vocabulary
from aoc.programs.facts import Facts, facts_of
from aoc.programs.vocabulary import Likeness

# As UTF-32, with carriage returns.
MOST_BYTES_FOR_A_CHARACTER = 8


class Finder:
    def __init__(self, solution: Solution, case: Case) -> None:
        assert solution.file
        self.solution, self.case, self._file = solution, case, solution.file
        self.facts: Facts = facts_of(solution)
        self.is_handed_the_case = solution.is_handed_the_case
        self._folders = list(
            dict.fromkeys([solution.setup.folder or Path.cwd(), self._file.parent])
        )

    def first_plan(self) -> Plan:
        setup, facts = self.solution.setup, self.facts
        plan = Plan(ending=setup.ending, embeds_input=facts.embeds_input and bool(setup.input))
        if facts.argument == "needed" and self.solution.is_program:
            return self.with_argument(plan)
        if isinstance(way := self.solution.way, Command):
            # Offered the case in two ways, it shows only in a stage which of them it takes.
            plan = plan._replace(needs_stage=way.is_piped and bool(setup.input))
            return self._for_command(plan, setup.input) if setup.input else plan
        if setup.input:
            places = self._places([setup.input], [*self._folders, self.solution.root])
            return plan._replace(input_path=next(filter(os.path.isfile, places), None))
        named = [at for at in self._places(facts.paths, self._folders) if os.path.isfile(at)]
        named = [path for path in named if self._is_meant(path)]
        # Of `input.txt` and `input2.txt` on day 2, the plainer.
        named.sort(key=lambda at: (not self.is_case_file(at), -self.likeness(at), len(at)))
        return plan._replace(input_path=next(iter(named), None))

    def with_argument(self, plan: Plan) -> Plan:
        """The user's own file if that is the case, and otherwise one of ours."""
        is_theirs = self.case.origin is Origin.OWN_INPUT and self.case.ending is not None
        path = str(self.case.path) if is_theirs else None
        return plan._replace(argument=True, input_path=path)

    def is_input(self, touch: Touched, plan: Plan) -> bool:
        """Whether it has a better claim than the plan's path."""
        path, known = touch.path, plan.input_path
        if fixed := self.solution.setup.input:
            tail = os.path.normpath(fixed).replace(os.pardir + os.sep, "")
            return path == tail or path.endswith(os.sep + tail)
        if touch.how == "look" and not vocabulary.is_surely_a_file(path):
            return False
        if self.is_case_file(path) and not touch.has_input:
            return True
        if known is None and self.likeness(path) and self.case.is_real and self.holds_case(path):
            return True
        if known is None or not self._is_meant(path):
            return self._is_meant(path)
        is_namesake = os.path.basename(path) == os.path.basename(known) and not touch.has_input
        return is_namesake or self.likeness(path) > self.likeness(known)

    def is_another_place(self, touch: Touched, plan: Plan) -> bool:
        """For the case: a second copy of the user's input, or a sample that it is to replace."""
        if touch.how != "read":
            return False
        if plan.replaces_samples and self.is_sample(touch.path):
            return True
        with suppress(OSError):
            if plan.input_path and self.likeness(touch.path) >= Likeness.SOME:
                return Path(touch.path).read_bytes() == Path(plan.input_path).read_bytes()
        return False

    def likeness(self, path: str) -> Likeness:
        return vocabulary.likeness(self._short(path), self.solution.puzzle)

    def is_sample(self, path: str) -> bool:
        return vocabulary.is_sample(self._short(path))

    def is_case_file(self, path: str) -> bool:
        with suppress(OSError):
            return self.case.path is not None and self.case.path.samefile(path)
        return False

    def holds_case(self, path: str, ending: str | None = None) -> bool:
        with suppress(OSError, SetupError):
            if ending is not None and bool(ending_of(Path(path))) != bool(ending):
                return False
            most = MOST_BYTES_FOR_A_CHARACTER * (len(self.case.text) + 100)
            return self.is_case_file(path) or (
                os.path.isfile(path)
                and len(self.case.text) <= os.path.getsize(path) <= most
                and read_input(Path(path)) == self.case.text
            )
        return False

    def content_for(self, plan: Plan) -> Path | Iterable[str]:
        """Their own file if they have one, byte for byte."""
        for path in plan.input_paths if self.case.origin is Origin.OWN_INPUT else ():
            if self.holds_case(path, plan.ending):
                return Path(path)
        return self.case.text, self.ending_for(plan)

    def ending_for(self, plan: Plan) -> str:
        ending = self.case.ending if plan.ending is None else plan.ending
        return "\n" if ending is None else ending

    def doubt_about(self, plan: Plan, read: set[str]) -> str | None:
        if plan.doubt or not plan.input_path or self.case.is_example or self.solution.setup.input:
            return plan.doubt
        rival = self._rival_among(read, plan) if plan.input_path in read else None
        return rival and _beside_a_rival(plan.input_path, "also read", rival)

    def named_outside(self) -> list[str]:
        """The files above the workspace that its source names by a relative path."""
        names = (at for at in (*self.facts.paths, *self.facts.outputs) if at.startswith(".."))
        places = self._places(names, self._folders)
        files = (at for at in places if Path(at).parent.is_dir() and not Path(at).is_dir())
        return [path for path in files if not is_inside(path, str(self.solution.root))]

    def _for_command(self, plan: Plan, fixed: str) -> Plan:
        """From the working folder, or from its own, as with `__dirname` and `include_str!`."""
        first, *others = self._places([fixed], self._folders)
        others = [path for path in others if os.path.isdir(os.path.dirname(path))]
        if plan.embeds_input and any(map(os.path.isfile, others)):
            first, others = others[0], [first]
        plan = plan._replace(input_path=first)
        named = sorted(self._named - {first, *others})
        twins = [path for path in named if self.is_another_place(Touched("read", path), plan)]
        plan = plan._replace(also_at=(*others, *twins))
        rival = self._rival_among(self._named, plan)
        if rival and os.path.isfile(first) and not self.case.is_example:
            return plan._replace(doubt=_beside_a_rival(first, "may also read", rival))
        return plan

    @cached_property
    def _named(self) -> set[str]:
        """A command is not seen to read, so the paths that its source names stand for that."""
        return set(self._places(self.facts.paths, self._folders))

    def other_inputs(self, plan: Plan, read: set[str]) -> list[str]:
        """The files beside its input that are named like one."""
        others = sorted((self._named if self.solution.is_command else read) - {*plan.input_paths})
        return [at for at in others if self.likeness(at) >= Likeness.SOME and os.path.isfile(at)]

    def _rival_among(self, paths: set[str], plan: Plan) -> str | None:
        """If one of its files has been replaced, a second may be the rest of the old input."""
        rivals = self.other_inputs(plan, paths)
        return rivals[0] if rivals and not self.holds_case(plan.input_path or "") else None

    def _is_meant(self, path: str) -> bool:
        """A name that only may be the input's gives way to any better sign in the source."""
        likeness, puzzle = self.likeness(path), self.solution.puzzle
        if likeness is Likeness.SURE:
            return True
        if likeness < Likeness.SOME or not is_inside(path, str(self.solution.root)):
            return False
        rivals = (at for at in self.facts.paths if "." in os.path.basename(at).lstrip("."))
        is_best = all(vocabulary.likeness(rival, puzzle) <= likeness for rival in rivals)
        return is_best and not self.facts.has_other_source

    def _places(self, names: Iterable[str], folders: list[Path]) -> Iterator[str]:
        places = (os.path.normpath(folder / name) for name in names for folder in folders)
        return iter(dict.fromkeys(places))

    def _short(self, path: str) -> str:
        """The part of it that the program's author chose."""
        if is_inside(path, str(self.solution.root)):
            return os.path.relpath(path, self._file.parent)
        return os.sep.join(path.split(os.sep)[-2:])


def _beside_a_rival(path: str, reads: str, rival: str) -> str:
    name, other = map(os.path.basename, (path, rival))
    return f"the input was put in place of {name}, but it {reads} {other}"
