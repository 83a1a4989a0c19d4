"""The ways to simplify a generator's choices. Whatever comes of them, the generator has made it."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice

from aoc.tools.compare.generating import Choice, Generator, Recipe
from aoc.tools.compare.shrinker import LOWERINGS, Edits, Kind, Shrinker

REPLAYED_AT_ONCE = 24
LONGEST_LIST = 10**6


def simplify(shrinker: Shrinker[Recipe]) -> None:
    places = dict.fromkeys(choice.place for choice in shrinker.draft.choices)
    kinds: list[Kind[Recipe]] = [
        _size,
        *(partial(_turns, place, fewer) for fewer in (_in_size, _in_count) for place in places),
        *(partial(_lowered, lower) for lower in LOWERINGS),
    ]
    # Nearly any change gives another text of the same length, so only the plainest may do that.
    shrinker.shrink(kinds, only_shorter=True)
    shrinker.shrink([_zeroed, _size])


def replay(generator: Generator, recipes: Iterator[Recipe]) -> Iterator[tuple[Recipe, str]]:
    while some := list(islice(recipes, REPLAYED_AT_ONCE)):
        for given, (made, text) in zip(some, generator.replayed(some), strict=True):
            # If it wanted more choices than it had, the edit was out of step with its loops.
            yield made, text if len(made.choices) <= len(given.choices) else ""


def _size(recipe: Recipe) -> Edits[Recipe]:
    return Edits(recipe.size - 1, lambda start, stop: _in_size(recipe, 0, stop - start, 0))


def _turns(
    place: str, fewer: Callable[[Recipe, int, int, int], Recipe], recipe: Recipe
) -> Edits[Recipe]:
    """A turn of a loop lasts from one draw at a place to the next.

    Taking turns out helps only if the loop then makes fewer, and `fewer` is a guess at how.
    """
    choices = recipe.choices
    starts = [at for at, choice in enumerate(choices) if choice.place == place]
    bounds = [*starts, starts[-1] + 1] if starts else []

    def apply(start: int, stop: int) -> Recipe:
        rest = recipe._replace(choices=choices[: bounds[start]] + choices[bounds[stop] :])
        earlier = bounds[start]
        while earlier and choices[earlier - 1].place == place:
            earlier -= 1
        return fewer(rest, earlier, stop - start, len(starts))

    return Edits(len(starts), apply)


def _in_size(recipe: Recipe, _: int, gone: int, turns: int) -> Recipe:
    """The loop goes by `size`, perhaps with several turns for each."""
    less = round(gone * recipe.size / max(turns, recipe.size))
    return recipe._replace(size=max(1, recipe.size - less))


def _in_count(recipe: Recipe, before: int, gone: int, _: int) -> Recipe:
    """The loop goes by a count: the last one drawn before it, at a place that is not in it."""
    choices = list(recipe.choices)
    in_loop = {choice.place for choice in choices[before : before + 1]}
    for at in reversed(range(before)):
        place, value = choices[at]
        if place not in in_loop and gone <= value < LONGEST_LIST:
            choices[at] = Choice(place, value - gone)
            break
    return recipe._replace(choices=tuple(choices))


def _zeroed(recipe: Recipe) -> Edits[Recipe]:
    positions = [at for at, choice in enumerate(recipe.choices) if choice.value]

    def apply(start: int, stop: int) -> Recipe:
        choices = list(recipe.choices)
        for at in positions[start:stop]:
            choices[at] = Choice(choices[at].place, 0)
        return recipe._replace(choices=tuple(choices))

    return Edits(len(positions), apply)


def _lowered(lower: Callable[[int], int], recipe: Recipe) -> Edits[Recipe]:
    """Equal choices at one place stay equal, since a fault often needs a repeat."""
    distinct = list(dict.fromkeys(choice for choice in recipe.choices if choice.value))

    def apply(start: int, stop: int) -> Recipe:
        news = {old: Choice(old.place, lower(old.value)) for old in distinct[start:stop]}
        return recipe._replace(choices=tuple(news.get(old, old) for old in recipe.choices))

    return Edits(len(distinct), apply)
