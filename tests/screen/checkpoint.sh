#!/bin/sh
# A student's copy, as a student takes it; and the marking of what they hand in.
# shellcheck source=tests/screen/tmux.sh
. "${top_srcdir:?}/tests/screen/tmux.sh"
cat >quiz.lesson <<'END'
corrlens-lesson 2
title: Quiz
step: Count
set: --demo collider --adjust none --view pair
hide: source
ask: How many samples are there, less one?
answer: n - n + 41
points: 2
then: --adjust C
solution: So many.
step: Choose
ask: Which?
right: This one
wrong: That one
wrong: Neither
solution: Of course.
step: Foresee
veil: Nothing to see yet.
predict: What will it look like?
then: --view edges
solution: Like so.
END
corrlens lesson quiz.lesson --student-copy -o own.lesson

start 80 24 "corrlens own.lesson"
check "a copy asks who takes it" shows "Your name or student number"
enter "Zoë"
check "and shows the points and the name" shows "1/3 Count \(2 points\).* Zoë .*Space answer"
check "the source is hidden" lacks "collider"
press r && check "other samples are pointed out" shows "not the samples that this step gave you"
press 0 '!' && check "there is no help" shows "has no hints"
press '!' Space && check "a number is not to be rounded" shows "do not round"
enter 40
check "an answer is not judged" shows "^Recorded: 40"
press '!' && enter 41
check "and can be changed" shows "^Recorded: 41"
press Space && check "the next step has its source" shows "collider"
press Space && shows "[abc]\) This one"
press "$(sed -n 's/.*\([abc]\)) This one.*/\1/p' screen)"
check "a choice is recorded" shows "^Recorded: [abc]\) This one"
press Q

start 80 24 "corrlens own.lesson"
check "the student is remembered" shows "3/3 Foresee.* Zoë"
press Space && enter "=a cloud"
check "a prediction is followed by its result" shows "\[1 Edges\]"
press Space && check "the end gives no score" shows "3 of 3 questions answered"
press T Enter && check "the file has the student's name" shows "Wrote own-zoe.txt: 3 of 3 questions"
corrlens mark quiz.lesson own-zoe.txt >table 2>err
check "and gets full marks" grep "^Zoë	[0-9]*	3	3	2	1	answer: =a cloud	own-zoe.txt	$" table
finish
