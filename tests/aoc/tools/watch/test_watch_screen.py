import signal

import pytest

pytest.importorskip("termios")

import termios

from support.screen import Screen
from support.user import HOME, NO_EXAMPLES

ENDLESS_PART_2 = """
    def part1(text):
        return sum(map(int, text.split()))

    def part2(text):
        while True: pass
"""
PART_1_EXAMPLE = "[[example]]\ninput = '2 3 4'\npart1 = 9"


def watch(user, **variables):
    return Screen(user.terminal("run", 1, "--watch", **variables))


def test_a_solution_has_a_terminal_of_the_right_size_and_its_bar_moves(user):
    source = """
        import os, sys, time
        def part1(text):
            print("\\x1b[31mred\\x1b[0m", sys.stdout.isatty(), *os.get_terminal_size())
            for step in range(3000):
                print(f"\\rstep {step}", end="", file=sys.stderr)
            while not os.path.exists("go"): time.sleep(0.01)
            return 1
    """
    user.day(source, None, input="x")
    screen = watch(user)
    screen.wait_for("red True 100 40\nstep 2999$")
    assert screen.cells.buffer[screen.cells.cursor.y - 1][0].fg == "red"
    user.write("go", "")
    screen.wait_for("step 2999\n2023/01 part 1  1 .*Watching")


@pytest.mark.slow
def test_keys_act_while_part_2_runs_and_ctrl_c_keeps_the_watch(user, site):
    user.day(ENDLESS_PART_2, PART_1_EXAMPLE)
    screen = watch(user)
    screen.wait_for("part 1  60 .*Running 2023/01 part 2")
    screen.terminal.send("?")
    screen.wait_for("runs again.*Running 2023/01 part 2")
    screen.terminal.send("p")
    screen.wait_for("Pebble Ledger.*Running 2023/01 part 2")
    screen.terminal.send("s")
    screen.wait_for("Right!.*--- .*Running")
    assert site.posts == [(1, "60")]
    screen.terminal.sendintr()
    screen.wait_for("Stopped.*in part2\n +while True: pass.*Watching")
    assert "Running" not in screen.scrollback + screen.text
    screen.terminal.sendintr()
    assert "Watching" not in screen.at_the_end()
    assert screen.terminal.wait() == 130


def test_s_takes_part_1_from_a_script_that_does_not_end(user, site):
    user.day("print('Part 1:', sum(map(int, open(0))))\nwhile True: pass", NO_EXAMPLES)
    screen = watch(user)
    screen.wait_for("Part 1: 60")
    screen.terminal.send("s")
    screen.wait_for("part 1  60 .*in doubt.*Send 60.*y/N")
    screen.terminal.sendline("y")
    screen.wait_for("Right!")
    assert site.posts == [(1, "60")]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("example", "pauses_after", "cue"),
    [(PART_1_EXAMPLE, 10, "Part 1: 10"), (None, 30, "Part 1: 30"), (None, 0, "start")],
    ids=["as an example shows", "as the input shows", "pressed before the first"],
)
def test_s_never_posts_a_running_total(user, site, example, pauses_after, cue):
    source = f"""
        import time
        total, jars = 0, [*map(int, open(0).read().split())]
        print("start")
        for jar in jars:
            while total == {pauses_after} and not ({HOME} / "go").exists(): time.sleep(0.01)
            print("Part 1:", total := total + jar, flush=True)
            time.sleep(0.15 * (jar > 9))
    """
    user.day(source, example or NO_EXAMPLES)
    screen = watch(user)
    screen.wait_for(cue)
    screen.terminal.send("s")
    screen.wait_for("will be submitted|Wrong")
    (user.home / "go").touch()
    if not example:
        screen.wait_for("part 1  60 .*in doubt.*Send 60.*y/N|Wrong")
        screen.terminal.sendline("y")
    screen.wait_for("Right!|Wrong")
    assert site.posts == [(1, "60")]


