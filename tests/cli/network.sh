#!/bin/sh
# plot heatmap, network and nodes, on data that are awkward for them.
# shellcheck source=tests/common.sh
. "${top_srcdir:?}/tests/common.sh"
data=$top_srcdir/tests/reference/data

# draws KIND TEXT ARGUMENTS...: the figure has TEXT, both in a terminal and as an SVG.
draws() {
    kind=$1
    wanted=$2
    shift 2
    COLUMNS=100 corrlens plot "$kind" "$@" >cells && has "$wanted" cells &&
        corrlens plot "$kind" "$@" -o figure.svg && has "$wanted" figure.svg
}

# x and y are each other's mirror, so their correlation is exactly -1.
cat >odd.csv <<'END'
`echo run`,a@b%s,flat,y
1,2,5,-1
2,1,5,-2
3,5,5,-3
4,3,5,-4
5,9,5,-5
6,4,5,-6
END
for kind in heatmap network nodes; do
    # shellcheck disable=SC2016
    check "$kind: a name stays text" draws "$kind" '`echo run`' odd.csv --threshold top:2
    check "$kind: two features" draws "$kind" g2 "$data/study.csv" --features g1,g2
    check "$kind: pairwise deletion" corrlens plot "$kind" "$data/pairwise.csv" --missing pairwise -o a.png
    check "$kind: repeated specimens" corrlens plot "$kind" --example pbcseq -o a.pdf
done
check "the heatmap has its numbers" draws heatmap "1.00" odd.csv
check "and names each triangle" draws heatmap "placebo" "$data/study.csv" --group arm
check "--zoom shows the names around the pair" \
    draws heatmap 41214_at --example leukaemia --zoom 10 --pair 41214_at,38355_at
check "a graph says what it leaves out" draws network "strongest of" --example bladder
check "and that nothing is kept" draws network "No edge is kept" --example bladder --threshold abs:0.9999
check "and that nothing was chosen" draws network "strongest of" --example bladder --threshold none
check "a neighbourhood" draws network "41214_at" --example leukaemia --group none --around 41214_at
matching=$(corrlens edges --example bladder --show kept 2>err | cut -f 1,2 | grep -c 201744)
check "a filter chooses the graph's edges" draws network "all $matching kept edges with" \
    --example bladder --filter 201744 --nodes 200
corrlens plot path --example crabs --group sex --edge partial --penalty glasso --lambda ebic >drawn 2>err
check "a contrast's path has the criterion" grep -q "in male  *EBIC" drawn
check "of a constant" draws network "flat" odd.csv --around flat
check "of no feature" ends 1 "'nobody' is not a feature" plot network --example crabs --around nobody
check "false edges are marked" draws network "false" --demo sparse-graph --knob n=50

# Two blocks of 50 features, each the mirror of the other: half of every row is negative.
awk 'BEGIN { for (i = 0; i <= 8; i++) for (f = 1; f <= 100; f++)
    printf "%s%s", i ? (f % 2 ? i : -i) + (i * f % 7) / 10 : "f" f, f < 100 ? "," : "\n" }' >mirror.csv
corrlens plot heatmap mirror.csv >mirror.txt 2>err
check "a large heatmap has its signs without colour" grep -Eq '^ (█){19}={19} ' mirror.txt
check "on both sides of the diagonal" grep -Eq '^ ={19}(█){19}' mirror.txt

corrlens plot heatmap --example bladder --threads 1 -o one.gp 2>err
corrlens plot heatmap --example bladder --threads 3 -o three.gp 2>err
grep -v '^#\|^set output' one.gp >one
grep -v '^#\|^set output' three.gp >three
check "the threads do not change the heatmap" cmp one three

# "liver" is the commonest tissue, and ties go by name, so "g" and "h" get no colour.
awk 'BEGIN { srand(1); split("h g liver a b liver c d e NA", tissue)
    printf "gene,Tissue"; for (s = 1; s <= 30; s++) printf ",s%d", s; print ""
    for (g = 1; g <= 10; g++) { printf "%s_%d,%s", (g > 5 ? "gad" : "phq9"), g, tissue[g]
        for (s = 1; s <= 30; s++) printf ",%f", rand(); print "" } }' >genes.csv
