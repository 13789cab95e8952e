#!/usr/bin/env python3
"""Check that two builds of corrlens give the same bytes, as they must after a refactoring.

Draws seeded commands over every verb, with random and mostly valid settings, runs each with both
programs, and compares the status, standard output, standard error and every file written.
Each case depends only on the seed and its number, so --case N repeats one. OLD's results are
cached in ~/.cache/corrlens-same-output, which is safe to delete.
"""
import argparse
import collections
import difflib
import hashlib
import os
import pickle
import random
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "corrlens-same-output"

# The arguments that open a source, and the names that settings may use with it.
Source = collections.namedtuple("Source", "words features covariates groups samples size",
                                defaults=("", "", "", "small"))
GENES = "g1 g2 g3 g4 g5 g6"
SHAPES = "smooth scale zeros curved"
TABLES = [
    Source("--example crabs", "frontal_lobe rear_width width depth", "length sex species",
           "sex species=orange,blue", "BM01 BM02"),
    Source("--example case-study", "F1 F2 F3 F4", "z", "a", "person_0002"),
    Source("--example leukaemia --top-variance 12", "", "age sex", "subtype", "01005"),
    Source("--example bladder --top-variance 15", "", "batch diagnosis", "batch=1,2", "GSM71019"),
    Source("../samples/crabs/crabs.csv", "length width depth", "sex species", "sex", "BM01"),
    Source("../samples/case-study/assay.csv --meta ../samples/case-study/metadata.csv",
           "F1 F2 F5", "z", "a", "person_0001"),
    Source("../data/study.csv", GENES, "age site arm", "arm", "s01 s02"),
    Source("../data/study.csv --factor batch", GENES, "age batch", "arm", "s03"),
    Source("../data/visits.csv --cluster person", "g1 g2 g3 g4", "age", "arm", "v1", "clustered"),
    Source("../data/visits.csv --cluster none", "g1 g2 g3 g4", "age", "arm", "v1"),
    Source("--example pbcseq", "albumin ast", "age sex", "treatment", "1-0", "clustered"),
    Source("../data/few-gaps.csv", GENES), Source("../data/many-gaps.csv", GENES),
    Source("../data/halves.csv", SHAPES, "side", "side"), Source("../data/pairwise.csv", SHAPES),
    Source("../data/ties.csv", SHAPES), Source("../data/delicate.csv", "x near spike echo"),
    Source("../data/outliers.csv --samples-in rows", "a b c d", samples="w01"),
    Source("../data/wide.csv", "a b c"),
    Source("../data/awkward.csv", "=1+1 @SUM(A1) <script>&amp;</script>", "arm", "arm", "s1"),
    Source("../data/tied-chain.csv", "v1 v2 v3"), Source("../data/wide-chain.csv", "v1 v2 v3"),
    Source("../data/counts.csv", GENES, "age arm", "arm", "s1"),
    Source("../saved/demo-1.corrlens", ""), Source("../saved/example-1.corrlens", ""),
    Source("--example bladder", "200897_s_at", "batch", "batch=1,2", "GSM71019", "large"),
    Source("--example leukaemia", "1005_at", "age", "subtype", "01005", "large"),
] + 4 * [Source("../data/800.csv", GENES + " g799", "age arm", "arm", "s1", "large")]
DEMOS = [Source("--demo " + words, "", covariates, groups) for words, covariates, groups in [
    ("shared-driver", "", ""), ("outlier", "", ""), ("parabola", "half", "half"),
    ("cancellation", "stratum", "stratum"), ("mean-shift", "batch", "batch"), ("collider", "", ""),
    ("noisy-proxy", "driver proxy", ""), ("universe", "", ""), ("sparse-graph --knob p=12", "", ""),
    ("unequal-n --knob p=8", "", "a"), ("pairwise-deletion", "site", "site=0,1"),
    ("significance-gap", "", "a"), ("covariate-shift", "z", "a"), ("lioness-artifact", "", "a"),
    ("case-study --knob n=120", "z", "a")]]
FIGURES = """forest groups pair lioness definitions drivers influence means steps heatmap network
    nodes compare path shuffle demo lab""".split()
PINS = """edge=spearman edge=covariance threshold=abs:0.3 threshold=top:4 adjust=none group=none
    transform=rank-normal inference=classical top-variance=4 penalty=shrinkage folds=5
    level=0.8 basis=quadratic seed=7""".split()