def test_s_asks_about_a_first_running_total_that_nothing_gives_away(user, site):
    source = """
        import time
        total = 0
        for jar in map(int, open(0).read().split()):
            print("Part 1:", total := total + jar, flush=True)
            time.sleep(600)
    """
    user.day(source, NO_EXAMPLES)
    screen = watch(user)
    screen.wait_for("Part 1: 10")
    screen.terminal.send("s")
    screen.wait_for("part 1  10 .*in doubt.*Send 10.*y/N")
    assert site.posts == []


def test_a_save_withdraws_an_open_question(user, site):
    user.day("print(max(map(int, open(0))))", NO_EXAMPLES)
    screen = watch(user)
    screen.wait_for("Watching")
    screen.terminal.send("s")
    screen.wait_for("Send 30.*y/N")
    screen.terminal.send("q")  # A reply that is never entered must not become a key press.
    screen.wait_for(r"y/N\] q")
    user.write("days/day01.py", "print('Part 1:', sum(map(int, open(0))))")
    screen.wait_for("you saved before you answered.*part 1  60 .*Watching")
    screen.terminal.send("s")
    screen.wait_for("Right!")
    assert site.posts == [(1, "60")]


@pytest.mark.slow
def test_a_flood_does_not_bury_the_reply_to_a_key(user):
    user.day("def part1(text):\n    while True: print('state\\n' * 50)", None, input="x")
    screen = watch(user)
    screen.wait_for("1s. A flood is held back")
    screen.terminal.send("?")
    screen.wait_for("runs again.*: [2-9]s. A flood")


def test_a_save_starts_a_clean_screen_and_keeps_the_scrollback(user):
    user.day("def part1(text): return 111", None, input="x")
    screen = watch(user)
    screen.wait_for("111.*Watching")
    user.day("def part1(text): return 222", None)
    screen.wait_for("222.*Watching")
    assert "111" not in screen.text
    assert screen.text.startswith("--- ")
    assert "part 1  111" in screen.scrollback
    assert "Watching" not in screen.scrollback


def test_only_a_flood_is_cut_and_the_pager_has_all_of_it(user):
    source = "def part1(text):\n    print(*(f'row {n}' for n in range(%d)), sep='\\n', flush=True)"
    user.day(source % 103, None, input="x")
    terminal = user.terminal("run", 1, "--watch", PAGER="cat > paged")
    terminal.expect("Watching")
    assert terminal.before.count("row ") == 103
    user.day(source % 30000, None)
    terminal.expect(r"([\d,]+) lines left out: press v")
    left_out, shown = int(terminal.match[1].replace(",", "")), terminal.before
    terminal.expect("Watching")
    assert "row 29999" in terminal.before
    assert (shown + terminal.before).count("row ") + left_out <= 30000 < 2 * left_out
    terminal.send("v")
    terminal.expect("Watching")
    assert user.read("paged").splitlines()[1:] == [f"row {n}" for n in range(30000)]


@pytest.mark.parametrize("name", ["SIGHUP", "SIGQUIT"])
def test_a_fatal_signal_restores_the_terminal(user, name):
    user.day(input="1")
    screen = watch(user)
    screen.wait_for("Watching")
    assert not screen.terminal.getecho()
    screen.terminal.kill(getattr(signal, name))
    screen.at_the_end()
    assert termios.tcgetattr(screen.terminal.child_fd)[3] & termios.ECHO


def test_a_script_that_rewrites_its_input_is_run_once(user):
    source = """
        path = "inputs/2023/01.txt"
        text = open(path).read()
        open(path, "w").write(text + "x")
        print("Part 1:", len(text))
    """
    user.day(source, None, input="xx")
    screen = watch(user)
    screen.wait_for("part 1  2 .*input changed during this run.*Watching")
    screen.terminal.send("?")
    screen.wait_for("runs again.*Watching")
    assert user.read("inputs/2023/01.txt") == "xxx"
