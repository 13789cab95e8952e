"""Measures and inference in vectorised NumPy. Each peer gives the strongest edges."""
import numpy as np
from scipy.special import stdtr, xlogy
from scipy.stats import rankdata

from single import HEIGHT, correlations
from study import (LISTED, family_of, largest, least_t, products_of, residuals_given, scan, sized,
                   standardise, tested, unit)


def correlation_tests(study, vectors):
    """Every edge that is kept by the classical test, in which r ranks as t does."""
    df = vectors.shape[1] - 2
    t = least_t(len(vectors), df)
    i, j, size, r = scan(len(vectors), sized(products_of(vectors)), t / np.sqrt(df + t * t))
    return tested(study, i, j, size * np.sqrt(df / (1 - r * r)), r, df)


def t_tests(study, score, df):
    count = len(study.names)
    return tested(study, *scan(count, score, least_t(count, df)), df)[:LISTED]


def spearman(study):
    return correlations(study, standardise(rankdata(study.values, axis=1)))


def bicor(study):
    centred = study.values - np.median(study.values, axis=1, keepdims=True)
    u = centred / (9 * np.median(np.abs(centred), axis=1, keepdims=True))
    return correlations(study, unit(centred * np.maximum(1 - u * u, 0) ** 2))


def differences(values):
    return np.hstack([values[:, i + 1:] - values[:, i:i + 1] for i in range(values.shape[1])])


def kendall(study):
    signs = np.sign(differences(rankdata(study.values, axis=1).astype(np.float32)))
    scale = 1 / np.sqrt(np.einsum("ij,ij->i", signs, signs))
    tau = (signs @ signs.T) * scale * scale[:, None]
    return largest(study, lambda rows, columns: tau[rows, columns])


def dcor(study):
    values = study.values
    n = values.shape[1]
    ordered = np.sort(values, axis=1)
    sums = (2 * np.arange(n) - n) * ordered - 2 * (np.cumsum(ordered, axis=1) - ordered)
    rows = np.take_along_axis(sums + ordered.sum(axis=1, keepdims=True),
                              np.argsort(np.argsort(values, axis=1), axis=1), axis=1)
    distances = np.abs(differences(values))
    totals = rows.sum(axis=1) / n
    squares = 2 * (distances @ distances.T) - 2 / n * (rows @ rows.T) + np.outer(totals, totals)
    scale = np.sqrt(np.diag(squares))
    matrix = np.sqrt(squares / np.outer(scale, scale))
    return largest(study, lambda rows, columns: matrix[rows, columns])


def binned(values):
    """Each sample's bin, the number of bins, c log c for each count, and each feature's sum."""
    n = values.shape[1]
    count = max(int(np.cbrt(n) + 1e-9), 2)
    bins = ((rankdata(values, axis=1) - 0.5) * count / n).astype(np.intp)
    terms = xlogy(np.arange(n + 1), np.arange(n + 1))
    return bins, count, terms, np.array([terms[np.bincount(row)].sum() for row in bins])


def mi(study):
    """For few samples: the counts of each cell are a product of indicators."""
    bins, count, terms, own = binned(study.values)
    n, terms = bins.shape[1], terms.astype(np.float32)
    marks = [(bins == b).astype(np.float32) for b in range(count)]

    def block(rows, columns):
        joint = sum(terms.take((a[rows] @ b[columns].T).astype(np.intp))
                    for a in marks for b in marks)
        return (joint - own[rows, None] - own[columns]) / n + np.log(n)
    return largest(study, block)


def mi_by_pair(study):
    bins, count, terms, own = binned(study.values)
    n = bins.shape[1]
    joint = np.zeros((len(bins), len(bins)))
    for i, row in enumerate(bins * count):
        joint[i, i + 1:] = [terms[np.bincount(row + other)].sum() for other in bins[i + 1:]]
    matrix = (joint - own[:, None] - own) / n + np.log(n)
    return largest(study, lambda rows, columns: matrix[rows, columns])


def covariances(residuals, nu):
    """A function that gives a block of covariances, and their products' calibrated variances."""
    residuals = residuals / residuals.shape[1] ** 0.5
    squares = residuals ** 2 * residuals.shape[1] ** 0.5
    variance = np.einsum("ij,ij->i", residuals, residuals)
    tails = np.einsum("ij,ij->i", squares, squares) / variance - 3 * variance
    tails = np.sqrt(np.maximum(tails, 0))

    def block(rows, columns):
        estimate = residuals[rows] @ residuals[columns].T
        spread = squares[rows] @ squares[columns].T
        spread -= estimate ** 2
        spread *= nu / (nu - 2)
        least = np.abs(estimate)
        least *= tails[rows, None]
        least *= tails[columns]
        least += np.outer(0.9 * variance[rows], variance[columns])
        return estimate, np.maximum(spread, least, out=spread)
    return block


