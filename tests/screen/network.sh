#!/bin/sh
# The Matrix, Graph and Nodes views.
# shellcheck source=tests/screen/tmux.sh
. "${top_srcdir:?}/tests/screen/tmux.sh"

# click_on TEXT SHIFT: clicks SHIFT cells after the start of the first TEXT on the screen.
click_on() {
    shows "$1" || return
    row=$(grep -n -- "$1" screen | head -n 1 | cut -d: -f1)
    before=$(sed -n "${row}s/$1.*//p" screen | wc -m)
    tmux send-keys -t "s$panes" -l -- \
        "$(printf '\033[<0;%d;%dM\033[<0;%d;%dm' $((before + $2)) "$row" $((before + $2)) "$row")"
}

# The case study's contrasts are those of tests/reference/expected/case-study-demo.tsv.
start 80 24 "corrlens --demo case-study"
shows "F3–F4" && press 6
check "the matrix opens on the selected edge" shows "› F3–F4 +contrast −0.697 .*kept, true"
check "with a group in each triangle" shows "above: a=1"
press v
check "v shows the contrast" shows "F1 .*\+0.55●"
click_on "0.55" 1
check "a click moves the cursor" shows "› F1–F2 +contrast \+0.546"
press Left
check "and so does an arrow" shows "› F1–F3 .*not kept"
press Enter
check "Enter opens the pair" shows "\[2 Pair\]"
press q
check "and q comes back" shows "› F1–F3 .*not kept"

press 7
check "the graph has the kept edges" shows "Drawn: the 2 kept edges"
press g
check "and a cursor on them" shows "› F3–F4"
press Down
check "which moves" shows "› F1–F2"
click_on "F5●" 2
check "a click selects a feature" shows "› F5 +0 edges"
press Enter
check "Enter opens its neighbourhood" shows "There is no kept edge of F5"
press q
check "and q leaves that" shows "Drawn: the 2 kept edges"
press 7
check "the nodes, by degree and then strength" shows "› F3 +1 +0.697"
press '<'
check "or by name" shows "› F1 +1 +0.546"
press Enter
check "Enter draws a neighbourhood" shows "the one kept edge of F1"
press 7
click_on "  F3  " 2
check "a click selects a node" shows "› F3 +1"
click_on "› F3  " 2
check "and a second one acts as Enter" shows "the one kept edge of F3"

# A dot for each feature and a name for each dot; the cursor's two have rings.
has_names() { [ "$(grep -o '[●◎]' screen | wc -l)" = "$1" ] && [ "$(sed '/^›/,$d' screen | grep -o _at | wc -l)" = "$1" ]; }
start 80 24 "corrlens --example leukaemia --group none --view graph"
check "a small graph names every feature that it draws" eventually has_names 24
press / && enter 1150
check "/ finds a feature that is drawn" shows "› 1150_at +1 edge"
press / && enter 41214
check "or draws the neighbourhood of one that is not" shows "› 41214_at .*the whole graph"
press q
shows "Drawn: the 12 strongest" && press 7 && shows "of 200, by degree" && press / && enter 41214
check "among the nodes, it moves the cursor" shows "› 41214_at"
check "and hides none" shows "of 200, by degree"
press d && shows "Columns" && press / && enter 41214
check "as it does among the columns" shows "›feature +41214_at"
press / && enter nonesuch
check "and says if there is none" shows "nothing here has 'nonesuch'"
press 7
tmux resize-window -t "s$panes" -x 130 -y 45
check "and a larger screen draws more" shows "Drawn: the [4-9][0-9] strongest"

start 80 24 "corrlens --example bladder --view matrix"
check "the key runs both ways" shows " −0.2"
check "and the cells are colour alone" lacks "▀-|-▀"

awk 'BEGIN { srand(1); for (f = 1; f <= 600; f++) printf "g%d%s", f, f < 600 ? "," : "\n"
    for (s = 0; s < 40; s++) { for (m = 0; m < 6; m++) shared[m] = rand()
        for (f = 1; f <= 600; f++) printf "%.3f%s", shared[f % 6] + rand() / 2, f < 600 ? "," : "\n" } }' >wide.csv
start 80 24 "corrlens wide.csv --samples-in rows --threshold top:900"
shows "sorted by p" && press 7
check "a large network opens on its modules" shows "› M1 +100 "
press 7
check "with the graph one key away" shows "strongest of 900 kept"

true_colours() { [ "$(tmux capture-pane -e -p -t "s$panes" | grep -o "48;2;[0-9;]*" | sort -u | wc -l)" -gt 30 ]; }
start 80 24 "COLORTERM=truecolor corrlens --example bladder --view matrix"
check "true colour is used where the terminal has it" eventually true_colours

start 80 24 "NO_COLOR=1 corrlens --example bladder --view matrix"
check "many features are binned" shows "in a cell of [67] × [67]; mean"
check "with the signs in the texture" shows "▓▓ \+"
for span in 128 64 32 16; do
    press z
    check "z zooms in to $span" eventually sh -c \
        "sed -n 's/.*rows \([0-9]*\)–\([0-9]*\),.*/\1 \2/p' screen | { read -r a b && [ \$((b - a + 1)) = $span ]; }"
done
check "where there are names" shows "_at [a-p]›"
press g
check "g slides along the diagonal" shows "(rows|columns) 1–16"
check "the command line has the zoom" command_has "zoom 16"

start 80 24 "corrlens --example bfi --view graph"
shows "positive" && press H && shows "Annotations of the features" && press / && enter prefix
check "H colours the features by an annotation" shows "● A +● C +● E +● N +● O"
finish
