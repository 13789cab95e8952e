#!/bin/sh
# Lessons without a terminal: every bundled one, a lecturer's own, and stored progress.
# shellcheck source=tests/common.sh
. "${top_srcdir:?}/tests/common.sh"
stored=$top_srcdir/tests/reference/stored

plays() { corrlens lesson --check "$@" >key && has "steps play." key; }
corrlens lesson --names >names
check "the lessons are listed" test "$(wc -l <names)" -ge 9
while read -r name; do
    check "$name plays" plays "$name"
    check "$name plays for another student" plays "$name" --seed 20270104
done <names
check "the greatest seeds leave a simulation room" plays netcase-02 --seed 2147400000
check "and the published sample its folds" has "Its p is 0.0052" key

sed -n 's/\\-/-/g; s/^\\&//; /^corrlens-lesson 2/,/^\.EE/p' "$top_srcdir/man/corrlens-lesson.5" |
    sed '$d' >size.lesson
check "the manual's lesson plays" plays size.lesson
# In R: cor(residuals(lm(cbind(FL, RW) ~ CL, MASS::crabs))) is 0.36.
check "with the live answer" has "Answer: 0.36" key
{ printf '\357\273\277' && sed 's/$/\r/; s/^ask/ASK/' size.lesson; } >windows.lesson
check "as Windows saves it" plays windows.lesson

sed -n 's/\\-/-/g; s/\\e/\\/g; /^step: A common effect/,/^\.EE/p' \
    "$top_srcdir/man/corrlens-lesson.5" | sed '$d' | cat size.lesson - >predict.lesson
check "and so does its prediction" plays predict.lesson
check "which is there" has "Make it negative" key

mkdir class && cp "$top_srcdir/samples/crabs/crabs.csv" class/own.csv
sed 's/--example crabs/own.csv/' size.lesson >class/own.lesson
check "a path starts at the lesson's folder" plays class/own.lesson
sed 's/frontal_lobe,/claw,/' size.lesson >claw.lesson
check "a missing feature gets its line" ends 1 "claw.lesson:5: no feature is named" \
    lesson --check claw.lesson
echo "expect: estimate < 0.5" >>size.lesson
check "so does a claim that is false" ends 1 "size.lesson:12: it is not true" \
    lesson --check size.lesson
check "an unknown lesson" ends 2 "the lessons are tour" lesson nothing
check "a bad seed" ends 2 "seed" lesson tour --seed x

# Each claim's number is read from the verb's own table.
leukaemia="--example leukaemia --group none --adjust none"
# shellcheck disable=SC2086 # several words
{
    corrlens nodes $leukaemia --show top:7 2>log | tail -n 1 >node
    corrlens modules $leukaemia 2>log >modules.tsv
}
read -r feature degree strength _ <node
awk '$2 == 2 { last = $0 } END { print last }' modules.tsv >row
read -r member _ membership _ <row
cat >nodes.lesson <<END
corrlens-lesson 2
title: Nodes
step: Nodes
set: $leukaemia
say: Nodes and modules.
expect: degree($feature) = $degree and abs(strength('$feature') - $strength) < 1e-6
expect: degree >= $degree and degree($feature --threshold top:1) <= 1
expect: module($member) = 2 and abs(membership($member) - $membership) < 1e-6
expect: module_size(M2) = $(cut -f 2 modules.tsv | grep -cx 2) and module_size($member) = module_size(M2)
expect: unassigned = $(cut -f 2 modules.tsv | grep -cx 0)
END
check "nodes and modules have quantities" plays nodes.lesson
echo "expect: degree(nobody) > 0" >>nodes.lesson
check "but an unknown feature has none" ends 1 "nodes.lesson:11: " lesson --check nodes.lesson

cp "$stored/format-1.lesson" .
check "format 1 plays" plays format-1.lesson
mkdir -p data/corrlens && cp "$stored/format-1.progress" data/corrlens
corrlens lesson format-1.lesson --transcript -o done.txt
for text in "Seed: 5" "4 of 4 steps done, 1 of 1 answers right (0 at the first try)" "Answer: 0.1" \
    "Answer: 0,64" "right, after the hint" "predicted otherwise" "Answer: one; two"; do
    check "progress of format 1 has '$text'" has "$text" done.txt
done
corrlens lesson format-1.lesson --transcript --seed 0 >fresh.txt
check "another seed starts afresh" has "0 of 4 steps done" fresh.txt
check "and its transcript gives nothing away" sh -c '! grep 0.66 fresh.txt'
check "a transcript never replaces the lesson" ends 1 "is the lesson itself" \
    lesson format-1.lesson --transcript -o format-1.lesson
check "nor its data" ends 1 "is an input" lesson class/own.lesson --transcript -o class/own.csv
check "a restart with no terminal fails" ends 2 "terminal" lesson format-1.lesson --restart
check "and loses nothing" cmp "$stored/format-1.progress" data/corrlens/format-1.progress
mkdir -p home/.local/share && cp -R data/corrlens home/.local/share && mkdir elsewhere
HOME=$scratch/home XDG_DATA_HOME=elsewhere corrlens lesson format-1.lesson --transcript >home.txt
check "a relative XDG_DATA_HOME is ignored" has "4 of 4 steps done" home.txt
printf '[corrlens-progress]\nformat=1\n[0 Read an edge]\noutcome=right\nanswers=0.907;\n[0 Welcome]\noutcome=read\n' \
    >data/corrlens/tour.progress
corrlens lesson 0.1.0/tour --transcript >old.txt
check "an answer to a lesson of 0.1.0 can still be read" has "Answer: 0.907" old.txt
corrlens lesson tour --transcript >new.txt
check "and counts for no other question" has "0 of 8 steps done" new.txt
for file in "$top_srcdir"/samples/lessons/0.1.0/*.lesson; do
    name=$(basename "$file" .lesson)
    check "the name of $name still works" grep -qx "${name#*-}" names
    check "and 0.1.0's $name plays" plays "0.1.0/${name#*-}"
done
printf '[corrlens-progress]\nformat=2\n' >data/corrlens/tour.bundled.progress
check "newer progress is left alone" ends 1 "newer corrlens" lesson tour
finish
