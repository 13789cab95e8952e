"""The other verbs in vectorised NumPy."""
import numpy as np
import pandas as pd
from scipy.sparse import coo_matrix
from scipy.sparse.csgraph import connected_components
from scipy.stats import kendalltau, spearmanr

from edges import correlation_tests
from single import correlations
from study import (LISTED, products_of, residuals_given, scan, sized, standardise, strips, unit,
                   write_tsv)


def nodes(study, cut):
    count = len(study.names)
    i, j, size, _ = scan(count, sized(products_of(standardise(study.values))), float(cut), 0)
    ends = np.concatenate([i, j])
    parts = connected_components(coo_matrix((size, (i, j)), (count, count)), directed=False)[1]
    return pd.DataFrame({"feature": study.names, "degree": np.bincount(ends, minlength=count),
                         "strength": np.bincount(ends, np.tile(size, 2), count),
                         "component": parts + 1})


def soft_nodes(study, power):
    """For an even power, by multiplying, which is faster than pow."""
    block = products_of(standardise(study.values))
    strength = np.full(len(study.names), -1.0)
    for rows, columns in strips(len(strength) + 1):
        squares = np.square(block(rows, columns))
        weights = squares.copy()
        for _ in range(int(power) // 2 - 1):
            weights *= squares
        strength[rows] += weights.sum(axis=1)
        strength[rows.stop:] += weights[:, len(weights):].sum(axis=0)
    return pd.DataFrame({"feature": study.names, "strength": strength})


def describe(study):
    """Missing cells, duplicates and each feature's quartiles. The table only proves the reading."""
    summary = pd.DataFrame(np.quantile(study.values, [0, 0.25, 0.5, 0.75, 1], axis=1).T)
    summary["missing"] = np.isnan(study.values).sum(axis=1)
    summary["copy"] = summary.duplicated()
    write_tsv(summary.rename(columns=str), "summary.tsv")
    write_tsv(study.sheet.describe(include="all").astype(str), "covariates.tsv")
    return study.table([0], [1], estimate=np.corrcoef(study.values[:2])[0, 1])


def pair(study, *names):
    """Four definitions, the features that drive the edge, and each sample's influence."""
    both = [study.names.get_loc(name) for name in names]
    vectors = standardise(study.values)
    (x, y), n = vectors[both], vectors.shape[1]
    r, raw = x @ y, study.values[both]
    rows = [("definition", name, "marginal", value) for name, value in
            [("pearson", r), ("covariance", np.cov(raw)[0, 1]), ("spearman", spearmanr(*raw)[0]),
             ("kendall", kendalltau(*raw)[0])]]
    with_x, with_y = vectors @ x, vectors @ y
    with_x[both] = with_y[both] = 0
    moved = (r - with_x * with_y) / np.sqrt((1 - with_x ** 2) * (1 - with_y ** 2))
    for k in np.argsort(-np.abs(moved - r))[:3]:
        left = unit(residuals_given(raw, study.values[k])[0])
        rows.append(("driver", study.names[k], "feature", left[0] @ left[1]))
    share = n / (n - 1)
    without = (r - share * x * y) / np.sqrt((1 - share * x * x) * (1 - share * y * y))
    rows += [("influence", study.sheet.index[k], "sample", without[k])
             for k in np.argsort(-np.abs(without - r))[:10]]
    return pd.DataFrame(rows, columns=["part", "name", "kind", "estimate"])


def shuffle(study, times):
    """Only the real data's row is given, as the shuffles are not corrlens's."""
    vectors = standardise(study.values)
    random = np.random.default_rng(1)
    for _ in range(int(times)):
        correlations(study, random.permuted(vectors, axis=1))
    kept = correlations(study, vectors).discoveries[0]
    return pd.DataFrame({"data": ["real"], "run": 0, "kept": kept})


def lioness(study):
    """Node strengths. Each sample's network is a rank-one update, made in one reused matrix."""
    vectors = standardise(study.values)
    n = vectors.shape[1]
    whole = vectors @ vectors.T
    scaled = whole * (n / (n - 1))
    own = np.empty_like(whole)
    sums = np.empty_like(vectors)
    for i, removed in enumerate(np.ascontiguousarray(vectors.T) * np.sqrt(n / (n - 1))):
        stretch = 1 / np.sqrt(1 - removed ** 2)
        np.outer(removed, removed, out=own)
        own -= whole
        own *= stretch
        own *= stretch[:, None]
        own += scaled
        np.fill_diagonal(own, 0)
        sums[:, i] = (n - 1) * np.abs(own, out=own).sum(axis=1)
    return pd.DataFrame(sums, study.names.rename("feature"), study.sheet.index).reset_index()


def compare(study, cut):
    """Against the edges adjusted for age."""
    pinned = products_of(unit(residuals_given(study.values, study.sheet.age)[0]))
    present = products_of(standardise(study.values))

    def score(rows, columns):
        before, after = pinned(rows, columns), present(rows, columns)
        return np.maximum(np.abs(before), np.abs(after)), before, after
    i, j, _, before, after = scan(len(study.names), score, float(cut), 0)
    fate = np.select([abs(after) < float(cut), abs(before) < float(cut), before * after < 0],
                     ["lost", "gained", "flipped"], "kept")
    table = study.table(i, j, fate=fate, estimate_pinned=before, estimate=after)
    return table.iloc[np.argsort(-np.abs(after - before))].groupby("fate").head(LISTED)


def export(study):
    """Writes the data, the sheet, the residuals given age and the kept edges."""
    residuals = residuals_given(study.values, study.sheet.age)[0]
    edges = correlation_tests(study, unit(residuals))
    lying = residuals.T if study.frame.index.name == "id" else residuals
    tables = [study.frame, study.sheet, pd.DataFrame(lying, study.frame.index, study.frame.columns)]
    for k, table in enumerate([*(each.reset_index() for each in tables), edges]):
        write_tsv(table, f"export-{k}.tsv")
    return edges[:LISTED]
