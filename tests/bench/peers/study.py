"""What the peers in Python share: the data, and a search of all pairs in strips."""
import time
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.special import digamma, stdtr, stdtrit

try:
    import pyarrow.csv
except ImportError:
    pyarrow = None

LISTED = 100
CELLS_IN_A_STRIP = 1 << 21


def read_csv(path):
    """The first column as the index. pyarrow is the faster reader, where there is one."""
    if not pyarrow:
        return pd.read_csv(path, index_col=0, dtype={"id": str})
    options = pyarrow.csv.ConvertOptions(column_types={"id": pyarrow.string()})
    frame = pyarrow.csv.read_csv(path, convert_options=options).to_pandas()
    return frame.set_index(frame.columns[0])


def write_tsv(frame, path):
    if not pyarrow:
        return frame.to_csv(path, sep="\t", index=False)
    return pyarrow.csv.write_csv(pyarrow.Table.from_pandas(frame, preserve_index=False), path,
                                 pyarrow.csv.WriteOptions(delimiter="\t"))


class Study:
    """Each file is read on first use. The sheet is taken to be in the table's order."""

    def __init__(self, table, sheet):
        self.paths = table, sheet
        self.start = None

    def restart_clock(self):
        self.start = time.perf_counter(), time.process_time()

    @cached_property
    def frame(self):
        return read_csv(self.paths[0])

    @cached_property
    def sheet(self):
        return read_csv(self.paths[1])

    @cached_property
    def values(self):
        """Features × samples."""
        values = self.frame.to_numpy()
        return np.ascontiguousarray(values.T if self.frame.index.name == "id" else values)

    @cached_property
    def names(self):
        return self.frame.columns if self.frame.index.name == "id" else self.frame.index

    def groups(self):
        """The values, ages and membership of the second group, of the samples with an age."""
        known = self.sheet.age.notna().to_numpy()
        second = (self.sheet.group == self.sheet.group.max()).to_numpy()
        return self.values[:, known], self.sheet.age.to_numpy()[known], second[known]

    def table(self, first, second, **columns):
        return pd.DataFrame({"from": self.names[first], "to": self.names[second], **columns})


def unit(vectors):
    return vectors / np.sqrt(np.einsum("ij,ij->i", vectors, vectors))[:, None]


def standardise(values):
    return unit(values - values.mean(axis=1, keepdims=True))


def residuals_given(values, *covariates):
    """Residuals weighted to equal variance, and how many independent samples they are worth."""
    m = values.shape[1]
    q, _ = np.linalg.qr(np.column_stack([np.ones(m), *covariates]))
    left = 1 - (q * q).sum(axis=1)
    leaning = q / np.sqrt(left)[:, None]
    nu = m ** 2 / (m + np.sum((leaning.T @ leaning) ** 2) - np.sum((1 / left - 1) ** 2))
    return (values - values @ q @ q.T) / np.sqrt(left), float(nu)


def strips(count):
    """Rows and columns that cover the upper triangle, a few megabytes at a time."""
    height = max(CELLS_IN_A_STRIP // count, 256)
    return [(slice(i, i + height), slice(i, count)) for i in range(0, count - 1, height)]


def products_of(vectors):
    return lambda rows, columns: vectors[rows] @ vectors[columns].T


def sized(block):
    """A scorer that ranks the estimates by their size."""
    def score(rows, columns):
        estimate = block(rows, columns)
        return np.abs(estimate), estimate
    return score


def scan(count, score, floor=np.inf, listed=LISTED):
    """Indices and scores of the `listed` largest pairs and all above `floor`, largest first.

    `score` gives a block of sizes, and then any other blocks that are wanted."""
    found, bar = [], 0
    for rows, columns in strips(count):
        size, *others = score(rows, columns)
        size[:, :len(size)][np.tri(len(size), dtype=bool)] = 0
        if not found and listed < size.size:
            bar = np.partition(size.ravel(), -listed)[-listed] * (1 - 1e-6) if listed else np.inf
        i, j = np.divmod(np.flatnonzero(size > min(bar, floor)), size.shape[1])
        found.append([i + rows.start, j + rows.start, *(each[i, j] for each in (size, *others))])
    columns = [np.concatenate(parts) for parts in zip(*found)]
    order = np.argsort(-columns[2])
    return [column[order] for column in columns]


def largest(study, block):
    """The table of the largest edges, with no tests."""
    i, j, _, estimate = (each[:LISTED] for each in scan(len(study.names), sized(block)))
    return study.table(i, j, estimate=estimate)


def family_of(count):
    """The number of pairs, and Benjamini and Yekutieli's factor for it."""
    pairs = count * (count - 1) // 2
    return pairs, digamma(pairs + 1) + np.euler_gamma


def least_t(count, df):
    """No smaller statistic can be kept by BY, so none needs a p-value."""
    return -stdtrit(df, 0.025 / family_of(count)[1])


def tested(study, i, j, t, estimate, df):
    """The table of edges in order of `t`, with p-values and BY's decision at 0.05."""
    pairs, factor = family_of(len(study.names))
    p = 2 * stdtr(df, -t)
    ranks = np.arange(1, len(p) + 1)
    kept = ranks <= ranks[p <= ranks * (0.05 / pairs / factor)].max(initial=0)
    end = max(kept.sum(), LISTED)
    return study.table(i[:end], j[:end], estimate=estimate[:end], p=p[:end], kept=kept[:end] * 1)
