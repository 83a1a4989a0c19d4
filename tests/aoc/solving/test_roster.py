def test_alternatives_as_functions_and_as_siblings(user):
    user.day()
    user.extend("days/day01.py", "part1_inline = part1\n_part1_hidden = None\npart1_total = 3")
    user.write("days/day01_own.py", "def part1(text): return len(text) + 4")
    user.write("days/day01_shared.py", "from days.day01 import parse, part2")
    assert user.aoc("test", 1, "--json").column("part", "impl", "status") == [
        (1, "default", "right"),
        (1, "inline", "right"),
        (1, "own", "right"),
        (2, "default", "right"),
        (2, "shared", "right"),
    ]


def test_an_alternative_with_a_missing_library_is_skipped_but_a_bad_import_is_not(user):
    user.day()
    user.write("days/day01_gpu.py", "import no_such_library")
    user.extend("days/day01.py", "def part1_lazy(jars):\n    import no_such_library")
    skipped = [row for row in user.aoc("test", 1, "--json").json["results"] if row["error"]]
    assert {(row["impl"], row["status"]) for row in skipped} == {
        ("gpu", "skipped"),
        ("lazy", "skipped"),
    }
    assert "no_such_library" in skipped[0]["error"]
    user.aoc("run", 1, "--impl", "gpu", expect=1)
    user.write("days/day01_gpu.py", "import _grid")
    assert "days._grid" in user.aoc("test", 1, expect=1).err
