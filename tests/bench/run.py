#!/usr/bin/env python3
"""Installs the peers, times corrlens beside them, checks that they agree, and prints Markdown."""
import argparse
import itertools
import shutil
import sys
import time

import bombs
import jobs
import keys
import prepare
from timing import Clock, Failure, check_agreement, run_corrlens, run_peer

QUICK_SAMPLES, QUICK_FEATURES = 1200, 300
REPEAT_SECONDS, HEADLINE_REPEAT_SECONDS = 0.2, 2
EXPLORER_RUNS = 3
RACE_COLUMNS = ["Job", "n × p", "corrlens", "Peak", "Peer", "Its time", "Its peak", "Ratio"]


def parse_options():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", metavar="WORD",
                        help="run the rows whose 'table: job, size' has any WORD")
    parser.add_argument("--quick", action="store_true", help="check the answers on tiny data")
    parser.add_argument("--cpu", action="store_true",
                        help="count processor time on one thread, for a busy machine")
    parser.add_argument("--limit", type=float, default=60, metavar="SECONDS",
                        help="give up on a process after this long (default 60)")
    parser.add_argument("--minutes", type=float, default=float("inf"),
                        help="start no row after this long, and name those left out")
    parser.add_argument("--prepare", action="store_true",
                        help="only install, and make the rows' data")
    return parser.parse_args()


def size_of(shape):
    return f"{shape.samples:,} × {shape.features:,}" if shape else "demo"


def seconds_of(run):
    return f"over {run.seconds:.0f} s" if run.is_over else keys.duration(run.seconds)


def peak_of(run):
    return "" if run.is_over else f"{run.megabytes:,.0f} MB"


def ratio_of(slow, fast):
    if fast.is_over:
        return ""
    ratio = slow.seconds / fast.seconds
    return f"{'over ' if slow.is_over else ''}{ratio:.{2 if ratio < 1 else 1}f}×"


def print_table(title, header, rows):
    """Prints each row as it comes, and nothing if none does."""
    rows = iter(rows)
    first = next(rows, None)
    if first:
        print(f"\n### {title}\n")
        for row in itertools.chain([header, ["---"] * len(header), first], rows):
            print("|", " | ".join([*row, *[""] * (len(header) - len(row))]), "|", flush=True)


