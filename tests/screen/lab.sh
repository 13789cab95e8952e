#!/bin/sh
# The simulation lab, and the walk through cross-fitting.
# shellcheck source=tests/screen/tmux.sh
. "${top_srcdir:?}/tests/screen/tmux.sh"

# The numbers are those of tests/reference/expected/simulation.tsv.
start 80 24 "corrlens --demo case-study --seed 29000"
check "the demo opens" shows "of 15 kept"
press S
check "one key runs the published experiment" shows "intercept +900 +0 +\+0.374 ±0.007! +\+0.3[67][0-9] +0.477 ±0.009!"
check "the right basis has no mark" shows "quadratic +300 +0 +−0.003 ±0.009 +\+0.001 +0.947 ±0.004 +0.016 ±0.005 +0.825"
check "with four plots" shows "↑ bias of F1–F3 +↑ coverage .*↑ FDR .*↑ power"
press Enter
check "the plots alone keep a legend" shows "● quadratic +▲ intercept"
press Enter F
check "nothing has failed" shows "No attempt has failed"
press R
enter 100000
check "a long run fills in" shows "^[0-9,]+ of 100,000 datasets"
press Escape
check "and can be cancelled" shows "Cancelled"
check "which leaves what was done" shows "intercept +900 +0 +\+0.3"
press R
enter 6
press N
enter 20,400
press V
enter basis=linear,spline:9
check "failures are counted" shows "spline:9 +20 +6 +NA"
press F
check "and can be read" shows "too few for 10 terms"
press Escape
check "the page closes" shows "F failures"
press P
enter F2,F4
check "another edge's bias" shows "failed +bias of F2–F4"
check "the command line has it all" command_has "--sizes 20,400"
press N
enter 3
check "a size that cannot be drawn says so" shows "--sizes: .*20"

# The numbers are the published ones.
start 80 24 "corrlens --example case-study --pair F1,F2"
check "the example opens" shows "2 of 15 kept"
press K
check "the folds" shows "Fold 1"
press f
check "another fold" shows "Fold 2"
press Right
check "the curves" shows "F1–F2: folds › \[curves\]"
press Right Right Right Right
check "the table's estimate and SE" shows "0.546, with SE 0.094"
press u
check "the walk is nothing to undo" shows "[Nn]othing to undo"
press X
check "both follow a rescaled feature" shows "5.4[56][0-9], with SE 0.94"
press X
check "and come back" shows "0.546, with SE 0.094"
press Left
enter ":edge kendall"
check "a measure with no products says what to choose" shows "no mean of"
start 80 24 "corrlens --example crabs --group species --adjust sex --view steps"
check "each group's panel is named, however long the feature's name" shows "^ blue +orange"

start 80 24 "corrlens --demo shared-driver --view lab --replicates 20"
shows "20 datasets" && press /
check "there is nothing to find" shows "lists nothing by name"
finish
