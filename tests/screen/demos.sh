#!/bin/sh
# A demo opens on its point, and follows the knobs and the settings.
# shellcheck source=tests/screen/tmux.sh
. "${top_srcdir:?}/tests/screen/tmux.sh"

# The estimates are those of tests/reference/demos.R, and the truths follow from the generators.
start 80 24 "corrlens --demo outlier"
check "the outlier makes an edge" shows "textbook test: \+0.57, p < 0.001"
check "which is kept" shows "1 of 1 kept"
check "the model" shows "^X → Y"
check "what to look for" shows "One sample was overwritten"
press + + +
check "Pearson follows the outlier" shows "textbook test: \+0.8[0-9]"
check "and the ranks do not" shows "Spearman: \+0.16,"
check "the model follows the knob" shows "Y₁.{1,2}=.{1,2}12"
press E
check "every measure is one key away" shows "kendall"

enter ":demo case-study"
press x
check "x works the edge out" shows "H₁₅.{1,2}=.* 3.32"
press Escape

enter ":demo cancellation"
press - -
check "a knob's last step reaches the end of its range" shows "‹r1 -0.99›"
press -
check "and no further" shows "r1 goes no lower"

enter ":demo collider"
check "the adjusted edge is the present one" shows "› given C: .*true −0.64"
enter ":adjust none"
check "and then the raw one" shows "› unadjusted: .*true 0"

enter ":demo sparse-graph"
check "the true edges are known" shows "29 are true"
enter ":lambda 0.9"
check "a large lambda finds none" shows "0 true, 0 false, 29 missed"
press 3
check "the Path view counts too" shows "● true 0  ▲ false 0"
enter ":lambda 0.05"
check "and follows lambda down" shows "● true 29  ▲ false [0-9]{3}"
enter ":transform rank-normal"
check "but not without a truth" lacks "are true"
press 8
check "which the figure says" shows "The true edges are not known"
finish
