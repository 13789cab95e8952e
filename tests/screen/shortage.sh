#!/bin/sh
# Too little memory, a full disk, a closed pipe and a hang-up.
# shellcheck source=tests/screen/tmux.sh
. "${top_srcdir:?}/tests/screen/tmux.sh"

awk 'BEGIN { srand(1); print "gene,a,b,c,d,e,f,g,h,i,j,k,l"
             for (f = 0; f < 8000; f++) { printf "x%d", f; for (i = 0; i < 12; i++) printf ",%.3f", rand(); print "" } }' >wide.csv
mkdir written
nothing_written() { ! find written -type f | grep .; }
is_writing() { find written -type f | grep -q .; }
is_sane() { shows "^ready> *$" && [ "$(pane '#{alternate_on} #{cursor_flag} #{mouse_any_flag}')" = "0 1 0" ]; }

# shellcheck disable=SC3045 # dash, bash and busybox all have these
within() { kilobytes=$1 && shift && (ulimit -v "$kilobytes" && ulimit -t 30 && "$@"); }
runs_out() { within "$@" -o written/edges.tsv && nothing_written; }

# The address sanitizer cannot start under such a limit, and some systems do not enforce one.
if within 900000 corrlens --version >/dev/null 2>&1 && [ "$(uname)" = Linux ]; then
    check "no room for OpenBLAS" runs_out 150000 ends 1 "not enough memory" edges --example crabs
    check "room for one thread only" within 260000 ends 0 "19,900" \
        edges --example leukaemia --adjust pc:2 --threads 8
    check "no room for the edges" runs_out 300000 ends 1 "not enough memory" \
        edges wide.csv --show top:30000000
    start 80 24 "(ulimit -v 150000; corrlens --example crabs)"
    check "the explorer says so" shows "corrlens: not enough memory"
    check "on a sane terminal" is_sane
    start 80 24 "(ulimit -v 400000; corrlens --demo sparse-graph --knob p=300 --edge pearson --view edges)"
    shows "n 100[ ›]" && enter ":knob n=100000"
    check "a step that is too large for the explorer" shows "not enough memory"
    check "leaves the last result" shows "n 100[ ›]"
fi

# LLVM's OpenMP needs a file of two blocks in order to start.
small_files() { (ulimit -f 2 && ends 1 "cannot write" "$@") && nothing_written; }
check "a limit on the size of files" small_files edges --example bladder -o written/edges.tsv
check "and a figure" small_files plot pair --example crabs -o written/pair.gp
start 80 24 "(ulimit -f 2; corrlens --example bladder)"
shows "kept" && enter ":write written/edges.tsv"
check "the explorer says that it cannot write" shows "cannot write written/edges.tsv"
check "and leaves nothing" nothing_written

fills() { corrlens "$@" >/dev/full 2>err; [ $? = 1 ] && has "cannot write" err; }
unread() {
    rm -f gone
    { until [ -e gone ]; do :; done; corrlens "$@" 2>err; echo $? >status; } | { exec <&-; : >gone; }
    [ "$(cat status)" = 0 ] && ! grep corrlens: err
}
demo="--demo shared-driver --resamples 20 --replicates 2 --view edges"
for line in "edges $demo" "nodes $demo" "describe $demo" "pair $demo" "plot forest $demo" \
    "shuffle $demo" "lioness $demo" "compare $demo --pin edge=kendall" "simulate $demo" \
    lesson completion --help --version; do
    # shellcheck disable=SC2086 # a list of words
    set -- $line
    [ ! -w /dev/full ] || check "$1 on a full disk" fills "$@"
    check "$1 into a closed pipe" unread "$@"
done

# hangs_up COMMAND [WHAT TO TYPE]: the terminal goes away while millions of edges are being written.
hangs_up() {
    start 80 24 "sh -c 'echo \$\$ >pid; exec corrlens $1'"
    [ $# = 1 ] || { shows "Features: x0" && enter "$2"; } || return
    eventually is_writing && start 80 24 : && eventually has_ended && nothing_written
}
has_ended() { ! ps -o stat= -p "$(cat pid)" | grep -q '^ *[^Z ]'; }
check "a hang-up while a table is written" hangs_up "edges wide.csv --top-variance 3000 -o written/edges.tsv"
check "also in the explorer" hangs_up "wide.csv --top-variance 3000 --threshold none" ":write! written/edges.graphml"

mkdir bare && ln -s "$top_builddir/corrlens" "$top_builddir/samples" bare
start 80 24 "PATH=$scratch/bare corrlens --example crabs --view pair"
check "the explorer without gnuplot" shows "install gnuplot"
finish
