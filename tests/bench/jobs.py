"""What run.py measures: jobs, by the table that they are printed in, and the explorer's screens."""
from collections import namedtuple

# `kind` is "all" for the ALL array, "gaps" for that with missing cells, or one of data.py's.
Shape = namedtuple("Shape", "samples features kind", defaults=["chains"])
# `peer` is a name in prepare.RUNNERS, a function in peers/, and its options. Both sides run at
# `shapes`, and corrlens also at `alone`. `agree` has a relative tolerance for each column that is
# compared, in rows named by the `keys` columns; `check` gives that table where `command` does not.
# The word SECOND stands for a second table of the same samples.
# `depth` gives, for n samples, the summed inner sizes of the matrix products that the job needs.
Job = namedtuple("Job", "name command peer shapes alone agree keys check depth",
                 defaults=(None, (), (), {"estimate": 1e-6}, ("from", "to"), None, None))
Screen = namedtuple("Screen", "name shape arguments columns rows views has_sixel",
                    defaults=[False])
# `before` is typed first, and not timed.
View = namedtuple("View", "name opens moves before", defaults=[""])


def wide(features):
    return Shape(200, features)


def real(features):
    return Shape(128, features, "all")


SMALL, WIDE, TALL = Shape(50, 20), wide(20000), Shape(100000, 50)
SHORTER = Shape(10000, 50)
ALL = real(12625)
THREE = (SMALL, WIDE, TALL)
NARROWER = (SMALL, wide(2000), TALL)

TOP = "--show top:100"
EDGES = f"edges {TOP}"
CONTRAST = "--group group --adjust age"
BOOTSTRAP = f"{EDGES} --inference bootstrap"
COVARIANCES = f"{EDGES} {CONTRAST} --edge covariance"
PERMUTE = f"{COVARIANCES} --inference permutation --threshold max"
TESTS = {"estimate": 1e-6, "p": 1e-5, "kept": 0}
SINGLE = {"estimate": 1e-4}  # the peer works in single precision
SOLVED = {"estimate": 2e-2}  # the peer's solver stops sooner
SIMULATION = "simulate --demo case-study --compare basis=quadratic,intercept --seed 29000"
SUMMARY = {"agree": dict.fromkeys(["bias", "coverage", "fdr", "power"], 1e-8),
           "keys": ("n", "variant")}

