#!/bin/sh
# Edges as a matrix, a graph and a report; awkward names in each; and writing that fails.
# shellcheck source=tests/common.sh
. "${top_srcdir:?}/tests/common.sh"
cp "$top_srcdir/tests/reference/data/awkward.csv" .
lacks() { ! grep -E -- "$1" "$2"; }
count() { [ "$(grep -c -- "$2" "$3")" = "$1" ]; }

# agrees SETTINGS...: both triangles of the matrix hold the table's estimates, or with --show kept,
# zeros for the edges that the table leaves out.
agrees() {
    corrlens edges "$@" -o table.tsv && corrlens edges "$@" --format matrix -o matrix.tsv &&
        awk -F '\t' 'NR == FNR { if (NR > 1) { e[$1, $2] = e[$2, $1] = $3; pairs++ }; next }
            FNR == 1 { split($0, name, "\t"); next }
            { for (j = 2; j <= NF; j++)
                  if (($1, name[j]) in e) { seen++; if ($j != e[$1, name[j]]) exit 1 }
                  else if (j != FNR && $j != 0) exit 1 }
            END { if (pairs == 0 || seen != 2 * pairs) exit 1 }' table.tsv matrix.tsv
}
check "a matrix of several tiles" agrees --example bladder
check "has ones on its diagonal" test "$(sed -n 201p matrix.tsv | cut -f 201)" = 1
check "a matrix of the kept edges" agrees --example bladder --show kept
check "a matrix of contrasts" agrees --example case-study
check "has no diagonal" test "$(sed -n 2p matrix.tsv | cut -f 2)" = NA
check "a matrix is not ranked" ends 2 "--threshold top:3" edges awkward.csv --format matrix --show top:3
check "only edges are a graph" ends 2 "only 'corrlens edges'" nodes awkward.csv -o nodes.graphml

printf 'gene,a,b,c,d\nx,1,3,2,7\ny,2,5,9,4\n' >turned.csv
check "an inferred orientation is told" ends 0 "samples are the table's columns" edges turned.csv
corrlens edges turned.csv --samples-in columns >out 2>err
check "a given one is not" lacks "samples are" err

corrlens edges awkward.csv --format matrix -o matrix.csv 2>err
corrlens edges awkward.csv -o edges.csv 2>err
corrlens nodes awkward.csv -o nodes.csv 2>err
for file in matrix.csv edges.csv nodes.csv; do
    check "$file has the names" has "'=1+1," $file
    check "$file has no formula" lacks '(^|,)"?([=@+]|-[^0-9])' $file
done

corrlens edges awkward.csv -o kept.graphml 2>err
corrlens edges awkward.csv --show kept -o kept.tsv 2>err
check "a graph has every node" count 6 "<node " kept.graphml
check "and the kept edges" count $(($(wc -l <kept.tsv) - 1)) "<edge " kept.graphml
check "names stay text in XML" has "&lt;script&gt;&amp;amp;&lt;/script&gt;" kept.graphml
corrlens edges awkward.csv --threshold none --format graphml >all.graphml 2>err
check "with no threshold it has all edges" count 15 "<edge " all.graphml
if Rscript -e 'library(igraph)' >/dev/null 2>&1; then
    # shellcheck disable=SC2016 # the dollars are R's
    check "igraph reads it back" Rscript -e '
        g <- igraph::read_graph("kept.graphml", "graphml")
        names <- names(read.csv("awkward.csv", check.names = FALSE))[-(1:2)]
        both <- merge(igraph::as_data_frame(g), read.delim("kept.tsv"), c("from", "to"))
        stopifnot(!igraph::is_directed(g), identical(igraph::V(g)$name, names),
            nrow(both) == igraph::ecount(g), both$estimate.x == both$estimate.y,
            all.equal(both$p_adjusted.x, both$p_adjusted.y))'
fi

set -- awkward.csv --pair "\$(touch ran) \`touch ran\`,<script>&amp;</script>" --pin edge=kendall
check "a report" corrlens report "$@" -o r.html
for part in figure-forest figure-pair figure-heatmap figure-network figure-compare methods checks; do
    check "has its $part" has "id=\"$part\"" r.html
done
check "and its edges" count 15 "^<tr.*<td>" r.html
check "names stay text in HTML" has "<td>&lt;script&gt;&amp;amp;&lt;/script&gt;</td>" r.html
check "it has no script, and fetches nothing" lacks '<script|<link|url\(|src="[^d]|href="[^#]' r.html
sed -n 's/^<pre class="command">corrlens \(.*\)<\/pre>/corrlens report \1 -o again.html/p' r.html |
    sed "s/&apos;/'/g; s/&#39;/'/g; s/&lt;/</g; s/&gt;/>/g; s/&amp;/\\&/g" >line.sh
check "its command runs in a shell" sh line.sh
check "and makes the same page" cmp r.html again.html
check "a gnuplot script" corrlens plot pair "$@" -o figure.gp
check "draws" gnuplot figure.gp
check "no name was run" test ! -e ran
check "a report with no edges" corrlens report awkward.csv --threshold abs:2 --show kept -o none.html
check "says so" has "No edges are listed" none.html
check "and still has its heatmap" has 'id="figure-heatmap"' none.html
check "a report needs its ending" ends 2 "ends in .html" report awkward.csv -o r.pdf

# A limit on the size of files stands in for a disk that fills.
fills() { (trap '' XFSZ && ulimit -f 2 && ends 1 "cannot write" "$@"); }
mkdir full
for name in edges.tsv edges.graphml r.html assay.tsv; do echo old >full/$name; done
check "a table that does not fit" fills edges --example bladder -o full/edges.tsv
check "a matrix" fills edges --example bladder --format matrix -o full/edges.tsv
check "a graph" fills edges awkward.csv -o full/edges.graphml
check "a report" fills report awkward.csv -o full/r.html
check "an export" fills export --example crabs -o full
check "leave the old files, and no others" test "$(cat full/* | tr -d '\n')" = oldoldoldold
check "a missing folder is found before the work" ends 1 "cannot write" edges awkward.csv -o no/e.tsv
check "so there is no summary" lacks Pearson err
finish
