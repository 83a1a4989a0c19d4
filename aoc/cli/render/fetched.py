"""What `fetch` and `new` brought in."""

from aoc.cli.terminal import counted, hint, say
from aoc.workflows.fetch import Fetched
from aoc.workflows.session import Session
from aoc.workspace.examples import read_examples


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
    day = session.workspace.catalog.find(fetched.puzzle)
    if day is None:
        return
    examples, file = read_examples(day), day.shown(day.examples_path)
    if not examples:
        hint(f"No example was found on the page. Put one in {file}.")
        hint(f"`aoc examples {fetched.puzzle}` lists the page's blocks to pick from.")
    if not fetched.examples_added:
        return
    say(f"Wrote {counted(fetched.examples_added, 'example')} to {file}")
    if any(example.guessed for example in examples):
        hint("Examples marked `guessed` were read off the page by a guess: give them a glance.")
        hint(
            f"`aoc examples {fetched.puzzle}` shows them, with the page's other blocks and answers."
        )
    if any(example.maybe_params and not example.params for example in examples):
        hint("The page seems to use other sizes for its example than for your input: see the file.")
    if names := sorted({name for example in examples for name in example.optional_params}):
        hint(f"They have parameters. To take them, add `*, {'=..., '.join(names)}=...` to a part.")
