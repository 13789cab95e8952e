#!/bin/sh
# Centralities, and the edges of ordinal items. Their values are compared with R's in against_r.sh.
# shellcheck source=tests/common.sh
. "${top_srcdir:?}/tests/common.sh"
items=$top_srcdir/tests/reference/data/items.csv

# column NAME FILE: its cells, on one line.
column() {
    awk -F '\t' -v name="$1" 'NR == 1 { for (c = 1; c <= NF; c++) if ($c == name) at = c; next }
        { printf "%s%s", (NR > 2 ? " " : ""), $at }' "$2"
}

# Each feature is the sum of two neighbouring ones of four orthogonal contrasts, so they form a ring
# of equal edges. Two paths join each opposite pair, and each feature lies on one of them.
cat >ring.csv <<'END'
id,a,b,c,d
s1,4,5,7,10
s2,2,5,7,8
s3,4,6,7,9
s4,2,4,7,9
s5,3,6,8,9
s6,3,4,6,9
s7,3,5,8,10
s8,3,5,6,8
END
corrlens nodes ring.csv --threshold abs:0.4 --transform none >out 2>err
check "tied paths share a pair" test "$(column betweenness out)" = "0.5 0.5 0.5 0.5"
check "distances of 2, 2 and 4" test "$(column closeness out)" = "0.125 0.125 0.125 0.125"

corrlens nodes "$items" --sort-nodes betweenness >out 2>err
check "the order of a centrality" test "$(column betweenness out)" = \
    "$(column betweenness out | tr ' ' '\n' | sort -rn | paste -s -d ' ' -)"
corrlens plot nodes "$items" --sort-nodes closeness -o nodes.gp 2>err
check "and its plot" has '"closeness"' nodes.gp

awk 'BEGIN { srand(1); for (i = 0; i <= 12; i++) for (f = 1; f <= 320; f++)
    printf "%s%s", i ? rand() : "f" f, f < 320 ? "," : "\n" }' >wide.csv
check "too many edges for paths" ends 0 "at most 50,000 edges" nodes wide.csv --threshold none
check "leave them NA" test "$(column closeness out | tr -d 'NA ')" = ""

check "polychoric edges say why they have no p-values" \
    ends 0 "no test here" edges "$items" --edge polychoric
check "and have none" test "$(column p out | tr -d 'NA ')" = ""
check "a measurement is no item" ends 1 "more than 12 different" \
    edges "$top_srcdir/tests/reference/data/study.csv" --edge polychoric
check "items cannot be adjusted" ends 2 "cannot be adjusted" \
    edges "$items" --edge polychoric --adjust q9
check "nor their matrix shrunk" ends 2 "takes only --penalty none" \
    edges "$items" --edge polychoric --penalty shrinkage
check "gamma has a range" ends 2 "from 0 to 1" edges "$items" --penalty glasso --gamma 2
corrlens edges "$items" --edge spearman --penalty glasso --gamma 0 >direct 2>err
corrlens save "$items" --edge spearman --penalty glasso --gamma 0 -o ranks.corrlens 2>err
corrlens edges ranks.corrlens >saved 2>err
check "a saved analysis keeps the matrix and gamma" cmp direct saved

corrlens nodes "$items" --threshold abs:0.25 >nodes.tsv 2>err
corrlens modules "$items" >modules.tsv 2>err
corrlens edges "$items" --threshold abs:0.25 -o all.graphml 2>err
for name in degree expected_influence betweenness; do
    check "GraphML has the $name" test "$(column $name nodes.tsv)" = \
        "$(sed -n "s/.*key=\"$name\">\([^<]*\)<.*/\1/p" all.graphml | paste -s -d ' ' -)"
done
check "and the modules" test "$(awk 'NR > 1 { print $1, $2 }' modules.tsv | sort)" = \
    "$(sed -n 's/.*"name">\([^<]*\)<.*"module">\([^<]*\)<.*/\1 \2/p' all.graphml)"
corrlens edges "$items" --threshold abs:0.25 --isolated drop -o linked.graphml 2>err
check "the unrelated item can be left out" test "$(grep -c ">q9<" linked.graphml)" = 0
check "and only isolated ones are" test "$(grep -c '<node ' linked.graphml)" = \
    "$(awk 'NR > 1 && $2 > 0' nodes.tsv | grep -c .)"

cat >probes.csv <<'END'
probe,symbol,Name,band,s1,s2,s3,s4,s5,s6
p1_at,TP53,<tumour> & more,17p13,1.5,2.5,3.5,4.1,5.2,6.9
p2_at,MYC,,8q24,2.5,1.5,4.5,3.1,6.2,5.9
p3_at,,orphan,NA,6.5,2.5,3.5,1.1,5.2,4.9
END
corrlens edges probes.csv --labels symbol --threshold none -o probes.graphml 2>err
check "a node that goes by its label keeps its ID" \
    has '>TP53</data><data key="feature_id">p1_at</data>' probes.graphml
check "and its annotation, as text" has \
    '"a1">&lt;tumour&gt; &amp; more</data><data key="a2">17p13<' probes.graphml
check "less what is missing" has '"a0">MYC</data><data key="a2">8q24<' probes.graphml
check "under the column's title" has 'id="a2" for="node" attr.name="band"' probes.graphml
check "unless that is taken" has 'id="a1" for="node" attr.name="annotation_Name"' probes.graphml
check "any other node's ID is its name" has '"feature_id">q9<' all.graphml
finish
