"""Running in a copy of the user's files, so that the run changes none of them.

The copy starts nearly empty. The guard copies a file when the solution first uses it, so a run
costs nothing for the files that it leaves alone. The guard also leads absolute paths in the
workspace into the copy, and refuses a write to anywhere else.

Everything here only reads the user's files. Nothing is ever copied back, so a copy that is damaged
can make a run fail, and can do no more harm than that.
"""

from __future__ import annotations

import errno
import io
import os
import re
import stat
import sys
from contextlib import suppress
from functools import partial
from importlib import machinery
from itertools import islice
from typing import Any

from . import current, files, imports, paths, system
from .protocol import PLACEHOLDER_TOKEN, TEMPORARY_FOLDER, Order, Touched

TEMPORARY_VARIABLES = ("TMPDIR", "TEMP", "TMP")
DEVICES = ("/dev/", "/proc/", "\\\\.\\")
# A solution that lists a folder gets copies of this many of its files, if they are small.
MOST_LISTED, LARGEST_LISTED = 2000, 2**20
NEVER_LISTED = (".git", ".venv", "venv", "node_modules", "__pycache__")
TOOLCHAINS = (
    ".asdf .bun .cabal .cache/deno .cache/go-build .cargo .deno .dotnet .gem .ghcup .gradle .julia "
    ".juliaup .local/share/mise .m2 .npm .nuget .nvm .opam .pyenv .rbenv .rustup .sdkman .stack "
    ".volta go/pkg"
)
CHUNK_BYTES = 2**20
REFUSAL = (
    "this is not your own run, so aoc lets it write only in the workspace or in "
    "tempfile.gettempdir(), of which it has copies"
)

LOOKING = ((os, "stat lstat access"), (os.path, "exists lexists isfile isdir getsize"))
READING = ((os, "chdir"), (io, "open_code"))
LISTING = ((os, "listdir scandir"),)
CHANGING = ((os, "remove unlink utime chmod truncate mkfifo"),)
MOVING = ((os, "rename replace link"),)

_copied: set[str] = set()
"""The paths that have had their turn. If the solution deletes one, it must not come back."""
_removed: set[str] = set()
"""The folders that the solution has removed. If it makes one anew, the old files stay out of it."""
_has_audit_hook = False


def make_copy(order: Order) -> None:
    """Put in the copy what the run needs from its start, and give it a temporary folder."""
    setting = current.setting
    _copied.clear()
    _removed.clear()
    with current.OurOwnWork():
        os.makedirs(in_copy(order.cwd), exist_ok=True)
        _copied.add(order.cwd)
        os.makedirs(temporary := current.in_run_folder(TEMPORARY_FOLDER), exist_ok=True)
        for path in setting.placeholders:
            current.write_text(in_copy(path), PLACEHOLDER_TOKEN)
        for path in setting.input_paths:
            os.makedirs(os.path.dirname(in_copy(path)), exist_ok=True)
            if order.case_file:
                _copy_file(order.case_file, in_copy(path))
                current.mark_unread(in_copy(path))
            elif current.case:
                current.write_text(in_copy(path), current.case.text, current.case.ending)
        for path in order.to_copy:
            if os.path.basename(path) == "node_modules":
                _bring(os.path.dirname(path))
                system.link_to_folder(path, in_copy(path))
            else:
                _bring(path)
    os.environ.update(dict.fromkeys(TEMPORARY_VARIABLES, temporary))
    if "tempfile" in sys.modules:
        vars(sys.modules["tempfile"])["tempdir"] = None  # It remembers the folder that it found.


def install(*, with_audit_hook: bool) -> None:
    """Guard this process from now on.

    A library that was imported earlier may have kept the unwrapped `open`. The audit hook catches
    what such a library does, but it slows some code, so a run whose time matters does without.
    Those runs have no library loaded beforehand.
    """
    global _has_audit_hook
    files.lead, files.restore_input = _lead, _restore_emptied_input
    imports.place_in_copy = _place_of_module
    for table, handler in (
        (LOOKING, _look),
        (READING, partial(_use, False)),
        (LISTING, _list),
        (CHANGING, partial(_use, True)),
        (MOVING, _move),
    ):
        for module, names in table:
            for name in names.split():
                files.wrap(module, name, handler)
    files.wrap(os, "mkdir", _make_folder)
    files.wrap(os, "rmdir", _remove_folder)
    files.wrap(os, "symlink", _make_link)
    files.wrap(os, "system", _start_shell)
    imports.when_imported("subprocess", _guard_subprocess)
    imports.when_imported("sqlite3", lambda module: files.wrap(module, "connect", _connect))
    sys.path_hooks.insert(0, _finder_for)
    for folder, finder in list(sys.path_importer_cache.items()):
        if finder and paths.is_own(os.path.join(folder, "")):
            del sys.path_importer_cache[folder]  # `_finder_for` decides when it is next needed.
    if with_audit_hook and not _has_audit_hook:
        _has_audit_hook = True  # A hook cannot be taken away, so it serves later jobs too.
        sys.addaudithook(_audit)