def growth_steps(job):
    """The job's widest and tallest shapes, each after a tenth of itself."""
    shapes = [*job.shapes, *job.alone]
    widest = max(shapes, key=lambda shape: shape.features)
    if widest.features >= 1000:
        yield widest._replace(features=widest.features // 10), widest
    if jobs.TALL in shapes:
        yield jobs.SHORTER, jobs.TALL


class Bench:
    def __init__(self, options):
        self.options = options
        self.clock = self.clock_for(REPEAT_SECONDS)
        self.failures = 0
        self.deadline = time.perf_counter() + 60 * options.minutes

    def clock_for(self, repeat_seconds):
        once = self.options.quick or self.options.cpu
        return Clock(self.options.limit, self.options.cpu, 0 if once else repeat_seconds)

    def wants(self, label):
        words = self.options.words
        if words and not any(word.lower() in label.lower() for word in words):
            return False
        if time.perf_counter() < self.deadline:
            return True
        print(f"No time for {label}", file=sys.stderr)
        return False

    def fit(self, shape):
        if not (shape and self.options.quick):
            return shape
        return shape._replace(samples=min(shape.samples, QUICK_SAMPLES),
                              features=min(shape.features, QUICK_FEATURES))

    def attempt(self, label, measure, *arguments):
        """The cells that `measure` gives, or None after saying why it failed."""
        try:
            return measure(*arguments)
        except (Failure, KeyError, ValueError, OSError) as error:
            self.failures += 1
            print(f"FAILED {label}: {error}", file=sys.stderr)
            return None

    def race(self, job, shape, has_peer, clock):
        ours = run_corrlens(job.command, shape, clock)
        cells = [seconds_of(ours), peak_of(ours), "", "", "", ""]
        if has_peer:
            theirs = run_peer(job.peer, shape, clock)
            answer = run_corrlens(job.check, shape, self.clock_for(0)) if job.check else ours
            if job.agree is not None and not (answer.is_over or theirs.is_over):
                check_agreement(answer, theirs, job)
            cells[2:] = (prepare.name_of(job.peer), seconds_of(theirs), peak_of(theirs),
                         ratio_of(theirs, ours))
        if job.depth and shape.features >= 1000:
            peer = f"NumPy products {job.depth(shape.samples)} {shape.features} {shape.samples}"
            cells.append(seconds_of(run_peer(peer, None, clock)))
        return cells

    def wanted_jobs(self, title, table):
        for job in table:
            for shape in sorted([*job.shapes, *job.alone], key=lambda s: s and s[:2]):
                label = f"{title}: {job.name}, {size_of(shape)}"
                if self.wants(label):
                    yield label, job, shape

    def job_rows(self, title, table, clock):
        for label, job, shape in self.wanted_jobs(title, table):
            cells = self.attempt(label, self.race, job, self.fit(shape), shape in job.shapes, clock)
            yield [job.name, size_of(self.fit(shape)), *(cells or ["failed"])]

    def open_explorer(self, screen, shape):
        """The best times until the strongest edge is on screen, and until the count is too."""
        listing = run_corrlens(f"edges --show top:1 {screen.arguments}", shape, self.clock_for(0))
        name = listing.table.read_text().splitlines()[1].split("\t")[0]
        runs = [keys.opening(screen, shape, name) for _ in range(EXPLORER_RUNS)]
        return [keys.duration(min(times)) for times in zip(*runs)]

    def headline_rows(self):
        yield from self.job_rows("Headline", jobs.HEADLINE, self.clock_for(HEADLINE_REPEAT_SECONDS))
        screen = jobs.HEADLINE_SCREEN
        label, shape = f"Headline: {screen.name}", self.fit(screen.shape)
        if self.wants(label):
            times = self.attempt(label, self.open_explorer, screen, shape) or ["failed"] * 2
            for moment, cell in zip(["its first edges", "its count of kept edges"], times):
                yield [f"{screen.name}, to {moment}", size_of(shape), cell]

    def grow(self, job, shapes):
        before, after = (run_corrlens(job.command, shape, self.clock) for shape in shapes)
        memory = "" if after.is_over else f"{after.megabytes / before.megabytes:.1f}×"
        return [seconds_of(before), seconds_of(after), ratio_of(after, before),
                peak_of(before), peak_of(after), memory]

    def wanted_steps(self):
        for job in jobs.GROWING:
            for step in growth_steps(job):
                label = f"Growth: {job.name}, {size_of(step[1])}"
                if self.wants(label):
                    yield label, job, [self.fit(shape) for shape in step]

    def growth_rows(self):
        for label, job, shapes in self.wanted_steps():
            cells = self.attempt(label, self.grow, job, shapes)
            yield [job.name, *map(size_of, shapes), *(cells or ["failed"])]

    def bomb_rows(self):
        for name, piece in bombs.BOMBS.items():
            if self.wants(f"Bombs: {name}"):
                yield [name, *(self.attempt(name, bombs.measure, piece, self.clock) or ["failed"])]

    def print_keys(self):
        screens = [screen for screen in jobs.SCREENS if self.wants(f"Keys: {screen.name}")]
        visits = [self.attempt(f"Keys: {screen.name}", keys.visit, screen, self.fit(screen.shape))
                  or {"edges": ("failed", "failed")} for screen in screens]
        names = dict.fromkeys(name for visit in visits for name in visit)
        for part, title in enumerate(["Keys: opening a view", "Keys: moving in it"]):
            print_table(title, ["View", *(screen.name for screen in screens)],
                        ([name, *(visit.get(name, ("", ""))[part] for visit in visits)]
                         for name in names))

    def make_data(self):
        for title, table in {"Headline": jobs.HEADLINE, **jobs.TABLES}.items():
            for _, job, shape in self.wanted_jobs(title, table):
                prepare.source(self.fit(shape))
                prepare.words(job.command, self.fit(shape))
        for _, _, shapes in self.wanted_steps():
            for shape in shapes:
                prepare.files(shape)

    def print_all(self):
        print(prepare.describe())
        print_table("Headline", RACE_COLUMNS, self.headline_rows())
        self.print_keys()
        for title, table in jobs.TABLES.items():
            print_table(title, [*RACE_COLUMNS, "Products"], self.job_rows(title, table, self.clock))
        print_table("Growth", ["Job", "From", "To", "Time", "Then", "Factor", "Peak", "Then",
                               "Factor"], self.growth_rows())
        print_table("Bombs", ["4 GB of", "A file is refused in", "Peak", "A pipe in", "Peak"],
                    self.bomb_rows())


def main():
    bench = Bench(parse_options())
    prepare.install()
    if bench.options.prepare:
        return bench.make_data()
    prepare.OUTPUT.mkdir()
    try:
        bench.print_all()
    finally:
        shutil.rmtree(prepare.OUTPUT)
    return f"{bench.failures} failed" if bench.failures else 0


if __name__ == "__main__":
    sys.exit(main())
