#!/bin/sh
# One feature or trait against the rest, and its rectangular matrix.
# shellcheck source=tests/screen/tmux.sh
. "${top_srcdir:?}/tests/screen/tmux.sh"
cp "$top_srcdir/tests/reference/data/study.csv" .

start 80 24 "corrlens study.csv --covariates age,batch"
check "all pairs open" shows "› *▲ g4–g5"
press @
check "the selected edge's ends come first" shows "Of the selected edge"
press Enter
check "one against the other five" shows "of 5 kept"
enter ":from age,batch"
check "the header has both sizes" shows "2 × 6|age, batch against 6"
press 6
check "the matrix has a row for a trait" shows "^ *age.*[-+]0\.[0-9][0-9]"
press Down Right Up PageDown
check "and the cursor stays in the family" shows "› (age|batch)–g[1-6]"
check "the command line says it" command_has "--from age,batch"
finish
