#!/usr/bin/python3
"""How often the default analysis errs on tables like those that people bring.

    tests/bench/fresh_designs.py PROGRAM [--runs N] [--seed N] [WORD...]

Each design is written to a CSV file and given to `corrlens edges` with only the settings that
its question needs. A model that had not seen the methods wrote the designs. Features are
independent, given what is adjusted for, except in the blocks of the power designs.
"""
import argparse
import csv
import subprocess
import tempfile
import zlib
from pathlib import Path

import numpy as np

DESIGNS = []
BLOCK = 5


def design(name, *settings, power=False):
    """Register a function from a generator to (samples x features, covariates by name)."""
    def register(draw):
        DESIGNS.append((name, settings, power, draw))
        return draw
    return register


def scores(rng, n, p, rho=0.0):
    """Standard normal values, with correlation rho inside each block of features."""
    shared = np.repeat(rng.normal(size=(n, p // BLOCK)), BLOCK, axis=1)
    return np.sqrt(rho) * shared + np.sqrt(1 - rho) * rng.normal(size=(n, p))


def labels(*sizes):
    return np.repeat(list("abcdefgh")[:len(sizes)], sizes)


def with_gaps(rng, x, share):
    return np.where(rng.random(x.shape) < share, np.nan, x)


def reads(rng, z, depth_sd=0.4, shift=0.0):
    """Poisson-lognormal counts; rare genes vary more, and libraries differ in depth."""
    n, p = z.shape
    mean = np.exp(rng.normal(4, 2, p))
    spread = np.sqrt(0.08 + 1 / (1 + mean))
    return rng.poisson(mean * np.exp(z * spread + shift + rng.normal(0, depth_sd, (n, 1))))


def intensities(rng, z):
    p = z.shape[1]
    return np.exp(rng.normal(8, 2, p) + z * rng.uniform(0.3, 1.2, p))


def below_limit(rng, x, most):
    """Which cells lie under a detection limit that takes up to `most` of each feature."""
    return x < [np.quantile(column, rng.uniform(0, most)) for column in x.T]


def taxa(rng, n, p):
    """Reads of taxa that are each absent from many people, at uneven depths."""
    amount = np.exp(rng.normal(0, 1.5, p) + 1.2 * scores(rng, n, p))
    amount *= rng.random((n, p)) < rng.uniform(0.15, 1, p)
    depths = np.exp(rng.normal(9.5, 0.6, n)).astype(int)
    return np.array([rng.multinomial(d, a / a.sum()) for d, a in zip(depths, amount)])


def answers(rng, z):
    """Five-point items, many of them piled up at one end."""
    z = z + rng.normal(0, 1, z.shape[1])
    return 1.0 + np.digitize(z, [-1.5, -0.5, 0.5, 1.5])


def labs(rng, z):
    """Rounded laboratory values: by turns normal, mildly skewed and very skewed."""
    x = 100 + 10 * z
    x[:, 1::3] = 30 * np.exp(0.4 * z[:, 1::3])
    x[:, 2::3] = 2 * np.exp(1.1 * z[:, 2::3])
    return np.round(x, 1)


@design("RNA-seq, n = 8")
def rna_small(rng):
    return reads(rng, scores(rng, 8, 120)), {}


@design("RNA-seq, n = 40, uneven depth")
def rna_depth(rng):
    return reads(rng, scores(rng, 40, 120), 0.8), {}


@design("RNA-seq, three batches, n = 24", "--adjust", "batch")
def rna_batches(rng):
    shift = np.repeat(rng.normal(0, 0.5, (3, 120)), [12, 8, 4], axis=0)
    return reads(rng, scores(rng, 24, 120), shift=shift), {"batch": labels(12, 8, 4)}


@design("TPM, n = 30")
def rna_tpm(rng):
    x = reads(rng, scores(rng, 30, 120)) / rng.uniform(0.5, 5, 120)
    return 1e6 * x / x.sum(axis=1, keepdims=True), {}


@design("Metabolites, <LOD, n = 50")
def marked_limit(rng):
    x = intensities(rng, scores(rng, 50, 40))
    return np.where(below_limit(rng, x, 0.5), "<LOD", x.round(2).astype(str)), {}


@design("Metabolites, zeros, 15 + 45", "--group", "arm")
def zero_limit(rng):
    arm = labels(15, 45)
    x = intensities(rng, scores(rng, 60, 40) + np.outer(arm == "a", rng.normal(0, 0.7, 40)))
    return np.where(below_limit(rng, x, 0.4), 0, x), {"arm": arm}


@design("Metabolites, drift, n = 80", "--adjust", "injection")
def drift(rng):
    order = np.arange(1, 81)
    z = scores(rng, 80, 40) + np.outer(np.exp(-order / 25), rng.normal(1.5, 1, 40))
    return intensities(rng, z), {"injection": order}


@design("Proteins, low values lost, n = 18")
def proteins(rng):
    x = rng.normal(24, 2, 60) + 0.7 * scores(rng, 18, 60)
    return np.where(x + rng.normal(0, 0.7, x.shape) < 22, np.nan, x), {}


@design("Microbiome counts, n = 60")
def taxa_counts(rng):
    return taxa(rng, 60, 80), {}


@design("Microbiome shares, n = 150")
def taxa_shares(rng):
    x = taxa(rng, 150, 60)
    return x / x.sum(axis=1, keepdims=True), {}


@design("Questionnaire, skips, n = 200")
def skips(rng):
    x = with_gaps(rng, answers(rng, scores(rng, 200, 30)), 0.03)
    x[rng.random(200) < 0.4, 20:25] = np.nan
    x[rng.random(200) < 0.1, 25:] = np.nan
    return x, {}


@design("Questionnaire, 30 + 120", "--group", "arm")
def items_by_group(rng):
    arm = labels(30, 120)
    z = scores(rng, 150, 25, 0.4)
    return with_gaps(rng, answers(rng, z), 0.02), {"arm": arm}


@design("Rare symptoms, n = 120", "--adjust", "age")
def symptoms(rng):
    age = rng.uniform(20, 80, 120).round()
    odds = np.exp(rng.uniform(-3.5, -0.5, 30) + (age[:, None] - 50) / 25)
    return (rng.random(odds.shape) < odds / (1 + odds)).astype(int), {"age": age}


@design("Labs, age and sex, n = 300", "--adjust", "age,sex")
def labs_adjusted(rng):
    age, sex = rng.uniform(18, 90, 300).round(), rng.permutation(labels(120, 180))
    z = scores(rng, 300, 20) + np.outer((age - 50) / 20, rng.normal(0, 0.5, 20))
    z += np.outer(sex == "a", rng.normal(0, 0.6, 20))
    return with_gaps(rng, labs(rng, z), 0.08), {"age": age, "sex": sex}


@design("Labs, slipped decimals, n = 60")
def slips(rng):
    x = labs(rng, scores(rng, 60, 30))
    return np.where(rng.random(x.shape) < 0.01, 10 * x, x), {}


@design("Normal, n = 6")
def tiny(rng):
    return scores(rng, 6, 40), {}


@design("Skewed, 5 + 7", "--group", "arm")
def tiny_groups(rng):
    return intensities(rng, scores(rng, 12, 30)), {"arm": labels(5, 7)}


@design("Same blocks, other spread, 12 + 90", "--group", "arm")
def unequal(rng):
    z = scores(rng, 102, 30, 0.6)
    z[:12] = 1 + 2.5 * z[:12]
    return z, {"arm": labels(12, 90)}


@design("Growth curves, n = 100", "--adjust", "age")
def growth(rng):
    age = rng.uniform(0.2, 18, 100).round(1)
    return scores(rng, 100, 30) + np.outer(np.log(age), rng.normal(0, 1.5, 30)), {"age": age}


@design("Daily rhythm, n = 48", "--adjust", "hour")
def rhythm(rng):
    hour = np.repeat(np.arange(0, 24, 2), 4)
    wave = np.cos(2 * np.pi * hour[:, None] / 24 + rng.uniform(0, 7, 40))
    return scores(rng, 48, 40) + wave * rng.uniform(0, 2, 40), {"hour": hour}


def visits(rng, people, p):
    person = np.repeat(np.arange(people), rng.integers(1, 7, people))
    z = 0.8 * scores(rng, people, p)[person] + 0.6 * scores(rng, len(person), p)
    return z, {"donor": np.array([f"D{k}" for k in person])}


@design("Labs, 1 to 6 visits of 30 people", "--cluster", "donor")
def repeated(rng):
    z, sheet = visits(rng, 30, 30)
    return with_gaps(rng, labs(rng, z), 0.03), sheet


@design("Within 15 people, skewed", "--adjust", "donor")
def within(rng):
    z, sheet = visits(rng, 15, 30)
    return intensities(rng, z), sheet


@design("Three noisy arrays in 30")
def noisy(rng):
    z = scores(rng, 30, 60)
    z[:3] *= 3
    return rng.normal(8, 2, 60) + 0.4 * z, {}


@design("Noise grows with dose, n = 60", "--adjust", "dose")
def fan(rng):
    dose = np.repeat([0, 1, 3, 10, 30], 12)
    z = scores(rng, 60, 40) * (1 + dose[:, None] / 15)
    return z + np.outer(dose / 15, rng.normal(0, 1, 40)), {"dose": dose}


@design("Heavy tails, gaps, sites, 25 + 55", "--group", "arm", "--adjust", "site")
def mixture(rng):
    site = rng.integers(0, 3, 80)
    x = rng.standard_t(3, (80, 30)) + rng.normal(0, 1, (3, 30))[site]
    return with_gaps(rng, x, 0.05), {"arm": labels(25, 55), "site": labels(1, 1, 1)[site]}


def chain(rng, n, p, rho):
    """Standard normal values, each feature correlated rho with the one before."""
    lag = np.abs(np.subtract.outer(np.arange(p), np.arange(p)))
    return rng.normal(size=(n, p)) @ np.linalg.cholesky(rho ** lag).T


def intakes(rng, n, p):
    """Amounts of foods that many people never eat."""
    eaten = rng.random((n, p)) < rng.uniform(0.3, 0.9, p)
    return np.round(eaten * rng.gamma(2, 20, (n, p)), 1)


# A rank or robust edge of residuals is null only if the residuals are independent, so a covariate
# below either adds to the features or has no effect. A contrast's groups share their network.
@design("Spearman, titres, n = 24", "--edge", "spearman")
def titres(rng):
    return 10 * 2 ** np.clip(np.round(1.5 * scores(rng, 24, 20) + rng.normal(1, 1, 20)), 0, 6), {}


@design("Spearman, foods, idle age, n = 120", "--edge", "spearman", "--adjust", "age")
def foods(rng):
    return intakes(rng, 120, 20), {"age": rng.integers(20, 80, 120)}


@design("Spearman, other margins, 20 + 60", "--edge", "spearman", "--group", "arm")
def other_margins(rng):
    z = scores(rng, 80, 20, 0.6)
    z[:20] = 1 + 1.5 * z[:20]
    return np.exp(z), {"arm": labels(20, 60)}


@design("Spearman, age, 40 + 40", "--edge", "spearman", "--group", "arm", "--adjust", "age")
def older_cases(rng):
    age = np.r_[rng.normal(45, 12, 40), rng.normal(62, 8, 40)].round()
    x = 10 * np.exp(0.4 * scores(rng, 80, 20, 0.5)) + np.outer(age, rng.uniform(0, 0.3, 20))
    return x, {"arm": labels(40, 40), "age": age}


@design("Kendall, grades, gaps, n = 14", "--edge", "kendall")
def grades(rng):
    return with_gaps(rng, answers(rng, scores(rng, 14, 20)), 0.04), {}


@design("Kendall, items, idle age and sex, n = 100", "--edge", "kendall", "--adjust", "age,sex")
def items_adjusted(rng):
    sheet = {"age": rng.integers(18, 70, 100), "sex": rng.permutation(labels(40, 60))}
    return answers(rng, scores(rng, 100, 20)), sheet


@design("Kendall, sites, 18 + 54", "--edge", "kendall", "--group", "arm", "--adjust", "site")
def ranks_by_site(rng):
    site = np.arange(72) % 3
    x = scores(rng, 72, 20, 0.6) + rng.normal(0, 1, (3, 20))[site]
    return x, {"arm": labels(18, 54), "site": labels(1, 1, 1)[site]}


@design("Bicor, on and off genes, n = 30", "--edge", "bicor")
def on_and_off(rng):
    on = rng.random((30, 20)) < rng.uniform(0.1, 0.9, 20)
    return 4 + np.where(on, 5 + scores(rng, 30, 20), 0.2 * scores(rng, 30, 20)), {}


@design("Bicor, eight plates of 5", "--edge", "bicor", "--adjust", "plate")
def plates(rng):
    x = rng.standard_t(3, (40, 20)) + np.repeat(rng.normal(0, 1.5, (8, 20)), 5, axis=0)
    return x, {"plate": labels(*[5] * 8)}


@design("Bicor, wild cells, 15 + 60", "--edge", "bicor", "--group", "arm")
def wild_cells(rng):
    z = scores(rng, 75, 20, 0.7)
    return z + (rng.random(z.shape) < 0.03) * rng.normal(0, 6, z.shape), {"arm": labels(15, 60)}


@design("Covariance, reaction times, gaps, n = 25", "--edge", "covariance")
def reaction_times(rng):
    x = 300 + 40 * scores(rng, 25, 20) + rng.exponential(100, (25, 20))
    return with_gaps(rng, x, 0.06), {}


@design("Covariance, organs, weight, n = 50", "--edge", "covariance", "--adjust", "weight")
def organs(rng):
    weight = np.exp(rng.normal(3.3, 0.3, 50)).round(1)
    x = np.outer(weight, rng.uniform(1, 9, 20)) * (1 + 0.15 * scores(rng, 50, 20))
    return x, {"weight": weight}


@design("Covariance, mild skew, 15 + 75", "--edge", "covariance", "--group", "arm")
def same_covariance(rng):
    return 50 * np.exp(0.35 * scores(rng, 90, 20, 0.7)), {"arm": labels(15, 75)}


@design("Partial, labs, gaps, n = 60", "--edge", "partial")
def partial_gaps(rng):
    return with_gaps(rng, labs(rng, scores(rng, 60, 20)), 0.08), {}


@design("Partial, batches, p = 40, n = 30", "--edge", "partial", "--adjust", "batch")
def partial_wide(rng):
    x = scores(rng, 30, 40) + np.repeat(rng.normal(0, 1, (3, 40)), 10, axis=0)
    return x, {"batch": labels(10, 10, 10)}


@design("Partial, one factor, p = 25, 30 + 30", "--edge", "partial", "--group", "arm")
def partial_factor(rng):
    x = scores(rng, 60, 25, 0.4) + rng.normal(size=(60, 1)) * rng.uniform(0.5, 1.5, 25)
    return x, {"arm": labels(30, 30)}


@design("Partial, chain, p = 30, 25 + 100", "--edge", "partial", "--group", "arm",
        "--adjust", "age")
def partial_chain(rng):
    age = rng.integers(20, 80, 125)
    x = chain(rng, 125, 30, 0.8) + np.outer(age / 20, rng.normal(0, 0.5, 30))
    return x, {"arm": labels(25, 100), "age": age}


@design("Partial, blocks, p = 30, 40 + 160", "--edge", "partial", "--group", "arm")
def partial_blocks(rng):
    return scores(rng, 200, 30, 0.7), {"arm": labels(40, 160)}


@design("RNA-seq, n = 40, rho = 0.6", power=True)
def rna_power(rng):
    return reads(rng, scores(rng, 40, 120, 0.6)), {}


@design("Metabolites, <LOD, n = 50, rho = 0.6", power=True)
def limit_power(rng):
    x = intensities(rng, scores(rng, 50, 40, 0.6))
    return np.where(below_limit(rng, x, 0.3), "<LOD", x.round(2).astype(str)), {}


@design("Questionnaire, n = 200, rho = 0.3", power=True)
def items_power(rng):
    return with_gaps(rng, answers(rng, scores(rng, 200, 30, 0.3)), 0.03), {}


@design("Labs, n = 100, rho = 0.4", power=True)
def labs_power(rng):
    return with_gaps(rng, labs(rng, scores(rng, 100, 20, 0.4)), 0.05), {}


def write_table(path, values, sheet):
    with open(path, "w", newline="") as file:
        table = csv.writer(file)
        table.writerow(["sample", *sheet, *(f"v{j}" for j in range(values.shape[1]))])
        for i, row in enumerate(values.tolist()):
            cells = (f"{x:.7g}".replace("nan", "") if isinstance(x, float) else x for x in row)
            table.writerow([f"S{i}", *(column[i] for column in sheet.values()), *cells])


def run_once(program, path, settings, power):
    """Rows of (is a true edge, p, kept); none if the program refuses the table."""
    done = subprocess.run([program, "edges", path, "--samples-in", "rows", "--show", "all",
                           *settings], capture_output=True, text=True)
    rows = []
    for line in done.stdout.splitlines()[1:]:
        a, b, _, _, _, _, p, _, kept = line.split("\t")[:9]
        true = power and int(a[1:]) // BLOCK == int(b[1:]) // BLOCK
        rows.append((true, float(p.replace("NA", "nan")), kept == "1"))
    return np.array(rows, dtype=float).reshape(-1, 3)


def summary(runs, power):
    """Percentages: of tested nulls, of runs (or true edges) kept, and of pairs with no test."""
    true, p, kept = np.concatenate(runs).T
    nulls = p[(true == 0) & ~np.isnan(p)]
    found = kept[true == 1] if power else [run[:, 2].any() for run in runs]
    shares = (nulls < 0.05, nulls < 0.001, found, np.isnan(p))
    cells = [f"{100 * np.mean(share):.2f}" if len(share) else "-" for share in shares]
    return [*cells, str(sum(len(run) == 0 for run in runs))]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("program")
    parser.add_argument("words", nargs="*", help="only the designs with one of these in the name")
    parser.add_argument("--runs", type=int, default=100, help="a fifth as many for power")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_intermixed_args()
    print("design\tp<0.05\tp<0.001\tany edge, or power\tuntested\trefused")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        for name, settings, power, draw in DESIGNS:
            if options.words and not any(word in name for word in options.words):
                continue
            rng = np.random.default_rng([options.seed, zlib.crc32(name.encode())])
            runs = []
            for _ in range(max(1, options.runs // 5) if power else options.runs):
                write_table(path, *draw(rng))
                runs.append(run_once(options.program, path, settings, power))
            print(name, *summary(runs, power), sep="\t", flush=True)


if __name__ == "__main__":
    main()
