"""Runs corrlens and its peers under a time limit, and compares their tables."""
import functools
import itertools
import os
import re
import signal
import subprocess
import threading
import time
from collections import namedtuple

import prepare

# `seconds` is the limit where `is_over`. `table` is the path of the standard output.
Run = namedtuple("Run", "seconds megabytes table messages is_over")
Clock = namedtuple("Clock", "limit counts_cpu repeat_seconds")
MOST_RUNS = 7
MOST_ROWS, MOST_COLUMNS = 100000, 60
LEAST_SHARED = 0.5
COUNT_TOLERANCE = 1e-5  # single precision can misjudge an edge that lies at the cut-off
serial = itertools.count()


class Failure(Exception):
    """A job that did not run, or whose answer is not its peer's."""


def run_once(command, clock):
    """GNU time takes the peak, since a child of this process would start with this one's."""
    table, log, peak = (prepare.OUTPUT / name for name in (f"{next(serial)}", "log", "kb"))
    environment = dict(os.environ, OMP_NUM_THREADS="1") if clock.counts_cpu else None
    with open(table, "w") as out, open(log, "w") as errors:
        start = time.perf_counter()
        child = subprocess.Popen(["time", "-qf%M", "-o", peak, *command], cwd=prepare.OUTPUT,
                                 env=environment, stdin=subprocess.DEVNULL, stdout=out,
                                 stderr=errors, start_new_session=True)
    alarm = threading.Timer(clock.limit, os.killpg, (child.pid, signal.SIGKILL))
    alarm.daemon = True
    alarm.start()
    _, status, usage = os.wait4(child.pid, 0)
    seconds = time.perf_counter() - start
    alarm.cancel()
    if seconds >= clock.limit:
        return Run(clock.limit, None, None, "", True)
    if status:
        raise Failure(f"{' '.join(map(str, command))}\n{log.read_text()[-600:]}")
    return Run(usage.ru_utime + usage.ru_stime if clock.counts_cpu else seconds,
               int(peak.read_text()) / 1024, table, log.read_text(), False)


@functools.cache
def run_corrlens(command, shape, clock):
    """The best of as many whole processes as fit in the time for repeats."""
    line = [prepare.PROGRAM, *prepare.words(command, shape), *prepare.source(shape)]
    runs = [run_once(line, clock)]
    while len(runs) < MOST_RUNS and sum(run.seconds for run in runs) < clock.repeat_seconds:
        runs.append(run_once(line, clock))
    return min(runs, key=lambda run: run.seconds)


@functools.cache
def run_peer(peer, shape, clock):
    """A peer repeats and times itself, after start-up."""
    name, function, *options = prepare.words(peer, shape)
    command = prepare.interpreter(name)
    files = prepare.files(shape) if shape else ["-", "-"]
    run = run_once([*command, str(clock.repeat_seconds), function, *files, *options], clock)
    if run.is_over:
        return run
    wall, cpu = map(float, run.messages.split()[-2:])
    return run._replace(seconds=cpu if clock.counts_cpu else wall)


def read_rows(path, keys):
    with open(path) as lines:
        header, *rows = (line.rstrip("\n").split("\t", MOST_COLUMNS)[:MOST_COLUMNS]
                         for line in itertools.islice(lines, MOST_ROWS))
    named = (dict(zip(header, row)) for row in rows)
    return {tuple(row[key] for key in keys): row for row in named}


def check_count(summary, discoveries):
    stated = re.search(r"([\d,]+) of [\d,]+ kept", summary)
    kept = int(stated[1].replace(",", "")) if stated else -1
    if abs(kept - discoveries) > COUNT_TOLERANCE * discoveries:
        raise Failure(f"{kept} edges are kept, but the peer keeps {discoveries}")


def check_agreement(our_run, their_run, job):
    ours, theirs = read_rows(our_run.table, job.keys), read_rows(their_run.table, job.keys)
    # A peer with no test, or another test, ranks the edges differently.
    shared = theirs.keys() & ours.keys()
    if not shared or len(shared) < LEAST_SHARED * len(theirs):
        raise Failure(f"only {len(shared)} of the peer's {len(theirs)} rows are listed")
    first = next(iter(theirs.values()))
    if "kept" in job.agree and "discoveries" in first:
        check_count(our_run.messages, int(first["discoveries"]))
    for column, tolerance in job.agree.items():
        values = {key: (float(ours[key][column]), float(theirs[key][column])) for key in shared}
        # A solver's error does not shrink with its estimate; a p-value's does.
        floor = 1e-290 if column.startswith("p") else max(abs(b) for _, b in values.values()) / 10
        for key, (a, b) in values.items():
            if not abs(a - b) <= tolerance * max(abs(b), floor):
                raise Failure(f"{column} of {' '.join(key)} is {a}, but the peer has {b}")