VIEWS = {
    "show": "all kept top:3 top:40", "sort": "p size estimate pair", "filter": "1 2 e",
    "forest": "difference groups", "pair-plot": "scatter lioness", "nodes": "3 10", "zoom": "3 8",
    "walk": "folds curves residuals products means difference", "matrix": "groups edges kept",
    "sort-nodes": "degree strength component name", "within-groups": "none centre scale",
    "view": "edges pair path data shuffle matrix graph nodes definitions drivers influence",
    "threads": "1 2",
}
MISTAKES = """--edge=pearsen|--level 2|--adjust nobody|--group nobody|--pair a|--folds 1|--wrong
    |--threshold bh:7|--threshold max:0.05|--threshold nonzero|--lambda 0.1|--margin 1|--knob z=1
    |--edge mi --signed --threshold soft:2|--penalty difference|--mean true|--features zz*
    |--edge dcor --inference bootstrap|--missing pairwise --edge partial|--where nobody=1|--seed
    |--pin edge=wrong|--pin show=all|--meta absent.csv|--reference absent.tsv|--exclude nobody
    |--samples-in columns|--separator ;|--decimal comma|--format png|--basis spline:0|--id nobody
    |--example crabs --demo outlier|--transform log2|--top-variance 1|--checksum 0""".split("|")


class Command:
    """A source and settings, drawn at random."""

    def __init__(self, rng, sources):
        self.rng = rng
        self.source = rng.choice(sources)
        self.small = self.source.size == "small"
        self.settings = {}

    def maybe(self, chance, name, choices):
        if choices and self.rng.random() < chance:
            self.settings[name] = self.rng.choice(choices.split())

    def draw_scope(self):
        source = self.source
        features = source.features.split()
        self.maybe(0.1, "exclude", source.samples)
        self.maybe(0.06, "top-variance", "4 6" if self.small else "700")
        self.maybe(0.15, "transform", "rank-normal none")
        self.maybe(0.7 * ("counts" in source.words), "transform", "log1p logcpm")
        self.maybe(0.3 * ("crabs" in source.words), "transform", "log2")
        self.maybe(0.2 * ("crabs" in source.words), "where", "sex=male species=blue")
        self.maybe(0.2 * ("study" in source.words), "ignore", "g6")
        self.maybe(0.1 * ("study" in source.words), "covariates", "g5")
        self.maybe(0.1 * ("study" in source.words), "as-features", "age")
        self.maybe(0.1 * ("study" in source.words), "reference", "../data/known.tsv")
        self.maybe(0.4 * ("800" in source.words), "reference", "../data/known.tsv")
        gaps = re.search("gaps|pairwise", source.words)
        self.maybe(0.7 if gaps else 0.05, "missing", "common drop-samples drop-features pairwise")
        self.maybe(0.05, "rescale", " ".join(name + "=10" for name in features))
        self.maybe(0.06 * (len(features) > 2), "features", ",".join(features))

    def draw_adjustment(self):
        self.maybe(0.35, "group", self.source.groups)
        self.maybe(0.05, "group", "none")
        group = self.settings.get("group", "").split("=")[0]
        covariates = [name for name in self.source.covariates.split() if name != group]
        self.maybe(0.4, "adjust", " ".join(covariates + [",".join(covariates)]).strip())
        self.maybe(0.06, "adjust", "none pc:1")
        adjusts = "adjust" in self.settings
        self.maybe(0.4 * adjusts, "basis", "linear intercept quadratic cubic spline:3")
        self.maybe(0.4 if adjusts else 0.05, "folds", "loo none 3 5")
        self.maybe(0.2, "seed", "2 3 99")

    def draw_measure(self):
        if self.source.size == "clustered":
            self.maybe(0.3, "edge", "pearson covariance")
        elif self.small and self.rng.random() < 0.25 and self.settings.get("missing") != "pairwise":
            self.maybe(1, "penalty", "auto none shrinkage glasso nodewise debiased" +
                       " difference" * (self.settings.get("group", "none") != "none"))
        else:
            self.maybe(0.45, "edge", "covariance spearman bicor" + self.small * " kendall dcor mi")
        penalty = self.settings.get("penalty")
        self.maybe(0.6 * (penalty in ("glasso", "nodewise")), "lambda", "ebic stars 0.1 0.3")
        self.maybe(0.4 * (penalty in ("shrinkage", "difference")), "lambda", "0.2")
        self.maybe(0.5 * (penalty == "nodewise"), "rule", "or and")
        self.maybe(0.4 * (self.settings.get("edge") == "mi"), "bins", "3 5")

    def draw_inference(self):
        sparse = self.settings.get("penalty") in ("glasso", "nodewise", "difference")
        untested = sparse or self.settings.get("penalty") == "shrinkage" or \
            self.settings.get("adjust") == "pc:1"
        self.maybe(0.3 * (not untested), "inference",
                   "classical classical bootstrap permutation" if self.small else "classical")
        self.maybe(0.04, "inference", "bootstrap permutation")
        permutes = self.settings.get("inference") == "permutation"
        self.settings["resamples"] = "39" if self.small or "inference" in self.settings else "20"
        rules = "abs:0.2 abs:0.6 top:2 top:30 none" + sparse * " nonzero"
        rules += (not untested) * " by:0.1 bh:0.05 bh:0.5 holm:0.05" + 3 * permutes * " max:0.2"
        self.maybe(0.5, "threshold", rules)
        if not {"group", "edge"} & set(self.settings):
            self.maybe(0.15, "threshold", "soft:2 soft:6 soft:auto")
        self.maybe(0.4 * ("soft" in self.settings.get("threshold", "")), "signed", "yes")
        self.maybe(0.15, "level", "0.8 0.99")
        self.maybe(0.1 * (not untested), "margin", "0.1 0.4")

    def draw_view(self):
        for name, choices in VIEWS.items():
            self.maybe(0.25 if name in ("show", "sort") else 0.06, name, choices)
        features = self.source.features.split()
        if len(features) > 1 and not {"top-variance", "ignore"} & set(self.settings):
            self.maybe(0.3, "pair", ",".join(self.rng.sample(features, 2)))
            self.maybe(0.1, "around", self.source.features)
        self.maybe(0.1, "colour", self.source.covariates)
        self.maybe(0.1, "against", self.source.covariates)
        if self.source.size == "large" and self.rng.random() < 0.9:
            self.maybe(1, "show", "kept kept top:5 top:300 top:3000")

    def draw(self):
        self.draw_scope()
        self.draw_adjustment()
        self.draw_measure()
        self.draw_inference()
        self.draw_view()
        return self

    def words(self, verb, more=""):
        words = (verb + " " + self.source.words).split()
        for name, value in self.settings.items():
            words += ["--signed=" + value] if name == "signed" else ["--" + name, value]
        return words + more.split()


