"""data.py SAMPLES FEATURES TABLE SHEET: writes a seeded study, the longer way down the table.

Features form chains of ten, with links of 0.3 to 0.8. All lean a little on age and on three hidden
factors. In the second group, the first link of each of the first five chains changes its sign.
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


def write_table(path, corner, rows, columns, values):
    line = "%s" + ",%.5f" * len(columns) + "\n"
    with open(path, "w") as out:
        print(corner, *columns, sep=",", file=out)
        out.writelines(line % (name, *row.tolist()) for name, row in zip(rows, values))


def main(samples, features, table, sheet):
    values, age, second = draw(int(samples), int(features))
    names = [f"f{j}" for j in range(len(values))]
    ids = [f"s{i}" for i in range(len(age))]
    if len(names) > len(ids):
        write_table(table, "feature", names, ids, values)
    else:
        write_table(table, "id", ids, names, values.T)
    with open(sheet, "w") as out:
        out.write("id,group,age\n")
        out.writelines(f"{i},{'ab'[g]},{a}\n" for i, g, a in zip(ids, second.tolist(), age))


if __name__ == "__main__":
    main(*sys.argv[1:])