legend() {
    corrlens plot network genes.csv --samples-in columns --threshold top:45 --colour "$1" -o legend.gp &&
        [ "$(sed -n '/The legend/,$s/^set label "\([^"]*\)".*/\1/p' legend.gp | xargs)" = "$2" ]
}
check "nodes are coloured by an annotation's commonest values" \
    legend tissue "positive negative liver a b c d e"
check "or by their names' prefixes" legend prefix "positive negative gad phq9"
check "an unknown annotation is refused" \
    ends 1 "Tissue, prefix" plot network genes.csv --samples-in columns --colour organ

hatched() {
    corrlens plot heatmap --example bfi -o hatch.gp &&
        sed -n '/^.negative <</,/^END/p' hatch.gp | grep '^[0-9]' >marked &&
        sed -n '/^.heat <</,/^END/p' hatch.gp | awk '$3 ~ /^-/ { print $1, $2 }' >negative &&
        [ -s negative ] && cmp marked negative
}
check "a saved heatmap hatches just its negative cells" hatched

# The script gives each row's and column's name with its number, and each cell as column, row, value.
turned() {
    set -- --example bfi --from age,education
    corrlens plot heatmap "$@" -o turned.gp && corrlens edges "$@" --show all >turned.tsv &&
        tr -d '"()' <turned.gp | awk '
            NR == FNR { edge[$1, $2] = $3; next }
            /^set ytics nomirror/ { row[$NF] = $(NF - 1) }
            /^set x2tics/ { column[$NF] = $(NF - 1) }
            /^END/ { in_cells = 0 }
            in_cells { right += (edge[column[$1], row[$2]] - $3) ^ 2 < 1e-10 }
            /^.heat <</ { in_cells = 1 }
            /^set label.* center front/ { printed++ }
            END { exit !(right == 50 && printed == 50) }' turned.tsv -
}
check "a wide heatmap is saved upright, with each value under its names" turned

# Features a1 to a200 share one signal, and b1 to b200 another.
awk 'BEGIN { srand(2); for (f = 0; f < 400; f++) printf "%s%s%d", f ? "," : "", f % 2 ? "a" : "b", f / 2 + 1
    for (s = 0; s < 40; s++) { signal[0] = rand(); signal[1] = rand()
        for (f = 0; f < 400; f++) printf "%s%f", f ? "," : "\n", signal[f % 2] + rand() / 4 } print "" }' >blocks.csv
names_blocks() {
    corrlens plot heatmap blocks.csv --samples-in rows -o blocks.gp &&
        sed -n 's/^set ytics.*("\([ab]\).*/\1/p' blocks.gp | uniq -c | xargs | grep -Eq '^15 [ab] 15 [ab]$'
}
check "a large heatmap names some features of each block" names_blocks

sed '1s/\([ab][0-9]*\)/d__Bacteria;p__Firmicutes;c__Clostridia;o__Lachnospirales;g__\1;s__/g' blocks.csv |
    cut -d , -f 1-4 >taxa.csv
for kind in network heatmap forest; do
    check "the $kind names a taxon by its last rank" \
        draws "$kind" "g__a2;s__" taxa.csv --samples-in rows --separator ,
done

# Adjusted Kendall gives no test to the edges of t1 and t2, which are mostly zero. That leaves one
# test among the six edges.
awk 'BEGIN {
    print "id,age,a,b,t1,t2"
    for (i = 1; i <= 60; i++)
        print "s" i "," 20 + i "," i * 7 % 61 "," i * 17 % 61 "," (i % 5 == 0) "," (i % 4 == 0)
}' >tied.csv
set -- tied.csv --samples-in rows --edge kendall --adjust age --basis linear --transform none
check "edges with no test are left out of the family" ends 0 "a family of 1 test;" edges "$@"
check "but a threshold on size counts them" ends 0 "4 of 6 kept" edges "$@" --threshold top:4
check "and the network draws them" draws network "all 4 kept" "$@" --threshold top:4
check "the forest marks them" draws forest "no test" "$@"
check "and counts them" draws forest "6 of the 6 edges" "$@"
finish
