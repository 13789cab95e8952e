"""data.py KIND SAMPLES FEATURES TABLE SHEET: writes a seeded study, the longer way down the table.

chains: Features form chains of ten, with links of 0.3 to 0.8. All lean a little on age and on three
hidden factors. In the second group, the first link of each of the first five chains changes sign.
items: The same, cut into answers from 1 to 6.
blocks: Six modules of falling size, whose factors correlate at 0.3.
"""
import sys

import numpy as np


def draw(samples, features):
    random = np.random.default_rng([samples, features])
    age = random.uniform(20, 80, samples).round(1)
    second = np.arange(samples) % 2 == 1
    values = random.standard_normal((features, samples))
    for j, link in enumerate(random.uniform(0.3, 0.8, features)):
        if j % 10:
            sign = np.where(second & (j % 10 == 1 and j < 50), -1, 1)
            values[j] = sign * link * values[j - 1] + np.sqrt(1 - link ** 2) * values[j]
    drivers = np.vstack([random.standard_normal((3, samples)), (age - 50) / 17])
    values += random.normal(0, 0.2, (features, 4)) @ drivers + random.uniform(6, 10, (features, 1))
    return values, age, second


def as_items(values):
    scores = (values - values.mean(axis=1, keepdims=True)) / values.std(axis=1, keepdims=True)
    return 1 + np.digitize(scores, [-1.4, -0.8, -0.3, 0.3, 1])


def as_blocks(values):
    random = np.random.default_rng(values.shape)
    features, samples = values.shape
    module = np.searchsorted(np.cumsum([26, 22, 18, 14, 11]) * features / 100, np.arange(features))
    factors = random.multivariate_normal(np.zeros(6), 0.3 + 0.7 * np.eye(6), samples).T
    loading = random.uniform(0.7, 0.9, (features, 1))
    noise = np.sqrt(1 - loading ** 2) * random.standard_normal(values.shape)
    return 8 + loading * factors[module] + noise


KINDS = {"chains": lambda values: values, "items": as_items, "blocks": as_blocks}


def write_table(path, corner, rows, columns, values):
    line = "%s" + (",%d" if values.dtype.kind == "i" else ",%.5f") * len(columns) + "\n"
    with open(path, "w") as out:
        print(corner, *columns, sep=",", file=out)
        out.writelines(line % (name, *row.tolist()) for name, row in zip(rows, values))


def main(kind, samples, features, table, sheet):
    values, age, second = draw(int(samples), int(features))
    values = KINDS[kind](values)
    names = [f"f{j}" for j in range(len(values))]
    ids = [f"s{i}" for i in range(len(age))]
    if len(names) > len(ids):
        write_table(table, "feature", names, ids, values)
    else:
        write_table(table, "id", ids, names, values.T)
    with open(sheet, "w") as out:
        out.write("id,group,age,site\n")
        out.writelines(f"{i},{'ab'[g]},{a},{'xyz'[k % 3]}\n"
                       for k, (i, g, a) in enumerate(zip(ids, second.tolist(), age)))


if __name__ == "__main__":
    main(*sys.argv[1:])