def in_copy(path: str) -> str:
    return paths.in_copy(path, current.setting.copy)


def _bring(path: str) -> None:
    """Copy one real file, or make one folder. For a file that is missing, make its folder."""
    if path in _copied or any(paths.is_inside(path, folder) for folder in _removed):
        return
    _copied.add(path)
    target, parent = in_copy(path), os.path.dirname(path)
    is_withheld = path in current.setting.withheld
    with suppress(OSError):  # What cannot be copied is absent, and the solution is told so.
        if parent != path:
            _bring(parent)
        if os.path.isdir(path):
            os.mkdir(target)
        elif os.path.isfile(path) and not (os.path.lexists(target) or is_withheld):
            _copy_file(path, target)


def _copy_file(source: str, target: str) -> None:
    """Copy a file's content, mode and times. The file appears only once it is whole."""
    partial_file = current.in_run_folder(f"copying-{os.urandom(8).hex()}")
    with open(source, "rb") as reader, open(partial_file, "xb") as writer:
        writer.writelines(iter(partial(reader.read, CHUNK_BYTES), b""))
    status = os.stat(source)
    # Windows could not remove a copy that holds a read-only file.
    os.chmod(partial_file, status.st_mode | stat.S_IWUSR)
    os.utime(partial_file, ns=(status.st_atime_ns, status.st_mtime_ns))
    os.replace(partial_file, target)


def _bring_contents(folder: str) -> None:
    """Copy the small files of a real folder, and make its subfolders, empty."""
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in islice(entries, MOST_LISTED):
            with suppress(OSError):
                if entry.name not in NEVER_LISTED and entry.stat().st_size <= LARGEST_LISTED:
                    _bring(entry.path)


def _real_path_behind(path: str) -> str | None:
    """The real path whose copy the solution should use for an absolute path.

    It is None for a path that the copy has nothing to do with, such as a library's file.
    """
    setting = current.setting
    if paths.is_inside(path, setting.copy):
        return paths.real(path)
    if path in setting.input_paths or path in setting.placeholders or path in setting.withheld:
        return path
    if paths.is_inside(path, setting.scratch) or not paths.is_own(path) or _is_in_python(path):
        return None
    repository, revision = setting.stands_for
    # Through a link, a path may lead into the workspace without starting like it.
    for resolve in (str, os.path.realpath):
        for folder, source in ((setting.root, setting.root), (repository, revision)):
            if folder and paths.is_inside(spelled := resolve(path), top := resolve(folder)):
                return source + spelled[len(top) :]
    return None


def _is_in_python(path: str) -> bool:
    """Whether a path is in the running Python's environment. Its files are never copied."""
    holds_workspace = paths.is_inside(current.setting.root, sys.prefix)
    return paths.is_inside(path, sys.prefix) and not holds_workspace


def _lead(file: Any, writes: bool) -> Any:
    """The file that the solution should use in place of the one that it names."""
    path = paths.absolute(file)
    if path is None or "\0" in path or not current.setting.copy:
        return file
    with current.OurOwnWork():
        if real := _real_path_behind(path):
            _bring(real)
            if not paths.is_inside(path, current.setting.copy):
                file = path = in_copy(real)
        if writes:
            _check_write(path)
    return file


def _restore_emptied_input(path: str) -> bool:
    """Put the case back in an input file that a download has emptied. Returns whether it did.

    A script may begin with `curl ... > input.txt`. That fails here, since solutions are offline.
    """
    with current.OurOwnWork():
        case, copied = current.case, in_copy(path)
        if not (case and case.text and os.path.isfile(copied)) or os.path.getsize(copied):
            return False
        current.write_text(copied, case.text, case.ending)
    return True


def _check_write(path: str) -> None:
    # The solution may have made a link that leads out of the copy.
    if paths.is_inside(os.path.realpath(path), current.in_run_folder("").rstrip(os.sep)):
        current.has_written = True
    elif not (path.startswith(DEVICES) or _is_a_librarys_cache(path)):
        raise PermissionError(errno.EACCES, REFUSAL, os.path.realpath(path))


