#!/bin/sh
# What is written replaces what was there, no more and no less, and other programs can read it.
# shellcheck source=tests/common.sh
. "${top_srcdir:?}/tests/common.sh"

lists() { [ "$(cd "$1" && echo *)" = "$2" ] || { ls "$1" && false; }; }
corrlens export --demo shared-driver --folds 5 -o used 2>err
check "a demo's export" lists used "assay.tsv edges.tsv folds.tsv metadata.tsv residuals.tsv truth.tsv"
echo mine >used/notes.txt
check "another export says what it removes" ends 0 "Removed used/truth.tsv" export --example crabs -o used
check "and leaves no mixture" lists used "assay.tsv edges.tsv metadata.tsv notes.txt residuals.tsv"
printf 'from\tto\n' >used/truth.tsv
mkdir own && printf 'from\tto\ttruth\n' >own/truth.tsv
corrlens export --example crabs -o used 2>err
corrlens export --example crabs -o own 2>err
check "a user's own truth.tsv stays" test -s used/truth.tsv -a -s own/truth.tsv
for format in csv graphml; do
    check "$format does not join an export in TSV" ends 1 "another format" \
        export --example crabs --format "$format" -o used
done

simulates() { ends "$1" "$2" simulate --demo shared-driver --replicates 2 --records rec -o "$3"; }
mkdir rec
check "a summary does not replace the records" simulates 2 "another file" rec/../rec/edges.tsv
check "but may stand beside them" simulates 0 "Wrote rec/edges.tsv" rec/summary.tsv

# The name that is not ASCII comes after more than one block of the matrix's or nodes' text.
awk 'BEGIN { srand(1); print "gene,a,b,c,d,e,f,g,h"
             for (f = 0; f < 200; f++) { printf (f < 199 ? "x%d" : "IL-1β"), f
                                         for (i = 0; i < 8; i++) printf ",%.3f", rand(); print "" } }' >greek.csv
corrlens edges greek.csv --samples-in columns -o marked.csv 2>err
{ printf '\357\273\277' && corrlens edges greek.csv --samples-in columns --format csv 2>err; } >expected
check "a CSV file that is not ASCII has a byte order mark, and a stream none" cmp expected marked.csv
corrlens edges greek.csv --samples-in columns -o plain.tsv 2>err
corrlens edges --example crabs -o plain.csv 2>err
check "TSV and ASCII have none" test "$(head -c 4 plain.tsv)$(head -c 4 plain.csv)" = fromfrom
corrlens export greek.csv --samples-in columns --format csv -o marked 2>err
corrlens edges marked/assay.csv --samples-in columns -o back.csv 2>err
check "it reads back" cmp marked.csv back.csv
corrlens edges greek.csv --samples-in columns -o graph.graphml 2>err
check "a node has a label for Gephi" has '<data key="label">IL-1β</data>' graph.graphml

chmod 664 plain.csv
(umask 077 && corrlens edges --example crabs -o plain.csv 2>err)
check "a file that is replaced keeps its mode" test -n "$(find plain.csv -perm 664)"

# A shell has its background jobs ignore SIGQUIT, so the signal comes from the background.
mkdir quit
awk 'BEGIN { srand(1); print "gene,a,b,c,d,e,f,g,h"
             for (f = 0; f < 5000; f++) { printf "x%d", f; for (i = 0; i < 8; i++) printf ",%.3f", rand(); print "" } }' >wide.csv
quits() {
    # shellcheck disable=SC2016 # for the inner shell
    sh -c 'ulimit -c 0
           { until [ -n "$(ls quit)" ]; do kill -0 $$ || exit; done; kill -QUIT $$; } &
           exec corrlens edges wide.csv --samples-in columns -o quit/edges.tsv'
    [ $? -gt 128 ] && lists quit "*"
}
# shellcheck disable=SC2016
if sh -c 'ulimit -c 0; kill -QUIT $$' 2>/dev/null; then
    echo "SIGQUIT is ignored here"
else
    check "SIGQUIT leaves no temporary file" quits
fi
finish
