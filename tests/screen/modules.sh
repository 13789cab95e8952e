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
press x
check "x explains the module" shows "Its 5 features vary together"
press Escape
lacks "vary together" && press / && enter m4
check "/ finds a module by its name" shows "› M4 +5 "
press M
check "M makes the modules features" shows "M1–M3"
check "and says so" shows "of module eigengenes"
enter ":write modules.html"
check "their report says what they are" eventually grep -qs "<td>M2</td><td>−C4, " modules.html

start 80 24 "corrlens --example bfi --view graph"
shows "› N1–N2" && press 7 && shows "by degree" && press 7
check "7 goes on from the nodes to the modules" shows "1–5 of 5"
press @
check "@ asks for a trait" shows "from: test only"
press / && enter age
check "and tests the modules against it" shows "age–M[1-5]"
press x
check "x says what the module is" shows "M[1-5]: eigengene of 5 features"
finish
