"""Finding a repository's own runner, and the command that would make it run one day.

The command is only suggested, and never written to the settings, because the runner might also
download or submit.
"""

import ast
import re
import shlex
from collections.abc import Iterable, Iterator
from pathlib import Path

from aoc.programs.adopt.sources import glance
from aoc.workspace.outline import Outline, dotted

RUNNER = re.compile(r"([^/]+/)?(main|__main__|run|runner|app|aoc|advent|solve)\.py")
MEANINGS = {
    "day": r"day(_?(num|number|no))?",
    "part": r"(part|task|star)(_?(num|number|no))?",
    "year": r"year",
    "input": r"(input_?)?(file|path)(_?(name|path))?|input",
}
DECLARES = re.compile(r".*\.add_argument|click\.(option|argument)")
FROM_ARGV = re.compile(rb"(\w+) *=[^=\n]*\bargv\[([1-9])\]")


def suggested_command(root: Path, paths: Iterable[str]) -> str | None:
    """A command for the first of these files that is named like a runner and takes a day."""
    for path in sorted(filter(RUNNER.fullmatch, paths), key=lambda path: (path.count("/"), path)):
        outline = Outline(root / path, glance(root, path))
        words = list(_declared(outline)) or list(_by_position(outline.source))
        if "{day}" in words and "" not in words:
            return " ".join(["{python}", shlex.quote(path), *words])
    return None


def _placeholder(name: str) -> str:
    """The placeholder for a runner's argument: `{day}` for `--day`. It is "" if we have none."""
    word = name.strip("-").replace("-", "_").lower()
    return next((f"{{{key}}}" for key, names in MEANINGS.items() if re.fullmatch(names, word)), "")


def _declared(outline: Outline) -> Iterator[str]:
    """The command's words, for a runner that declares its arguments with argparse or click."""
    calls = [
        n for n in outline.nodes if isinstance(n, ast.Call) and DECLARES.fullmatch(dotted(n.func))
    ]
    for call in sorted(calls, key=lambda call: call.lineno):
        names = [
            str(argument.value) for argument in call.args if isinstance(argument, ast.Constant)
        ]
        name, keys = max(names, key=len, default="-"), {keyword.arg for keyword in call.keywords}
        if name.startswith("-"):
            if _placeholder(name) and not {"action", "is_flag"} & keys:
                yield from (name, _placeholder(name))
        elif _placeholder(name) or not {"nargs", "default"} & keys:
            yield _placeholder(name)


def _by_position(source: bytes) -> Iterator[str]:
    """The command's words, for a runner that reads them as in `day = sys.argv[1]`."""
    names = {int(position): name.decode() for name, position in reversed(FROM_ARGV.findall(source))}
    for position in range(1, len(names) + 1):
        if not (placeholder := _placeholder(names.get(position, ""))):
            return
        yield placeholder
