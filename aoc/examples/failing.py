"""What a failed example counts for. A guessed example may itself be wrong, so it blocks nothing."""

from aoc.model.result import Result


def is_on_a_guess(result: Result) -> bool:
    """Whether the result comes from a guessed example.

    A module that fails to load would fail on any input, so the guess is not to blame for that.
    """
    if result.failure and result.failure.on_loading:
        return False
    return bool(result.case and result.case.guessed)


def holds_back_the_input(result: Result) -> bool:
    return result.failed and not is_on_a_guess(result)
