"""What run.py measures."""
from collections import namedtuple

# `check` gives the table to compare, where `arguments` do not; `keys` columns name a row.
Job = namedtuple("Job", "name arguments peer tolerance columns check keys",
                 defaults=(None, 1e-6, None, None, 2))
Screen = namedtuple("Screen", "name arguments columns rows keys")

CONTRAST = "--meta samples.csv --group cell --adjust age"
TOP = "--show top:100"

JOBS = [
    Job("Covariance contrast, 5,000 × 128",
        f"edges all-5000.csv {CONTRAST} --edge covariance {TOP}",
        "numpy_peer.py contrast all-5000.csv"),
    Job("Covariance contrast, 5,000 × 128, lean peer",
        f"edges all-5000.csv {CONTRAST} --edge covariance {TOP}",
        "numpy_peer.py lean_contrast all-5000.csv"),
    Job("Covariance contrast, 12,625 × 128", f"edges all.csv {CONTRAST} --edge covariance {TOP}"),
    Job("Covariance contrast, 20,000 × 128",
        f"edges all-20000.csv {CONTRAST} --edge covariance {TOP}"),
    Job("Pearson contrast, 12,625 × 128", f"edges all.csv {CONTRAST} {TOP}"),
    Job("Pearson with BY, classical, 5,000", f"edges all-5000.csv --inference classical {TOP}",
        "numpy_peer.py pearson all-5000.csv"),
    Job("Pearson with BY, calibrated, 5,000", f"edges all-5000.csv {TOP}",
        "numpy_peer.py pearson all-5000.csv", columns=["estimate"]),
    *(Job(f"Kendall, {p:,}", f"edges all-{p}.csv --edge kendall {TOP}",
          f"numpy_peer.py kendall all-{p}.csv") for p in (2000, 5000)),
    Job("Distance correlation, 2,000", f"edges all-2000.csv --edge dcor {TOP}",
        "numpy_peer.py dcor all-2000.csv"),
    Job("Shrinkage, 2,000", f"edges all-2000.csv --penalty shrinkage {TOP}",
        "r_peer.R shrinkage all-2000.csv"),
    *(Job(f"Glasso at {value}, 1,000",
          f"edges all-1000.csv --penalty glasso --lambda {value} {TOP}",
          f"r_peer.R glasso all-1000.csv {value}", 1e-3) for value in (0.5, 0.3)),
    Job("Glasso by EBIC, 100", f"edges all-100.csv --penalty glasso {TOP}",
        "r_peer.R ebic all-100.csv", 1e-3),
    Job("Nodewise path, 1,000",
        "plot path all-1000.csv --penalty nodewise --lambda 0.1 -o path.svg",
        "r_peer.R nodewise-path all-1000.csv 0.1", 1e-2,
        check=f"edges all-1000.csv --penalty nodewise --lambda 0.1 {TOP}"),
    Job("1,000 permutations of a contrast, 500",
        f"edges all-500.csv {CONTRAST} --edge covariance --inference permutation --threshold max"
        f" {TOP}", "numpy_peer.py permutations all-500.csv", columns=["estimate"]),
    Job("LIONESS node strengths, 2,000 × 128", "lioness all-2000.csv",
        "lioness_peer.py strengths all-2000.csv", 1e-8, keys=1),
    Job("The case study's simulation, 800 analyses",
        "simulate --demo case-study --sizes 300,900 --compare basis=quadratic,intercept"
        " --replicates 200 --seed 29000", "r_peer.R simulation", 1e-8),
    *(Job(f"{edge}, 5,000", f"edges all-5000.csv --edge {edge} {TOP}")
      for edge in ("spearman", "bicor", "mi")),
    *(Job(f"{edge}, 50 × 10,000 samples", f"edges tall.csv --edge {edge} {TOP}")
      for edge in ("pearson", "spearman", "kendall", "bicor", "dcor", "mi")),
]

SCREENS = [
    Screen("shared-driver, 80×24", "--demo shared-driver", 80, 24, "+-r"),
    Screen("case-study, 160×45", "--example case-study", 160, 45, "jk+-"),
    Screen("leukaemia, 80×24", "--example leukaemia", 80, 24, "G2k1g+-"),
    Screen("bladder, 160×45", "--example bladder", 160, 45, "jG+-g"),
    Screen("glasso path, 80×24",
           "--example bladder --top-variance 50 --penalty glasso --view path", 80, 24, "++--"),
    Screen("cross-fitting steps, whole ALL array, 80×24", f"all.csv {CONTRAST} --view steps",
           80, 24, "lllllhhhhh"),
    Screen("whole ALL array, 160×45", f"all.csv {CONTRAST}", 160, 45, "jGg+-"),
]
