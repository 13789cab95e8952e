#!/usr/bin/env python3
"""Times the reading of large tables beside data.table::fread, and the refusal of gzip bombs.

    tests/bench/reading.py [WORD...]    runs the jobs whose names have any WORD; all if none

It needs r-bioc-all and r-cran-data.table. corrlens is timed as a whole process that reads the table
and tests one edge; fread is timed inside R, on as many threads.
"""
import gzip
import os
import random
import resource
import statistics
import subprocess
import sys
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
BUILD = HERE.parents[1] / "build"
DATA = BUILD / "bench"
PROGRAM = str(BUILD / "corrlens")
MEMORY_CAP = 1 << 30
FREAD = """library(data.table); setDTthreads(0); file <- commandArgs(TRUE)[1]
cat(median(replicate(as.integer(commandArgs(TRUE)[2]),
                     system.time(fread(file, header = TRUE))[["elapsed"]])))"""


def write_copies(path, copies):
    header, *rows = (DATA / "all.csv").read_text().splitlines(keepends=True)
    with open(path, "w") as out:
        out.write(header)
        for copy in range(copies):
            out.writelines(f'"{copy or ""}{"_" if copy else ""}{row[1:]}' for row in rows)
    return len(rows) * copies * header.count(","), "1000_at,1001_at"


def write_wide(path, features=60000, samples=2000):
    generator = random.Random(1)
    pool = [f"{generator.gauss(8, 2):.3f}" for _ in range(features + samples)]
    with open(path, "w") as out:
        out.write(",".join(["gene", *(f"s{i}" for i in range(samples))]) + "\n")
        for feature in range(features):
            out.write(f"g{feature},{','.join(pool[feature:feature + samples])}\n")
    return features * samples, "g0,g1"


def run(arguments, **options):
    """The seconds, peak bytes, exit status and messages of one process."""
    start = time.perf_counter()
    child = subprocess.Popen([PROGRAM, *arguments], stdout=subprocess.DEVNULL,
                             stderr=subprocess.PIPE, text=True, **options)
    messages = child.stderr.read()
    _, status, usage = os.wait4(child.pid, 0)
    seconds = time.perf_counter() - start
    return seconds, usage.ru_maxrss * 1024, os.waitstatus_to_exitcode(status), messages


def time_table(name, write, runs):
    path = DATA / "reading.csv"
    # A child starts with its parent's peak memory, so the table is made in another process.
    cells, pair = subprocess.check_output([sys.executable, __file__, "--write", write, path],
                                          text=True).split()
    results = [run(["edges", str(path), "--features", pair]) for _ in range(runs)]
    if results[0][2]:
        sys.exit(results[0][3])
    seconds = statistics.median(result[0] for result in results)
    peak = max(result[1] for result in results)
    peer = float(subprocess.check_output(["Rscript", "-e", FREAD, path, str(runs)]))
    print(f"| {name} | {path.stat().st_size / 1e6:.0f} MB | {seconds:.3f} s | {peer:.3f} s "
          f"| {seconds / peer:.1f}× | {peak / 1e6:.0f} MB | {peak / (8 * int(cells)):.1f}× |",
          flush=True)
    path.unlink()


def cap_memory():
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))


def time_bomb(name, piece):
    """4 GB of one piece, as gzip members, from a file and from a pipe."""
    path = DATA / "bomb.gz"
    path.write_bytes(gzip.compress(piece * (2**20 // len(piece))) * 4096)
    with subprocess.Popen(["cat", path], stdout=subprocess.PIPE) as pipe:
        results = [run(["edges", str(path)], preexec_fn=cap_memory),
                   run(["edges", "-"], preexec_fn=cap_memory, stdin=pipe.stdout)]
    for source, (seconds, peak, status, messages) in zip(("file", "pipe"), results):
        if status != 1 or "limit" not in messages:
            sys.exit(f"{name} was not refused: {messages}")
        print(f"| {name}, {source} | {seconds:.2f} s | {peak / 1e6:.0f} MB |", flush=True)
    path.unlink()


WRITERS = {"once": lambda path: write_copies(path, 1), "ten": lambda path: write_copies(path, 10),
           "wide": write_wide}
TABLES = [("ALL array", "once", 9), ("ten times ALL", "ten", 3), ("60,000 × 2,000", "wide", 1)]
BOMBS = [("bomb of rows", b"1,1,1,1\n"), ("bomb of blank lines", b"\n"), ("bomb of spaces", b" ")]


def main():
    def wanted(job):
        return len(sys.argv) == 1 or any(word in job[0] for word in sys.argv[1:])

    if sys.argv[1:2] == ["--write"]:
        print(*WRITERS[sys.argv[2]](sys.argv[3]))
        return
    if not (DATA / "all.csv").exists():
        DATA.mkdir(parents=True, exist_ok=True)
        subprocess.run(["Rscript", str(HERE / "data.R")], cwd=DATA, check=True)
    print("| Table | Size | corrlens | fread | Ratio | Peak | To the matrix |\n" + "|---" * 7 + "|")
    for job in filter(wanted, TABLES):
        time_table(*job)
    print("\n| Under a cap of 1 GB | Refused in | Peak |\n|---|---|---|")
    for job in filter(wanted, BOMBS):
        time_bomb(*job)


if __name__ == "__main__":
    main()
