#!/bin/sh
# What a newcomer meets: the header, the hints, the help, the list under : and the pickers.
# shellcheck source=tests/screen/tmux.sh
. "${top_srcdir:?}/tests/screen/tmux.sh"

start 80 24 "corrlens --demo case-study"
check "each choice is named" shows \
    "^edge: covariance  adjust: z  basis: quadratic  threshold: BY 0.05  contrast: a$"
check "and the rest take another row" shows "^inference: classical .*n = 600"
check "a choice that plays no part is left out" off_screen "penalty"

# The signs and sizes of the kept edges, counted from the table that the batch verb writes.
corrlens edges --example crabs --show kept 2>/dev/null | awk -F '\t' '
    NR == 1 { for (c = 1; c <= NF; c++) if ($c == "estimate") at = c; least = 1; next }
    { size = $at < 0 ? -$at : $at; negative += $at < 0
      if (size < least) least = size; if (size > most) most = size }
    END { printf "%d positive and %d negative, from %.3f to %.3f in size\n",
              NR - 1 - negative, negative, least, most }' >remark
start 80 24 "corrlens --example crabs"
check "the line under the table is about this result" shows "^5 of 6 kept. $(cat remark)"
check "with nothing to undo, undo is not offered" off_screen "u undo"
press Enter
check "the scatterplot's hints" shows "^\? help  ↑↓ other edges .*: more  q back"
check "leave LIONESS out" off_screen LIONESS

press '?'
check "the help's first page" shows "Keys to start with"
check "has about a dozen keys" test "$(grep -c '^  [^ ]' screen)" -le 14
press Space
check "and the next has the others" shows "a screen at a time"
press :
check "the colon lists keys with their names" shows "explain +x  explain the selected number"
press r a n k
check "and narrows by meaning" shows "edge spearman"
check "to what matches" lacks "explain the selected"
press C-u
enter "spearman"
check "Enter takes the first match" shows "^edge: spearman"
enter ":pseudo-value"
check "which may be a key's action" shows "P scatter"
enter ":leave out samples"
check "one that needs a value waits for it" shows "^:exclude *$"
enter "BM01"
check "and then runs" shows "n = 199"
enter ":zzz"
check "words that match nothing change nothing" shows "no setting or command 'zzz'"

start 80 24 "corrlens --demo parabola"
check "one edge needs no remark" shows "^0 of 1 kept\.$"
start 80 24 "corrlens --example crabs --threshold by:1e-30"
shows "^0 of 6 kept"
p=$(grep '^›' screen | grep -Eo '[0-9.]+e-[0-9]+' | tail -n 1)
check "with none kept, it says how near the best came" on_screen "The smallest BY p is $p\."

awk 'BEGIN { srand(1); print "sample,title,site,day,arm,x,y,w"
             for (i = 1; i <= 24; i++)
                 print "s" i ",t" i ",here,d" i % 6 "," (i > 12 ? "A" : "B") "," rand() "," rand() "," rand() }' \
    >columns.csv
is_order() { [ "$(grep -Eo '^ +(\[ \] )?(title|site|day|arm)' screen | grep -Eo '[a-z]+' | uniq | xargs)" = "$1" ]; }
start 80 40 "corrlens columns.csv --id sample"
shows "x–y" && press c
check "columns that make groups come first" eventually is_order "arm day title site"
press q a
check "and names and constants last" eventually is_order "day arm title site"
finish
