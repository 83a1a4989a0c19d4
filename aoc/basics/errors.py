"""Expected failures, each with a cause, a next step and an exit status. None holds a token."""

FAILED = 1
BAD_SETUP = 2
TRY_LATER = 3


class AocError(Exception):
    exit_status = FAILED

    def __init__(self, cause: str, hint: str = "") -> None:
        super().__init__(f"{cause} {hint}".strip())
        self.cause = cause
        self.hint = hint


class SetupError(AocError):
    """A wrong call, or something that the user has to put right first."""

    exit_status = BAD_SETUP


class TryLaterError(AocError):
    """Nothing is wrong here: the day is locked, or the site is away."""

    exit_status = TRY_LATER


class NoTokenError(SetupError):
    def __init__(self) -> None:
        super().__init__("There is no session token.", "Run `aoc login`, or set AOC_SESSION.")


class NoToolchainError(SetupError):
    pass


class ExpiredTokenError(SetupError):
    def __init__(self, source: str) -> None:
        super().__init__(
            f"The site does not accept the token from {source}: it has expired, or is incomplete.",
            "Put a fresh one there; `aoc login` says where to find it.",
        )


class LockedError(TryLaterError):
    pass


class OutageError(TryLaterError):
    def __init__(self, cause: str, hint: str = "Try again in a minute.") -> None:
        super().__init__(cause, hint)


class CutOffError(OutageError):
    def __init__(self) -> None:
        super().__init__("The connection broke before the site's reply was whole.")


class NotSentError(OutageError):
    """The request certainly never left this machine."""


def cannot_write(path: object, error: OSError) -> SetupError:
    return SetupError(
        f"Cannot write {path}: {error.strerror}.", "Check the folder's permissions and space."
    )
