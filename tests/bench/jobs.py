"""What run.py measures."""
from collections import namedtuple

Job = namedtuple("Job", "name arguments peer tolerance columns", defaults=(None, 1e-6, None))
Screen = namedtuple("Screen", "name arguments columns rows keys")

CONTRAST = "--meta samples.csv --group cell --adjust age"
TOP = "--show top:100"
LARGEST = f"{TOP} --sort size"

JOBS = [
    Job("Covariance contrast, 5,000 × 128",
        f"edges all-5000.csv {CONTRAST} --edge covariance {TOP}",
        "numpy_peer.py contrast all-5000.csv"),
    Job("Covariance contrast, 12,625 × 128", f"edges all.csv {CONTRAST} --edge covariance {TOP}"),
    Job("Covariance contrast, 20,000 × 128",
        f"edges all-20000.csv {CONTRAST} --edge covariance {TOP}"),
    Job("Pearson contrast, 12,625 × 128", f"edges all.csv {CONTRAST} {TOP}"),
    Job("Pearson with BY, classical, 5,000", f"edges all-5000.csv --inference classical {TOP}",
        "numpy_peer.py pearson all-5000.csv"),
    Job("Pearson with BY, calibrated, 5,000", f"edges all-5000.csv {LARGEST}",
        "numpy_peer.py pearson all-5000.csv", columns=["estimate"]),
    *(Job(f"Kendall, {p:,}", f"edges all-{p}.csv --edge kendall {LARGEST}",
          f"numpy_peer.py kendall all-{p}.csv") for p in (2000, 5000)),
    Job("Distance correlation, 2,000", f"edges all-2000.csv --edge dcor {TOP}",
        "numpy_peer.py dcor all-2000.csv"),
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
    Screen("whole ALL array, 160×45", f"all.csv {CONTRAST}", 160, 45, "jGg+-"),
]
