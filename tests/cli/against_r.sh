#!/bin/sh
# Runs each case of tests/reference/expected, whose tables come from R. A case starts with a line of
# arguments and a line with its tolerance; every column that follows must agree.
# shellcheck source=tests/common.sh
. "${top_srcdir:?}/tests/common.sh"

agrees() {
    # shellcheck disable=SC2046 # the line is a list of arguments, with no quoting
    (cd "$top_srcdir/tests/reference/data" && set -f && corrlens $(sed -n '1s/^# //p' "$1")) >actual ||
        return 1
    awk -F '\t' '
        function size(x) { return x < 0 ? -x : x }
        function differ(a, b) {
            if (a !~ /^-?[0-9]/ || b !~ /^-?[0-9]/ || names[c] ~ /^(from|to|feature)$/) return a != b
            return size(a - b) > tolerance * (size(b) + (names[c] ~ /^p/ ? 1e-290 : least))
        }
        NR == FNR { if (FNR == 1) for (c = 1; c <= NF; c++) place[$c] = c; else actual[++rows] = $0; next }
        FNR == 1 { next }
        FNR == 2 { split($0, word, " "); tolerance = word[3]; least = word[6]; next }
        FNR == 3 { split($0, names, "\t"); next }
        {
            split(actual[++seen], got, "\t")
            for (c = 1; c <= NF; c++)
                if (!(names[c] in place) || differ(got[place[names[c]]], $c))
                    if (++wrong <= 5) print $1, $2, names[c] ": R has " $c ", not " got[place[names[c]]]
        }
        END { if (seen != rows) print rows " rows, not " seen; exit wrong || seen != rows || !seen }
    ' actual "$1"
}

for expected in "$top_srcdir"/tests/reference/expected/*.tsv; do
    check "$(basename "$expected")" agrees "$expected"
done
finish