def _is_a_librarys_cache(path: str) -> bool:
    """Whether an installed library is writing where libraries keep things, such as its fonts."""
    usual = ("~/.cache", "~/.config/matplotlib", "~/.matplotlib", "~/Library/Caches")
    folders = [os.path.normpath(os.path.expanduser(folder)) for folder in usual]
    variables = ("XDG_CACHE_HOME", "LOCALAPPDATA", "MPLCONFIGDIR")
    folders += filter(None, map(os.environ.get, variables))
    if "__pycache__" in path.split(os.sep) and not paths.is_own(path):
        return True
    if not any(paths.is_inside(path, folder) for folder in folders):
        return False
    frame: Any = sys._getframe()
    while frame and not paths.is_own(file := frame.f_code.co_filename):
        is_ours = file.startswith(os.path.dirname(__file__))
        if file.startswith(tuple(paths.INSTALLED)) and not is_ours:
            return True
        frame = frame.f_back
    return False


def _use(writes: bool, function: Any, path: Any, *args: Any, **kwargs: Any) -> Any:
    """Call a function whose first argument is a path."""
    if kwargs.get("dir_fd") is None:
        path = _lead(path, writes)
    elif writes:
        _check_write_in_open_folder(kwargs["dir_fd"], path)
    return function(path, *args, **kwargs)


def _check_write_in_open_folder(descriptor: int, name: Any) -> None:
    """Check a name that is relative to an open folder, which is how `shutil.rmtree` deletes.

    An open folder does not tell its path, so this climbs from it in search of the run's folder.
    """
    if not current.setting.copy:
        return
    with current.OurOwnWork():
        run_folder = os.stat(current.in_run_folder(""))
        steps, folder = os.curdir, os.stat(descriptor)
        while not os.path.samestat(folder, run_folder):
            steps = os.path.join(steps, os.pardir)
            below, folder = folder, os.stat(steps, dir_fd=descriptor)
            if os.path.samestat(below, folder):  # It is the top of the file system.
                raise PermissionError(errno.EACCES, REFUSAL, name)


def _make_folder(function: Any, path: Any, *args: Any, **kwargs: Any) -> None:
    """Make a folder. One that is outside the workspace is made in the copy instead of refused.

    Helpers make a folder such as `~/.cache/aoc` before they look for the input in it.
    """
    try:
        _use(True, function, path, *args, **kwargs)
    except PermissionError as error:
        if error.strerror != REFUSAL or kwargs.get("dir_fd") is not None:
            raise
        with current.OurOwnWork():
            os.makedirs(in_copy(os.path.abspath(os.fsdecode(path))), exist_ok=True)


def _remove_folder(function: Any, path: Any, *args: Any, **kwargs: Any) -> None:
    _use(True, function, path, *args, **kwargs)
    if kwargs.get("dir_fd") is None and (folder := paths.absolute(path)):
        _removed.add(paths.real(folder))


def _move(function: Any, src: Any, dst: Any, **kwargs: Any) -> Any:
    """Rename or link a file. That counts as reading it, since `fileinput` edits files this way."""
    if kwargs.get("src_dir_fd") is None:
        src = files.before_opening(src, reads=True, writes=True)
    if kwargs.get("dst_dir_fd") is None:
        dst = files.before_opening(dst, reads=False, writes=True)
    return function(src, dst, **kwargs)


def _look(function: Any, path: Any, *args: Any, **kwargs: Any) -> Any:
    if kwargs.get("dir_fd") is None:
        named, path = paths.absolute(path), _lead(path, writes=False)
        if named and current.setting.is_trial and "\0" not in named:
            files.report("look", paths.real(named), path)
    return function(path, *args, **kwargs)


def _list(function: Any, path: Any = None) -> Any:
    led = _lead("." if path is None else path, writes=False)
    if (folder := paths.absolute(led)) and paths.is_inside(folder, current.setting.copy):
        with current.OurOwnWork():
            _bring_contents(paths.real(folder))
    return function(led)


def _make_link(function: Any, src: Any, dst: Any, *args: Any, **kwargs: Any) -> Any:
    return function(_lead(src, writes=False), _lead(dst, writes=True), *args, **kwargs)


def _connect(function: Any, database: Any, *args: Any, **kwargs: Any) -> Any:
    if database not in ("", ":memory:") and not kwargs.get("uri"):
        database = _lead(database, writes=True)
    return function(database, *args, **kwargs)


def _start_shell(function: Any, command: Any) -> Any:
    _before_process([command], None)
    return function(command)


def _guard_subprocess(subprocess: Any) -> None:
    start = subprocess.Popen.__init__
    if start.__module__ == __name__:
        return

    def start_guarded(self: Any, args: Any, *rest: Any, **options: Any) -> None:
        if current.is_solution_running() and current.setting.copy:
            options["cwd"] = _lead(options.get("cwd"), writes=False)
            words = [args] if isinstance(args, (str, bytes, os.PathLike)) else list(args)
            _before_process(words, options["cwd"])
        start(self, args, *rest, **options)

    subprocess.Popen.__init__ = start_guarded


