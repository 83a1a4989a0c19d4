import json
import os
import signal
import sys
import time

import pytest

from aoc.basics.writing import locked
from aoc.submit.decision import check_shape
from aoc.submit.verdict import Refusal
from support.standin import OWNER, TOKEN, last_day, reply
from support.user import NO_EXAMPLES, posix_only, wait_until

LATER = {"AOC_STANDIN_CLOCK_SHIFT": "1000"}


def submit(user, *arguments, expect=0, **variables):
    return user.aoc("submit", *arguments, "--json", expect=expect, **variables).json


def submit_typed(user, *arguments, expect=0, **variables):
    """A typed answer runs no solution, so the command can be called in this process."""
    return user.call("submit", *arguments, "--json", expect=expect, **variables).json


def aocd_history(user, *guesses, when="2023-12-01 00:10:00.000001-05:00"):
    entries = [{"part": p, "value": v, "when": when, "message": m} for p, v, m in guesses]
    user.write(user.account / "2023_01_post.json", json.dumps(entries))
    user.write(user.aocd / "token2id.json", json.dumps({TOKEN: OWNER}))


@pytest.mark.parametrize(
    ("answer", "verdict", "status", "words"),
    [
        (60, "right", 0, "Right"),
        (99, "too_high", 1, "too high"),
        (1, "too_low", 1, "too low"),
        (-5, "wrong", 1, "Wrong"),
    ],
)
def test_graded_verdicts(user, site, answer, verdict, status, words):
    document = submit_typed(user, 1, answer, expect=status)
    assert (document["verdict"], document["part"], document["answer"]) == (verdict, 1, str(answer))
    assert words in document["message"]
    assert site.posts == [(1, str(answer))]


@pytest.mark.parametrize(
    ("said", "verdict", "status"),
    [
        ("You gave an answer too recently. You have 4m 47s left to wait.", "wait", 3),
        ("You don't seem to be solving the right level.", "refused", 1),
        ("The elves are \x1b[2J out to lunch.", "unknown", 1),
    ],
)
def test_an_ungraded_reply_is_shown_and_blacklists_nothing(user, site, said, verdict, status):
    site.faults["answer"] = reply(said)
    document = submit_typed(user, 1, 60, expect=status)
    assert (document["verdict"], document["site_said"], len(site.posts)) == (verdict, said, 1)
    site.faults.clear()
    assert submit_typed(user, 1, 60, **LATER)["verdict"] == "right"


def test_an_unknown_reply_is_shown_as_text(user, site):
    site.faults["answer"] = reply("Out to \x1b[2J lunch.")
    assert "Out to \\x1b[2J lunch." in user.call("submit", 1, 60, expect=1).out


def test_someone_elses_answer_points_at_the_account(user, site):
    site.faults["answer"] = reply("That's not the right answer; it's right for someone else.")
    assert "check the account" in submit_typed(user, 1, 8, expect=1)["hint"]


@pytest.mark.windows
def test_both_parts_in_turn_and_right_answers_become_known(user, site):
    user.day()
    assert "part 1  60  Right!" in user.aoc("submit", 1).out
    assert "was part 1's answer" in submit(user, 1, 60, "--force", expect=1)["message"]
    document = user.aoc("run", 1, "--submit", "--json").json
    assert (document["verdict"], document["part"], len(document["results"])) == ("right", 2, 2)
    assert site.posts == [(1, "60"), (2, "6000")]
    assert user.aoc("run", 1, "--json").column("status") == ["right", "right"]
    user.extend("days/day01.py", "def part1(jars): return 61")
    assert "the site accepted 60" in user.aoc("run", 1, "--save", expect=1).err


@pytest.mark.parametrize(
    "value",
    [
        *("", "None", "True", "nan", "60.0", "1e+16", "[1, 2]", "(1,2)", "{1}", "#.\n.#", "b'a'"),
        *("np.int64(3)", "<map object at 0x7f>", "6\u200b0", "9" * 2000),
    ],
)
def test_what_is_no_answer(value):
    with pytest.raises(Refusal):
        check_shape(value)


@pytest.mark.parametrize("value", ["-5", "007", "6,3", "2=-1=0", "ab,cd", "1e5", "RBPARAGF"])
def test_what_an_answer_may_look_like(value):
    assert check_shape(value) is None


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["60.0"], "float"),
        (["[1, 2]"], "list"),
        ([""], "blank"),
        ([100], "guessed before"),
        ([101], "below 100"),
        ([7], "above 10"),
        (["abc"], "is a number"),
        ([6000, "--part", 2], "Part 1 is not solved"),
    ],
)
def test_guards_that_force_cannot_lift_honour_aocds_history(user, site, arguments, reason):
    aocd_history(
        user,
        ("a", "100", "That's not the right answer; your answer is too high."),
        ("a", "10", "That's not the right answer; your answer is too low."),
    )
    out = user.call("submit", 1, *arguments, "--force", expect=1).out
    assert reason in out
    assert "--part" in arguments or "100  too high" in out
    assert site.posts == []


