"""These against those, and how networks differ, in vectorised NumPy."""
import numpy as np
import pandas as pd
from scipy.special import chdtrc, ndtr, stdtr

from study import (LISTED, Study, largest, products_of, residuals_given, scan, standardise, strips,
                   unit)


def across(rows, row_names, study):
    """Every pair's classical p-value that BY could keep, and the strongest edges."""
    r = (standardise(rows) @ standardise(study.values).T).ravel()
    df = rows.shape[1] - 2
    t = np.abs(r) * np.sqrt(df / np.maximum(1 - r * r, 1e-300))
    t[np.abs(r) > 1 - 1e-12] = 0
    strong = np.flatnonzero(t >= min(2.5, np.partition(t, -LISTED)[-LISTED]))
    strong = strong[np.argsort(-t[strong])]
    i, j = np.divmod(strong, len(study.names))
    return pd.DataFrame({"from": row_names[i], "to": study.names[j], "estimate": r[strong],
                         "p": 2 * stdtr(df, -t[strong])})[:LISTED]


def one_feature(study, name):
    return across(study.values[[study.names.get_loc(name)]], np.array([name]), study)


def trait(study, name, prefix):
    chosen = study.names.str.startswith(prefix)
    study.values, study.names = study.values[chosen], study.names[chosen]
    return across(study.sheet[name].to_numpy()[None], np.array([name]), study)


def two_tables(study, path):
    second = Study(path, None)
    second.names = second.names + "#2"
    return across(study.values, study.names, second)


def relabelled(study, times):
    """Each group's standardised values: the data's, and then those of each permutation."""
    second = (study.sheet.group == study.sheet.group.max()).to_numpy()
    groups = [standardise(study.values[:, members]) for members in (~second, second)]
    yield groups
    pooled = np.hstack([group * np.sqrt(group.shape[1]) for group in groups])
    random = np.random.default_rng(1)
    for _ in range(int(times)):
        parts = np.split(random.permutation(len(second)), [groups[0].shape[1]])
        yield [standardise(pooled.take(part, axis=1)) for part in parts]


def rewiring(study, times):
    """Each feature's mean squared difference, from a Gram matrix of the samples."""
    def mean_squares(first, second):
        both, signed = np.hstack([first, second]), np.hstack([-first, second])
        return np.einsum("ij,ij->i", signed @ (both.T @ both), signed) / (len(both) - 1)
    squares = np.array([mean_squares(*groups) for groups in relabelled(study, times)])
    logs = np.log(squares)
    scores = (logs - logs.mean(axis=0)) / logs.std(axis=0, ddof=1)
    null = np.sort(scores[1:].ravel())
    return pd.DataFrame({"feature": study.names, "rewiring": np.sqrt(squares[0]),
                         "p": 1 - np.searchsorted(null, scores[0]) / (len(null) + 1)})


def fisher_differences(groups):
    blocks = [products_of(group) for group in groups]

    def block(rows, columns):
        r0, r1 = (each(rows, columns) for each in blocks)
        with np.errstate(all="ignore"):
            return np.arctanh((r1 - r0) / (1 - r0 * r1))
    return block


def permutation_fdr(study, times, level):
    """Counts the differences of Fisher's z in bins, with no standard errors."""
    def reaching(groups):
        block, counts = fisher_differences(groups), np.zeros(4096)
        for rows, columns in strips(len(study.names)):
            bins = np.triu(np.fmin(np.abs(block(rows, columns)) * 1024, 4095).astype(np.intp), 1)
            counts += np.bincount(bins.ravel(), minlength=4096)
        return np.cumsum(counts[::-1])[::-1]
    draws = relabelled(study, times)
    groups = next(draws)
    real = reaching(groups)
    passes = (sum(map(reaching, draws)) + 1) / int(times) <= float(level) * real
    table = largest(study, fisher_differences(groups))
    return table.assign(kept=passes[np.fmin(table.estimate.abs() * 1024, 4095).astype(int)] * 1)


def fisher_scores(groups, rows, columns):
    with np.errstate(all="ignore"):
        return np.array([np.arctanh(group[rows] @ group[columns].T) for group in groups])


def several_groups(study, column):
    """The classical test that Fisher's z is the same in every group."""
    labels = study.sheet[column].to_numpy()
    groups = [standardise(study.values[:, labels == level]) for level in np.unique(labels)]
    weights = np.array([group.shape[1] - 3.0 for group in groups])

    def score(rows, columns):
        z = fisher_scores(groups, rows, columns)
        with np.errstate(all="ignore"):
            z -= np.tensordot(weights / weights.sum(), z, 1)
            return np.nan_to_num(np.tensordot(weights, z * z, 1)), np.ptp(z, axis=0)
    i, j, q, estimate = (each[:LISTED] for each in scan(len(study.names), score))
    return study.table(i, j, estimate=estimate, p=chdtrc(len(groups) - 1, q))


def bands_of(values, count):
    """Each sample's band. They are cut between distinct values, as evenly as can be."""
    ordered, cuts = np.sort(values), [0]
    steps = np.flatnonzero(np.diff(ordered)) + 1
    for left in range(count, 1, -1):
        cuts.append(steps[np.abs(steps - cuts[-1] - (len(values) - cuts[-1]) / left).argmin()])
    return np.searchsorted(ordered[cuts[1:]], values, side="right")


def slope(study, count):
    """The slope of Fisher's z through bands of age, in each of which age is removed by a line."""
    age = study.sheet.age.to_numpy()
    members = [bands_of(age, int(count)) == band for band in range(int(count))]
    groups = [unit(residuals_given(study.values[:, m], age[m])[0]) for m in members]
    sizes = np.array([m.sum() for m in members])
    gaps = np.array([age[m].mean() for m in members]) - age.mean()
    weights = sizes * gaps / (sizes * gaps * gaps).sum()
    table = largest(study, lambda rows, columns: np.nan_to_num(
        np.einsum("g,gij->ij", weights, fisher_scores(groups, rows, columns))))
    se = np.sqrt((weights ** 2 / (sizes - 4)).sum())
    return table.assign(p=2 * ndtr(-table.estimate.abs() / se))


def balancing_weights(terms):
    """Entropy balancing by Newton's method: weights under which the terms have means of 0."""
    weights = np.full(len(terms), 1 / len(terms))
    for _ in range(20):
        covariance = np.cov(terms.T, aweights=weights, ddof=0)
        weights *= np.exp(-terms @ np.linalg.solve(covariance, weights @ terms))
        weights /= weights.sum()
    return weights


def pooled(study):
    """The difference in covariance given age, over both groups' ages together. No tests."""
    values, age, second = study.groups()
    terms = standardise(np.array([age, (age - age.mean()) ** 2])).T
    parts = []
    for members in (~second, second):
        q, _ = np.linalg.qr(np.column_stack([np.ones(members.sum()), age[members]]))
        own = values[:, members]
        parts.append((own - own @ q @ q.T) * np.sqrt(balancing_weights(terms[members])))
    both, signed = np.hstack(parts), np.hstack([-parts[0], parts[1]])
    return largest(study, lambda rows, columns: signed[rows] @ both[columns].T)
