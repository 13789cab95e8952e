#!/bin/sh
# Completion, in a real bash.
# shellcheck source=tests/screen/tmux.sh
. "${top_srcdir:?}/tests/screen/tmux.sh"
command -v bash >/dev/null || exit 77
mkdir folder && touch "my data.csv" list.txt folder/inner.corrlens
{ echo "PS1='bash> ' HISTFILE=" && corrlens completion; } >rc
start 120 24 "clear; INPUTRC=/dev/null bash --noprofile --rcfile rc"
shows "bash>"

# gives TYPED LINE: Tab turns the one into the other. A bar marks the cursor.
gives() {
    press C-u C-l
    tmux send-keys -t "s$panes" -l -- "corrlens $1"
    press Tab "|"
    eventually grep -qxF "bash> corrlens $2" screen
}
check "a verb" gives "rep" "report |"
check "a figure" gives "plot hea" "plot heatmap |"
check "an option" gives "edges --thres" "edges --threshold |"
check "an example" gives "--example leu" "--example leukaemia |"
check "a value" gives "edges --edge sp" "edges --edge spearman |"
check "after an equals sign" gives "--edge=ke" "--edge=kendall |"
check "after a colon" gives "--threshold holm:" "--threshold holm:0.05 |"
check "the chosen demo's knob" gives "--demo shared-driver --knob lo" \
    "--demo shared-driver --knob loading=|"
check "a setting to pin" gives "--pin bas" "--pin basis=|"
check "and its value" gives "--pin basis=qu" "--pin basis=quadratic |"
check "a file with a space" gives "edges my" "edges my\\ data.csv |"
check "begun with an escape" gives "edges my\\ d" "edges my\\ data.csv |"
check "or with a quote" gives "--meta 'my d" "--meta 'my data.csv' |"
check "a folder" gives "edges -o fol" "edges -o folder/|"
check "a file in it" gives "folder/i" "folder/inner.corrlens |"
check "a file after an equals sign" gives "--meta=li" "--meta=list.txt |"
check "a list in a file" gives "--features '@li" "--features '@list.txt' |"
check "a file after a flag" gives "--signed li" "--signed list.txt |"
check "no file for a column" gives "--group li" "--group li|"
lesson=$(corrlens lesson --names | sort | tail -n 1)
check "a lesson" gives "lesson ${lesson%?}" "lesson $lesson |"
finish
