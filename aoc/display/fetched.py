"""Showing what `aoc fetch` and `aoc new` brought in, and what `aoc examples` offers."""

from aoc.basics.text import one_line
from aoc.display.terminal import counted, hint, indented, say
from aoc.examples.hints import advice_on_sizes, with_notes
from aoc.examples.picking import Change, PageChoices
from aoc.examples.store import how_to_add, read_examples
from aoc.model.job import Case
from aoc.setting_up.fetch import Fetched
from aoc.workspace.registry import Day
from aoc.workspace.session import Session

PREVIEW_LINES = 3
PREVIEW_WIDTH = 70


def show_fetched(session: Session, fetched: Fetched) -> None:
    say((f"{fetched.puzzle}  {fetched.title}", "bold"))
    file = session.workspace.shown(fetched.input)
    if fetched.input_is_new:
        say(f"Fetched {file}")
    elif fetched.refreshed:
        say(f"Kept {file}: the site sent the same input")
    else:
        say(f"Kept {file}, which is already there")
    if fetched.fault:
        hint(str(fetched.fault))
    day = session.workspace.registry.find(fetched.puzzle)
    if day is None:
        return
    examples, file = read_examples(day), day.shown(day.examples_path)
    if not examples:
        hint(f"No example was found on the page. {how_to_add(day)}")
        hint(f"`aoc examples {fetched.puzzle}` lists the page's blocks to pick from.")
    if not fetched.examples_added:
        return
    say(f"Wrote {counted(fetched.examples_added, 'example')} to {file}")
    guesses = [example for example in examples if example.guessed]
    if guesses:
        what = "It is a guess" if len(examples) == 1 else "They were picked by a guess"
        hint(f"{what}, which `aoc examples {fetched.puzzle}` shows and corrects.")
    for example in with_notes(session, day.puzzle, guesses, part=2):
        if example.maybe_params and not example.params:
            hint(advice_on_sizes(example, day.puzzle, min(example.expected, default=1)))
            break
    if names := sorted({name for example in examples for name in example.optional_params}):
        declared = ", ".join(f"{name}=..." for name in names)
        hint(
            "This day's examples use other values than your input does. To receive an example's "
            f"values, add `{declared}` to a part's arguments, with your input's as the defaults."
        )


def show_examples(day: Day) -> None:
    examples = read_examples(day)
    say((f"{day.shown(day.examples_path)} has {counted(len(examples), 'example')}", "bold"))
    for number, example in enumerate(examples, 1):
        _show_example(f"Example {number}", example)


def show_offered(day: Day, offered: PageChoices) -> None:
    numbers = {example.text: n for n, example in enumerate(read_examples(day), 1)}
    say()
    say((f"The page has {counted(len(offered.blocks), 'block')}", "bold"))
    for number, text in enumerate(offered.blocks, 1):
        used = f", the input of example {numbers[text]}" if text in numbers else ""
        say((f"Block {number}", "cyan"), f": {_length(text)}{used}")
        say(_preview(text))
    for part, answers in offered.answers.items():
        say(
            (f"Values in part {part}", "cyan"), ": " + ("  ".join(map(one_line, answers)) or "none")
        )
    hint(f"To pick others: `aoc examples {day.puzzle} --block N --answer VALUE`.")
    hint('To leave one out of a part, give it `skip = ["part2"]` in the file.')


def show_change(day: Day, change: Change) -> None:
    verb = "Removed" if not change.after else "Changed" if change.before else "Added"
    say((f"{verb} example {change.number} in {day.shown(day.examples_path)}", "bold"))
    if change.before:
        is_lost = not change.after or change.after.text != change.before.text
        _show_example("Was", change.before, in_full=is_lost and not change.before.guessed)
    if change.after:
        _show_example("Now", change.after)
        if not change.after.expected:
            chosen = f"{day.puzzle} --example {change.number}"
            hint(f"It has no answer yet. `aoc test {chosen}` shows what your code gives for it.")
            hint(f"To have it checked: `aoc examples {chosen} --part N --answer VALUE`.")


def _show_example(heading: str, example: Case, *, in_full: bool = False) -> None:
    facts = [_length(example.text)]
    facts += [f"part {part} is {one_line(answer)}" for part, answer in example.expected.items()]
    facts += [one_line(f"{name}={value!r}") for name, value in example.params.items()]
    facts += [f"not for {one_line(name)}" for name in example.skip]
    say(
        (heading, "cyan"),
        ": " + ", ".join(facts),
        (" (a guess)" if example.guessed else "", "yellow"),
    )
    say(indented(example.text) if in_full else _preview(example.text))


def _length(text: str) -> str:
    return counted(text.count("\n") + 1, "line")


def _preview(text: str) -> str:
    lines = text.split("\n")
    shown = [line[:PREVIEW_WIDTH] + ("..." if len(line) > PREVIEW_WIDTH else "") for line in lines]
    return indented(
        "\n".join(shown[:PREVIEW_LINES] + (["..."] if len(lines) > PREVIEW_LINES else []))
    )
