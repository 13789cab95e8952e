"""The benchmark's jobs in vectorised NumPy: numpy_peer.py JOB FILE.

Prints the 100 strongest edges, and on standard error the seconds from reading to ranking.
"""
import sys
import time

import numpy as np
import pandas as pd
from scipy.special import digamma, stdtr, stdtrit


def adjust_by(ascending, family):
    scaled = ascending * (family * (digamma(family + 1) + np.euler_gamma))
    scaled /= np.arange(1, len(ascending) + 1)
    return np.minimum(np.minimum.accumulate(scaled[::-1])[::-1], 1)


def table_of(names, upper, top, **columns):
    return pd.DataFrame({"from": names[upper[0][top]], "to": names[upper[1][top]], **columns})


def strongest(names, upper, estimate, size, df):
    """The 100 smallest p-values, adjusted by BY: every test is done, and all are sorted."""
    p = 2 * stdtr(df, -size)
    order = np.argsort(p)
    top = order[:100]
    return table_of(names, upper, top, estimate=estimate[top], p=p[top],
                    p_adjusted=adjust_by(p[order], len(p))[:100])


def lean_strongest(names, upper, estimate, size, df):
    """The same, with p-values only where BY could bring them below 1."""
    top = np.argpartition(-size, 100)[:100]
    top = top[np.argsort(-size[top])]
    hopeful = size[size > -stdtrit(df, 0.5 / np.log(len(size)))]
    p = 2 * stdtr(df, np.sort(-hopeful))
    return table_of(names, upper, top, estimate=estimate[top], p=p[:100],
                    p_adjusted=adjust_by(p, len(size))[:100])


def group_covariances(values, age, upper):
    """Calibrated covariances given age, their products' variances, and the effective size."""
    m = len(age)
    q, _ = np.linalg.qr(np.column_stack([np.ones(m), age]))
    maker = np.eye(m) - q @ q.T
    scale = np.sqrt(np.diag(maker))
    nu = m ** 2 / np.sum((maker / np.outer(scale, scale)) ** 2)
    residuals = values @ maker / scale
    squares = residuals ** 2
    estimate = (residuals @ residuals.T)[upper] / m
    spread = ((squares @ squares.T)[upper] / m - estimate ** 2) * (nu / (nu - 2))
    variance = squares.mean(axis=1)
    tails = np.sqrt(np.maximum((squares ** 2).mean(axis=1) / variance - 3 * variance, 0))
    least = np.outer(0.9 * variance, variance)[upper]
    least += np.abs(estimate) * np.outer(tails, tails)[upper]
    return estimate, np.maximum(spread, least), nu


def read_study(assay):
    samples = pd.read_csv("samples.csv", dtype={"id": str}).dropna(subset=["age"])
    return assay[samples.id].to_numpy(), samples.age.to_numpy(), (samples.cell == "T").to_numpy()


def differences_between(values, age, second, upper):
    """Each edge's contrast, the size of its statistic, and the degrees of freedom."""
    (c0, s0, n0), (c1, s1, n1) = (
        group_covariances(values[:, members], age[members], upper) for members in (~second, second))
    shares = 1 / n0 + 1 / n1
    variance = np.maximum(s0 / n0 + s1 / n1, (n0 * s0 + n1 * s1) * (shares / (n0 + n1)))
    df = shares ** 2 / (1 / (n0 ** 2 * (n0 - 1)) + 1 / (n1 ** 2 * (n1 - 1)))
    estimate = c1 - c0
    return estimate, np.abs(estimate) / np.sqrt(variance), df


def contrast(assay, rank=strongest):
    upper = np.triu_indices(len(assay), 1)
    return rank(assay.index, upper, *differences_between(*read_study(assay), upper))


def permutations(assay):
    values, age, second = read_study(assay)
    upper = np.triu_indices(len(assay), 1)
    estimate, size, _ = differences_between(values, age, second, upper)
    random = np.random.default_rng(1)
    reached, maxima = np.ones(len(size)), np.empty(1000)
    for b in range(len(maxima)):
        permuted = differences_between(values, age, random.permutation(second), upper)[1]
        reached += permuted >= size
        maxima[b] = permuted.max()
    top = np.lexsort((-size, reached))[:100]
    return table_of(assay.index, upper, top, estimate=estimate[top], p=reached[top] / 1001,
                    p_adjusted=(1 + (maxima >= size[top, None]).sum(axis=1)) / 1001)


def lean_contrast(assay):
    return contrast(assay, lean_strongest)


def largest(names, matrix):
    """The table of the 100 largest entries above the diagonal, with no tests."""
    upper = np.triu_indices(len(names), 1)
    values = matrix[upper]
    top = np.argpartition(-np.abs(values), 100)[:100]
    return table_of(names, upper, top, estimate=values[top])


def cosines(vectors):
    products = vectors @ vectors.T
    scale = 1 / np.sqrt(np.diag(products))
    products *= scale
    products *= scale[:, None]
    return products


def pearson(assay):
    upper = np.triu_indices(len(assay), 1)
    r = np.corrcoef(assay.to_numpy())[upper]
    df = assay.shape[1] - 2
    return lean_strongest(assay.index, upper, r, np.abs(r) * np.sqrt(df / (1 - r * r)), df)


def differences(values):
    return np.hstack([values[:, i + 1:] - values[:, i:i + 1] for i in range(values.shape[1])])


def kendall(assay):
    ranks = assay.rank(axis=1).to_numpy(np.float32)
    return largest(assay.index, cosines(np.sign(differences(ranks))))


def dcor(assay):
    values = np.ascontiguousarray(assay.to_numpy())
    n = values.shape[1]
    ordered = np.sort(values, axis=1)
    sums = (2 * np.arange(n) - n) * ordered - 2 * (np.cumsum(ordered, axis=1) - ordered)
    rows = np.take_along_axis(sums + ordered.sum(axis=1, keepdims=True),
                              np.argsort(np.argsort(values, axis=1), axis=1), axis=1)
    distances = np.abs(differences(values))
    totals = rows.sum(axis=1) / n
    squares = 2 * (distances @ distances.T) - 2 / n * (rows @ rows.T) + np.outer(totals, totals)
    scale = np.sqrt(np.diag(squares))
    return largest(assay.index, np.sqrt(squares / np.outer(scale, scale)))


if __name__ == "__main__":
    start = time.perf_counter()
    table = globals()[sys.argv[1]](pd.read_csv(sys.argv[2], index_col=0))
    table.to_csv(sys.stdout, sep="\t", index=False)
    print(time.perf_counter() - start, file=sys.stderr)
