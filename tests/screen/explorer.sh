#!/bin/sh
# A tour of the explorer, as a user would take it.
# shellcheck source=tests/screen/tmux.sh
. "${top_srcdir:?}/tests/screen/tmux.sh"

start 80 24 corrlens
check "the chooser" shows "leukaemia +79 B-cell"
press G Enter
check "the table, with the forest on the same row" shows "›▲ F3–F4 +−0.697 +−0.550 .*─▲─+×"
check "all 15 edges fit" shows "F1–F6 +\+0.003"
check "the estimand" shows "Covariance left after removing each mean given z: a=1 minus a=0"

press b k
check "a picker previews" shows "3 of 15 kept"
press Escape
check "and Esc takes it back" shows "basis: quadratic .* threshold: BY"
check "with the picker gone" lacks "Enter keep"
press b k Enter
check "Enter keeps it" shows "basis: intercept"
check "and closes the picker" shows "-/\+ basis"
press u
check "undo" shows "2 of 15 kept"
press C-r
check "redo" shows "3 of 15 kept"
press + +
check "the slider steps the last setting" shows "basis: quadratic"

press t Enter +
check "the threshold steps" shows "threshold: BY 0.1 "
check "and keeps more" shows "3 of 15 kept"
enter "/f5 f6"
check "find" shows "› +F5–F6"
press '>' '>' '>'
check "sort" shows "sorted by pair"
check "keeps the selection" shows "› +F5–F6"
enter '\F2'
check "filter" lacks "F1–F3"
check "leaves the family whole" shows "3 of 15 kept"
press l l x
check "explain" shows "its standard"
press Escape
check "closes" lacks "its standard"
press '?'
check "help" shows "select an edge"
press q
enter ":adjust nothing"
check "a failed change says why" shows "no column is named 'nothing'"
check "and leaves the table" shows "F1–F2 +\+0.546"
press : t r a Tab r Tab Enter
check "completion" shows "of normal scores"
press u

enter ":pair F1,F3"
check "the Pair view" shows "raw contrast .* residual contrast \+0.126"
check "names both groups" shows "● a=0 +▲ a=1"
press s
check "or one alone" lacks "▲ a=1"
press w
enter "pair.svg"
check "writes a figure" shows "Wrote pair.svg"
check "of that pair" has "F3 residual" pair.svg
press q w Enter
check "writes the table" shows "Wrote edges.tsv: the 5 listed"
press w Enter
check "asks before replacing it" shows "edges.tsv exists"
press n
check "and takes no for an answer" shows "Nothing was written"

tmux resize-window -x 160 -y 45
check "a large screen adds the settings" shows "Settings"
check "and the scatterplots" shows "residual contrast"
tmux resize-window -x 3 -y 2
tmux resize-window -x 80 -y 24
check "and it survives a tiny one" shows "F1–F2 +\+0.546.*▲"

start 80 24 "corrlens --demo shared-driver"
check "the demo sets truth beside estimate" shows "raw edge \+0.661, true 0.640 +residual edge \+0.003, true 0.000"
press - -
check "knobs are live" shows "true 0.500"
press ']' ']' +
check "a direct link survives adjustment" shows "residual edge .*true 0.139"
press r
check "a fresh sample" shows "seed 3"
press m
check "the true mean" shows "each true mean given C"

start 80 24 "corrlens --example crabs --adjust none"
press a j Space j Space j Enter
check "only what is ticked is adjusted for" shows "given species, sex\\."
press e G Up Up Enter
check "a graphical edge" shows "penalty: none"
enter ":penalty glasso"
check "a penalty drops the p-values" lacks "BY p"
check "and names its lambda" shows "glasso, λ [0-9.]+ by EBIC"
press 3
check "the Path view" shows "edge weights +EBIC"
enter ":lambda 0.98"
check "marks the present value" shows "dashed: 0.98"
press -
check "and says what a step brings in" shows "kept; [1-9] entered, 0 left: \\+"
enter ":threshold by"
check "a threshold with no meaning is refused" shows "BY needs p-values"
enter ":threshold soft:4"
check "the path along the power" shows "R² of a power law"
press 1
check "and the weights" shows "estimate +weight"

start 80 24 "corrlens --example bladder --adjust none --group diagnosis"
check "compares three groups" shows "biopsy, cancer and normal"
press : "group diagnosis=cancer,normal" Enter
check "or two that are named" shows "removed: normal minus cancer"
press a j Space Enter
check "adds a covariate" shows "adjust: batch"

