"""What the tests of `aoc compare` share."""

QUICK = ["--budget", 0.1]
ONE_SAMPLE = ["--budget", 1e-9]
"""For tests that look at no time. With it, `--scale` stops at its first size."""
GENERATOR = (
    "def generate(rng, size): return '\\n'.join(str(rng.randint(1, 9)) for _ in range(size))"
)
FRIEND = """
    import math

    jars = [int(line) for line in open("input.txt")]
    print("Part 1:", sum(jars))
    print("Part 2:", math.prod(jars))
"""


def found_by(user, *arguments, day=1):
    outcome = user.aoc("compare", day, "--fuzz", "--seed", 1, *arguments, "--json", expect=1)
    return outcome.json["counterexample"]


def runner_with(session, fake):
    """A runner whose results and replies come from the `run` and `ask` of a fake."""
    from aoc.runner.runner import Runner

    class Faked(Runner):
        def run(self, jobs):
            assert self.parallel == 1, "timing is serial"
            return fake.run(jobs)

        def ask(self, job, task):
            return fake.ask(job, task)

    return Faked(session, None)
