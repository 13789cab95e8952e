#!/usr/bin/env python3
"""Times corrlens beside its peers, checks that they agree, and prints the ratios.

    tests/bench/run.py [WORD...]    runs the jobs whose names have any WORD; all if none is given

PEER_PYTHON names the interpreter that has NumPy, SciPy and pandas; the default is this one.
PEER_RSCRIPT_GLASSO names an Rscript that has glassoFast.
"""
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

import keys
from jobs import JOBS, SCREENS

HERE = Path(__file__).resolve().parent
BUILD = HERE.parents[1] / "build"
DATA = BUILD / "bench"
PROGRAM = str(BUILD / "corrlens")
RUNS = 7


def run_corrlens(arguments):
    """The median seconds of the whole process, its peak megabytes, and its table."""
    times = []
    for _ in range(RUNS):
        with open(DATA / "ours.tsv", "w") as table:
            start = time.perf_counter()
            child = subprocess.Popen([PROGRAM, *arguments.split()], cwd=DATA, stdout=table,
                                     stderr=subprocess.DEVNULL)
            _, status, usage = os.wait4(child.pid, 0)
            times.append(time.perf_counter() - start)
        if status:
            sys.exit(f"corrlens {arguments} failed")
    return statistics.median(times), usage.ru_maxrss / 1024, (DATA / "ours.tsv").read_text()


def run_peer(command):
    """The best seconds of three, which a peer measures itself after start-up, and its table."""
    script, *arguments = command.split()
    interpreter = (os.environ.get("PEER_PYTHON", sys.executable) if script.endswith(".py")
                   else os.environ.get(f"PEER_RSCRIPT_{arguments[0].upper()}", "Rscript"))
    # NumPy chooses its best kernels unless these pin it to older ones.
    pins = ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE") if script.endswith(".py") else ()
    environment = {name: value for name, value in os.environ.items() if name not in pins}
    runs = [subprocess.run([interpreter, str(HERE / script), *arguments], cwd=DATA, check=True,
                           env=environment, capture_output=True, text=True) for _ in range(3)]
    return min(float(run.stderr.split()[-1]) for run in runs), runs[0].stdout


def parse(table, named_by):
    header, *rows = (line.split("\t") for line in table.splitlines())
    return {tuple(row[:named_by]): dict(zip(header[named_by:], row[named_by:])) for row in rows}


def check_agreement(ours, theirs, job):
    ours, theirs = parse(ours, job.keys), parse(theirs, job.keys)
    # A peer with no test, or another test, ranks the edges a little differently.
    shared = theirs.keys() & ours.keys()
    if len(shared) < 0.7 * len(theirs) or not shared:
        sys.exit(f"only {len(shared)} of the peer's {len(theirs)} edges are listed")
    for pair in shared:
        for column in job.columns or theirs[pair]:
            value = float(theirs[pair][column])
            if not abs(float(ours[pair][column]) - value) <= job.tolerance * abs(value):
                sys.exit(f"{pair} {column}: {ours[pair][column]}, but the peer has {value}")


def main():
    def wanted(name):
        return len(sys.argv) == 1 or any(word in name for word in sys.argv[1:])

    if not (DATA / "samples.csv").exists():
        DATA.mkdir(parents=True, exist_ok=True)
        subprocess.run(["Rscript", str(HERE / "data.R")], cwd=DATA, check=True)
    print("| Job | corrlens | Peak | Peer | Ratio |\n|---|---|---|---|---|")
    for job in (job for job in JOBS if wanted(job.name)):
        seconds, megabytes, ours = run_corrlens(job.arguments)
        comparison = "| |"
        if job.peer:
            peer_seconds, theirs = run_peer(job.peer)
            check_agreement(run_corrlens(job.check)[2] if job.check else ours, theirs, job)
            comparison = f"{peer_seconds:.2f} s | {peer_seconds / seconds:.1f}× |"
        print(f"| {job.name} | {seconds:.3f} s | {megabytes:.0f} MB | {comparison}", flush=True)
    print("\n| Screen | Keys | Opens in | Median | Slowest |\n|---|---|---|---|---|")
    for screen in (screen for screen in SCREENS if wanted(screen.name)):
        opening, delays = keys.measure([PROGRAM, *screen.arguments.split()], DATA, screen)
        print(f"| {screen.name} | `{screen.keys}` | {opening:.2f} s "
              f"| {1000 * statistics.median(delays):.0f} ms | {1000 * max(delays):.0f} ms |",
              flush=True)


if __name__ == "__main__":
    main()
