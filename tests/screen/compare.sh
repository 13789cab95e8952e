#!/bin/sh
# How much of the bladder network is batch. The counts come from tests/reference/compare.R.
# shellcheck source=tests/screen/tmux.sh
. "${top_srcdir:?}/tests/screen/tmux.sh"

start 80 24 "corrlens --example bladder"
check "the example opens" shows "^[0-9,]+ of 19,900 kept"
press C
check "with no pin, the view says what to do" shows "Nothing is pinned. Press \*"
press 1
enter ":adjust none"
enter ":threshold abs:0.7"
check "the raw network" shows "1,059 of 19,900 kept"
press '*'
check "is pinned" shows "Pinned: change anything"
enter ":adjust batch"
check "the count hardly moves" shows "1,024 of 19,900 kept"
check "but any view gives the turnover" shows "161 lost, 126 gained, 898 kept \(was adjust none\)"
press C
check "what was changed" shows "Pinned: adjust none. Now: adjust batch."
check "the share that is lost" shows "161 \(15%\) are lost"
check "their list" shows "1 of 161 lost, by change"
check "the plot" shows "pinned →"
press /
enter 209800
check "find goes through the list" shows "›× 205916_at–209800_at"
press l j
check "the next list" shows "2 of 126 gained"
probe=$(sed -n 's/^›▲ \([^–]*\)–.*/\1/p' screen)
press Enter
check "Enter opens the pair" shows "${probe:?} residual"
press q
check "and q comes back to the row" shows "2 of 126 gained"
enter ":write turnover.tsv"
check "the table is written" shows "Wrote turnover.tsv"
check "with every edge" test "$(wc -l <turnover.tsv)" = 1186
check "the command line carries the pin" command_has "pin adjust=none"
press u
check "undo goes back to the pinned analysis" shows "This analysis is pinned"

# Batch is confounded with diagnosis, so the fairer question holds diagnosis fixed.
enter ":adjust diagnosis"
check "given diagnosis" shows "1,105 of 19,900 kept"
press '*'
check "the pin moves" shows "This analysis is pinned"
enter ":adjust batch,diagnosis"
check "a fifth of the strong edges go with batch" shows "228 \(21%\) are lost"
enter ":threshold auto"
check "the pin keeps its own threshold" shows "Pinned: adjust diagnosis, threshold abs:0.7"
enter ":pin threshold=auto"
check "until it is given another; a test loses more" shows "1,588 \(43%\) are lost"
check "partly for want of power" shows "cost the tests power"
enter ":example crabs"
check "another source opens" shows "crabs"
press C
check "with no pin" shows "Nothing is pinned"

printf 'F1,F2\nF2,F3\n' >known.csv
start 80 24 "corrlens --example case-study"
check "the case study opens" shows "2 of 15 kept"
enter ":reference known.csv"
check "a reference is scored" shows "1 true, 1 false, 1 missed"
for mark in "F3–F4 .* false" "F1–F2 .* true" "F2–F3 .* missed"; do check "$mark" shows "$mark"; done
finish
