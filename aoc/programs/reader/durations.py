"""The time that a program prints after an answer, as in `Part 1: 42 (1.2ms)`."""

import re

SECONDS_IN = {
    "ns|nsecs?|nanos(?:ec(?:ond)?s?)?": 1e-9,
    "[µμu]s(?:ecs?)?|micros(?:ec(?:ond)?s?)?": 1e-6,
    "ms(?:ecs?)?|millis(?:ec(?:ond)?s?)?": 1e-3,
    "s(?:ec(?:ond)?s?)?": 1.0,
    "min(?:ute)?s?": 60.0,
}
# Go writes a long time as `1m2.5s`. fspoettel's Rust template adds `@ 100 samples` to a mean.
DURATION = (
    r"(?:in |took |time:? )?(?:(?P<minutes>\d\d?)m(?=\d))?"
    r"(?P<amount>(?:\d{1,18}(?:\.\d{1,20})?|\.\d{1,20})(?:e[-+]?\d\d?)?) ?"
    rf"(?P<unit>{'|'.join(SECONDS_IN)})(?: @ \d+ samples?)?"
)
DURATION_IN_BRACKETS = re.compile(rf"(?i)(?<=\s)[(\[]{DURATION}[)\]]$")
DURATION_AT_THE_END = re.compile(rf"(?i)[^\s:=]\s+[(\[]?{DURATION}[)\]]?$")


def with_plain_duration(line: str) -> str:
    """The line, with a time in brackets at its end spelled in the one way that every rule knows."""
    return DURATION_IN_BRACKETS.sub("(1ms)", line)


def seconds_at_the_end(line: str) -> float | None:
    found = DURATION_AT_THE_END.search(line)
    if not found:
        return None
    unit = next(
        size for name, size in SECONDS_IN.items() if re.fullmatch(name, found["unit"], re.I)
    )
    amount, minutes = float(found["amount"]), int(found["minutes"] or 0)
    if not (amount or minutes):
        # `0ms` says only that the time is below 1 ms, and a coarse timer must not win by that.
        amount = 10.0 ** -len(re.split("[eE]", found["amount"])[0].partition(".")[2])
    return 60 * minutes + amount * unit
