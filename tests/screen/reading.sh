#!/bin/sh
# The reader's questions: the file's corner, and the answers that lead on from it.
# shellcheck source=tests/screen/tmux.sh
. "${top_srcdir:?}/tests/screen/tmux.sh"
cp "$top_srcdir"/tests/reference/reader/* .

# Whether the text is in reverse video.
is_marked() { tmux capture-pane -e -p -t "s$panes" | grep -q "\[7m\(.\[[0-9;]*m\)*$1"; }

start 100 30 "corrlens items-p1-to-p7.csv"
check "a question shows the corner" shows "2 +A2033 +7 +5"
check "with the rows marked" eventually is_marked A2033
press Down
check "or the columns" eventually is_marked P1
press Up Enter
check "and its answer opens the file" shows "n = 60"

start 100 30 "corrlens long-with-extras.csv"
check "a long table has its columns filled in" shows "SampleID,Assay,NPX"
check "and marked" eventually is_marked NPX
press Enter
check "and opens" shows "n = 12"

{ echo "one,two,three" && cat serial-dates.csv; } >titled.csv
start 100 30 "corrlens titled.csv --header 1"
check "rows that do not fit ask for the header" shows "header: the line"
press Down
check "whose line is marked" eventually is_marked sample
press :
check "or may be typed" shows "Enter use it"
press C-u && enter 2
check "and opens the file" shows "n = 12"

start 100 30 "corrlens book.xlsx"
check "a workbook offers its sheets" shows "Samples"
press Enter
check "and opens one" shows "IL1α"

start 80 24 "corrlens percentages.csv"
check "shares open as log-ratios" shows "centred log-ratios"
check "with the closure named" shows "Warning: Parts of one total"
press R
check "R gives the raw values" shows "15 of 15 kept"
check "with a warning" shows "Warning: The values are shares"
press R
check "and R goes back" shows "centred log-ratios"
finish
