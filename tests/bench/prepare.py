"""Installs the peers, says how each is started, and makes the data."""
import os
import shutil
import subprocess
from pathlib import Path

HERE = Path(__file__).resolve().parent
TOP = HERE.parents[1]
PROGRAM = Path(os.environ.get("CORRLENS", TOP / "build" / "corrlens")).resolve()
FOLDER = Path(os.environ.get("CORRLENS_BENCH", TOP / "build" / "bench")).resolve()
OUTPUT = FOLDER / f"output-{os.getpid()}"
CONDA = FOLDER / "peers"
SECOND_FEATURES = 150
# The kinds of data that come from the ALL array, and the share of their cells that is missing.
MISSING_SHARES = {"all": "0", "gaps": "0.02"}

DEBIAN_PACKAGES = ("time procps r-bioc-all r-cran-data.table r-cran-huge r-cran-energy "
                   "r-cran-pcapp r-cran-wgcna r-cran-psych r-cran-qgraph r-cran-igraph")
CONDA_PACKAGES = "python numpy scipy pandas pyarrow-core matplotlib-base r-glassofast r-data.table"
IN_PLACE_OF_CONDA = "python3-pandas python3-scipy python3-matplotlib r-cran-glasso"

# For each peer: its interpreter, and whether conda-forge's is preferred to Debian's.
RUNNERS = {"NumPy": ("python3", True), "Matplotlib": ("python3", True), "copy": ("python3", True),
           "glassoFast": ("Rscript", True), "fread": ("Rscript", True), "R": ("Rscript", True),
           **dict.fromkeys("huge energy pcaPP WGCNA psych qgraph igraph".split(),
                           ("Rscript", False))}
SCRIPTS = {"python3": HERE / "peers" / "main.py", "Rscript": HERE / "peers" / "main.R"}


def has_conda():
    return (CONDA / "bin" / "Rscript").exists()


def install():
    FOLDER.mkdir(parents=True, exist_ok=True)
    if "CORRLENS" not in os.environ:
        subprocess.run([TOP / "bootstrap"], check=True)
    if not has_conda() and shutil.which("micromamba"):
        subprocess.run(["micromamba", "create", "-y", "-q", "-p", CONDA, "--override-channels",
                        "-c", "conda-forge", *CONDA_PACKAGES.split()], stdout=2)
    packages = DEBIAN_PACKAGES if has_conda() else f"{DEBIAN_PACKAGES} {IN_PLACE_OF_CONDA}"
    subprocess.run([TOP / "bootstrap", "install-packages", *packages.split()], check=True)


def interpreter(peer):
    """The command line that starts a peer's script."""
    name, prefers_conda = RUNNERS[peer]
    folder = CONDA / "bin" if prefers_conda and has_conda() else Path("/usr/bin")
    return [folder / name, SCRIPTS[name]]


def name_of(peer):
    """Debian has no glassoFast, so glasso stands in."""
    name = peer.split()[0]
    return "glasso" if name == "glassoFast" and not has_conda() else name


def describe():
    """A sentence on the machine, and on the peers that were found."""
    def versions(peer):
        return subprocess.check_output(interpreter(peer), text=True).strip()

    lines = Path("/proc/cpuinfo").read_text().splitlines()
    model = next((line.split(": ")[1] for line in lines if line.startswith("model name")), "a CPU")
    pin = os.environ.get("OPENBLAS_CORETYPE")
    kernels = f" On both sides, OpenBLAS is held to its {pin} kernels."
    return (f"On {os.cpu_count()} cores of {model}.{kernels if pin else ''} "
            f"From {'conda-forge' if has_conda() else 'Debian'}: {versions('NumPy')}; "
            f"{versions('R')}. R's other packages are Debian's.")


def files(shape):
    """The paths of a shape's table and sample sheet, which are made on first use."""
    stem = f"{shape.kind}-{shape.samples}x{shape.features}"
    names = [FOLDER / f"{stem}.csv", FOLDER / f"{stem}-samples.csv"]
    if not names[1].exists():
        arguments = [str(shape.features), *names]
        if shape.kind in MISSING_SHARES:
            command = ["/usr/bin/Rscript", HERE / "data.R", *arguments, MISSING_SHARES[shape.kind]]
        else:
            command = [interpreter("NumPy")[0], HERE / "data.py", shape.kind, str(shape.samples),
                       *arguments]
        subprocess.run(command, check=True)
    return names


def words(command, shape):
    """A command's words, with the path of a second table in place of SECOND."""
    return [files(shape._replace(features=SECOND_FEATURES))[0] if word == "SECOND" else word
            for word in command.split()]


def source(shape):
    """corrlens's arguments for a shape; none where the job names a demo."""
    return [files(shape)[0], "--meta", files(shape)[1]] if shape else []
