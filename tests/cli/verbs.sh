#!/bin/sh
# What the batch verbs promise about streams, files and exit statuses.
# shellcheck source=tests/common.sh
. "${top_srcdir:?}/tests/common.sh"
cp "$top_srcdir"/tests/reference/data/*.csv .

check "the summary goes to standard error" ends 0 "2 of 15 kept by BY 0.05" edges --demo case-study
check "and the table alone to standard output" test "$(wc -l <out)" = 16
check "its columns" test "$(head -n 1 out | tr '\t' ' ')" = \
    "from to estimate se lower upper p p_adjusted kept estimate_0 estimate_1 difference statistic n"
check "what was dropped, and the price" ends 0 "losing 10 observed values" edges few-gaps.csv
check "a batch number is a factor" ends 0 "batch (factor)" edges study.csv --adjust batch
check "unless declared" ends 0 "batch (numeric" edges study.csv --adjust batch --numeric batch

check "an unknown option" ends 2 "no option --edges" edges study.csv --edges pearson
check "an unknown choice" ends 2 "choose from linear" edges study.csv --basis wiggly
check "a level out of range" ends 2 "between 0 and 1" edges study.csv --threshold by:5
check "a missing value" ends 2 "--adjust needs a value" edges study.csv --adjust --edge pearson
check "two files" ends 2 "--meta" edges study.csv few-gaps.csv
check "no source" ends 2 "needs a source" edges
check "no such verb" ends 2 "neither a command nor a file" edge study.csv
check "no terminal" ends 2 "needs a terminal" study.csv
check "no such file" ends 1 "absent.csv: No such file" edges absent.csv
check "three groups" ends 0 "the smallest of north, south and west" edges study.csv --group site
check "too many terms" ends 1 "10 samples are too few for 10 terms" edges study.csv --where site=west --where batch=1 \
    --adjust age --basis spline:20
check "a logarithm of a negative" ends 1 "log2 needs values above 0" edges --demo shared-driver --transform log2

check "a penalty with another edge" ends 2 "cannot go with --edge kendall" \
    edges study.csv --penalty glasso --edge kendall
check "a lambda with no penalty" ends 2 "--lambda needs" edges study.csv --lambda 0.2
check "BY with no p-values" ends 2 "a penalty biases" edges study.csv --penalty glasso --threshold by
check "nonzero with no lasso" ends 2 "only a lasso" edges study.csv --threshold nonzero
check "a soft covariance" ends 2 "from -1 to 1" edges study.csv --edge covariance --threshold soft:6
check "pairwise and partial" ends 2 "one common set" edges study.csv --missing pairwise --edge partial
check "auto names its penalty" ends 0 "chosen by auto: shrinkage" edges wide.csv --edge partial
check "no penalty at p > n" ends 1 "shrinkage" edges wide.csv --penalty none
check "one lambda at unequal n" ends 0 "not a like-for-like" \
    edges study.csv --group arm --penalty glasso --lambda 0.2
check "no soft power fits" ends 0 "no power up to 20" \
    edges --example leukaemia --adjust none --group none --threshold soft:auto --show top:1
awk 'BEGIN { print "gene,a,b,c,d,e"; for (f = 0; f < 40000; f++) print "x" f "," f ",2,7," f % 7 ",1" }' >huge.csv
check "too many features for a dense matrix" ends 1 "--top-variance" edges huge.csv --penalty glasso --transform none

described() {
    corrlens describe few-gaps.csv --exclude row1 --features 'g1,g2,g3' | head -n 3 | tr '\n' ';' >out
    has "samples: 69;features: 3;missing cells: 1;" out
}
check "describe counts before dropping" described

same_from_a_pipe() {
    corrlens edges study.csv >direct && gzip -c study.csv | corrlens edges - | cmp - direct
}
check "gzip on standard input" same_from_a_pipe
gzip -c study.csv | head -c 600 >cut.csv.gz
check "a truncated gzip" ends 1 "cut short" edges cut.csv.gz

head_of_ranking() {
    corrlens edges --example bladder --show top:10 >top && corrlens edges --example bladder >all &&
        [ "$(wc -l <all)" = 19901 ] && [ "$(grep -cFxf top all)" = 11 ]
}
check "the strongest edges are rows of the whole table" head_of_ranking

exported() {
    corrlens edges --example leukaemia --show top:50 >direct &&
        corrlens export --example leukaemia -o bundle &&
        corrlens edges bundle/assay.tsv --meta bundle/metadata.tsv --adjust age,sex \
            --group subtype=NEG,BCR/ABL --show top:50 | cmp - direct
}
check "an export reads back" exported
truth_exported() {
    corrlens export --demo case-study -o demo && has "F3	F4	-0.55" demo/truth.tsv &&
        [ "$(wc -l <demo/folds.tsv)" = 601 ]
}
check "with the truth and the folds" truth_exported

figure() {
    corrlens plot "$1" --demo case-study -o "figure.$2" && head -c 100 "figure.$2" | grep -aq "$3"
}
for kind in forest pair path; do
    check "$kind as SVG" figure $kind svg '<svg'
    check "$kind as PNG" figure $kind png PNG
    check "$kind as PDF" figure $kind pdf %PDF
done
corrlens plot pair --demo shared-driver >out 2>err
check "a plot in the terminal" has "raw edge +0.661, true 0.640" out
ascii_only() {
    LC_ALL=C corrlens plot forest --demo case-study >out 2>&1 && has "F3-F4" out &&
        ! LC_ALL=C grep -n '[^ -~]' out
}
check "in ASCII outside UTF-8" ascii_only
without_gnuplot() (
    PATH=$top_builddir corrlens plot forest --example crabs -o none.svg 2>err
    [ $? = 1 ] && has "install gnuplot" err && [ ! -e none.svg ]
)
check "no gnuplot" without_gnuplot

check "an output may not replace an input" ends 1 "is an input" edges study.csv -o ./study.csv
check "which is intact" cmp study.csv "$top_srcdir/tests/reference/data/study.csv"
if [ -w /dev/full ]; then
    check "a full disk" ends 1 "No space left" edges study.csv -o /dev/full
fi
printf '=1+1,"say ""a,b""",\033[31mred\n1,2,3\n2,1,5\n4,4,4\n3,9,1\n' >names.csv
corrlens edges names.csv -o names-out.csv 2>err
check "names stay text in a spreadsheet" has "'=1+1,\"say \"\"a,b\"\"\"," names-out.csv
check "and lose their control characters" has ",[31mred," names-out.csv
corrlens edges names.csv -o names-out.tsv 2>err
check "TSV has them as they are" grep -q "^=1+1" names-out.tsv

# Resampling and repeated specimens.
corrlens shuffle --example leukaemia --group none --resamples 10 >shuffles 2>err
check "shuffled data keep no edge" test "$(grep -c '^shuffled	[0-9]*	0	' shuffles)" -ge 9
check "where the real data keep many" grep -Eq '^real	0	[0-9]{3}' shuffles
check "too few resamples" ends 2 "too few for a 95% interval" edges --example crabs --inference bootstrap --resamples 20
check "max brings permutations" ends 0 "Tests are by permutation" edges --example crabs --threshold max
check "ranks cannot be clustered" ends 2 "rank-normal" edges --example pbcseq --edge kendall
check "a repeated ID names its remedy" ends 1 "--cluster person" edges "$top_srcdir/samples/pbcseq/visits.csv"

# Only a and b correlate above 0.9, and k is constant.
printf 'id,a,b,c,d,k\ns1,1,1,5,2,7\ns2,2,2,1,9,7\ns3,3,4,4,1,7\ns4,4,3,2,2,7\ns5,5,5,3,8,7\ns6,6,6,3,3,7\n' >sparse.csv
corrlens nodes sparse.csv --penalty glasso --lambda 0.9 --threshold top:5 >out 2>err
check "top keeps no zero" has "1 of 6 kept" err
check "a constant is no node" has "k	NA	NA	NA" out

finish
