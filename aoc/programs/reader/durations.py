"""The times that programs print, as in `Part 1: 42 (1.2ms)`. A time is never an answer."""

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
AT_THE_END = re.compile(rf"(?i)(?<=[^\s:=])\s+[(\[]?{DURATION}[)\]]?$")
ANYWHERE = re.compile(rf"(?i)(?<![\w.]){DURATION}\b|\b\d+:\d\d:\d\d(?:\.\d+)?")
# Many puzzles ask for a number of seconds or minutes, so `It takes 512 seconds` has an answer.
COUNTED_TIME = re.compile(r"(?i)(?:in |took )?\d{3,} (?:seconds|minutes)")


def without_times(line: str) -> str:
    return ANYWHERE.sub(lambda time: time[0] if COUNTED_TIME.fullmatch(time[0]) else "", line)


def seconds_at_the_end(line: str) -> float | None:
    found = AT_THE_END.search(line)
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