MEASURES = [
    Job("pearson", EDGES, "NumPy pearson", THREE),
    Job("covariance", f"{EDGES} --edge covariance", "NumPy covariance", THREE, agree=TESTS,
        depth=lambda n: 2 * n),
    Job("spearman", f"{EDGES} --edge spearman", "NumPy spearman", THREE),
    Job("bicor", f"{EDGES} --edge bicor", "NumPy bicor", THREE),
    Job("kendall", f"{EDGES} --edge kendall", "NumPy kendall", (SMALL, wide(2000)), [WIDE], SINGLE),
    Job("kendall", f"{EDGES} --edge kendall", "pcaPP kendall", [SHORTER], [TALL]),
    Job("dcor", f"{EDGES} --edge dcor", "NumPy dcor", (SMALL, wide(2000)), [wide(5000)], SINGLE,
        depth=lambda n: n * (n - 1) // 2),
    Job("dcor", f"{EDGES} --edge dcor", "energy dcor", [Shape(10000, 8)], [TALL]),
    Job("mi", f"{EDGES} --edge mi", "NumPy mi", (SMALL, wide(2000)), [WIDE], SINGLE),
    Job("mi", f"{EDGES} --edge mi", "NumPy mi_by_pair", [TALL]),
    Job("partial", f"{EDGES} --penalty none", "NumPy partial", (SMALL, Shape(3000, 1500), TALL)),
]

PENALTIES = [
    Job("shrinkage", f"{EDGES} --penalty shrinkage", "NumPy shrinkage", THREE, depth=lambda n: n),
    Job("glasso at 0.3", f"{EDGES} --penalty glasso --lambda 0.3", "glassoFast glasso 0.3",
        (SMALL, wide(1000), TALL), [wide(5000)], SOLVED),
    Job("glasso by EBIC", f"{EDGES} --penalty glasso", "glassoFast ebic", (SMALL, wide(100), TALL),
        [wide(1000)], SOLVED),
    Job("nodewise at 0.3", f"{EDGES} --penalty nodewise --lambda 0.3", "huge nodewise 0.3",
        NARROWER, [wide(15000)], SOLVED),
    Job("nodewise by EBIC", f"{EDGES} --penalty nodewise", alone=NARROWER),
    Job("nodewise by StARS", f"{EDGES} --penalty nodewise --lambda stars", "huge stars",
        [wide(200)], (SMALL, wide(1000), TALL), {}),
    Job("debiased at 0.3", f"{EDGES} --penalty debiased --lambda 0.3", "huge debiased 0.3",
        NARROWER, [wide(15000)], SOLVED),
    Job("difference at 0.7", f"{EDGES} --penalty difference --group group --lambda 0.7",
        "NumPy difference 0.7", (SMALL, wide(1000), TALL), [wide(4000)], SINGLE),
]

INFERENCE = [
    Job("classical, pearson", f"{EDGES} --inference classical", "NumPy pearson", THREE, agree=TESTS,
        depth=lambda n: n),
    Job("calibrated contrast, covariance", COVARIANCES, "NumPy contrast", THREE, agree=TESTS,
        depth=lambda n: 2 * n),
    Job("calibrated contrast, pearson", f"{EDGES} {CONTRAST}", "NumPy fisher", THREE),
    Job("calibrated contrast, spearman", f"{EDGES} {CONTRAST} --edge spearman", alone=THREE),
    Job("pearson, the kept edges", "edges --show kept", alone=THREE),
    Job("pearson, by BH", f"{EDGES} --threshold bh", alone=THREE),
    Job("bootstrap, 100 times", f"{BOOTSTRAP} --resamples 100", "NumPy bootstrap 100",
        (SMALL, wide(1000)), agree={"estimate": 1e-6, "se": 0.6}, depth=lambda n: 100 * n),
    Job("bootstrap, 40 times", f"{BOOTSTRAP} --resamples 40", "NumPy bootstrap 40", [TALL]),
    Job("permutation, 100 times", f"{PERMUTE} --resamples 100", "NumPy permutations 100",
        (SMALL, wide(1000)), depth=lambda n: 200 * n),
    Job("permutation, 20 times", f"{PERMUTE} --resamples 20", "NumPy permutations 20", [TALL],
        [wide(5000)], depth=lambda n: 40 * n),
]

VERBS = [
    Job("nodes", "nodes --threshold abs:0.5", "NumPy nodes 0.5", THREE,
        agree={"degree": 0, "strength": 1e-6, "component": 0}, keys=["feature"]),
    Job("nodes, soft", "nodes --threshold soft:6", "NumPy soft_nodes 6", THREE,
        agree={"strength": 1e-6}, keys=["feature"], depth=lambda n: n),
    Job("describe", "describe", "NumPy describe", THREE, check="edges --features f0,f1"),
    Job("pair", "pair --pair f1,f2", "NumPy pair f1 f2", THREE, keys=("part", "name", "kind")),
    Job("shuffle, 5 times", "shuffle --resamples 5 --inference classical", "NumPy shuffle 5",
        (SMALL, wide(5000), TALL), [WIDE], agree={"kept": 0}, keys=("data", "run")),
    Job("lioness", "lioness", "NumPy lioness", (SMALL, wide(2000), SHORTER), [WIDE, TALL],
        dict.fromkeys(["s0", "s1", "s49"], 1e-7), ["feature"]),
    Job("compare", f"compare {TOP} --threshold abs:0.5 --pin adjust=age", "NumPy compare 0.5",
        THREE, agree={"estimate": 1e-6, "estimate_pinned": 1e-6},
        keys=("from", "to", "fate"), depth=lambda n: 2 * n),
    Job("export", "export --adjust age --show kept -o export", "NumPy export", NARROWER, [WIDE],
        check=f"{EDGES} --adjust age"),
    Job("report", "report -o report.html", "Matplotlib report", NARROWER, [WIDE], check=EDGES),
    Job("save", "save -o saved.corrlens", alone=THREE),
    Job("simulate, 800 analyses of 300 and 900", f"{SIMULATION} --sizes 300,900 --replicates 200",
        "R simulation 200 300 900", [None], **SUMMARY),
    Job("simulate, 400 analyses of 50", f"{SIMULATION} --sizes 50 --replicates 200",
        "R simulation 200 50", [None], **SUMMARY),
    Job("simulate, 10 analyses of 100,000", f"{SIMULATION} --sizes 100000 --replicates 5",
        "R simulation 5 100000", [None], **SUMMARY),
]

BLOCKS, ITEMS = Shape(200, 3000, "blocks"), Shape(2800, 25, "items")
CLASSICAL = "--inference classical --folds none"
BY_SIZE = "edges --threshold top:100 --show kept"
POOLED = f"{CONTRAST} --edge covariance --population pooled"
NODES = {"keys": ["feature"],
         "agree": dict.fromkeys(["strength", "expected_influence", "betweenness"], 1e-6)}
INTERVALS = {"keys": ["feature"],
             "agree": {f"{name}_{end}": 1e-6 for name in ("strength", "closeness", "betweenness")
                       for end in ("lower", "upper")}}

QUESTIONS = [
    Job("one feature against the rest", f"{EDGES} --from f0", "NumPy one_feature f0", [WIDE]),
    Job("a trait against some features", f"{EDGES} --from age --to f2*",
        "NumPy trait age f2", [WIDE]),
    Job("against a second table of 150", f"{EDGES} --with SECOND", "NumPy two_tables SECOND",
        [WIDE]),
    Job("modules, planted", "modules", "WGCNA modules", [BLOCKS], agree={"module": 0},
        keys=["feature"]),
    Job("modules", "modules", "WGCNA modules", [real(5000)], [*THREE, ALL], {}, ["feature"]),
    Job("collapsed modules", "edges --collapse modules", "WGCNA collapsed", [BLOCKS]),
    Job("rewiring, 200 permutations", "nodes --group group --sort-nodes rewiring",
        "NumPy rewiring 200", [real(1000), real(5000)], [ALL], {"rewiring": 1e-6}, ["feature"]),
    Job("fdr, 200 permutations", f"{EDGES} --group group --threshold fdr:0.05",
        "NumPy permutation_fdr 200 0.05", [real(1000)], [real(5000)],
        check=f"{BY_SIZE} --group group"),
    Job("three groups", f"{EDGES} --group site", "NumPy several_groups site", [wide(5000)],
        agree={"estimate": 1e-6, "p": 1e-5}, check=f"{EDGES} --group site --inference classical"),
    Job("a slope along age", f"{EDGES} --along age", "NumPy slope 5", [wide(5000)],
        check=f"{BY_SIZE} --along age"),
    Job("a pooled population", f"{EDGES} {POOLED}", "NumPy pooled", [wide(5000)],
        check=f"{BY_SIZE} {POOLED} {CLASSICAL}"),
    Job("polychoric", f"{EDGES} --edge polychoric", "psych polychoric",
        [ITEMS, Shape(1000, 60, "items")], agree={"estimate": 1e-3}),
    Job("polychoric glasso by EBIC", f"{EDGES} --edge polychoric --penalty glasso",
        "qgraph polychoric_ebic", [ITEMS], agree=SOLVED),
    Job("spearman glasso by EBIC", f"{EDGES} --edge spearman --penalty glasso --gamma 0.25",
        "qgraph spearman_ebic 0.25", [ITEMS], agree=SOLVED),
    Job("centralities", "nodes --threshold none", "qgraph centralities", [ITEMS], **NODES),
    Job("centralities", "nodes --threshold abs:0.2", "igraph fast_centralities 0.2", [wide(1000)],
        **NODES),
    Job("centralities, 200 resamples and stability",
        "nodes --threshold none --inference bootstrap --resamples 200", "igraph stability 200",
        [ITEMS, wide(100)], **INTERVALS),
    Job("the same of a polychoric glasso",
        "nodes --edge polychoric --penalty glasso --inference bootstrap --resamples 200",
        alone=[ITEMS]),
]

FIGURES = [
    *(Job(f"plot {kind}", f"plot {kind} -o figure.pdf", f"Matplotlib {kind}", NARROWER, [WIDE],
          check=EDGES) for kind in ("forest", "heatmap", "network")),
    Job("plot pair", "plot pair --pair f0,f1 -o figure.pdf", "Matplotlib scatter f0 f1", THREE,
        check="edges --features f0,f1"),
    Job("plot path", "plot path --penalty nodewise --lambda 0.2 -o figure.pdf", "huge path 0.2",
        (SMALL, wide(1000), TALL), agree=SOLVED, check=f"{EDGES} --penalty nodewise --lambda 0.2"),
    *(Job(f"plot {kind}", f"plot {kind} {CONTRAST} {options} -o figure.pdf", alone=THREE)
      for kind, options in [("groups", ""), ("lioness", ""), ("definitions", ""), ("drivers", ""),
                            ("influence", ""), ("means", ""), ("steps", ""),
                            ("nodes", "--threshold top:100"), ("compare", "--pin adjust=none"),
                            ("shuffle", "--resamples 5")]),
    *(Job(f"plot {kind}", f"plot {kind} --demo case-study -o figure.pdf", alone=[None])
      for kind in ("demo", "lab")),
]

REAL = [
    Job("covariance contrast", COVARIANCES, "NumPy classical_contrast", [real(5000)], agree=TESTS,
        check=f"{COVARIANCES} {CLASSICAL}"),
    Job("covariance contrast, the same test", COVARIANCES, "NumPy contrast", [real(5000)],
        agree=TESTS, depth=lambda n: 2 * n),
    Job("pearson contrast", f"{EDGES} {CONTRAST}", alone=[ALL]),
]

FILES = [
    Job("reading", "edges --features f0,f1", "fread reading f0 f1", (*THREE, wide(100000))),
    Job("reading", "edges --features 1005_at,1065_at", "fread reading 1005_at 1065_at", [ALL]),
    Job("writing 10 million edges", "edges -o edges.tsv", "copy copy edges.tsv", [wide(4473)],
        agree=None),
]


def only_at(shapes, table, name):
    """One of a table's jobs, at these sizes alone."""
    job = next(job for job in table if job.name == name)
    return job._replace(shapes=shapes, alone=(), depth=None)


# The table of README.md. It ends with the two times of HEADLINE_SCREEN.
HEADLINE = [
    only_at([ALL], REAL, "covariance contrast"),
    Job("covariance contrast, plain peer", COVARIANCES, "NumPy plain_contrast", [real(5000)],
        agree={**TESTS, "p_adjusted": 1e-5}),
    Job("pearson", EDGES, "NumPy pearson", [ALL], agree=TESTS,
        check=f"{EDGES} --inference classical"),
    Job("pearson, with the peer's test", f"{EDGES} --inference classical", "NumPy pearson", [ALL],
        agree=TESTS),
    Job("pearson, by BH", f"{EDGES} --threshold bh", "NumPy pearson bh", [ALL], agree=TESTS,
        check=f"{EDGES} --threshold bh --inference classical"),
    Job("pearson, 2% of cells missing", f"{EDGES} --missing pairwise", "WGCNA pairwise",
        [Shape(128, 5000, "gaps")], check=f"{BY_SIZE} --missing pairwise"),
    Job("pearson, writing the kept edges", "edges --show kept -o kept.tsv", alone=[ALL]),
    Job("covariance contrast, 1,000 permutations", f"{PERMUTE} --resamples 1000",
        "NumPy permutations 1000", [real(1000)]),
    Job("kendall", f"{EDGES} --edge kendall", "NumPy kendall", [real(5000)], agree=SINGLE),
    Job("glasso at 0.3", f"{EDGES} --penalty glasso --lambda 0.3", "glassoFast glasso 0.3",
        [real(1000)], agree=SOLVED),
    only_at([WIDE], PENALTIES, "shrinkage"),
    only_at([WIDE, TALL], FILES, "reading"),
    only_at([TALL], MEASURES, "pearson"),
    *(only_at([WIDE], VERBS, name) for name in ("nodes", "compare", "pair")),
    only_at([WIDE], QUESTIONS, "one feature against the rest"),
    only_at([WIDE], QUESTIONS, "against a second table of 150"),
    only_at([real(5000)], QUESTIONS, "modules"),
    only_at([real(5000)], QUESTIONS, "rewiring, 200 permutations"),
    only_at([ITEMS], QUESTIONS, "centralities, 200 resamples and stability"),
    only_at([ITEMS], QUESTIONS, "polychoric glasso by EBIC"),
]
HEADLINE_SCREEN = Screen("the explorer", ALL, "", 160, 45, [])

TABLES = {"The ALL array": REAL, "Measures": MEASURES, "Penalties": PENALTIES,
          "Inference": INFERENCE, "Files": FILES, "Verbs": VERBS, "Questions": QUESTIONS,
          "Plots": FIGURES}
GROWING = MEASURES + PENALTIES + INFERENCE

# In the order in which one explorer visits them. Edges opens with the program.
VIEWS = [
    View("edges", None, "jGg+-"), View("pair", "2", "jjk"), View("definitions", "E", "jjl"),
    View("drivers", "D", "jjl"), View("influence", "I", "jjl"), View("means", "B", "jjl"),
    View("steps", "K", "lllh"), View("path", "3", "+-"), View("data", "4", "jjk"),
    View("matrix", "6", "ljzZ"), View("graph", "7", "ljzZ"), View("nodes", "7", "jj>"),
    View("shuffle", "5", "jk"), View("compare", "C", "jjl", before="1:pin adjust=none\r"),
]
DEMO_VIEWS = [View("edges", None, "jk+-"), View("pair", "2", "jr+-"), View("demo", "8", "r+-"),
              View("lab", "S", "\r\r")]

# BY keeps no contrast there, which would leave the graph and the comparison empty.
SOME_KEPT = f"{CONTRAST} --threshold top:1000"
SCREENS = [
    Screen("ALL", ALL, SOME_KEPT, 160, 45, VIEWS),
    Screen("ALL, sixel", ALL, SOME_KEPT, 160, 45, VIEWS, has_sixel=True),
    Screen("small", SMALL, "--adjust age", 80, 24, VIEWS),
    Screen("wide", WIDE, "--adjust age", 160, 45, VIEWS),
    Screen("tall", TALL, "--adjust age", 160, 45, VIEWS),
    Screen("demo", None, "--demo case-study", 80, 24, DEMO_VIEWS),
]
