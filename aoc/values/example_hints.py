"""What to suggest when an example fails, since the example may be what is wrong."""

from aoc.values.case import Case


def hints_for(case: Case, part: int, answer: str | None, examples_file: str) -> list[str]:
    """`answer` is what the solution gave, or None if it gave nothing."""
    hints = []
    if case.guessed and answer is not None and answer in case.maybe_answers.get(part, ()):
        hints.append(f"Your answer, {answer}, is another value that the page highlights.")
    if case.maybe_params and not case.params:
        sizes = ", ".join(
            f"{name}={size.in_example} (your input: {size.in_real_input})"
            for name, size in case.maybe_params.items()
        )
        hints.append(
            f"This example may need `params`: the page seems to work it with {sizes}. "
            f"Give the part a keyword-only argument for each, and set them in {examples_file}."
        )
    if case.guessed:
        hints.append(
            f"This example is a guess, so it may be what is wrong: check {examples_file}, "
            "or pick another block or answer with `aoc examples DAY`."
        )
    return hints
