import pytest

from aoc.programs.intake.source_clues import clues_in_file


@pytest.mark.parametrize(
    ("source", "line"),
    [
        ("size = int(sys.argv[2]) if sys.argv[2:] else 3", 1),
        ("print(part1(data, int(argv[1]) if argv[1:] else 3))", 1),
        ("part1 = solve(int(sys.argv[1]))", 1),
        ("words = sys.argv[1:]\nsize = int(words[0]) if words else 3", 2),
        ("parser.add_argument('--steps', type=int, default=3, help='steps for part 1')", 1),
        ("parser.add_argument(\n    '-p',\n    '--part',\n    type=int,\n)", None),
        ("parser.add_argument('--verbosity', type=int)", None),
        ("part = int(sys.argv[1])", None),
        ("name = sys.argv[1]\nop, *args = line.split()\nvalue = int(args[0])", None),
        ("def numbers(text, type=int): pass  # int(sys.argv[2])", None),
    ],
)
def test_which_line_takes_a_number_from_the_command_line(tmp_path, source, line):
    (script := tmp_path / "solve.py").write_text(source)
    assert clues_in_file(script).line_that_takes_a_number == line
