"""Shrinking a generated input by simplifying the random choices that the generator made.

The generator is run again on the edited choices, so every smaller input is still a valid one.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice

from aoc.tools.compare.generating import Choice, Generator, InputRecipe
from aoc.tools.fuzz.shrinker import LOWERINGS, EditKind, Edits, Shrinker

REPLAYED_AT_ONCE = 24
LONGEST_LIST = 10**6


def simplify(shrinker: Shrinker[InputRecipe]) -> None:
    places = dict.fromkeys(choice.place for choice in shrinker.draft.choices)
    kinds: list[EditKind[InputRecipe]] = [
        _size,
        *(partial(_turns, place, fewer) for fewer in (_in_size, _in_count) for place in places),
        *(partial(_lowered, lower) for lower in LOWERINGS),
    ]
    # Almost any edit gives another text of the same length, which could go on for ever. So only the
    # last pass, which sets choices to zero, may keep the length.
    shrinker.shrink(kinds, only_shorter=True)
    shrinker.shrink([_zeroed, _size])


def replay(
    generator: Generator, recipes: Iterator[InputRecipe]
) -> Iterator[tuple[InputRecipe, str]]:
    while some := list(islice(recipes, REPLAYED_AT_ONCE)):
        for given, (made, text) in zip(some, generator.replayed(some), strict=True):
            # If the generator drew more choices than it was given, the edit broke one of its loops.
            yield made, text if len(made.choices) <= len(given.choices) else ""


def _size(recipe: InputRecipe) -> Edits[InputRecipe]:
    return Edits(recipe.size - 1, lambda start, stop: _in_size(recipe, 0, stop - start, 0))


def _turns(
    place: str, fewer: Callable[[InputRecipe, int, int, int], InputRecipe], recipe: InputRecipe
) -> Edits[InputRecipe]:
    """Edits that remove turns of one of the generator's loops. A turn is all the choices from one
    draw at `place` up to the next draw there.

    The loop must also be made to run fewer times, and `fewer` is one guess at how to do that.
    """
    choices = recipe.choices
    starts = [index for index, choice in enumerate(choices) if choice.place == place]
    bounds = [*starts, starts[-1] + 1] if starts else []

    def apply(start: int, stop: int) -> InputRecipe:
        rest = recipe._replace(choices=choices[: bounds[start]] + choices[bounds[stop] :])
        earlier = bounds[start]
        while earlier and choices[earlier - 1].place == place:
            earlier -= 1
        return fewer(rest, earlier, stop - start, len(starts))

    return Edits(len(starts), apply)


def _in_size(recipe: InputRecipe, _: int, gone: int, turns: int) -> InputRecipe:
    """Shorten a loop whose length depends on `size`, by lowering `size` in proportion."""
    less = round(gone * recipe.size / max(turns, recipe.size))
    return recipe._replace(size=max(1, recipe.size - less))


def _in_count(recipe: InputRecipe, before: int, gone: int, _: int) -> InputRecipe:
    """Shorten a loop whose length was drawn, by lowering the last draw before the loop."""
    choices = list(recipe.choices)
    in_loop = {choice.place for choice in choices[before : before + 1]}
    for index in reversed(range(before)):
        place, value = choices[index]
        if place not in in_loop and gone <= value < LONGEST_LIST:
            choices[index] = Choice(place, value - gone)
            break
    return recipe._replace(choices=tuple(choices))


def _zeroed(recipe: InputRecipe) -> Edits[InputRecipe]:
    positions = [index for index, choice in enumerate(recipe.choices) if choice.value]

    def apply(start: int, stop: int) -> InputRecipe:
        choices = list(recipe.choices)
        for index in positions[start:stop]:
            choices[index] = Choice(choices[index].place, 0)
        return recipe._replace(choices=tuple(choices))

    return Edits(len(positions), apply)


def _lowered(lower: Callable[[int], int], recipe: InputRecipe) -> Edits[InputRecipe]:
    """Edits that lower choices.

    Equal choices are lowered together, since a bug often needs a repeat.
    """
    distinct = list(dict.fromkeys(choice for choice in recipe.choices if choice.value))

    def apply(start: int, stop: int) -> InputRecipe:
        news = {old: Choice(old.place, lower(old.value)) for old in distinct[start:stop]}
        return recipe._replace(choices=tuple(news.get(old, old) for old in recipe.choices))

    return Edits(len(distinct), apply)
