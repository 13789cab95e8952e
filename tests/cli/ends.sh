#!/bin/sh
# --from, --to and --with: what is said, refused and saved. against_r.sh checks the numbers.
# shellcheck source=tests/common.sh
. "${top_srcdir:?}/tests/common.sh"
for name in study genes genes-metabolites taxa; do cp "$top_srcdir/tests/reference/data/$name.csv" .; done
study() { verb=$1 && shift && corrlens "$verb" study.csv --covariates age,batch "$@"; }
refused() { text=$1 && shift && ends 1 "$text" edges study.csv --covariates age,batch "$@"; }

study edges --from age >out 2>err
check "the family is just those pairs" has "a family of 6 tests" err
check "and is called exploration if chosen late" has "this is exploration" err
study edges --from 'g*' --to 'a*' >out 2>err
check "a glob with no feature means the numeric columns" has "6 features against age." err
study edges --from g1 --top-variance 2 >out 2>err
check "--top-variance spares the named end" test "$(cut -f 1 out | grep -c g1)" = 2
check "labels are no end" refused "site holds labels" --from site
check "nor is what is adjusted for" refused "while --adjust" --from age --adjust age
check "nor one feature both" refused "an edge needs two" --from g1 --to g1
check "a pair outside the family" ends 1 "both at the --to end" pair study.csv --from g1 --pair g2,g3
check "a partial correlation needs every feature" ends 2 "at neither end" \
    edges study.csv --from g1 --to g2 --edge partial
check "a power law needs all pairs" ends 2 "give a power" edges study.csv --from g1 --threshold soft

cut -d , -f 1,6,7 study.csv >two.csv
corrlens edges taxa.csv --with two.csv >out 2>err
check "closure biases no pair across the tables" has "a family of 22 tests" err
check "samples in one table are named" has "dropped as only in the second table" err
sed '2,$s/^s/t/' two.csv >other.csv
check "other IDs" refused "none of the first table's sample IDs" --with other.csv
cut -d , -f 2- two.csv >bare.csv
check "never by position" ends 1 "never by position" edges bare.csv --with bare.csv
sed -n 2p two.csv | cat two.csv - >twice.csv
check "a repeated ID" refused "is repeated" --with twice.csv
study edges --with two.csv --from g1 >out 2>err
check "one end named goes against the other table" has "g1 against g1#2, g2#2." err

mkdir saved
joined="genes.csv --samples-in rows --with genes-metabolites.csv --from m2"
# shellcheck disable=SC2086 # a list of arguments
corrlens save $joined -o saved/joined.corrlens 2>err && corrlens edges $joined >expected 2>err
check "each table has its transform" has "TMM" err
corrlens edges saved/joined.corrlens >out 2>err
check "a saved analysis has both" cmp out expected
corrlens report saved/joined.corrlens -o report.html 2>err
check "the report names the family" has "The family is the pairs of m2 against" report.html
finish
