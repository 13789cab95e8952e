"""What run.py measures."""
from collections import namedtuple

Job = namedtuple("Job", "name arguments peer tolerance", defaults=(None, 1e-6))
Screen = namedtuple("Screen", "name arguments columns rows keys")

CONTRAST = "--meta samples.csv --group cell --adjust age"
TOP = "--show top:100"

JOBS = [
    Job("Covariance contrast, 5,000 × 128",
        f"edges all-5000.csv {CONTRAST} --edge covariance {TOP}",
        "numpy_peer.py contrast all-5000.csv"),
    Job("Covariance contrast, 12,625 × 128", f"edges all.csv {CONTRAST} --edge covariance {TOP}"),
    Job("Covariance contrast, 20,000 × 128",
        f"edges all-20000.csv {CONTRAST} --edge covariance {TOP}"),
    Job("Pearson contrast, 12,625 × 128", f"edges all.csv {CONTRAST} {TOP}"),
]

SCREENS = [
    Screen("shared-driver, 80×24", "--demo shared-driver", 80, 24, "+-r"),
    Screen("case-study, 160×45", "--example case-study", 160, 45, "jk+-"),
    Screen("leukaemia, 80×24", "--example leukaemia", 80, 24, "G2k1g+-"),
    Screen("bladder, 160×45", "--example bladder", 160, 45, "jG+-g"),
    Screen("whole ALL array, 160×45", f"all.csv {CONTRAST}", 160, 45, "jGg+-"),
]
