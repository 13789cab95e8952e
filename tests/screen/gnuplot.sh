#!/bin/sh
# A gnuplot that fails, hangs or lacks something, played by scripts.
# shellcheck source=tests/screen/tmux.sh
. "${top_srcdir:?}/tests/screen/tmux.sh"
unset DISPLAY WAYLAND_DISPLAY
real=$(command -v gnuplot)

# stand_in NAME COMMANDS: makes a gnuplot in the folder NAME.
stand_in() { mkdir "$1" && printf '#!/bin/sh\n%s\n' "$2" >"$1/gnuplot" && chmod +x "$1/gnuplot"; }
stand_in killed 'printf "<svg"; kill -KILL $$'
stand_in failing 'echo "line 3: out of luck" >&2; exit 1'
stand_in halting 'echo %PDF-1.5'
stand_in mute 'exit 0'
stand_in hanging "sleep 600 & echo \$! \$\$ >>'$scratch/pids'; wait"
stand_in closed "exec >&- 2>&-; echo \$\$ >>'$scratch/pids'; exec sleep 600"
stand_in plain "sed \"s/'pngcairo'/'absent'/; s/print GPVAL_TERMINALS/print 'svg'/\" | '$real' \"\$@\""
stand_in windowed "case \$* in *-p*) cat >'$scratch/window.gp'; echo noise >&2; echo drawn;;
*) echo ' svg wxt ';; esac"

with() { folder=$1 && shift && (PATH=$scratch/$folder:$PATH && "$@"); }
no_file() { [ -z "$(find . -name 'figure*')" ]; }
fails() { with "$1" ends 1 "$2" plot forest --example crabs -o figure.pdf && no_file; }
is_running() { ps -o stat= -p "$1" | grep -q '^ *[^Z ]'; }
all_gone() { ! tr ' ' '\n' <pids | while read -r pid; do is_running "$pid" && echo "$pid"; done | grep .; }

check "a gnuplot that is killed" fails killed "gnuplot was ended by a signal"
check "one that fails" fails failing "out of luck"
check "one that stops half way, and says nothing" fails halting "unfinished"
check "one that writes nothing" fails mute "without a word"

interrupt() { press C-c; }
hang_up() { start 80 24 :; }
interrupted() {
    rm -f pids
    start 80 24 "PATH=$scratch/$1:\$PATH corrlens plot forest --example crabs -o figure.pdf"
    eventually test -s pids && "$2" && shows "^ready> *$" && eventually all_gone && no_file
}
check "Ctrl-C ends one that hangs" interrupted hanging interrupt
check "also with its output closed" interrupted closed interrupt
check "so does a hang-up" interrupted hanging hang_up

explore() { rm -f pids && start 80 24 "PATH=$scratch/$1:\$PATH ${2:-} corrlens --example crabs"; }
explore killed
press 2
check "the explorer says that gnuplot was killed" shows "ended by a signal"
explore hanging
shows "drawing…"
press j
check "it takes keys while gnuplot hangs" shows "›▲ width–depth"
eventually test -s pids
press Q
check "and leaves no process behind" eventually all_gone
explore hanging
eventually test -s pids
start 80 24 :
check "nor after a hang-up" eventually all_gone

as_cells() { with plain corrlens plot forest --example crabs --graphics sixel >out && has "─▲─" out; }
check "a gnuplot without pngcairo gives cells" as_cells

closed_pipe() {
    { until [ -e gone ]; do :; done; corrlens plot pair --example crabs 2>err; echo $? >status; } |
        { exec <&-; : >gone; }
    [ "$(cat status)" = 0 ] && ! grep corrlens: err
}
check "a closed pipe is no failure" closed_pipe

explore plain
shows "5 of 6 kept" && press o
check "a window needs a display" shows "no display for a window"
explore plain DISPLAY=stand-in
shows "5 of 6 kept" && press o
check "and a gnuplot that opens one" shows "with wxt or qt; install"
explore windowed DISPLAY=stand-in
shows "5 of 6 kept" && press o
check "which it is then given to" shows "open in a gnuplot window"
check "with the view's figure" has "frontal_lobe–depth" window.gp
check "and none of its noise shows" off_screen noise
finish
