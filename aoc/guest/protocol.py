"""Every message between the runner and the guest: orders one way, and events the other.

Messages are pickled onto two pipes, which are separate from the solution's standard streams. Every
path in a message is a real path, even if the run happens in a copy.
"""

import pickle
from collections.abc import Mapping, Sequence
from typing import IO, Any, Literal, NamedTuple, Optional, Union

# Each server has a scratch folder, which holds these.
STDOUT_FILE, STDERR_FILE = "out", "err"
NOTES_FILE = "notes"
"""Events from the processes that a solution starts, since those have no pipe to the runner."""
RUN_FOLDER = "run"
"""Everything that belongs to one run. The runner clears this folder when the run ends."""

INPUT_WORD = "\0"
"""In a command's words, this stands for a file that holds the case. No real word can contain it."""
BUILD_WORD = "\1"
"""In a command's words, this stands for a build folder that the server keeps between runs."""
PLACEHOLDER_TOKEN = "0"
"""What a solution finds in place of a token. A helper may read that even if it never uses it."""
RECURSION_LIMIT = 200_000
DEAD_PROXY = "127.0.0.1:9"
"""Solutions are told to use this address as their proxy. Nothing listens there."""

Takes = Literal["text", "lines", "file", "path", "Path", "nothing"]
"""What a function is given. A `path` is a string, and a `Path` is pathlib's."""
Gives = Literal["its part", "the part it is given", "both parts", "a plugin's pair"]
ParseRule = Literal["always", "never", "if own", "if it fits"]
Touch = Literal["read", "write", "name"]
"""What a solution does with a file.

To `name` a file is to put it on another program's command line. Only a trial reports that.
"""
Params = Mapping[str, object]
NO_PARAMS: Params = {}
Described = list[Any]
"""A returned value in plain terms, as `values.describe` gives it."""
Frames = list[Union[tuple[str, int, str, str], int]]
"""A stack, in which each frame is a file, a line number, a function and a source line.

A number in the list stands for that many frames that were left out.
"""
Variable = tuple[str, str, tuple[int, ...]]
"""A name, its value in brief, and the numbers of up to two input lines that equal the value."""
Choices = list[tuple[str, int]]
"""What a generator drew at random: each place in its code that drew, with the number it got."""


class Probes(NamedTuple):
    """The extra things to do during a run, such as profiling it or measuring its memory."""

    post_mortem: bool = False
    memory: bool = False
    profile: bool = False
    profile_path: Optional[str] = None
    trace: bool = False
    hash_seed: Optional[int] = None
    """Python reads its hash seed as it starts, so each seed needs a server of its own."""


class Given(NamedTuple):
    """A case, as the guest is given it."""

    text: str
    parts: tuple[int, ...] = ()
    params: Params = NO_PARAMS
    optional_params: Params = NO_PARAMS


class Solve(NamedTuple):
    """The task of calling a function on each case. The model's `Function` explains the fields."""

    function: str
    gives: Gives
    takes: Takes
    parse: ParseRule
    peers: tuple[str, ...]
    is_alternative: bool
    parts: tuple[int, ...]
    stop_after: float
    """No further case is begun after this many seconds."""


class ListNames(NamedTuple):
    """The task of importing a module and listing its functions."""


class Generate(NamedTuple):
    """The task of making inputs with a day's `generate`."""

    recipes: list[tuple[int, Union[str, Choices]]]
    """Each recipe is a size, and either a seed or the choices to replay."""
    params: Params
    records: bool
    stop_after: float


class RunScript(NamedTuple):
    """The task of running a Python file from the top."""

    arguments: tuple[str, ...]


class RunCommand(NamedTuple):
    """The task of running a program in any language."""

    words: tuple[str, ...]
    moved: tuple[str, ...] = ()
    """The words that are real paths, and are to be replaced by their places in the copy."""
    build: tuple[str, ...] = ()
    """A build to run first, in the copy, because the build is what reads the input."""
    build_from: str = ""
    has_own_home: bool = False
    """Whether the program's home folder is to be the one in the copy, since it may write there."""
    folder_variables: tuple[tuple[str, str], ...] = ()
    """Environment variables that name a real folder. In a copy, they name its place there."""


Task = Union[Solve, ListNames, Generate, RunScript, RunCommand]