def test_what_aocd_blacklisted_by_mistake_is_sent_and_aocd_reads_our_records(user, site):
    aocd_history(user, ("a", "60", "A reply it did not know."), ("a", "60", "You gave an answer"))
    submit_typed(user, 1, 60)
    code = "import aocd\np = aocd.models.Puzzle(2023, 1)\n"
    code += "print(p.answer_a, p.submit_results[-1]['value'], p.title)"
    assert user.aoc("-c", code, program=[sys.executable]).out == "60 60 Pebble Ledger\n"


def test_aocds_answers_inputs_and_cooldown_need_no_request(user, site):
    just_now = time.strftime("%Y-%m-%d %H:%M:%S+00:00", time.gmtime())
    wrong = "That's not the right answer. Please wait 10 minutes."
    aocd_history(user, ("b", "5", wrong), when=just_now)
    user.write(user.account / "2023_01a_answer.txt", "3")
    user.write(user.account / "2023_01_input.txt", "1\n2\n")
    user.day()
    assert user.aoc("run", 1, "--json").column("status") == ["right", "ok"]
    assert submit(user, 1, 7, expect=3)["part"] == 2
    assert site.requests == []


@pytest.mark.parametrize(
    ("change", "arguments", "reason"),
    [
        ("def part1(jars): return 60", [], "fails on example 1"),
        ("def part1(jars): return 9", [], "answer to example 1"),
        ("def part1(jars, *, n=0): return sum(jars) + n", ["--param", "n=1"], "--param"),
        ("", ["--input", "friend.txt"], "not this account's input"),
        ("def part1(jars): return 'no idea'", [], "space"),
    ],
)
def test_doubts_about_a_computed_answer_hold_it_back_until_forced(
    user, site, change, arguments, reason
):
    user.day()
    user.extend("days/day01.py", change)
    user.write("friend.txt", "1\n1")
    assert reason in user.aoc("run", 1, "--submit", *arguments, expect=1).out
    assert site.posts == []
    user.aoc("run", 1, "--submit", "--force", *arguments, expect=None)
    assert len(site.posts) == 1


def test_an_edited_input_is_not_the_accounts(user, site):
    user.day(input="10\n20\n")
    assert "not this account's input" in submit(user, 1, expect=1)["message"]
    assert site.posts == []


@pytest.mark.parametrize("body", ["return None", "return True", "1 / 0", "return '#.\\n.#'"])
def test_a_solution_with_no_answer_sends_nothing(user, site, body):
    user.day(f"def part1(text):\n    {body}")
    assert submit(user, 1, "--force", expect=1)["verdict"] == "refused"
    assert site.posts == []


def test_a_dry_run_shows_the_answer_and_warns_of_no_examples(user, site):
    user.day(examples=NO_EXAMPLES)
    outcome = user.aoc("submit", 1, "--dry-run", "--json")
    assert (outcome.json["verdict"], outcome.json["answer"], site.posts) == ("dry_run", "60", [])
    assert "no examples" in outcome.err


@pytest.mark.parametrize("arguments", [[1, "--dryrun"], [1, 60, "--dryrun"], [12345]])
def test_a_slip_of_the_hand_is_never_taken_for_an_answer(user, site, arguments):
    user.call("submit", *arguments, expect=2)
    assert site.requests == []


def test_a_part_solved_in_the_browser_is_compared_and_not_posted(user, site):
    site.solve_in_browser(1, stars=2)
    assert submit_typed(user, 1, 60, "--part", 1)["verdict"] == "right"
    assert submit_typed(user, 1, 6000)["part"] == 2
    assert "the answer was 6000" in submit_typed(user, 1, 7, "--part", 2, expect=1)["message"]
    assert site.posts == []


def test_a_cooldown_covers_the_account_from_the_wrong_answer_on(user, site):
    site.penalty = "You have guessed a lot, so please wait 5 minutes."
    submit_typed(user, 1, 99, expect=1)
    before = len(site.requests)
    document = submit_typed(user, 2, 60, "--force", expect=3)
    assert (document["verdict"], len(site.requests)) == ("wait", before)
    assert 200 < document["wait_seconds"] <= 300


