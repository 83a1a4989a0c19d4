"""The fields of a result that users see: the keys in the JSON, and the API's `Result`."""

from dataclasses import dataclass, fields

from aoc.model import result as model


@dataclass(frozen=True)
class Result:
    """One part on one input."""

    puzzle: str
    part: int
    impl: str
    input: str | None
    example: bool
    status: str
    answer: str | None
    expected: str | None
    picture: str | None
    seconds: float | None
    import_seconds: float | None
    parse_seconds: float | None
    solve_seconds: float | None
    error: str | None
    traceback: str | None
    hint: str | None
    line: str | None
    ruled_out: str | None
    doubt: str | None
    input_path: str | None
    top_level_seconds: float | None
    process_seconds: float | None


def public_fields(result: model.Result) -> dict[str, object]:
    """Each field has the value of the result's attribute of that name, unless it is named here."""
    times = result.times
    others = {
        "puzzle": str(result.puzzle),
        "example": result.is_example,
        "import_seconds": times and times.importing,
        "parse_seconds": times and times.parse,
        "solve_seconds": times and times.solve,
        "top_level_seconds": times and times.top_level,
    }
    names = (field.name for field in fields(Result))
    return {name: others[name] if name in others else getattr(result, name) for name in names}