class Order(NamedTuple):
    """One run, in full. Every guess about the solution has been made, so the guest asks nothing."""

    # What to run, and where.
    task: Task = ListNames()
    module: str = ""
    file: Optional[str] = None
    root: str = ""
    """The workspace's folder. It is empty between jobs."""
    folder: Optional[str] = None
    """The working folder. Until the order is sent, None means the folder in which aoc started."""
    first: tuple[str, ...] = ()
    """The folders in which imports look before the standard library."""
    later: tuple[str, ...] = ()
    """The folders in which imports look after the standard library, before installed packages."""
    environment: Mapping[str, str] = {}
    probes: Probes = Probes()
    has_keyboard: bool = True
    is_trial: bool = False
    is_timed: bool = False
    """Whether the run goes without the guard's audit hook, which would slow it."""

    # The puzzle, and how the solution gets its cases.
    year: int = 0
    day: int = 0
    cases: Sequence[Given] = ()
    ending: str = "\n"
    """The newlines that follow a case's text, wherever the solution is given it as a file."""
    is_piped: bool = False
    """Whether the case is on standard input."""
    input_paths: tuple[str, ...] = ()
    """The files that hold the case, for a solution that opens its input by itself."""
    case_file: Optional[str] = None
    """A file of the user's that holds the case. The copy gets its very bytes at the input paths."""
    examples: Sequence[tuple[str, Optional[str], Optional[str], Params]] = ()
    """For a solution that asks aocd for them: each example's text, answers and parameters."""
    input_suffix: str = ".txt"
    why_in_copy: Optional[str] = None
    """For the user's own run: what keeps it from happening in place."""
    found_by: Optional[str] = None
    """What told us how the solution takes its input: the settings, its source or a trial."""
    doubt: Optional[str] = None
    """Why an answer from this run may not be the one that the user would get by themselves."""

    # The files that it finds.
    in_copy: bool = True
    token_files: tuple[str, ...] = ()
    """A solution finds a placeholder at any path that starts like one of these."""
    withheld: tuple[str, ...] = ()
    """Files of the user's that the copy goes without."""
    stands_for: tuple[str, str] = ("", "")
    """For a git revision: the user's repository, and the folder with that revision's files."""

    # The runner fills in the rest as it starts the run.
    scratch: str = ""
    copy: str = ""
    """The top folder of the copy, or empty if the run happens in place."""
    copied: str = ""
    """The real folder whose files are in the copy."""
    temporary: str = ""
    """The temporary folder of a run in a copy."""
    out: str = "inherit"
    """Where stdout goes: `inherit`, `discard`, or a file that the runner reads."""
    err: str = "inherit"
    keep_stdout_clean: bool = False
    libraries: tuple[str, ...] = ()
    """The modules for the server to import first."""
    sources: tuple[str, ...] = ()
    """Files that the job is likely to import, which the server compiles before it forks."""
    may_stay: bool = False
    """Where there is no fork, whether the process may go on to another job."""

    @property
    def prints_answers(self) -> bool:
        return isinstance(self.task, (RunScript, RunCommand))


class Preload(NamedTuple):
    """Tells an idle server to import libraries now, while nobody is waiting for it."""

    libraries: tuple[str, ...]


class WantsStack(NamedTuple):
    """Asks a server that does the job itself where the job is. A forked job gets a signal."""


class TerminalLent(NamedTuple):
    """The reply to `WantsTerminal`: it is this job's turn at the terminal."""


class Ready(NamedTuple):
    """A server's first event."""

    version: tuple[int, ...]
    implementation: str
    forks: bool
    environment: dict[str, str]
    """A stamp for each folder of installed packages."""
    recursion_limit: int = RECURSION_LIMIT


class JobStarted(NamedTuple):
    pid: int


class Loaded(NamedTuple):
    """The solution's module has been imported."""


class Built(NamedTuple):
    """A command is about to start, so its time limit begins now."""


class Imported(NamedTuple):
    """The solution imported a file of the user's, or would have if that file existed."""

    path: str
    stamp: str


class Touched(NamedTuple):
    how: Touch
    path: str


class TookInput(NamedTuple):
    way: Literal["standard input", "a download", "another way"] = "another way"


class HandedIn(NamedTuple):
    """The solution meant to submit this value."""

    value: Described
    part: Optional[int]


