"""`--against`: exporting a git revision to a temporary folder, as a second workspace.

The files come straight from git's objects. A checkout would run hooks and filters, and an archive
would leave out whatever is marked `export-ignore`.
"""

import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from aoc.basics.errors import SetupError
from aoc.basics.git import NOT_STARTED, git
from aoc.basics.temporary import new_folder
from aoc.inputs.cache import CACHE
from aoc.model.solution import Checkout
from aoc.workspace.settings import Workspace, has_settings, read_settings

LINK, SUBMODULE, EXECUTABLE = "120000", "160000", "100755"
# Files outside the workspace are exported too, as they may be helpers, but only up to this size.
LARGEST_BYTES_OUTSIDE = 2**20


class Revision(NamedTuple):
    name: str
    workspace: Workspace
    checkout: Checkout


class _TreeEntry(NamedTuple):
    mode: str
    digest: str
    size: int
    target: Path


@contextmanager
def exported(workspace: Workspace, names: Sequence[str]) -> Iterator[list[Revision]]:
    if not names:
        yield []
        return
    workspace.require_writable("compare with a revision")
    yield [_export(workspace, name, new_folder()) for name in dict.fromkeys(names)]


def _export(workspace: Workspace, name: str, folder: Path) -> Revision:
    try:
        said = _git(workspace.root, "rev-parse", "--show-toplevel", "--show-prefix")
    except SetupError as error:
        raise SetupError(
            f"--against needs a git repository that holds {workspace.root}. {error.cause}",
            error.hint or "Make one with `git init`, and commit your solutions.",
        ) from None
    repository, prefix, _ = os.fsdecode(said).split("\n")
    try:
        asked = ("rev-parse", "--verify", "--end-of-options", f"{name}^{{commit}}")
        commit = _git(workspace.root, *asked).decode().strip()
    except SetupError:
        raise SetupError(
            f"The repository has no revision `{name}`.",
            "Name a commit, a branch or a tag, such as HEAD. `git log --oneline` lists commits.",
        ) from None
    # The copy keeps the repository's folder name, because an import may mention that name.
    top = folder / Path(repository).name
    root = top / prefix
    root.mkdir(parents=True)
    links = _write_tree(Path(repository), commit, top, root)
    _copy_inputs(workspace, root)
    # Links are made last, so that no file is written through a link.
    for target, leads_to in links.items():
        with suppress(OSError):
            if target.parent.resolve() == target.parent:
                target.symlink_to(leads_to)
    try:
        # If the revision has no settings yet, today's settings say where its solutions are.
        settings = (
            read_settings(root, workspace.discovery) if has_settings(root) else workspace.settings
        )
    except SetupError as error:
        cause = error.cause.replace(f"{root}{os.sep}", "")
        raise SetupError(f"At {name}: {cause}", "Name another revision.") from None
    return Revision(
        name, Workspace(root, settings, workspace.discovery), Checkout(top, Path(repository))
    )


def _write_tree(repository: Path, commit: str, top: Path, root: Path) -> dict[Path, str]:
    """Write a commit's files under `top`. Return its symbolic links, which the caller must make."""
    links: dict[Path, str] = {}
    files = []
    for entry in _entries(repository, commit, top):
        if entry.mode == SUBMODULE:
            # A submodule that is not checked out is missing from today's files too.
            with suppress(SetupError):
                inner = repository / entry.target.relative_to(top)
                links |= _write_tree(inner, entry.digest, entry.target, root)
        elif entry.size <= LARGEST_BYTES_OUTSIDE or entry.target.is_relative_to(root):
            files.append(entry)
    digests = "".join(f"{entry.digest}\n" for entry in files).encode()
    objects = BytesIO(_git(repository, "cat-file", "--batch", given=digests))
    for entry in files:
        objects.readline()
        content = objects.read(entry.size + 1)[:-1]
        entry.target.parent.mkdir(parents=True, exist_ok=True)
        if entry.mode == LINK:
            links[entry.target] = os.fsdecode(content)
        else:
            entry.target.write_bytes(content)
            entry.target.chmod(0o755 if entry.mode == EXECUTABLE else 0o644)
    return links


def _entries(repository: Path, commit: str, top: Path) -> Iterator[_TreeEntry]:
    listing = os.fsdecode(_git(repository, "ls-tree", "-r", "-l", "-z", "--full-tree", commit))
    for line in filter(None, listing.split("\0")):
        facts, _, name = line.partition("\t")
        mode, _, digest, size = facts.split()
        is_inside = ".." not in Path(name).parts and not Path(name).anchor
        if is_inside and (size.isdigit() or mode == SUBMODULE):
            yield _TreeEntry(mode, digest, int(size) if size.isdigit() else 0, top / name)


def _copy_inputs(workspace: Workspace, root: Path) -> None:
    """Copy the stored inputs, because a solution may ask aocd for another day's input."""
    for path in workspace.inputs.rglob("*.txt"):
        if CACHE not in (name := path.relative_to(workspace.root)).parts and path.is_file():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, root / name)


def _git(folder: Path, *arguments: str, given: bytes = b"") -> bytes:
    reply = git(folder, *arguments, given=given)
    if reply.status == NOT_STARTED:
        raise SetupError(f"Cannot start git: {reply.complaint}.", "Install it.")
    if reply.status:
        cause = reply.complaint.partition("\n")[0].removeprefix("fatal: ").rstrip(".")
        command = reply.command_to_trust
        hint = f"If you trust that folder, run `{command}`." if command else ""
        raise SetupError(f"git says: {cause}.", hint)
    return reply.output
