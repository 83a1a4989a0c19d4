"""What a failed example counts for. A guessed example may itself be wrong, so it blocks nothing."""

from aoc.model.result import Result


def is_on_a_guess(result: Result) -> bool:
    """Whether the result is that of a guessed example. A failure to load is no example's."""
    if result.failure and result.failure.on_loading:
        return False
    return bool(result.case and result.case.guessed)


def holds_back_the_input(result: Result) -> bool:
    return result.failed and not is_on_a_guess(result)
