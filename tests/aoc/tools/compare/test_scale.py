import pytest

from support import CHECKOUT


@pytest.mark.slow
def test_scale_drops_the_slow_one_and_goes_on_with_the_rest(user, pebbles):
    pebbles("def part1_stuck(jars):\n    while len(jars) > 32: pass\n    return sum(jars)")
    pebbles("def generate(rng, size): return '1\\n' * min(size, 100)")
    document = user.aoc("compare", 1, "-p", 1, "--scale", "--budget", 0.1, "--json").json
    default, stuck = document["scale"]
    assert (stuck["dropped"], stuck["points"][-1]["size"]) == ("timeout at size 64", 32)
    assert default["points"][-1]["size"] > 64


@pytest.mark.quick
def test_the_fitted_exponent_ignores_fixed_costs_and_is_plotted(capsys):
    from aoc.basics.calendar import PuzzleId
    from aoc.solving.roster import unrun
    from aoc.tools.compare.render.scaling import show_scaling
    from aoc.tools.compare.scale import SIZES, Curve, Scaling
    from aoc.workspace.registry import Registry

    day = Registry(CHECKOUT, 2023).planned(PuzzleId(2023, 1))
    solution = unrun(day, "pairs", 1, None)[0].solution
    curve = Curve(solution, 1, {size: 1e-3 + 1e-8 * size**2 for size in SIZES})
    show_scaling(Scaling(day, 0, [curve], [], []), markdown=True)
    out = capsys.readouterr().out
    assert "| pairs | 2.00 |" in out
    assert out.split("```")[1].count("o") == len(SIZES)
