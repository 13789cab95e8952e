#!/bin/sh
# The explorer's commands in the documents open, and the worked examples of the README and
# corrlens(1) hold.
# shellcheck source=tests/screen/tmux.sh
. "${top_srcdir:?}/tests/screen/tmux.sh"
cp "$top_srcdir"/samples/leukaemia/*.csv .

opens() {
    start 80 24 "$1" && shows "\? help" && lacks "Esc cancels" && ! grep -E '^! |No room' screen
}
# The project does not ship a proteinGroups.txt. cli/lessons.sh runs the manual's own lesson, and
# the transcript.
documented_commands | grep -Ev "$batch_command|proteinGroups|size\.lesson|--transcript" |
    sort -u >documented
check "the documents show commands" test "$(wc -l <documented)" -ge 6
while read -r line; do
    check "$line" opens "$line"
done <documented

write_report() { rm -f report.html && press w && enter report.html && shows "Wrote report.html"; }

start 80 24 "corrlens expression.csv --meta samples.csv"
shows "kept|Covariates" && press a j j Space j Space Enter
check "adjusted" shows "n = 76"
press c j j Enter
check "the strongest contrast" shows "›▲ 1674_at–36711_at +\+1.438"
check "is the only one kept" shows "^1 of 19,900 kept"
press E && shows "›.*pearson" && press D && shows "drive" && press I && shows "›.* [0-9]{5} " &&
    press / && enter 41214_at && shows "41214_at" && press B && shows "SDs off" && press A / &&
    enter sex && shows "against sex"
for sample in "22010 .* F" "04016 .* M" "36002 .* M" "26003 .* F"; do
    check "$sample contradicts the probe" shows "^(›| ) $sample "
done
copied_command_runs() {
    copy_command && sed 's/^corrlens/& edges/' copied | sh | grep "^1674_at.36711_at.1.438"
}
check "a command that is copied from the screen runs" copied_command_runs
check "the report is written" write_report
check "with the edge" has "1674_at" report.html
check "and the figure that was on screen" has "41214_at against sex" report.html

start 80 24 "corrlens --example bladder"
shows "kept" && enter ":adjust diagnosis" && enter ":threshold abs:0.7" && shows "1,105 of" &&
    press '*' && enter ":adjust batch,diagnosis"
check "a fifth is batch" shows "228 lost"
check "the report is written" write_report
check "with the comparison" has "228 (21%) are lost" report.html
finish