def test_wait_counts_down_and_then_submits(user, site):
    submit_typed(user, 1, 99, expect=1)
    ends = json.loads((user.account / "workbench/cooldown.json").read_text())["entries"]["until"]
    shift = ends - time.time() - 1
    user.call("submit", 1, 60, "--wait", AOC_STANDIN_CLOCK_SHIFT=str(shift))
    assert site.posts == [(1, "99"), (1, "60")]
    assert [r.time for r in site.requests if r.form][-1] + shift >= ends


@pytest.mark.windows
@pytest.mark.parametrize(("answer", "statuses"), [(60, [0, 0, 0, 0]), (99, [1, 1, 1, 1])])
def test_four_racing_submits_post_once(user, site, answer, statuses):
    site.faults["answer"] = "slow"
    racers = [user.start("submit", 1, answer, "--part", 1) for _ in range(4)]
    assert [user.finish(racer).status for racer in racers] == statuses
    assert site.posts == [(1, str(answer))]
    assert len(json.loads((user.account / "2023_01_post.json").read_text())) == 1


def test_a_right_answer_whose_reply_was_lost_is_found_on_the_page(user, site):
    user.day()
    site.faults["answer"] = "drop_after_grading"
    assert submit(user, 1, expect=3)["verdict"] == "unknown"
    site.faults.clear()
    document = submit(user, 1)
    assert (document["verdict"], document["part"], site.posts) == ("right", 1, [(1, "60")])
    assert submit(user, 1)["part"] == 2


def test_a_value_whose_reply_was_lost_is_sent_again_only_on_insisting(user, site):
    site.faults["answer"] = (500, "")
    submit_typed(user, 1, 60, expect=3)
    site.faults.clear()
    assert "reply was lost" in submit_typed(user, 1, 60, "--part", 1, expect=1)["message"]
    assert [request.route for request in site.requests[-2:]] == ["answer", "page"]
    assert submit_typed(user, 1, 60, "--force")["verdict"] == "right"


def test_a_post_that_was_refused_unread_may_be_repeated(user, site):
    site.faults["answer"] = (302, "")
    assert submit_typed(user, 1, 60, expect=2)["verdict"] == "refused"
    site.faults.clear()
    assert submit_typed(user, 1, 60)["verdict"] == "right"


@pytest.mark.parametrize(("answer", "verdict"), [(60, "right"), (99, "refused")])
def test_a_kill_in_the_middle_of_a_submit_loses_nothing(user, site, answer, verdict):
    aocd_history(user, ("a", "10", "That's not the right answer; your answer is too low."))
    site.faults["answer"] = "hang_after_grading"
    victim = user.start("submit", 1, answer)
    wait_until(lambda: site.posts)
    victim.kill()
    user.finish(victim)
    site.faults.clear()
    document = submit_typed(user, 1, answer, expect=int(verdict != "right"))
    assert (document["verdict"], site.posts) == (verdict, [(1, str(answer))])
    assert document["guesses"] == [{"answer": "10", "verdict": "too_low"}]


def test_a_damaged_history_stops_a_submit_and_is_left_alone(user, site):
    history = user.write(user.account / "2023_01_post.json", '[{"part": "a", "val')
    assert "2023_01_post.json is damaged" in user.call("submit", 1, 60, expect=2).err
    assert (site.posts, history.read_text()) == ([], '[{"part": "a", "val')


def test_a_failure_after_the_star_does_not_hide_the_star(user, site):
    user.day(input="10\n20\n30")
    site.faults["input"] = (500, "")
    outcome = user.call("submit", 1, 60)
    assert "Right!" in outcome.out
    assert "will catch up" in outcome.err


@pytest.mark.parametrize("year", [2023, 2025])
def test_the_last_days_second_star(user, site, year):
    day = f"{year}/{last_day(year)}"
    assert "claims the last one" in user.call("submit", day, 60).err
    for other in range(1, last_day(year)):
        site.solve_in_browser(other, stars=2 if other > 1 else 1, year=year)
    assert "you lack 1" in submit_typed(user, day, "--force", expect=1)["message"]
    site.solve_in_browser(1, stars=2, year=year)
    assert submit_typed(user, day)["verdict"] == "right"
    assert submit_typed(user, day)["sent"] is False
    assert site.posts == [(1, "60"), (2, "0")]
    assert user.call("status", "--year", year, "--json").json["stars"] == 2 * last_day(year)


