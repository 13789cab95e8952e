"""The peers in Python: main.py SECONDS FUNCTION TABLE SHEET [OPTION...]

Prints the function's table, and on standard error its best wall-clock and processor time, from
reading to ranking. It is repeated for about SECONDS. With no arguments, prints the versions.
"""
import importlib
import sys
import time

from study import Study

MODULES = ["single", "edges", "penalties", "verbs", "questions", "baselines", "figures"]
MOST_RUNS = 7


def find(name):
    """Loads no more modules than it must, since Matplotlib is slow to start."""
    modules = map(importlib.import_module, MODULES)
    return next(getattr(module, name) for module in modules if hasattr(module, name))


def main(seconds, name, table, sheet, *options):
    function = find(name)
    times = []
    while not times or len(times) < MOST_RUNS and sum(t[0] for t in times) < float(seconds):
        study = Study(table, sheet)
        start = time.perf_counter(), time.process_time()
        result = function(study, *options)
        start = study.start or start
        times.append((time.perf_counter() - start[0], time.process_time() - start[1]))
    if result is not None:
        result.to_csv(sys.stdout, sep="\t", index=False, na_rep="nan")
    print(*min(times), file=sys.stderr)


if __name__ == "__main__":
    if sys.argv[1:]:
        main(*sys.argv[1:])
    else:
        print(", ".join(f"{name} {importlib.import_module(name.lower()).__version__}"
                        for name in ("NumPy", "SciPy", "pandas", "Matplotlib")))
