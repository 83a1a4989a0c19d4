"""The failures that we expect. Each has a cause, a next step for the user, and an exit status."""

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
    """The command was typed wrongly, or the user has to put something right first."""

    exit_status = BAD_SETUP


class TryLaterError(AocError):
    """The same command may work later: the day is still locked, or the site is down."""

    exit_status = TRY_LATER


class NoTokenError(SetupError):
    def __init__(self) -> None:
        super().__init__("There is no session token.", "Run `aoc login`, or set AOC_SESSION.")


class NoToolchainError(SetupError):
    """The compiler or the interpreter that a solution needs is not installed."""

    pass


class ExpiredTokenError(SetupError):
    def __init__(self, source: str) -> None:
        super().__init__(
            f"The site does not accept the token from {source}: it has expired, or is incomplete.",
            "Put a fresh one there; `aoc login` says where to find it.",
        )


class LockedError(TryLaterError):
    """The puzzle has not unlocked yet."""

    pass


class OutageError(TryLaterError):
    """The site could not be reached, or did not give a proper reply."""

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
