#!/bin/sh
# Rare cases that the random tests meet too seldom to guard.
# shellcheck source=tests/common.sh
. "${top_srcdir:?}/tests/common.sh"

awk 'BEGIN { srand(1); print "id,a,b,c"
             for (i = 0; i < 12; i++) printf "s%d,%.3f,%.3f,%.3f\n", i, 1e6 + rand(), 1e6 + rand(), 1e6 + rand() }' >offset.csv
check "columns near one large value are not each other's mean" ends 0 "p = 3," edges offset.csv

printf '%s\n' id,a,b s1,1,7 s2,2,7 s3,4,7 s4,3,7 s5,9,7 >flat.csv
no_cut_off() { corrlens plot path flat.csv --threshold top:3 -o path.gp && ! grep -w inf path.gp; }
check "a path with no edge to cut at" no_cut_off

printf '%s\n' "corrlens-lesson 1" "title: t" "step: s" "set: --example crabs" "hold: nothing" "say: x" >slider.lesson
check "a lesson's slider that names nothing" ends 1 "no knob of this source" lesson --check slider.lesson

corrlens pair --example crabs --pair width,depth --exclude BM01,OF50 >typed.tsv 2>/dev/null
same_as_typed() { corrlens pair --example crabs --pair width,depth --exclude "$1" | cmp - typed.tsv; }
through_a_pipe() { printf '%s\n' BM01 OF50 | same_as_typed @/dev/stdin; }
check "a list from a pipe holds for every refit" through_a_pipe
printf '%s\r\n' BM01 OF50 | iconv -f UTF-8 -t UTF-16 >windows.txt
check "a list as PowerShell saves it" same_as_typed @windows.txt
check "a list that is not there" ends 1 "gone.txt: No such file" edges --example crabs --exclude @gone.txt

selected_by_report() {
    set -- --example leukaemia --group none
    strongest=$(corrlens edges "$@" --show top:1 | awk 'NR == 2 { print $1 "–" $2 }')
    corrlens report "$@" --sort pair -o sorted.html && grep -q "selected edge, $strongest" sorted.html
}
check "a report takes the strongest edge, however the table is sorted" selected_by_report

says_binned() {
    corrlens plot pair --demo outlier --knob "n=$1" -o cloud.gp 2>/dev/null && grep -q "Neighbouring points" cloud.gp
}
check "a dense cloud says that points share a mark" says_binned 20000
is_whole() { ! says_binned 2000 && test -s cloud.gp; }
check "and a whole one does not" is_whole

lists_all_as_kept() {
    set -- --example crabs --edge spearman --threshold abs:0.2
    [ "$(corrlens compare "$@" --pin edge=spearman --show top:9 | grep -c kept)" = \
        "$(corrlens edges "$@" --show kept | grep -c '^[a-z_]*.[a-z_]*.-*0')" ]
}
check "a pin that changes nothing keeps every edge" lists_all_as_kept

check "a pin that fails lets go of the analysis" ends 1 "the pinned analysis" compare --example leukaemia \
    --inference permutation --resamples 20 --pin edge=partial --pin penalty=none

printf '%s\n' id,a,b,c,d s1,1,0,0,1 s2,-1,0,0,-1 s3,1,1,0,0 s4,-1,-1,0,0 s5,0,1,1,0 s6,0,-1,-1,0 \
    s7,0,0,1,1 s8,0,0,-1,-1 >balanced.csv
check "zeros under balanced codes are no totals" ends 0 "n = 8" edges balanced.csv --samples-in rows
finish