# A case is a list of commands, which run in turn in one empty folder.

def any_command(rng, suits=lambda source: True):
    return Command(rng, [source for source in 2 * TABLES + DEMOS if suits(source)]).draw()


def plain_case(verb, *endings):
    return lambda rng: [any_command(rng).words(verb, rng.choice(endings or [""]))]


def edges_case(rng):
    command = any_command(rng)
    command.maybe(0.5, "format", "tsv csv matrix graphml")
    command.maybe(0.2, "output", "e.tsv e.csv e.graphml")
    return [command.words("edges")]


def small_command(rng):
    """For verbs whose output or work grows with features² × samples."""
    return any_command(rng, lambda source: source.size != "large" and "pbc" not in source.words)


def lioness_case(rng):
    command = small_command(rng)
    if rng.random() < 0.8:
        for name in ("edge", "penalty", "lambda", "rule", "bins", "threshold"):
            command.settings.pop(name, None)
    command.maybe(0.4, "sample", command.source.samples)
    command.maybe(0.2, "format", "csv matrix")
    return [command.words("lioness")]


def pin(rng):
    return " ".join("--pin " + change for change in rng.sample(PINS, rng.choice([1, 1, 2])))


def simulation(rng):
    command = Command(rng, DEMOS)
    if rng.random() < 0.5:
        command.draw_adjustment()
        command.draw_measure()
        command.draw_inference()
    command.settings.update(replicates=rng.choice("235"), resamples="39")
    command.maybe(0.6, "sizes", "40 30,60")
    command.maybe(0.5, "compare", "none edge=pearson,covariance inference=calibrated,classical "
                  "threshold=bh:0.1,holm:0.1 basis=linear,quadratic mean=fitted,true")
    return command


def simulate_case(rng):
    return [simulation(rng).words("simulate", rng.choice(["", "--records r", "--format csv"]))]


def plot_case(rng):
    kind = rng.choice(FIGURES)
    if kind == "lab":
        command = simulation(rng)
    elif kind == "demo":
        command = Command(rng, DEMOS)
        command.maybe(0.5, "seed", "2 3")
    elif kind in ("groups", "means", "steps"):
        command = any_command(rng, lambda source: source.groups and source.covariates)
        command.maybe(kind == "groups", "group", command.source.groups)
        command.maybe(kind != "groups", "adjust", command.source.covariates.split()[0])
        command.maybe(kind == "steps", "walk", VIEWS["walk"])
    else:
        command = small_command(rng) if kind == "definitions" else any_command(rng)
    output = rng.choice(["-o f.gp", "-o f.gp", "", "", "-o f.svg"])
    return [command.words("plot " + kind, output + " " + pin(rng) * (kind == "compare"))]


