#!/bin/sh
# corrlens pair against R (tests/reference/pair.R), and the figures of one edge.
# shellcheck source=tests/common.sh
. "${top_srcdir:?}/tests/common.sh"
cp "$top_srcdir/tests/reference/data/study.csv" .
expected=$top_srcdir/tests/reference/expected/pair.txt

agrees() {
    # shellcheck disable=SC2086 # a list of arguments, with no quoting
    corrlens pair $1 >actual || return 1
    awk -F '\t' -v arguments="$1" '
        function differ(a, b) { return b != "NA" && !((a - b) ^ 2 <= 1e-16 * b ^ 2 + 1e-24) }
        NR == FNR { key = $3 FS $4 FS $5; estimate[key] = $6; lower[key] = $8; p[key] = $10; next }
        $1 != arguments { next }
        { key = $2 FS $3 FS $4; seen++ }
        differ(estimate[key], $5) || differ(lower[key], $6) || differ(p[key], $7) {
            print "R has", $0, "not", estimate[key], lower[key], p[key]; wrong++
        }
        END { exit wrong || !seen }
    ' actual "$expected"
}

cut -f 1 "$expected" | uniq >cases
while read -r arguments; do
    check "$arguments" agrees "$arguments"
done <cases

# ranked PART: the sizes of its changes fall.
ranked() {
    awk -F '\t' -v part="$1" '
        $3 == part { if (rows++ && $11 ^ 2 > last) wrong++; last = $11 ^ 2 }
        END { exit wrong || rows < 2 }' actual
}
check "drivers are ranked" ranked driver
check "and samples" ranked influence

# leads PART PATTERN ARGUMENTS...: the name in the part's first row matches.
leads() {
    part=$1
    pattern=$2
    shift 2
    corrlens pair "$@" | awk -F '\t' -v part="$part" '$3 == part { print $4; exit }' >first
    grep -Ex -- "$pattern" first || { cat first; false; }
}
check "body size drives the crabs" \
    leads driver "pc:1|length|width" --example crabs --adjust none --pair frontal_lobe,depth
# summary(prcomp(crabs)) in R gives the first component 0.9825 of the variance.
check "and is named" ends 0 "98% of the variance" \
    pair --example crabs --adjust none --pair frontal_lobe,depth
check "as overall size" has "pc:1	overall size" out
check "also where it is removed already" leads driver length --example crabs --pair rear_width,depth

check "an edge that cannot be adjusted says so" \
    ends 0 "removes nothing" pair study.csv --basis intercept
check "and still has its samples" has "influence" out
check "an unknown feature" ends 1 "g9" pair study.csv --pair g1,g9
check "a format that is no table" ends 2 "tsv or csv" pair study.csv --format graphml
check "an unknown colour" ends 1 "--colour" plot pair study.csv --colour hue
check "a feature against itself" ends 1 "one end of this edge" \
    plot means study.csv --pair g1,g2 --against g1

printf 'id,x,y,=z\n@a,1,2,0\nnone,2,1,1\n"b,c",3,5,3\nd*,4,3,2\ndd,5,9,7\ne,6,4,4\nf,9,1,5\n' >odd.csv
check "awkward names" ends 0 "exploration" \
    pair odd.csv --samples-in rows --pair x,y -o odd-pair.csv
check "each leaves out one sample" test "$(grep -c ',influence,.*,6,NA,[-0-9.e]*$' odd-pair.csv)" = 7
check "and stays text" has "driver,'=z,feature" odd-pair.csv

for kind in definitions drivers influence means pair; do
    check "$kind, as a file" ends 0 "n = 70" \
        plot "$kind" study.csv --adjust age --group arm --colour site --view "$kind" -o "$kind.svg"
done
check "covariances stay off the correlations' axis" has "On other scales" definitions.svg
check "the drivers carry their caution" has "collider" drivers.svg
check "strata have their edges" has "each stratum of site" pair.svg
finish
