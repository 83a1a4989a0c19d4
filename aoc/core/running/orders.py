"""A job as the guest is told it."""

import os
from collections.abc import Sequence
from contextlib import suppress

from aoc.core.job import Case, Job, Output
from aoc.core.running.shared import Host
from aoc.guest import protocol
from aoc.guest.protocol import Given, Order


def order_for(job: Job, cases: Sequence[Case], task: protocol.Task, host: Host) -> Order:
    """For a run in place."""
    solution, setup, probes = job.solution, job.solution.setup, job.probes
    setting = protocol.Setting(
        str(solution.root),
        tuple(map(str, setup.first)),
        tuple(map(str, setup.later)),
        solution.puzzle.year or 0,
        solution.puzzle.day or 0,
        host.input_suffix,
        tuple(map(str, host.secret)),
    )
    ending = "\n" if setup.ending is None else setup.ending
    given = [
        Given(at.text, ending, tuple(job.parts_on(at)), dict(at.params), dict(at.optional_params))
        for at in cases
    ]
    examples = [
        (case.text, case.expected.get(1), case.expected.get(2), case.all_params)
        for case in (host.examples(solution.puzzle) if setup.reads_examples else [])
    ]
    return Order(
        task,
        setup.module,
        str(solution.file) if solution.file else None,
        str(setup.folder) if setup.folder else None,
        setting,
        given,
        list(examples),
        *_streams(job, host),
        host.keep_stdout_clean,
        probes.post_mortem,
        probes.memory,
        probes.profile,
        str(probes.profile_path) if probes.profile_path else None,
        asks=(),
        traces=probes.trace,
    )


def _streams(job: Job, host: Host) -> tuple[str, str]:
    is_read = job.solution.is_program
    if job.output is Output.RELAYED:
        # In one file, what goes to the two streams keeps its order.
        is_one_stream = not is_read and (host.keep_stdout_clean or _streams_are_one())
        return protocol.STDOUT_FILE, protocol.STDOUT_FILE if is_one_stream else protocol.STDERR_FILE
    err = "inherit" if job.output is Output.DIRECT else "discard"
    return protocol.STDOUT_FILE if is_read else err, err


def _streams_are_one() -> bool:
    with suppress(OSError):
        return os.path.sameopenfile(1, 2)
    return False