def save_case(rng):
    command = any_command(rng)
    first = command.words("save", "-o a.corrlens " + pin(rng) * (rng.random() < 0.3))
    verb = rng.choice(["edges", "describe", "nodes", "save"])
    more = ["-o", "b.corrlens"] if verb == "save" else rng.choice([[], ["--level", "0.9"]])
    return [first, [verb, "a.corrlens"] + more]


def lesson_case(rng):
    files = sorted(path.name for path in (ROOT / "samples/lessons").glob("*.lesson"))
    lesson = "../samples/lessons/" + rng.choice(files)
    return [rng.choice([["lesson"], ["lesson", "tour", "--transcript"], ["lesson", "absent"]] +
                       3 * [["lesson", lesson, "--check", "--seed", rng.choice("123")]])]


def help_case(rng):
    return [rng.choice(["--help", "--version", "completion", "edges --help", "plot", "edges",
                        "plot wrong --demo outlier", "egdes", "--demo outlier"]).split()]


def invalid_case(rng):
    verb = rng.choice(["edges", "edges", "describe", "pair", "shuffle", "compare", "simulate"])
    return [small_command(rng).words(verb, rng.choice(MISTAKES))]


CASES = {  # how often each is drawn, and how
    "edges": (20, edges_case),
    "nodes": (5, plain_case("nodes", "", "--format csv")),
    "describe": (6, plain_case("describe")),
    "pair": (6, lambda rng: [small_command(rng).words("pair")]),
    "plot": (26, plot_case),
    "shuffle": (4, lambda rng: [small_command(rng).words("shuffle")]),
    "lioness": (4, lioness_case),
    "export": (3, lambda rng: [small_command(rng).words("export", "-o d")]),
    "compare": (6, lambda rng: [any_command(rng).words("compare", pin(rng))]),
    "simulate": (5, simulate_case),
    "report": (4, plain_case("report", "-o r.html", "-o r.html", "-o r.html --pin level=0.8")),
    "save": (5, save_case),
    "lesson": (1, lesson_case),
    "help": (2, help_case),
    "invalid": (6, invalid_case),
}


def draw_case(seed, number, verbs):
    rng = random.Random(f"{seed} {number}")
    verb = rng.choices(verbs, [CASES[name][0] for name in verbs])[0]
    return verb, CASES[verb][1](rng)


