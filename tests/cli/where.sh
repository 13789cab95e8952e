#!/bin/sh
# The conditions of --where, against the same samples picked out by awk.
# shellcheck source=tests/common.sh
. "${top_srcdir:?}/tests/common.sh"

awk 'BEGIN {
    srand(3)
    print "id,age,site,age>65,a,b,c"
    for (i = 1; i <= 60; i++)
        printf "s%d,%s,%s,%s,%.4f,%.4f,%.4f\n", i, i % 20 ? 20 + i : "NA",
            i % 7 ? substr("xyz", i % 3 + 1, 1) : "NA", (i > 45) ? "yes" : "no", rand(), rand(), rand()
}' >all.csv

# selects AWK-TEST SETTINGS...: the edges are those of the rows that pass the test.
selects() {
    awk -F , "NR == 1 || ($1)" all.csv >part.csv
    shift
    [ "$(wc -l <part.csv)" -lt 61 ] && corrlens edges part.csv --features a,b,c >expected &&
        corrlens edges all.csv --features a,b,c "$@" >actual && cmp expected actual
}
# shellcheck disable=SC2016 # the dollars are awk's
{
    check "above" selects '$2 != "NA" && $2 > 41' --where 'age>41'
    check "at least, with spaces" selects '$2 != "NA" && $2 >= 41' --where 'age >= 41'
    check "below" selects '$2 != "NA" && $2 < 41' --where 'age<41'
    check "a range" selects '$2 != "NA" && $2 > 30 && $2 <= 61' --where 'age>30' --where 'age<=61'
    check "other than, and not missing" selects '$3 == "y" || $3 == "z"' --where 'site!=x'
    check "a name that holds an operator" selects '$4 == "no"' --where 'age>65=no'
}
check "labels have no order" ends 1 "no order" edges all.csv --where 'site>x'
check "a bound is a number" ends 2 "'old' is none" edges all.csv --where 'age>old'
check "a condition needs a value" ends 2 "write it as" edges all.csv --where 'age>='
check "an unknown column" ends 1 "'weight'" edges all.csv --where 'weight>3'
finish
