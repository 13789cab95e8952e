#!/bin/sh
# A lesson, as a student takes it.
# shellcheck source=tests/screen/tmux.sh
. "${top_srcdir:?}/tests/screen/tmux.sh"
cp "$top_srcdir/tests/reference/stored/format-1.lesson" own.lesson

start 80 24 "corrlens lesson own.lesson"
check "the card" shows "There are 500 samples \{in braces\}"
check "under the step's view" shows "raw edge \+0.661"
check "with its knob held" shows "‹noise 0.6›"
press Space
check "the next step" shows "2/4 Number"
press + && check "the explorer's keys work" lacks "raw edge \+0.661"
press 0 && check "and 0 puts the screen back" shows "raw edge \+0.661"
press Space && enter "much"
check "text is no answer" shows "type a number"
check "and stays to be corrected" shows "Your number: much"
press C-u && enter "0.64"
check "a slip is explained" shows "Not 0.64. That is the truth."
press '!' && check "a hint" shows "Hint: Look left."
press '\;' && check "the card folds" lacks "The raw edge\?"
press r Space && enter "0,66"
check "the answer is the step's, whatever the screen shows" shows "^Right\."
press Space
check "a veil" shows "Nothing to see yet"
check "a prediction says that it is one" shows "Space predict"
check "hides the summary too" lacks "of 1 kept"
press Space && check "the choices" shows "c\) Neither"
press a
check "a prediction has one try" shows "Not as you predicted\. The answer: No\."
check "and then the screen is shown" shows "\[1 Edges\]"
press Q

start 80 24 "corrlens own.lesson"
check "progress is kept" shows "4/4 Derivation"
press Space && enter "because of C"
check "a derivation shows its solution" shows "C is gone"
press Space && check "for marking" shows "Did you have that"
press y && check "by the student" shows "You had it"
press Space && check "the score" shows "4 of 4 steps done, 1 of 1 answers right \(0 at the first"
press '(' && check "the last step is one key back" shows "4/4 Derivation"
press Space T && check "a name is offered" shows "own-transcript.txt"
press Enter && check "the transcript is written" shows "Wrote own-transcript.txt"
check "with every try" has "Answer: 0.64" own-transcript.txt
press T Enter && check "and not replaced unasked" shows "exists. Replace it"
press n O
check "the chooser knows it is done" shows "own +Format one \(done\)"
press / && enter "tour"
check "and starts the tour" shows "1/[0-9]+ Welcome"

printf '%s\n' "corrlens-lesson 1" "title: Guess" "step: Guess" "set: --demo collider" \
    "predict: The true edge?" "answer: truth" "slip: 0" "because: C is held." \
    "solution: So it is." >guess.lesson
start 80 24 "corrlens guess.lesson"
check "a number to predict" shows "Space predict"
press Space && check "has one try" shows "Your prediction"
enter 0
check "and its slip is explained" shows "Not as you predicted\. C is held\. The answer: −0.640"
finish
