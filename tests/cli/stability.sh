#!/bin/sh
# The stability of centralities. Their intervals are compared with R's in against_r.sh.
# shellcheck source=tests/common.sh
. "${top_srcdir:?}/tests/common.sh"
cp "$top_srcdir/tests/reference/data/items.csv" .
bootstrap() { corrlens "$@" --inference bootstrap --resamples 40; }

# The first line of each is a command, and the others are coefficients from stability.R.
for expected in "$top_srcdir"/tests/reference/expected/*.coefficients; do
    # shellcheck disable=SC2046 # a list of arguments
    corrlens $(sed 1q "$expected") >out 2>err
    sed 1d "$expected" >coefficients
    while read -r coefficient; do
        check "$(basename "$expected"): $coefficient" has "$coefficient" err
    done <coefficients
done

corrlens nodes items.csv >out 2>err
check "there are no intervals unless asked for" test "$(grep -c _lower out)" = 0
bootstrap nodes items.csv --threads 1 >one 2>one.err
bootstrap nodes items.csv --threads 2 >two 2>two.err
check "the threads change no interval" cmp one two
check "and no coefficient" cmp one.err two.err
check "the intervals are not oversold" has "they are not confidence intervals" one.err
bootstrap nodes items.csv --threshold none >out 2>err
check "but for a plain sum of edges" has "Those of expected influence are approximate confidence intervals" err
check "too few resamples" ends 2 "too few for a 95% interval" \
    nodes items.csv --inference bootstrap --resamples 20

rewired_table >arms.csv
bootstrap nodes arms.csv --where arm=a --threshold none >out 2>err
check "the order of independent features is unstable" grep -E "strength 0\.(0|1|2[01])" err
bootstrap nodes arms.csv --where arm=b --threshold none >out 2>err
check "that of a planted block is stable" grep -E "strength 0\.[5-7]" err
bootstrap nodes arms.csv --where arm=a --threshold abs:0.99 >out 2>err
check "no edges, no order" has "none has a stability" err
sed 13q items.csv >few.csv
check "subsamples may be too small to analyse" ends 0 "Stability (CS coefficient)" \
    nodes few.csv --threshold none --inference bootstrap --resamples 40

awk 'BEGIN { srand(1); for (i = 0; i <= 12; i++) for (f = 1; f <= 101; f++)
    printf "%s%s", i ? rand() : "f" f, f < 101 ? "," : "\n" }' >wide.csv
bootstrap nodes wide.csv --threshold none >out 2>err
check "a large network's paths are left out" has "too large to resample its closeness" err

bootstrap plot nodes items.csv --sort-nodes strength -o nodes.gp 2>err
check "the figure has the coefficient" has "CS =" nodes.gp
bootstrap report items.csv -o report.html 2>err
check "the report has the same coefficients" has "$(grep -o 'Stability[^T]*' one.err)" report.html
check "and intervals" grep -E '<td>q2</td><td>[0-9]+ \([0-9.]+, [0-9.]+\)</td>' report.html
corrlens report items.csv --view nodes -o report.html 2>err
check "a report of the Nodes view has their table" has "Central features" report.html
finish
