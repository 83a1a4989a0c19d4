"""What a finished run shows about the files that the program read."""


def test_numpy_is_seen_to_load_an_example(user):
    source = "import numpy\nprint('Part 1:', numpy.loadtxt('input.txt', int).sum())"
    user.day(source, '[[example]]\ninput = "1\\n2"\npart1 = 3')
    assert user.aoc("test", 1, "--json").column("status") == ["right"]


def test_an_example_that_fails_on_a_second_input_file_names_that_file(user):
    source = "for n in '12': print(f'Part {n}:', len(open(f'input{n}.txt').read().split()))"
    user.day(source, '[[example]]\ninput = "1\\n2"\npart1 = 2\npart2 = 2')
    for name in ("input1.txt", "input2.txt"):
        user.write(f"days/{name}", "1\n2\n3\n")
    first, second = user.aoc("test", 1, "--json", expect=1).column("doubt")
    assert first is None
    assert "it also read input2.txt" in second
