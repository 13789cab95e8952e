#!/bin/sh
# Keys and pastes that arrive while work runs, and work that asks first. test_monkey compares
# bursts of quick commands with slow ones.
# shellcheck source=tests/screen/tmux.sh
. "${top_srcdir:?}/tests/screen/tmux.sh"
# burst KEYS: all at once; \r is Enter.
burst() { tmux send-keys -t "s$panes" -l -- "$(printf '%b' "$1")"; }
paste_file() { tmux load-buffer "$1" && tmux paste-buffer -p -t "s$panes"; }
endless=':inference bootstrap\r'

start 100 30 "corrlens --demo case-study --knob n=20000 --resamples 100000"
shows "1 Edges]"
burst "${endless}jj"
shows "bootstrapping.*Esc cancels"
press 2
check "views change during a change" shows "2 Pair\]"
press 1
burst ':write late.tsv\ry'
check "a write waits, and says so" shows "Esc cancels; waiting: <Enter>y"
press Escape
check "Esc cancels at once" shows "Cancelled, along with the keys"
check "the write too" test ! -e late.tsv
check "the moves were kept" command_has "--pair"
burst "${endless}Q"
check "quitting waits for no change" shows "ready> *$"

start 100 30 "corrlens --example crabs"
shows "1 Edges]"
burst ':edge spearman\r:typo\r:adjust nosuch\r:write a.corrlens\r'
shows "Wrote a.corrlens"
check "failures take no other change with them" has "spearman" a.corrlens
check "a typo stays in sight" on_screen "! .*'typo'"
check "as does a later failure" on_screen "! .*nosuch"
press j
check "until the next key" lacks "typo"
burst ':edge kendall\r:write a.html\r:write none/b.tsv\rq'
check "a failure that was typed over is printed" shows "^corrlens: .*none"
check "quitting finishes a write" has "Kendall" a.html

awk 'BEGIN { srand(1); printf "gene"; for (j = 1; j <= 20; j++) printf ",s%d", j; print ""
    for (i = 1; i <= 20000; i++) { printf "g%d", i; for (j = 1; j <= 20; j++) printf ",%.3f", rand(); print "" } }' >wide.csv
start 100 30 "corrlens wide.csv --top-variance 1000 --resamples 10000 --threads 1"
shows "1 Edges]"
burst ':inference bootstrap\ry:write kept.corrlens\r'
check "costly work asks" shows "With 1,000 features, --resamples 10000 will need up to 2\.[0-9].GB"
check "and keys typed before do not answer" on_screen "Go on\?"
press n
check "they run after the answer" shows "Wrote kept.corrlens"
check "on what was kept" test "$(grep -c bootstrap kept.corrlens)" = 0
burst ':resamples 5000\r:inference bootstrap\r'
shows "Go on"
press y
check "agreeing starts it" shows "bootstrapping"
press Escape
shows "Cancelled"
check "and the question is gone" off_screen "will need"

seq 101 200 | sed 's/^/g/; s/$/\r/' >column
burst ':top-variance all\r:features '
paste_file column
check "a pasted column becomes a list" shows "g198,g199,g200"
press Enter
check "of those features" shows "100 features"
burst ':features\r'
shows "20,000"
burst ':format matrix\r:write all.tsv\r'
check "a large file asks" shows "The matrix of 20,000 features will take about 5\.[0-9].GB"
press n
check "and can be declined" shows "Nothing was written"

start 160 45 "corrlens --example crabs --edge partial --penalty glasso --adjust none"
check "the side panel has the choices in force" shows "│ inference +–"
check "and no folds where nothing is fitted" lacks "│ folds"
finish
