#!/bin/sh
# The three jobs of corrlens-explorer(7), from the first screen to the report.
# shellcheck source=tests/screen/tmux.sh
. "${top_srcdir:?}/tests/screen/tmux.sh"

begin() { start 100 30 "corrlens --example bfi" && shows "of 300 kept"; }
report_has() {
    rm -f report.html && press w && enter report.html && shows "Wrote report.html" &&
        has "$1" report.html
}

begin && enter ":view modules" && shows "› M1 +5 " && press @ && shows "from: test only" &&
    press / && enter age
check "one module follows age best" shows "›▲ age–M1 "
press j j && shows "›▲ age–M4 " && enter ":view modules" && press Enter
check "the selected edge's module opens" shows "feature of M4"
check "the report has the modules" report_has "5 modules hold 25 of 25 features"

begin && enter ":group gender"
check "one edge differs" shows "^1 of 300 kept"
check "and the networks are compared" shows "The networks (differ|are not shown)"
enter ":sort-nodes rewiring" && shows "by p of rewiring" && press Enter
check "a rewired feature's edges have both groups" shows "edge .* female +male "
check "the report has the rewiring" report_has 'id="rewiring"'

begin && enter ":penalty glasso" && enter ":sort-nodes strength"
check "the features go by strength" shows "of 25, by strength"
enter ":group gender" && enter ":sort-nodes groups"
check "and then by group" shows "feature +female +rank +male +rank"
check "the report has their ranks" report_has "<th>female</th><th>rank</th>"
enter ":penalty auto" && enter ":sort-nodes rewiring"
check "without the lasso there is a test" shows "by p of rewiring"
finish