def test_a_failing_example_does_not_stop_a_solved_part_being_compared(user, site):
    user.day("def part1(text): return 60")
    site.solve_in_browser(1, stars=1)
    assert (submit(user, 1, "--part", 1)["verdict"], site.posts) == ("right", [])


def test_a_star_closes_the_question_of_an_earlier_lost_reply(user, site):
    user.day()
    site.faults["answer"] = (500, "")
    submit_typed(user, 1, 99, expect=3)
    site.faults.clear()
    assert [submit(user, 1)["part"] for _ in range(2)] == [1, 2]


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
@pytest.mark.parametrize(
    ("answer", "verdict", "status", "next_verdict"),
    [(60, "right", 0, "right"), (99, "too_high", 1, "refused")],
)
def test_a_disk_that_fills_in_flight_hides_no_verdict(
    user, site, answer, verdict, status, next_verdict
):
    import resource

    def fill_the_disk(handler, normal):
        resource.prlimit(user.pids[-1], resource.RLIMIT_FSIZE, (0, 0))
        handler.send(*normal())

    site.faults["answer"] = fill_the_disk
    document = submit(user, 1, answer, expect=status)
    assert (document["verdict"], document["sent"]) == (verdict, True)
    assert document["unsaved"][0].startswith("Not saved: this guess. Cannot write")
    site.faults.clear()
    assert submit(user, 1, answer, expect=status)["verdict"] == next_verdict
    assert site.posts == [(1, str(answer))]


def test_a_workspace_that_takes_no_writes_does_not_fail_a_right_answer(user, site):
    user.day(input="10\n20\n30")
    user.write("inputs/.cache", "")  # Unlike permissions, this stops root too.
    outcome = user.call("submit", 1, 60)
    assert "Right!" in outcome.out
    assert "The workspace was not updated. Cannot write" in outcome.err


def test_a_failure_to_look_afterwards_does_not_hide_that_it_was_sent(user, site):
    def then_go_down(handler, normal):
        site.faults["page"] = (500, "")
        handler.send(*reply("You don't seem to be solving the right level."))

    site.faults["answer"] = then_go_down
    document = submit_typed(user, 1, 60, expect=1)
    assert (document["verdict"], document["sent"]) == ("refused", True)


@posix_only
def test_an_interrupt_while_following_up_does_not_hide_the_verdict(user, site):
    def interrupt(handler, normal):
        if site.posts:
            os.kill(user.pids[-1], signal.SIGINT)
            return handler.fault_hang(normal)
        return handler.send(*normal())

    site.faults["page"] = interrupt
    assert "Right!" in user.aoc("submit", 1, 60, "--json", expect=130).err


def test_a_submission_that_is_kept_waiting_says_why_and_gives_up(user, site):
    aocd_history(user)
    with locked(user.account / "workbench/submit.lock", "nothing"):
        outcome = user.aoc("submit", 1, 60, "-p", 1, "--json", expect=3, AOC_STANDIN_DEADLINE="0.4")
    assert outcome.err.startswith("Waiting for another submission to finish.\nerror: Gave up")
    assert (outcome.json["verdict"], site.requests) == ("wait", [])


def test_one_call_submits_follows_up_and_prints_nothing(user, site):
    user.day(examples=None)
    code = """if True:
        from pathlib import Path
        from aoc.model.job import Progress
        from aoc.basics.calendar import PuzzleId
        from aoc.workspace.session import Session
        from aoc.submit.flow import SubmitOptions, submit
        from aoc.submit.offers import Typed
        from aoc.submit.verdict import Remedy
        from aoc.workspace.settings import find_workspace

        session = Session(find_workspace(Path.cwd()), Progress())
        for answer, remedies in [("60", {}), ("1", {}), ("2", {}), ("2", {Remedy.WAIT: "Later."})]:
            options = SubmitOptions(remedies=remedies)
            done = submit(session, PuzzleId(2023, 1), Typed(answer), options)
            hint = done.remedy and repr(done.hint)
            print(done.verdict, done.next_step, hint)
    """
    outcome = user.aoc("-c", code, program=[sys.executable])
    assert outcome.text.splitlines() == [
        "right NextStep.READ_PART_2 None",
        "too_low None None",
        "wait None ''",
        "wait None 'Later.'",
    ]


@pytest.mark.quick
@pytest.mark.windows
def test_an_answer_can_be_piped_in(user, site):
    for piped in ("", "59\n60\n", "6" * 5000):
        assert "Standard input holds" in user.aoc("submit", 1, "-", stdin=piped, expect=2).err
    user.aoc("submit", 1, "-", stdin="60\r\n".encode("utf-16"))
    assert site.posts == [(1, "60")]
