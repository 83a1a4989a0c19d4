"""What came of running one part on one case: an answer or a failure, with its time and profile."""

from collections.abc import Iterable, Mapping
from enum import Enum, StrEnum, auto
from typing import Literal, NamedTuple

from aoc.basics.calendar import PuzzleId
from aoc.guest.protocol import Order, Seen
from aoc.model.job import Case
from aoc.model.solution import Solution

Miss = Literal["too high", "too low"]


class HotLine(NamedTuple):
    place: str
    text: str
    hits: int
    seconds: float
    """With the built-ins and libraries that it calls, but not the user's other functions."""


class HotSpot(NamedTuple):
    function: str
    place: str
    calls: int
    own_seconds: float
    total_seconds: float


class Callee(NamedTuple):
    """A built-in or a library's function."""

    function: str
    calls: int
    seconds: float


class Profile(NamedTuple):
    seconds: float
    lines: list[HotLine]
    functions: list[HotSpot]
    callees: list[Callee]


class Status(StrEnum):
    OK = "ok"
    RIGHT = "right"
    WRONG = "wrong"
    UNSOLVED = "unsolved"
    ERROR = "error"
    TIMEOUT = "timeout"
    SKIPPED = "skipped"
    BY_HAND = "by hand"


class Basis(Enum):
    """Why a value is taken for the answer. Only a value with a basis is posted unasked."""

    RETURNED = auto()
    """A function returned it."""
    HANDED_IN = auto()
    """The program gave it to aocd or to aoc, or the `answers` setting matched it."""
    LABELLED = auto()
    """It was alone on a line such as `Part 1: 512`, which was printed once."""
    CONFIRMED = auto()
    """An example's right answer was printed in the same position."""
    TYPED = auto()
    """The user typed it."""


class Fault(Enum):
    """Why there is no answer, or none that counts."""

    EXCEPTION = auto()
    BREACH = auto()
    NOT_AN_ANSWER = auto()
    CRASH = auto()
    MEMORY = auto()
    BUILD = auto()
    UNCLEAR = auto()
    UNSTEADY = auto()
    DEBUGGER_QUIT = auto()
    SETUP = auto()
    UNCHECKED = auto()
    NO_PARAMETER = auto()
    TIMEOUT = auto()
    ABSENT = auto()
    NO_LIBRARY = auto()
    NOT_RUN = auto()
    NOT_READ = auto()
    ON_A_SAMPLE = auto()
    TAKES_NO_PARAMETERS = auto()
    BY_HAND = auto()


STATUS_OF = {
    Fault.TIMEOUT: Status.TIMEOUT,
    Fault.ABSENT: Status.UNSOLVED,
    Fault.NO_LIBRARY: Status.SKIPPED,
    Fault.NOT_RUN: Status.SKIPPED,
    Fault.NOT_READ: Status.SKIPPED,
    Fault.ON_A_SAMPLE: Status.SKIPPED,
    Fault.TAKES_NO_PARAMETERS: Status.SKIPPED,
    Fault.BY_HAND: Status.BY_HAND,
}


class Failure(NamedTuple):
    kind: Fault
    message: str
    traceback: str | None = None
    hint: str | None = None
    exception: str | None = None
    """The name of the exception's type."""
    on_loading: bool = False
    """Whether it came while the solution was loading, and so would be the same on any case."""
    with_variables: str | None = None
    """The same traceback, with the values of the variables on its last lines."""
    profile: Profile | None = None
    """The profile up to the moment at which the solution was stopped."""


class Times(NamedTuple):
    """Seconds spent in each stage. A program's whole time counts as solving."""

    importing: float
    """Importing libraries, wherever that happens, and compiling. This is not part of the total."""
    parse: float
    solve: float
    top_level: float = 0
    """What the solution's own modules do as they are imported, such as building a table."""

    @property
    def shared(self) -> float:
        """The work that the other part of the same file needs too."""
        return self.top_level + self.parse

    @property
    def total(self) -> float:
        return self.shared + self.solve


