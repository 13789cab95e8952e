#!/bin/sh
# The Modules view.
# shellcheck source=tests/screen/tmux.sh
. "${top_srcdir:?}/tests/screen/tmux.sh"

start 80 24 "corrlens --example bfi --view modules"
check "the five scales are listed" shows "1–5 of 5; 0 features in no module"
press j Enter
check "Enter lists a module's features" shows "feature of M2"
check "its hub first, which is reversed" shows "› C4 +−0.7"
press q
check "q goes back to that module" shows "› M2 +5 "
press M
check "M makes the modules features" shows "M1–M3"
check "and says so" shows "of module eigengenes"
finish