printf ',a,b,c,d,e\nx,1,2,3,4,6\ny,2,1,5,3,3\nz,9,1,4,4,2\n' >bare.csv
start 80 24 "corrlens bare.csv"
check "asks which way a table lies" shows "› +rows"
press G Enter
check "and reads it so" shows "n = 5, 3 features"

start 80 24 "corrlens - --adjust length <'$top_srcdir/samples/crabs/crabs.csv'"
check "data on standard input" shows "Features: frontal_lobe, rear_width, width, depth\\."
press d
check "the Data view" shows "follows species"
press G
check "lists the columns" shows "feature +depth .*▇.* 6.1 to 21.6"
check "previews a column" shows "BM01 7 +BM02 7.4"
press Space
check "and changes its role with one key, even from a pipe" shows "›covariate +depth"
check "which changes the network" shows "of 3 kept"
press X
check "ignores it" shows "›ignored +depth"
press u u
check "and undoes both" shows "of 6 kept"

start 80 24 "corrlens --demo case-study --resamples 200"
check "the case study" shows "2 of 15 kept"
press 5
check "one key shuffles it" shows "Your data"
check "and draws both sets of p-values" shows "your data .*shuffled"
press 1 i j Enter
check "the bootstrap counts selections" shows "F3–F4 .* 100%"
enter ":inference permutation"
check "a permutation test states its null" shows "200 permutations under the null that the group"
enter ":margin 0.2"
check "a margin adds its test" shows "equiv p"

printf 'sample,visit,x,y,w\na,1,1,2,3\nb,1,2,1,5\nc,1,4,4,4\nd,1,3,9,1\ne,1,5,5,2\na,2,2,2,2\n' >twice.csv
start 80 32 "corrlens twice.csv"
check "data that give no network open in the Data view" shows "No network yet: .*line 7"
check "with the question of whose specimens they are" shows "› +sample"
press Escape
check "which can be declined" lacks "Enter keep"
enter ":ignore w"
check "a change with no network" shows "ignored +w"
check "asks again" shows "› +sample"
press Escape
check "and after Esc" lacks "Enter keep"
press u
check "can be undone" lacks "ignored +w"
check "back to the question" shows "› +sample"
press Escape
check "which is declined again" lacks "Enter keep"
enter ":where visit=1"
check "where they can be mended" shows "n = 5, 3 features"

printf 'sample,x,y,w\na,1,2,3\nb,2,>9,5\nc,4,4,4\nd,3,9,1\ne,5,5,2\n' >limit.csv
start 80 24 "corrlens limit.csv"
check "asks about a cell that is no number" shows "› +--na >9"
press j Enter
check "and can leave its column out" shows "n = 5, 2 features"

printf 'Protein,Intensity a,Intensity b,Intensity c,Intensity d,%s\nP1,1,2,3,5,4,3,2,2\nP2,2,1,4,4,1,1,2,3\n' \
    'LFQ intensity a,LFQ intensity b,LFQ intensity c,LFQ intensity d' >blocks.csv
start 80 24 "corrlens blocks.csv"
check "asks which block of columns" shows "› +Intensity \\*"
press j Enter
check "and reads that one" shows "n = 4, 2 features"

start 80 24 "corrlens --example bladder --adjust none --view data"
check "a finding comes with its mend" shows "Enter here: adjust"
press Enter
check "which one key applies" shows "adjust: (batch|diagnosis) "
start 80 24 "PATH='$top_builddir' corrlens --example crabs"
check "without gnuplot, the table" shows "frontal_lobe–depth +\+0.676"
check "and what to install" shows "gnuplot-nox"
start 80 24 "corrlens --example crabs"
shows "kept" && press e
check "a picker opens with the choices after the present one in sight" shows "^   spearman"
mkdir home && touch home/assay.csv
start 80 24 "HOME='$PWD/home' corrlens --demo case-study"
shows "F3–F4" && press : f i l e Space '~' / a Tab
check "a path from ~ is completed" shows "^:file ~/assay.csv"
start 80 24 "LC_ALL=C corrlens --demo case-study"
check "ASCII outside UTF-8" shows '>\^ F3-F4 +-0.697 .*-\^-+x'
finish
