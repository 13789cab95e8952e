#!/bin/sh
# --reference: one graph, saved in many ways, must give one score.
# shellcheck source=tests/common.sh
. "${top_srcdir:?}/tests/common.sh"

# Sines of different whole frequencies are orthogonal, so A–B and C–D correlate at 1/√2 and no other
# pair does. The reference is A–B, A–C and B–D: one true edge, one false and two missed.
awk 'BEGIN {
    print "id,A,B,C,D,flat"
    for (i = 0; i < 40; i++) {
        t = i * atan2(0, -1) / 20
        print "s" i "," sin(t) "," sin(t) + sin(2 * t) "," sin(3 * t) "," sin(3 * t) + sin(4 * t) ",1"
    }
}' >data.csv
score="1 true, 1 false, 2 missed; precision 0.50; recall 0.33"

# reads STATUS TEXT CONTENTS [ARGUMENTS...]
reads() {
    printf '%b' "$3" >known.txt
    wanted=$1 words=$2
    shift 3
    ends "$wanted" "$words" edges data.csv --threshold abs:0.5 --reference known.txt "$@"
}
scores() { reads 0 "$score" "$@"; }

check "tabs" scores 'A\tB\nA\tC\nB\tD\n'
awk -F '\t' '$NF { print $1 $2 ":" $NF }' out | xargs >marked
check "the table marks each edge" grep -qx "fromto:reference AB:1 AC:1 BD:1" marked
check "spaces, and either direction" scores 'B  A\nA C\nD B'
check "any header, a BOM and CRLF" scores '\0357\0273\0277one;other\r\nA;B\r\nA;C\r\nB;D\r\n'
check "letter case, repeats and loops" scores 'a,b\nB,A\nA,c\nd,b\nC,C\n'
check "which are counted" has "Left out: 1 repeat, 1 self-loop." err
check "write.csv" scores '"","from","to"\n"1","A","B"\n"2","A","C"\n"3","B","D"\n'
check "write.table" scores '"from" "to" "weight"\n"1" "A" "B" 2\n"2" "A" "C" 1\n"3" "B" "D" -1\n'
check "SIF" scores 'A\tpp\tB\nA\tpd\tC\nB\tpp\tD\n'
check "Tetrad" scores 'Graph Nodes:\nA;B;C;D\n\nGraph Edges:\n1. A --> B\n2. A --> C\n3. D --- B\n'
check "comments" scores '# made by hand\n#node1\tnode2\tscore\nA\tB\t.9\nA\tC\t.4\n# C\tD\nB\tD\t.5\n'
check "a gold standard with zeros" scores 'A\tB\t1\nA\tC\t1\nB\tD\t1\nC\tD\t0\n'
check "a flag that is about something else" scores 'x,y,directed\nA,B,1\nA,C,0\nB,D,0\n'
check "a matrix" scores ',A,B,C,D\nA,0,1,1,0\nB,1,0,0,1\nC,1,0,0,0\nD,0,1,0,0\n'
check "a triangle, as R writes it" scores 'A B C D\nA NA TRUE TRUE FALSE\nB NA NA FALSE TRUE\n'
check "a matrix with no row names" scores 'D,C,B,A\n0,0,1,0\n0,0,0,1\n0,0,0,1\n0,0,0,0\n'
check "unknown names" scores 'A,B\nA,C\nB,D\nA,TP53\nMYC,TP53\n'
check "are named" has "2 names in the reference but not in the data: TP53, MYC" err
check "an edge with no estimate is not missed" scores 'A,B\nA,C\nB,D\nA,flat\n' --as-features flat
check "but counted" has "Not scored: 1 reference edge" err
check "edges out of scope" reads 0 "1 true, 0 false, 1 missed" 'A,B\nA,C\nB,D\n' --features A,B,C
check "are counted" has "1 reference edge with an end outside" err
check "the score is of all edges, not those listed" scores 'A,B\nA,C\nB,D\n' --show top:1
check "the forest plot" ends 0 "$score" plot forest data.csv --threshold abs:0.5 --reference known.txt
check "marks its rows" has "C–D (false)" out
check "no threshold" reads 0 "The reference is not scored" 'A,B\n' --threshold none

for format in tsv csv; do
    corrlens edges data.csv --threshold abs:0.5 -o own.$format 2>err
    check "its own $format table counts what is kept" ends 0 "2 true, 0 false, 0 missed" \
        edges data.csv --threshold abs:0.5 --reference own.$format
done
corrlens edges data.csv --threshold none -o all.tsv 2>err
check "but not one with no threshold" ends 1 "is 0 or NA on every line" edges data.csv --reference all.tsv

printf 'id,101,102,103\n' >numbers.csv
sed 1d data.csv | cut -d , -f 1-4 >>numbers.csv
printf '101 102\n101 103\n' >pairs.txt
printf 'id,101,102,103\n101,0,1,1\n102,1,0,0\n103,1,0,0\n' >matrix.txt
for file in pairs.txt matrix.txt; do
    check "numbers as names in $file" ends 0 "1 true, 0 false, 1 missed" \
        edges numbers.csv --samples-in rows --threshold abs:0.5 --reference $file
done

check "three columns of names" reads 1 "all hold names of features" 'A,B,C\nB,C,D\n'
check "unless two are headed" scores 'via,from,to\nC,A,B\nD,A,C\nA,B,D\n'
check "a full matrix of weights" reads 1 "a weight for every pair" ',A,B,C\nA,1,.2,.3\nB,.2,1,.5\nC,.3,.5,1\n'
check "other names" reads 1 "no two columns hold names of the features" 'TP53,MYC\nKRAS,MYC\n'
check "one column" reads 1 "each line should name the two ends" 'A\nB\n'
check "only loops" reads 1 "no edge between two different features" 'A,A\nB,B\n'
check "no file" ends 1 "missing.txt" edges data.csv --reference missing.txt
check "no output replaces it" reads 1 "known.txt" 'A,B\n' -o known.txt
check "so it is still there" grep -qx 'A,B' known.txt

check "a demo is scored by its truth" ends 0 "By the truth: 2 true, 0 false, 0 missed" edges --demo case-study
finish
