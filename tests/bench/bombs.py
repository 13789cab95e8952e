"""Times the refusal of gzip files that unpack to 4 GB, under a cap of 1 GB on memory."""
import gzip

import prepare
from keys import duration
from timing import run_once

BOMBS = {"rows": b"1,1,1,1\n", "blank lines": b"\n", "spaces": b" "}
WAYS = ['"$0" edges bomb.gz', 'cat bomb.gz | "$0" edges -']


def measure(piece, clock):
    """The time and the peak from a file, and then from a pipe."""
    (prepare.OUTPUT / "bomb.gz").write_bytes(gzip.compress(piece * (2**20 // len(piece))) * 4096)
    cells = []
    for way in WAYS:
        script = f"ulimit -v 1048576; {way} 2>why; [ $? = 1 ] && grep limit why || ! cat why >&2"
        run = run_once(["sh", "-c", script, prepare.PROGRAM], clock)
        cells += ([f"over {run.seconds:.0f} s", ""] if run.is_over
                  else [duration(run.seconds), f"{run.megabytes:.0f} MB"])
    return cells
