from aoc.cli.main import main

main()