class KeptOffline(NamedTuple):
    """The solution made a request, other than for its input, which was not sent."""


class Seen(NamedTuple):
    """In a traced run, something has happened on a line for the first time."""

    file: str
    line: int
    what: str
    """`line`, a branch's `true` or `false`, or the name of one of `corners`."""
    span: tuple[int, int, int] = (0, 0, 0)
    """The expression's first column, its last line, and its end on that line, in bytes."""
    operands: tuple[str, ...] = ()
    variables: tuple[Variable, ...] = ()


class ProfileFigures(NamedTuple):
    seconds: float
    lines: list[tuple[str, int, int, float]]
    """For each line: its file, its number, its hits and its seconds."""
    functions: list[tuple[str, int, str, int, float, float]]
    """For each function: its file, line and name, its calls, its own seconds and its total."""
    callees: list[tuple[str, int, float]]


class Measurements(NamedTuple):
    resident: Optional[int] = None
    traced: Optional[int] = None
    profile: Optional[ProfileFigures] = None


class Answers(NamedTuple):
    """What a function returned for one case, by part."""

    values: dict[int, Described]
    times: tuple[float, float, float, float]
    """The seconds spent importing libraries, parsing, solving, and in the modules' top level."""
    undeclared: list[str]
    """The case's optional parameters that the function does not take."""
    measurements: Measurements


class Ran(NamedTuple):
    """A script or a command has come to its end."""

    seconds: float
    measurements: Measurements
    status: int = 0
    importing: float = 0
    """The seconds that a script spent importing libraries, which are not in `seconds`."""


class Names(NamedTuple):
    names: list[str]


class Generated(NamedTuple):
    text: str
    choices: Choices


class Breached(NamedTuple):
    """The solution breaks one of our rules. The runner has the sentence for each rule."""

    rule: str
    facts: Mapping[str, Any]


class Raised(NamedTuple):
    families: list[str]
    """The name of the exception's type, and then the names of that type's bases."""
    message: str
    frames: Frames
    syntax: str = ""
    cause: Optional["Raised"] = None
    missing: Optional[tuple[str, list[str]]] = None
    """A module that could not be found, and the modules that it could be a misspelling of."""
    variables: tuple[list[Variable], ...] = ()
    """The variables of each of the last few frames."""


class WantsTerminal(NamedTuple):
    """A debugger or `input()` needs the terminal. Only this event waits for a reply."""

    is_debugger: bool
    error: Optional[Raised] = None


class LeftDebugger(NamedTuple):
    pass


class Stack(NamedTuple):
    frames: Frames
    profile: Optional[ProfileFigures] = None


class Finished(NamedTuple):
    had_children: bool
    stays: bool = False
    may_have_written: bool = True
    """This is False only if the guard saw all that the job did, and saw it write nothing."""
    may_linger: bool = False
    """Whether the job has left a thread or a process, for which Python could wait for ever."""


class Exited(NamedTuple):
    status: int


Observation = Union[Imported, Touched, TookInput, HandedIn, KeptOffline, Seen]
Product = Union[Answers, Names, Generated]
Event = Union[
    Observation,
    Product,
    Union[Ready, JobStarted, Loaded, Built, Ran, Breached, Raised],
    Union[WantsTerminal, LeftDebugger, Stack, Finished, Exited],
]
Instruction = Union[Order, Preload, TerminalLent, WantsStack]


class _MessageReader(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        if module == "datetime":  # Parameters are TOML, which has dates and times.
            return super().find_class(module, name)
        # The guest loads this module under a private name, so the two ends name it differently.
        if module.endswith(".protocol") and isinstance(globals().get(name), type):
            return globals()[name]
        raise pickle.UnpicklingError(f"{module}.{name} is no part of a message")


def encode(message: Union[Instruction, Event]) -> bytes:
    return pickle.dumps(message, 4)


def write(message: Instruction, stream: IO[bytes]) -> None:
    """Send a message without making a second copy of a large input, as `encode` would."""
    pickle.dump(message, stream, 4)
    stream.flush()


def read(stream: IO[bytes]) -> Any:
    """The next message, or None if the other end has gone, even in the middle of a message."""
    try:
        return _MessageReader(stream).load()
    except (EOFError, pickle.UnpicklingError, ValueError):
        return None