class Result(NamedTuple):
    solution: Solution
    part: int
    case: Case | None
    """None if the solution was not run on any case."""
    answer: str | None = None
    failure: Failure | None = None
    picture: str | None = None
    line: str | None = None
    """The printed line that the answer was read from."""
    basis: Basis | None = None
    doubt: str | None = None
    """Why the answer may not be the program's own."""
    is_run_in_doubt: bool = False
    """Whether the doubt is about how the program was run, and not about how its output was read."""
    last_values: tuple[str, ...] = ()
    """The last one or two values that a program printed, if its output has no labels."""
    position: tuple[object, ...] | None = None
    """For a printed answer that an example could confirm: its position in the output."""
    order: Order | None = None
    input_path: str | None = None
    """Where the program read its input, if that was a file."""
    advice: tuple[str, ...] = ()
    times: Times | None = None
    timed_with: int | None = None
    """The other part, where one time covers both."""
    process_seconds: float | None = None
    """The time of the whole run. It is set only if `times` has a time that the program reported."""
    peak_bytes: int | None = None
    resident_bytes: int | None = None
    profile: Profile | None = None
    code: Mapping[str, str] = {}
    """A stamp for each source file of the user's that the run used."""
    data_files: tuple[str, ...] = ()
    """The user's other files that the run read."""
    ruled_out: str | None = None
    """How the site's earlier replies show the answer to be wrong."""
    miss: Miss | None = None
    """The direction in which it is wrong, if those replies show that."""
    earlier_seconds: float | None = None
    """The time of the run before, if this run's time clearly differs from it."""
    trace: tuple[Seen, ...] = ()

    @property
    def puzzle(self) -> PuzzleId:
        return self.solution.puzzle

    @property
    def impl(self) -> str:
        return self.solution.name

    @property
    def input(self) -> str | None:
        return self.case.label if self.case else None

    @property
    def is_example(self) -> bool:
        return bool(self.case and self.case.is_example)

    @property
    def expected(self) -> str | None:
        # A blank answer means that an example is for this part, but its answer is not known.
        return (self.case.expected.get(self.part) or None) if self.case else None

    @property
    def fault(self) -> Fault | None:
        return self.failure.kind if self.failure else None

    @property
    def status(self) -> Status:
        if self.failure:
            return STATUS_OF.get(self.failure.kind, Status.ERROR)
        if self.answer is None:
            return Status.UNSOLVED
        if self.expected is None:
            return Status.OK
        return Status.RIGHT if self.answer == self.expected else Status.WRONG

    @property
    def answered(self) -> bool:
        """Whether the result has an answer that is not known to be wrong."""
        return self.status in (Status.OK, Status.RIGHT)

    @property
    def failed(self) -> bool:
        if self.status is Status.UNSOLVED:
            # Half-written code may skip an example, but losing a known answer is a regression.
            return self.expected is not None and not self.is_example
        return self.status in (Status.WRONG, Status.ERROR, Status.TIMEOUT)

    @property
    def error(self) -> str | None:
        is_expected = self.fault in (Fault.ABSENT, Fault.BY_HAND)
        return self.failure.message if self.failure and not is_expected else None

    @property
    def traceback(self) -> str | None:
        return self.failure.traceback if self.failure else None

    @property
    def hint(self) -> str | None:
        return " ".join(filter(None, (self.failure and self.failure.hint, *self.advice))) or None

    @property
    def seconds(self) -> float | None:
        return self.times.total if self.times else None

    @property
    def elapsed(self) -> float:
        """How long we had to wait for the answer, including all that its time leaves out."""
        return self.process_seconds or sum(self.times or ())


def total_seconds(results: Iterable[Result]) -> float:
    """The sum of the results' times. A time that covers both parts is counted once."""
    return sum(result.seconds or 0 for result in results if result.timed_with != 1)
