"""Partial correlations in NumPy. Each peer gives the largest edges."""
import numpy as np

from study import largest, standardise


def from_correlations(study, correlations):
    precision = np.linalg.inv(correlations)
    scale = 1 / np.sqrt(np.diag(precision))
    precision *= np.outer(-scale, scale)
    return largest(study, lambda rows, columns: precision[rows, columns])


def partial(study):
    vectors = standardise(study.values)
    return from_correlations(study, vectors @ vectors.T)


def shrinkage(study):
    """corpcor's estimate, through the smaller Gram matrix and Woodbury's identity."""
    u = standardise(study.values)
    p, n = u.shape
    gram = u @ u.T if p < n else u.T @ u
    squares = u * u
    signal = np.sum(gram ** 2) - p
    noise = n * (np.sum(squares.sum(axis=0) ** 2) - np.vdot(squares, squares)) - signal
    weight = min(noise / signal / (n - 1), 1)
    shrunk = (1 - weight) * gram + weight * np.eye(len(gram))
    if p < n:
        return from_correlations(study, shrunk)
    half = u @ np.linalg.cholesky((1 - weight) * np.linalg.inv(shrunk))
    half /= np.sqrt(1 - np.einsum("ij,ij->i", half, half))[:, None]
    return largest(study, lambda rows, columns: half[rows] @ half[columns].T)


def solve_lasso(hessian, target, penalty, entries):
    """Coordinate descent, in place."""
    slope = hessian @ entries - target
    moved = np.inf
    while moved > 1e-9:
        moved = 0
        for k, row in enumerate(hessian):
            free = entries[k] * row[k] - slope[k]
            step = np.sign(free) * max(abs(free) - penalty[k], 0) / row[k] - entries[k]
            entries[k] += step
            slope += step * row
            moved = max(moved, abs(step))


def difference(study, penalty):
    """The D-trace lasso, on a growing set of the entries that break its optimality conditions."""
    values, _, second = study.groups()
    s0, s1 = (np.corrcoef(values[:, members]) for members in (~second, second))
    delta, active = np.zeros_like(s0), np.zeros(s0.shape, bool)
    while True:
        used = np.flatnonzero(delta.any(axis=0))
        half = s0[:, used] @ delta[np.ix_(used, used)] @ s1[used]
        breaking = np.triu(np.abs((half + half.T) / 2 - s0 + s1) > float(penalty)) & ~active
        if not breaking.any():
            return largest(study, lambda rows, columns: delta[rows, columns])
        active |= breaking
        i, j = np.nonzero(active)
        copies = np.where(i == j, 1, 2)
        hessian = sum(a[np.ix_(i, k)] * b[np.ix_(j, m)] for a, b in ((s0, s1), (s1, s0))
                      for k, m in ((i, j), (j, i))) * np.outer(copies, copies) / 4
        entries = delta[i, j]
        solve_lasso(hessian, copies * (s0 - s1)[i, j], copies * float(penalty), entries)
        delta[i, j] = delta[j, i] = entries
