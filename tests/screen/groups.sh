#!/bin/sh
# Each group beside a contrast, LIONESS in the Pair view, and choosing among many levels.
# shellcheck source=tests/screen/tmux.sh
. "${top_srcdir:?}/tests/screen/tmux.sh"
cp "$top_srcdir/tests/reference/data/study.csv" .

# The correlations and p-values are those of R's cor.test in each arm, and of Fisher's z test.
start 80 24 "corrlens study.csv --group arm --inference classical"
check "the contrast opens" shows "› +g1–g4"
press v
check "the reference group, with its interval" shows "g1–g4 +drug +\+0.102 +0.549 .*─●─"
check "the other group" shows "placebo +−0.390 +0.025 .*─▲─"
check "a difference that is significant has no mark" shows "Δz +−0.514 +0.040  +.*─◆─"
check "one that is not, with one significant group, has" shows "Δz +\+0.412 +0.100 !"
press j
check "and the note names it" shows "g1–g3 is significant in placebo only \(p 0.001 against 0.255\)"
enter ":write groups.svg"
check "the figure is written" shows "Wrote groups.svg"
check "with the note" has "marks an edge that is significant" groups.svg
check "the command line says it" command_has "--forest groups"
press v
check "the key goes back" lacks "plain p"

# The pooled edge and s04's pseudo-value are in tests/reference/expected/lioness-edge.tsv.
enter ":pair g2,g5"
press P
check "the pseudo-values" shows "g2–g5: \+0.169 over all samples"
check "by group" shows "● drug +▲ placebo"
check "the farthest is named" shows "placebo: mean .* s04, at \+3.804"
check "there is no test, and why" shows "No t test is offered: each pseudo-value is made from all"
press Z j j Enter
check "scaling within groups" shows "correlation, scaled within groups"
check "changes the edge" lacks "\+0.169 over all"
enter ":edge kendall"
check "another measure is refused" shows "LIONESS needs --edge pearson or covariance"
press P
check "and the scatterplots come back" shows "raw Δz"

awk 'BEGIN {
    print "id,site,x,y,z"
    for (i = 0; i < 120; i++) printf "s%d,site%02d,%f,%f,%f\n", i, i % 12 + 1, sin(i * i), sin(i), cos(7 * i)
}' >sites.csv
start 80 24 "corrlens sites.csv"
check "one group" shows "n = 120"
press v
check "has no groups to show" shows "That key works in a contrast"
press c
check "twelve levels are offered" shows "site +12 levels"
press j Enter
check "the reference first" shows "› +site=site01 +as the reference"
press G Enter
check "then the other" shows "› +site=site12,site01"
press j j Enter
check "a later level as the reference" shows "removed: site03 minus site12"
check "with those samples" shows "n = 20 \(10 \+ 10\)"
press c
check "the picker marks it" shows "›.*site=site12,site03"
press j Enter j j Enter G k Enter
check "and the other way round" shows "removed: site12 minus site03"
press c && shows "›.*site=site03,site12" && press j Enter j j Enter G Enter
check "the last choice is all the other levels" shows "removed: rest minus site03"

start 80 24 "corrlens sites.csv --group site"
check "a group with no levels asks for them" shows "› +site=site01 +as the reference"
press j Enter Enter
check "and takes them" shows "removed: site01 minus site02"

start 160 45 "corrlens study.csv --group arm --forest groups --pair-plot lioness"
check "a large screen has the groups" shows "g1–g4 +drug +\+0.102"
check "above the pseudo-values" shows "↑ pseudo-value"
press c j Enter
check "two levels can be swapped" shows "removed: drug minus placebo"
finish