def write_table(path, samples, features, cell):
    """Features in blocks of five that share a driver, with a group and a covariate."""
    rng = random.Random(1)
    lines = ["id,arm,age," + ",".join(f"g{j + 1}" for j in range(features))]
    for i in range(samples):
        drivers = [rng.gauss(0, 1) for _ in range(features)]
        cells = [cell(drivers[j // 5] * (j % 5) / 2 + rng.gauss(0, 1)) for j in range(features)]
        lines.append(",".join([f"s{i + 1}", "ab"[i % 2], str(rng.randint(20, 80))] + cells))
    path.write_text("\n".join(lines) + "\n")


def fill(scratch):
    """Copies the inputs to `scratch`, and returns their hash."""
    shutil.copytree(ROOT / "samples", scratch / "samples")
    shutil.copytree(ROOT / "tests/reference/data", scratch / "data")
    shutil.copytree(ROOT / "tests/reference/saved", scratch / "saved")
    # So many pairs that the engine cannot keep every edge in memory.
    write_table(scratch / "data/800.csv", 24, 800, lambda x: f"{x:.3f}")
    write_table(scratch / "data/counts.csv", 40, 10, lambda x: str(int(2 ** (4 + x))))
    (scratch / "data/known.tsv").write_text("from\tto\ng1\tg2\ng4\tg5\ng3\tg5\n")
    return hashlib.sha256(repr(read_files(scratch)).encode()).hexdigest()


def read_files(folder):
    return {str(path.relative_to(folder)): path.read_bytes()
            for path in sorted(folder.rglob("*")) if path.is_file()}


def run_command(words, **options):
    """A verb refuses a setting that has no effect, so the command is tried again without it."""
    while True:
        done = subprocess.run(words, stdin=subprocess.DEVNULL, capture_output=True, timeout=120,
                              **options)
        idle = re.match(r"corrlens: (--\S+) has no effect", done.stderr.decode(errors="replace"))
        if not idle or idle[1] not in words:
            return done
        at = words.index(idle[1])
        words = words[:at] + words[at + 2:]


def run(scratch, case):
    """Everything that the commands leave, by name."""
    folder = scratch / "run"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    environment = {"PATH": os.environ["PATH"], "HOME": str(folder), "LC_ALL": "C.UTF-8",
                   "OMP_WAIT_POLICY": "passive", "XDG_CACHE_HOME": str(CACHE)}
    result = {}
    for i, words in enumerate(case):
        try:
            done = run_command([scratch / "corrlens"] + words, cwd=folder, env=environment)
        except subprocess.TimeoutExpired:
            return {"status 0": b"timed out"}
        result.update({f"status {i}": b"%d" % done.returncode, f"stdout {i}": done.stdout,
                       f"stderr {i}": done.stderr})
    result.update(read_files(folder))
    return {name: masked(text, scratch) for name, text in result.items()}


def masked(text, scratch):
    text = re.sub(rb"(Transcript for .*, )[-0-9]+ [:0-9]+", rb"\1TIME", text)
    return text.replace(bytes(scratch), b"SCRATCH")


def cached_run(scratch, case, key):
    path = CACHE / hashlib.sha256(repr((key, case)).encode()).hexdigest()
    if path.exists():
        return pickle.loads(path.read_bytes())
    result = run(scratch, case)
    if result["status 0"] != b"timed out":
        with tempfile.NamedTemporaryFile(dir=CACHE, delete=False) as draft:
            pickle.dump(result, draft)
        os.replace(draft.name, path)
    return result


def show_difference(old, new):
    for name in sorted(old.keys() | new.keys()):
        if old.get(name) != new.get(name):
            a, b = (side.get(name, b"(absent)").decode(errors="replace").split("\n")
                    for side in (old, new))
            first = next((i for i, pair in enumerate(zip(a, b)) if pair[0] != pair[1]),
                         min(len(a), len(b)))
            lines = list(difflib.unified_diff(a[first:first + 40], b[first:first + 40], n=0))
            print(f"  {name}, from line {first + 1}:")
            print("\n".join("    " + line[:200] for line in lines[3:11] if line[:2] != "@@"))


def parse_arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("old", type=Path)
    parser.add_argument("new", type=Path)
    parser.add_argument("--seed", default="1")
    parser.add_argument("--count", type=int, default=300)
    parser.add_argument("--verb", action="append", choices=CASES, help="may be repeated")
    parser.add_argument("--case", type=int, help="run only the case of this number")
    parser.add_argument("--verbose", action="store_true", help="print each case and its time")
    return parser.parse_args()


def compare(arguments, scratch):
    """Both programs run from the same path, where they find the same samples beside them."""
    key = fill(scratch), hashlib.sha256(arguments.old.read_bytes() +
                                        Path(__file__).read_bytes()).hexdigest()
    shutil.copy(arguments.old, scratch / "old")
    shutil.copy(arguments.new, scratch / "new")
    drawn, succeeded, differing = collections.Counter(), collections.Counter(), 0
    for number in range(arguments.count) if arguments.case is None else [arguments.case]:
        verb, case = draw_case(arguments.seed, number, arguments.verb or list(CASES))
        os.link(scratch / "old", scratch / "corrlens")
        old = cached_run(scratch, case, key)
        os.unlink(scratch / "corrlens")
        os.link(scratch / "new", scratch / "corrlens")
        start = time.monotonic()
        new = run(scratch, case)
        os.unlink(scratch / "corrlens")
        drawn[verb] += 1
        succeeded[verb] += old["status 0"] == b"0"
        differs = old != new or new["status 0"] == b"timed out"
        differing += differs
        if differs or arguments.verbose:
            print(f"{'DIFFERS' if differs else 'same'}: case {number}, status "
                  f"{new['status 0'].decode()}, {time.monotonic() - start:.2f} s:",
                  "; ".join(shlex.join(["corrlens"] + words) for words in case), flush=True)
            show_difference(old, new)
    print("Succeeded:", ", ".join(f"{v} {succeeded[v]}/{drawn[v]}" for v in CASES if drawn[v]))
    print(f"{differing} of {sum(drawn.values())} cases differ")
    return differing


if __name__ == "__main__":
    CACHE.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as temporary:
        sys.exit(1 if compare(parse_arguments(), Path(temporary).resolve()) else 0)
