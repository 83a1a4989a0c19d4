"""The ways in which a request fails. No message here ever holds a token."""

from aoc.values.errors import SetupError, TryLaterError


class NoTokenError(SetupError):
    def __init__(self) -> None:
        super().__init__("There is no session token.", "Run `aoc login`, or set AOC_SESSION.")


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
