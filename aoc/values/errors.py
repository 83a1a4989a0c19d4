"""Expected failures. Each has a cause, a next step and an exit status."""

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
