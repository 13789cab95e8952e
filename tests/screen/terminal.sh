#!/bin/sh
# The terminal comes back as it was, however the explorer leaves it.
# shellcheck source=tests/screen/tmux.sh
. "${top_srcdir:?}/tests/screen/tmux.sh"

open_explorer() {
    rm -f before after
    start 80 24 "ulimit -c 0; stty -g >before; sh -c 'echo \$\$ >pid; exec corrlens $1'" && shows "$2"
}

restored() {
    shows "^ready> *$" && enter "stty -g >after; echo status-\$((1 + 1))" && shows "status-2" &&
        cmp before after && [ "$(pane '#{alternate_on} #{cursor_flag} #{keypad_cursor_flag} #{mouse_any_flag} #{mouse_sgr_flag}')" = "0 1 0 0 0" ]
}

after_key() { open_explorer "--example crabs" "5 of 6 kept" && press "$1" && restored; }
after_signal() { open_explorer "--example crabs" "5 of 6 kept" && kill -"$1" "$(cat pid)" && restored; }

check "q" after_key q
check "Ctrl-C" after_key C-c
for signal in TERM HUP QUIT SEGV ABRT; do
    check "SIG$signal" after_signal $signal
done
check "Ctrl-Z" after_key C-z
enter fg
check "and fg" shows "5 of 6 kept"
press j
check "which takes keys again" shows "›▲ width–depth"
check "and the mouse" [ "$(pane '#{mouse_any_flag}')" = 1 ]

bad_file() { open_explorer absent.csv "absent.csv: No such file" && restored; }
check "a file that cannot be read" bad_file

# Enough features that a pass takes many seconds.
awk 'BEGIN { srand(1); print "gene,a,b,c,d,e,f,g,h,i,j,k,l"
             for (f = 0; f < 80000; f++) { printf "x%d", f; for (i = 0; i < 12; i++) printf ",%.3f", rand(); print "" } }' >wide.csv
start 80 24 "corrlens wide.csv --top-variance 10"
shows "Features: x0"
enter ":top-variance all"
check "long work shows progress" shows "ranking edges .*%"
press Escape
check "Esc cancels it" shows "Cancelled"
check "and the last result stays" shows "10 features"

no_colour() {
    start 80 24 "NO_COLOR=1 corrlens --demo case-study --view pair" && shows "▴" &&
        tmux capture-pane -e -p -t "s$panes" >screen && off_screen '\[[0-9;]*3[1-8][;m]'
}
check "NO_COLOR: no colour, and groups differ in shape" no_colour
finish
