#!/bin/sh
# What LIONESS refuses, and what a contrast says of its groups. against_r.sh has the numbers.
# shellcheck source=tests/common.sh
. "${top_srcdir:?}/tests/common.sh"
for name in study pairwise outliers; do cp "$top_srcdir/tests/reference/data/$name.csv" .; done

lacks() { ! grep -F -- "$1" "$2"; }

check "no test, and why" ends 0 "so they are not independent" lioness study.csv
check "ranks" ends 2 "change the other samples' ranks" lioness study.csv --edge spearman
check "partial correlations" ends 2 "new precision matrix" lioness study.csv --penalty glasso
check "gaps" ends 0 "25 with missing values are left out" lioness pairwise.csv --missing pairwise
check "scaling with no groups" ends 2 "needs groups" lioness study.csv --within-groups scale
check "an excluded sample" ends 1 "s02 is not among" lioness study.csv --sample s02 --exclude s02
check "kept edges" ends 2 "none is kept" lioness study.csv --sample s02 --show kept
check "an outlier is named" ends 0 "a (w03), b (w03), c (w09)" lioness outliers.csv --samples-in rows
check "the figure" ends 0 "n = 70" plot lioness study.csv --group arm -o lioness.svg
check "says why it has no test" has "No t test is offered" lioness.svg

# By cor.test, g3–g5 has p = 0.029 and 0.051; g4–g5 is significant in both arms, g2–g4 in neither,
# and g1–g4 in one, with a significant difference.
groups() { corrlens plot groups study.csv --group arm --inference classical --pair "$1" >out; }
unmarked() { groups "$1" && has "◆" out && lacks "significant" out; }
check "one edge's groups" groups g3,g5
check "significant in one only" has "g3–g5 is significant in drug only (p 0.029 against 0.051)" out
for pair in g4,g5 g2,g4 g1,g4; do check "no note for $pair" unmarked "$pair"; done
check "no groups" ends 2 "compares groups" plot groups study.csv

# By R, mean age is 49.5 and 44.5, and 18 of 33 and 9 of 37 are in the west.
check "covariates that differ" ends 0 \
    "placebo differs from drug in age (mean 49.5 against 44.5), site=west (55% against 24%)" \
    edges study.csv --group arm --adjust age,site
awk 'BEGIN {
    print "id,arm,same,wider,x,y"
    for (i = 0; i < 40; i++) {
        z = int(i / 2) - 9.5
        printf "s%d,%s,%f,%f,%f,%f\n", i, i % 2 ? "b" : "a", z, z * (1 + i % 2), sin(i * i), sin(i)
    }
}' >matched.csv
# The SD of 20 consecutive numbers is √35.
check "in spread alone" ends 0 "wider (SD 11.8 against 5.92)" \
    edges matched.csv --group arm --adjust wider
check "matched groups" ends 0 "n = 40" edges matched.csv --group arm --adjust same
check "get no note" lacks "differs from" err
finish
