"""Whether a folder that is no workspace seems to hold solutions. A quick look, at names only."""

from pathlib import Path

from aoc.layout.families import families_of
from aoc.layout.roles import role_by_name
from aoc.layout.spellings import spellings_of
from aoc.layout.walking import files_in

FOLDERS_LOOKED_IN = 200


def repository_with_solutions(start: Path) -> tuple[Path, str] | None:
    """Its top folder, and one of the files."""
    top = next((at for at in (start, *start.parents) if (at / ".git").exists()), None)
    if top == Path.home():  # Under git for its dotfiles.
        top = None
    paths = (path for path in files_in(top or start, FOLDERS_LOOKED_IN) if path.endswith(".py"))
    spellings = {
        path: ways for path in paths if not role_by_name(path) and (ways := spellings_of(path))
    }
    for family in families_of(spellings):
        # A folder of projects, one of which has solutions, is not the place for a workspace.
        is_near = top or family.pattern.startswith(("{year}/", "src/", "solutions/"))
        is_near = is_near or "{day}" in family.pattern.partition("/")[0]
        is_marked = any(spelling.is_marked for spelling in family.members.values())
        if is_near and (is_marked or (family.is_believable and len(family.days) > 1)):
            return top or start, min(family.members)
    return None
