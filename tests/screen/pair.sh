#!/bin/sh
# The pages that explain one edge.
# shellcheck source=tests/screen/tmux.sh
. "${top_srcdir:?}/tests/screen/tmux.sh"

# click_on PATTERN: clicks the first cell of the first match.
click_on() {
    shows "$1" || return 1
    row=$(grep -En -- "$1" screen | head -n 1 | cut -d: -f1)
    column=$(sed -En "${row}s/$1.*//p" screen | wc -m)
    tmux send-keys -t "s$panes" -l -- "$(printf '\033[<0;%d;%dM\033[<0;%d;%dm' "$column" "$row" "$column" "$row")"
}

# In samples/leukaemia, 41214_at is above 8.5 in two samples recorded as F, and below 5.2 in two
# recorded as M. No other sample is on the wrong side of 7.2.
find_wrong_sexes() {
    start 80 24 "corrlens --example leukaemia $1"
    shows "kept" && press / && enter 41214_at && shows "›.*41214_at" && press B &&
        shows "SDs off" && press A && shows "Covariates" && press / && enter sex &&
        shows "41214_at.* against sex" && lacks "preview" || return 1
    : >named
    for _ in 1 2 3 4; do
        eventually cursor_is_new && shows "◎.?$id|$id.?◎" || return 1
        echo "$id $sex" >>named && press j
    done
    [ "$(sort named | tr '\n' ' ')" = "04016 M 22010 F 26003 F 36002 M " ] || { cat named; false; }
}
cursor_is_new() {
    id=$(awk '/^› / { print $2 }' screen)
    sex=$(awk '/^› / { print $(NF - 4) }' screen)
    [ -n "$id" ] && ! grep -q "$id" named
}
check "the samples whose sex contradicts a probe" find_wrong_sexes ""
check "also if sex is not adjusted for" find_wrong_sexes "--adjust none --group none"
check "which the page says" shows "against sex \(not adjusted for\)"
shows "› 28024"
press / && enter 36002
check "/ finds a sample" shows "› 36002"
check "a click in the list moves the cursor" click_on "22010 +F"
check "to that sample" shows "› 22010"
press X
check "which can be left out" shows "n = 78"

# With lm in R, frontal_lobe–depth is 0.988, 0.676 given length, and 0.105 given species too.
start 80 24 "corrlens --example crabs --basis linear --pair frontal_lobe,depth"
shows "kept" && press E
check "every definition has its interval" shows "^  pearson +marginal +\+0.988 +0.98. to 0.99."
check "the present one is marked, and has the cursor" shows "›•pearson +residual +\+0.676"
check "a covariance is kept off the axis" shows "covariance +marginal.*another scale"
press / && enter "kendall residual"
check "/ finds a definition" shows "› kendall +residual"
press g Enter
check "Enter chooses one" shows "adjust: none"
check "and the way back stays" shows "^  pearson +residual +\+0.676"
press j Enter
check "back" shows "adjust: length"
press D
check "what is adjusted for is weighed too" shows "length +if dropped +\+0.988"
check "the strongest driver" shows "› species +covariate +\+0.105"
check "with the caution" shows "exploration.*collider"
press Enter
check "Enter gives the number shown" shows "frontal_lobe–depth\? It is \+0.105"
press u
check "and undo takes it back" shows "It is \+0.676"
press B
shows "against length"
press A
check "the list of columns starts on the one drawn" shows "›• length"
press q
lacks "Esc cancel"
press D

press I
check "samples are ranked" shows "Without sample .* the edge is"
promised=$(sed -n 's/^Without sample .* the edge is +\(0\....\).*/\1/p' screen)
check "the first is ringed and named" shows "◎"
press X
check "leaving it out gives the number shown" shows "It is \+$promised"
check "from one sample fewer" shows "n = 199"
press u
check "u brings it back" shows "n = 200"

start 80 24 "corrlens --example crabs --pair frontal_lobe,depth --view pair"
shows "raw edge" && press H && shows "species" && press j Enter
# Those are lm's, in the orange crabs alone.
check "each stratum has a mark and its edges" shows "▲ orange +\+0.982.*▲ orange +−0.019"

printf 'id,x,y\nfar,20,20\n' >far.csv
seq 20 | awk '{ print "s" $1 "," $1 % 5 "," $1 % 7 }' >>far.csv
start 80 24 "corrlens far.csv --view influence"
shows "› far" && press G && shows "› s[0-9]"
check "a click in the plot" click_on "(•|●) *$"
check "names that point" shows "Without sample far"

start 80 24 "corrlens --demo case-study --view means"
check "the means open" shows "against z, with quadratic means"
press b j
check "and b previews another basis" shows "with cubic means"
finish
