"""The fastest peers: single precision, strips of 128 rows, and classical tests.

Each gives the strongest edges, and the number that the threshold keeps. That number comes from
critical values of the statistic, so only the listed edges get a p-value.
"""
import numpy as np
from scipy.special import ndtr, ndtri, stdtr, stdtrit

from study import LISTED, family_of, standardise

HEIGHT = 128
LEVEL = 0.05


def screen(count, fill, floor):
    """Every size that reaches `floor`, in rising order; and the pairs of the largest sizes.

    `fill(rows, columns, size, *spare)` writes a strip's sizes, and has two more arrays for its
    work. They are reused, since fresh memory costs more than the arithmetic."""
    buffers = np.empty((3, HEIGHT * count), np.float32)
    found, leaders, bar = [], np.empty((3, 0)), 0
    for start in range(0, count - 1, HEIGHT):
        height, width = min(HEIGHT, count - start), count - start
        size, *spare = buffers[:, :height * width].reshape(3, height, width)
        fill(slice(start, start + height), slice(start, count), size, *spare)
        size[:, :height][np.tri(height, dtype=bool)] = -1
        if not start:
            bar = max(np.partition(size.ravel(), -LISTED)[-LISTED], 0)
        at = np.flatnonzero(size >= np.float32(min(bar, floor)))
        found.append(size.take(at))
        best = np.flatnonzero(found[-1] >= np.float32(bar))
        i, j = np.divmod(at[best], width)
        leaders = np.hstack([leaders, [found[-1][best], i + start, j + start]])
        leaders = leaders[:, np.argsort(-leaders[0])[:LISTED]]
        bar = leaders[0, -1]
    sizes = np.concatenate(found)
    sizes.sort()
    return sizes, *leaders[1:].astype(np.intp)


def discoveries(count, fill, critical, rule):
    """The strongest pairs, and how many pairs BY or BH keeps. `critical` turns p into a size."""
    pairs, factor = family_of(count)
    level = LEVEL / (factor if rule == "by" else 1)
    sizes, i, j = screen(count, fill, critical(level))
    kept, before = len(sizes), 0
    while kept and kept != before:
        least = np.float32(critical(level * kept / pairs))
        kept, before = len(sizes) - sizes.searchsorted(least), kept
    return i, j, kept


def listed(study, i, j, kept, **columns):
    return study.table(i, j, **columns, kept=(np.arange(len(i)) < kept) * 1, discoveries=kept)


def correlations(study, vectors, rule="by"):
    """The t test, in which r ranks as t does."""
    df, single = vectors.shape[1] - 2, vectors.astype(np.float32)

    def fill(rows, columns, size, *_):
        np.abs(np.matmul(single[rows], single[columns].T, out=size), out=size)
    i, j, kept = discoveries(len(vectors), fill,
                             lambda p: 1 / np.sqrt(1 + df / stdtrit(df, p / 2) ** 2), rule)
    r = np.einsum("ij,ij->i", vectors[i], vectors[j])
    return listed(study, i, j, kept, estimate=r,
                  p=2 * stdtr(df, -np.abs(r) * np.sqrt(df / (1 - r * r))))


def pearson(study, rule="by"):
    return correlations(study, standardise(study.values), rule)


def classical_contrast(study):
    """Covariances given age, whose variance is that of the mean of the residuals' products."""
    values, age, second = study.groups()
    groups = []
    for members in (~second, second):
        q, _ = np.linalg.qr(np.column_stack([np.ones(members.sum()), age[members]]))
        own = values[:, members]
        groups.append(own - own @ q @ q.T)
    # With m samples, the variance of c is sum(x^2 y^2) / (m (m - 1)) - c^2 / (m - 1).
    m0, m1 = (group.shape[1] for group in groups)
    x0, x1 = ((x / np.sqrt(m)).astype(np.float32) for x, m in zip(groups, (m0, m1)))
    squares = np.hstack([x * x / np.sqrt(m * (m - 1)) for x, m in zip(groups, (m0, m1))])
    squares = squares.astype(np.float32)

    def fill(rows, columns, size, c0, c1):
        """z squared. The two groups' products of squares are made in one call."""
        np.matmul(x0[rows], x0[columns].T, out=c0)
        np.matmul(x1[rows], x1[columns].T, out=c1)
        np.square(np.subtract(c1, c0, out=size), out=size)
        np.multiply(np.square(c0, out=c0), 1 / (m0 - 1), out=c0)
        np.multiply(np.square(c1, out=c1), 1 / (m1 - 1), out=c1)
        c0 += c1
        np.matmul(squares[rows], squares[columns].T, out=c1)
        c1 -= c0
        size /= c1
    i, j, kept = discoveries(len(values), fill, lambda p: ndtri(p / 2) ** 2, "by")
    products = [x[i] * x[j] for x in groups]
    estimate = products[1].mean(axis=1) - products[0].mean(axis=1)
    se = np.sqrt(sum(each.var(axis=1, ddof=1) / each.shape[1] for each in products))
    return listed(study, i, j, kept, estimate=estimate, p=2 * ndtr(-np.abs(estimate) / se))