def covariance(study):
    residuals, nu = residuals_given(study.values)
    block = covariances(residuals, nu)

    def score(rows, columns):
        estimate, spread = block(rows, columns)
        return np.abs(estimate) * np.sqrt(nu / spread), estimate
    return t_tests(study, score, nu - 1)


def both_groups(study):
    values, age, second = study.groups()
    return [residuals_given(values[:, members], age[members]) for members in (~second, second)]


def contrast_of(groups):
    """The scorer of two groups' difference in covariance, and its degrees of freedom."""
    blocks, (n0, n1) = [covariances(*group) for group in groups], [nu for _, nu in groups]
    shares = 1 / n0 + 1 / n1

    def score(rows, columns):
        (c0, s0), (c1, s1) = (block(rows, columns) for block in blocks)
        variance = np.maximum(s0 / n0 + s1 / n1, (n0 * s0 + n1 * s1) * (shares / (n0 + n1)))
        c1 -= c0
        return np.abs(c1) / np.sqrt(variance, out=variance), c1
    return score, shares ** 2 / (1 / (n0 ** 2 * (n0 - 1)) + 1 / (n1 ** 2 * (n1 - 1)))


def contrast(study):
    return t_tests(study, *contrast_of(both_groups(study)))


def plain_contrast(study):
    """As it is usually written: whole matrices, a p-value for every edge, and a full sort."""
    score, df = contrast_of(both_groups(study))
    i, j = np.triu_indices(len(study.names), 1)
    size, estimate = (matrix[i, j] for matrix in score(slice(None), slice(None)))
    p = 2 * stdtr(df, -size)
    order = np.argsort(p)
    scaled = p[order] * np.prod(family_of(len(study.names))) / np.arange(1, len(p) + 1)
    adjusted = np.minimum(np.minimum.accumulate(scaled[::-1])[::-1], 1)[:LISTED]
    top = order[:LISTED]
    return study.table(i[top], j[top], estimate=estimate[top], p=p[top], p_adjusted=adjusted,
                       kept=(adjusted <= 0.05) * 1)


def fisher(study):
    """Fisher's classical test of two correlations."""
    groups = both_groups(study)
    blocks = [products_of(unit(residuals)) for residuals, _ in groups]
    se = np.sqrt(sum(1 / (nu - 2) for _, nu in groups))

    def score(rows, columns):
        r0, r1 = (block(rows, columns) for block in blocks)
        with np.errstate(all="ignore"):
            estimate = np.arctanh((r1 - r0) / (1 - r0 * r1))
        return np.abs(estimate) / se, estimate
    return t_tests(study, score, 1e9)


def bootstrap(study, times):
    """Every edge's standard error and percentile interval."""
    count, n = study.values.shape
    upper = np.flatnonzero(~np.tri(count, dtype=bool))
    random = np.random.default_rng(1)
    draws = np.empty((int(times), len(upper)))
    for draw in draws:
        vectors = standardise(study.values.take(random.integers(n, size=n), axis=1))
        (vectors @ vectors.T).take(upper, out=draw)
    lower, higher = np.quantile(draws, [0.025, 0.975], axis=0)
    r = np.corrcoef(study.values).take(upper)
    top = np.argsort(-np.abs(r))[:LISTED]
    return study.table(*np.divmod(upper[top], count), estimate=r[top], lower=lower[top],
                       upper=higher[top], se=draws.std(axis=0, ddof=1)[top])


def permutations(study, times):
    """Shuffles the labels of the residuals in single precision, and adjusts by the largest
    statistic. Only the listed edges get p-values."""
    (first, n0), (second, n1) = groups = both_groups(study)
    count = len(study.names)
    i, j, size, estimate = (each[:LISTED] for each in scan(count, contrast_of(groups)[0]))
    pooled = np.hstack([first, second]).astype(np.float32)
    random = np.random.default_rng(1)
    reached, maxima = np.ones(len(size)), np.zeros(int(times))
    for b in range(len(maxima)):
        parts = np.split(random.permutation(pooled.shape[1]), [first.shape[1]])
        shuffled = [(pooled.take(part, axis=1), nu) for part, nu in zip(parts, (n0, n1))]
        score = contrast_of(shuffled)[0]
        for start in range(0, count - 1, HEIGHT):
            permuted = score(slice(start, start + HEIGHT), slice(start, count))[0]
            np.fill_diagonal(permuted, 0)
            maxima[b] = max(maxima[b], permuted.max())
            here = i // HEIGHT == start // HEIGHT
            reached[here] += permuted[i[here] - start, j[here] - start] >= size[here]
    return study.table(i, j, estimate=estimate, p=reached / (len(maxima) + 1),
                       p_adjusted=(1 + (maxima >= size[:, None]).sum(1)) / (len(maxima) + 1))
