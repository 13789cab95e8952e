#!/bin/sh
# The mouse, as a terminal reports it.
# shellcheck source=tests/screen/tmux.sh
. "${top_srcdir:?}/tests/screen/tmux.sh"

send() { tmux send-keys -t "s$panes" -l -- "$(printf '%b' "$1")"; }
click() { send "\033[<0;$1;$2M\033[<0;$1;$2m"; }
row_of() { grep -En -- "$1" screen | tail -n 1 | cut -d: -f1; }
click_row() { shows "$1" && click "${2:-12}" "$(row_of "$1")"; }

start 80 24 "corrlens --example crabs"
click_row "▲ width–depth"
check "a click selects a row" shows "›. width–depth"
send '\033[<64;5;5M'
check "the wheel moves up" lacks "›. width–depth"
send '\033[<65;5;5M'
check "and down" shows "›. width–depth"
click_row "▲ width–depth"
check "a second click opens the pair" shows "\[2 Pair\]"
send '\033[M #!'
check "a tab opens on an old-style report" shows "\[1 Edges\]"

press e
click_row "^ +spearman"
check "a click selects in a picker" shows "› +spearman"
click_row "› +spearman"
check "and a second keeps it" lacks "Enter keep"
check "as the edge" shows "^edge: spearman"

press a
click_row "\[ \] sex" 3
check "a click ticks a box" shows "\[x\] sex"
press Escape
lacks "Esc cancel"

press '?'
shows "Keys to start with" && click 10 10
check "a click turns the help's page" shows "a screen at a time"
press q

press : e x a
click_row "^ +example "
check "a click takes a completion" shows "^:example"

start 80 30 "corrlens --example crabs --view data"
click_row "feature +depth"
check "a click selects a column in the Data view" shows "›feature +depth"

start 300 24 "corrlens --example crabs"
click_row "▲ width–depth" 240
check "a click past column 223" shows "›. width–depth"
finish