def _before_process(words: list[Any], folder: Any) -> None:
    """We cannot see what another program opens, so copy what it is likely to need beforehand."""
    setting = current.setting
    if not setting.copy:
        return
    line = " ".join(map(os.fsdecode, words))
    without_safe_paths = line.replace(in_copy(setting.root), "").replace(sys.prefix, "")
    if setting.root + os.sep in without_safe_paths:
        cause = "this is not your own run, so it may not give another program your real workspace"
        raise PermissionError(errno.EACCES, cause, setting.root)
    current.has_written = True
    current.observe(Touched("start", ""))
    with current.OurOwnWork():
        here = os.path.abspath(folder or ".")
        _bring_contents(paths.real(here))
        for word in re.findall(r"[^\s'\"<>|;=]+", line):
            expanded = os.path.expanduser(os.path.expandvars(word))
            path = os.path.abspath(os.path.join(here, expanded))
            if paths.is_inside(path, setting.copy):
                _bring(paths.real(path))
                if setting.is_trial and os.path.isfile(path):
                    files.report("look", paths.real(path), path)
            elif paths.may_be_users_data(path) and not paths.is_inside(path, setting.scratch):
                cause = "this is not your own run, so it may not give another program a real file"
                raise PermissionError(errno.EACCES, cause, path)
            if os.path.basename(word) == "git":
                _bring_empty_repository()


def _bring_empty_repository() -> None:
    """Copy just enough of `.git` for `git rev-parse`, by which helpers find the workspace."""
    folder, below = current.setting.root, ""
    while folder != below and not os.path.isdir(os.path.join(folder, ".git")):
        folder, below = os.path.dirname(folder), folder
    for name in ("HEAD", "objects", "refs"):
        _bring(os.path.join(folder, ".git", name))


def give_own_home() -> None:
    """Have the programs that this process starts take the copy of the home folder for their home.

    Toolchains look for themselves in the home folder, so the copy gets links to them.
    """
    home, root = os.path.expanduser("~"), current.setting.root
    os.makedirs(in_copy(home), exist_ok=True)
    for name in TOOLCHAINS.split():
        folder = os.path.normpath(os.path.join(home, name))
        if os.path.isdir(folder) and not paths.is_inside(root, folder):
            _bring(os.path.dirname(folder))
            system.link_to_folder(folder, in_copy(folder))
    os.environ["HOME"] = os.environ["USERPROFILE"] = in_copy(home)
    # Java asks the system for the home folder, and not the environment.
    options = os.environ.get("JAVA_TOOL_OPTIONS", "")
    os.environ["JAVA_TOOL_OPTIONS"] = f'{options} "-Duser.home={in_copy(home)}"'


def _audit(event: str, arguments: tuple[Any, ...]) -> None:
    # Python calls this for every `id()` too, so the usual way through must be short.
    if event == "open" and current.setting.copy and current.is_solution_running():
        file, mode, flags = arguments
        # PyPy's flags are not the system's, so its mode is used where there is one.
        writes = mode.strip("bt") != "r" if mode else bool(flags & (os.O_WRONLY | os.O_RDWR))
        # A hook cannot change the path, so a write to the real workspace can only be refused.
        if _lead(file, writes) is not file and writes:
            raise PermissionError(errno.EACCES, REFUSAL, file)


def _place_of_module(path: str) -> str:
    """The `__file__` of a module of the user's, so that paths made from it are in the copy."""
    with current.OurOwnWork():
        if real := _real_path_behind(path):
            _bring(os.path.dirname(real))
            return in_copy(real)
    return path


class _TwoFolders(machinery.FileFinder):
    """Finds modules in a real folder, and then in its copy, where the run may have written one."""

    LOADERS = (
        (machinery.ExtensionFileLoader, machinery.EXTENSION_SUFFIXES),
        (machinery.SourceFileLoader, machinery.SOURCE_SUFFIXES),
    )

    def find_spec(self, fullname: str, target: Any = None) -> machinery.ModuleSpec | None:
        spec = super().find_spec(fullname, target)
        if spec is None and current.has_written and current.setting.copy:
            return machinery.FileFinder(in_copy(self.path), *self.LOADERS).find_spec(fullname)
        return spec


def _finder_for(folder: str) -> _TwoFolders:
    with current.OurOwnWork():
        real = current.setting.copy and _real_path_behind(os.path.abspath(folder))
        if real and os.path.isdir(real):
            return _TwoFolders(real, *_TwoFolders.LOADERS)
    raise ImportError("Python's usual finders are for this folder.")
