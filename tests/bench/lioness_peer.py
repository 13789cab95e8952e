"""LIONESS in vectorised NumPy, by rank-one updates: lioness_peer.py JOB FILE.

Prints the table, and on standard error the seconds from reading to having it, without printing.
"""
import sys
import time

import numpy as np
import pandas as pd


def strengths(assay):
    """Features × samples. Each sample's network is built in place, in one reused matrix."""
    values = assay.to_numpy()
    n = values.shape[1]
    centred = values - values.mean(axis=1, keepdims=True)
    unit = centred / np.linalg.norm(centred, axis=1, keepdims=True)
    whole = unit @ unit.T
    scaled = whole * (n / (n - 1))
    own = np.empty_like(whole)
    sums = np.empty_like(values)
    for i, removed in enumerate(np.ascontiguousarray(unit.T) * np.sqrt(n / (n - 1))):
        stretch = 1 / np.sqrt(1 - removed ** 2)
        np.outer(removed, removed, out=own)
        own -= whole
        own *= stretch
        own *= stretch[:, None]
        own += scaled
        np.fill_diagonal(own, 0)
        sums[:, i] = (n - 1) * np.abs(own, out=own).sum(axis=1)
    return pd.DataFrame(sums, assay.index.rename("feature"), assay.columns)


if __name__ == "__main__":
    start = time.perf_counter()
    table = globals()[sys.argv[1]](pd.read_csv(sys.argv[2], index_col=0))
    print(time.perf_counter() - start, file=sys.stderr)
    table.to_csv(sys.stdout, sep="\t")
