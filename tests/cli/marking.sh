#!/bin/sh
# A checkpoint as corrlens-marking(7) has it: set for 30 students, answered, and marked.
# shellcheck source=tests/common.sh
. "${top_srcdir:?}/tests/common.sh"
sed 's/\\-/-/g; s/^\\&//' "$top_srcdir/man/corrlens-marking.7" >manual
sed -n '/^corrlens-lesson 2/,/^\.EE/p' manual | sed '$d' >quiz.lesson
cp "$top_srcdir/samples/crabs/crabs.csv" .
lacks() { ! grep -E -- "$1" "$2"; }
# documented PATTERN: runs the manual's command.
documented() {
    line=$(sed -n 's/^\$ //p' manual | grep -e "$1" | sort -u)
    [ -n "$line" ] && sh -ec "$line" >out 2>err
}

check "it plays for a class" documented --check
check "whose answers differ" has "Answers run from" out
check "and cannot be had for nothing" lacks 'slip|always pass' out
sed 's/^slip: .*/slip: estimate(--adjust length) + 0.0001\nthen: --adjust length/
    s/^ask: Why/say: It fell to {estimate}.\n&/' quiz.lesson >leaky.lesson
corrlens lesson leaky.lesson --check --seeds 3 >out
check "a slip that passes is reported" has "A slip would pass for 3 of 3" out
check "and so is an answer in a later text" has "text of step 2 would always pass" out
corrlens lesson leaky.lesson --student-copy >out 2>err
check "and on a later screen" has "step 2 opens with the 'then:' of step 1" err
check "the student's copy is written" documented --student-copy
check "to go with the data" has "Hand out crabs.csv" err
check "and with no warning" lacks Warning err
check "it gives nothing away" lacks 'estimate|^(answer|slip|right|wrong|solution)|drives' week3.lesson
check "nor by its order" sh -c 'grep ^choice week3.lesson | sort -c'
check "it has no key" ends 1 "holds no answers" lesson week3.lesson --check
check "and marks nothing" ends 1 "holds no answers" mark week3.lesson crabs.csv
check "it needs a name" ends 1 "--student NAME" lesson week3.lesson --transcript
check "and never replaces the lesson" ends 1 "the lesson itself" \
    lesson quiz.lesson --student-copy -o quiz.lesson

check "worksheets" documented --worksheet
check "one for each seed" test "$(grep -c '<h1' sheets.html)" = 30
check "on a page of its own" has "h1 ~ h1 { break-before: page;" sheets.html
check "with no answers" lacks 'Solution|drives|give or take' sheets.html
check "keys" documented '--key --seeds'
check "with them" test "$(grep -c 'Solution: Size drives' keys.html)" = 30
check "one student's key" documented '--key --student'

# The right number, from the command on that seed's worksheet and not from the lesson's formula.
edge_of() {
    corrlens lesson quiz.lesson --worksheet "$@" |
        sed -n 's/^ *corrlens \(.*\) --pair .*/corrlens edges \1 --adjust length/p' | sh 2>log |
        awk '$1 == "frontal_lobe" && $2 == "rear_width" { printf "%.3f", $3 }'
}
# answer NUMBER CHOICE WORDS OPTIONS...: a transcript, with the letter that the choice has in it.
answer() {
    number=$1 choice=$2 words=$3
    shift 3
    corrlens lesson week3.lesson --transcript "$@" | NUMBER=$number WORDS=$words awk -v choice="$choice" '
        index($0, ") " choice) { letter = substr($2, 1, 1) }
        /^Answer:/ { step++; $0 = "Answer: " (step == 1 ? ENVIRON["NUMBER"] : step == 2 ? letter : ENVIRON["WORDS"]) }
        { print }'
}
mkdir handed-in
for seed in $(seq 1 30); do
    number=$(edge_of --seed "$seed") choice=Large
    [ "$seed" -le 20 ] || number=0.99
    [ $((seed % 5)) != 0 ] || choice=Adjusting
    answer "$number" "$choice" Shape. --student "s$seed" --seed "$seed" >"handed-in/$seed.txt"
    echo "s$seed,$seed,$((2 * (seed <= 20) + (seed % 5 != 0))),3,$((2 * (seed <= 20))),$((seed % 5 != 0))"
done | sort >expected
check "one command marks them" documented ' mark '
sed 1d marks.csv | cut -d , -f 1-6 | sort >actual
check "each as they answered" diff expected actual
check "under these headings" has "student,seed,score,out_of,1 Your crabs,2 The cause,3 In your words," marks.csv
check "words are left to the lecturer" test "$(grep -c ',answer: Shape.,handed-in/[0-9]*.txt,$' marks.csv)" = 30
check "who is told so" has "step 3 (3 points)" err
check "the hardest comes first" sh -c "grep -A 1 'hardest first' err | grep '1 Your crabs  *20 of 30'"
check "with the commonest error" grep "24 of 30 .* 6 × Adjusting always" err
check "the right choice is in each place" \
    test "$(cat handed-in/* | grep ') Large' | sort -u | wc -l)" = 3

# marks SCORE REMARK FILE...: the first file's row has this score, and these words in its remarks.
marks() {
    score=$1 remark=$2
    shift 2
    corrlens mark quiz.lesson "$@" handed-in/2.txt >table 2>err &&
        sed -n 2p table | cut -f 3,9 | grep -x "$score	$remark" &&
        tail -n 1 table | grep "^s2	2	3	3	" && return
    cat table err
    false
}
right=handed-in/1.txt
sed 's/^Answer: .*/&\nOutcome: right/; s/^0 of 3.*/3 of 3 right./' handed-in/25.txt >boast
check "a recorded outcome counts for nothing" marks 0 "" boast
sed 's/^Seed: 1$/Seed: 31/' $right >reseeded
check "another seed has other answers" marks '[01]' "" reseeded
sed "s/^Answer: 0.99/&\nAnswer: $(edge_of --seed 21)/" handed-in/21.txt >hedged
check "a second answer does not count" marks 1 ".*the first was marked" hedged
sed 's/^Answer: 0.99/Answer: 0 or 1/' handed-in/21.txt >vague
check "nor do two in one" marks 1 ".*'0 or 1', is no number.*" vague
sed 's/^Student: .*/Student: Bo/' $right >copied
check "a copied file shares its seed" marks 3 "the seed is shared with s1" copied $right
check "and names a student once" marks 3 "the seed is shared with s1" copied $right $right
sed 's/^Seed: 1$/Seed: 1073741825/' copied >disguised
check "as does a seed with the same samples" marks '[23]' "the seed is shared with s1" disguised $right
sed 's/^Written: 2/Written: 1/; s/^Student: s1/Student: S-1/' $right >early
check "a student hands in twice" marks 3 "the same student has a later file: $right" early $right
check "and is counted once" has "2 of 2" err

answer "$(edge_of --student 'Ana Núñez')" Large 'Größe' --student 'ana nunez' |
    sed 's/^Student: .*/Student: Ana Núñez/' >ana
answer 0 Large "" --student 4711 >other
check "a name gives the seed" marks 3 "" ana
check "and one that was picked stands out" marks 3 ".*not the one that this name gives" $right ana other
{ printf '\357\273\277' && sed 's/$/\r/' ana; } >bom
tr '\n' '\r' <ana >mac
iconv -f UTF-8 -t UTF-16 ana >utf-16
iconv -f UTF-8 -t WINDOWS-1252 ana >ansi
{ echo "Dear Dr X," && sed 's/^ */\t/; s/$/  /; s/Größe/&\nund Form/' ana && printf 'Yours, Ana'; } >mailed
for file in bom mac utf-16 ansi mailed; do
    check "a file saved as $file" marks 3 "" $file
    check "keeps its accents" grep "^Ana Núñez	.*	answer: Größe" table
done
check "and an answer's second line" has "Größe und Form" table

head -n 12 $right >short
cat $right $right >double
sed '/^Step 2/d' $right >gap
sed 's/^Seed: 1/Seed: x/' $right >seedless
printf 'PK\3\4\0' >essay.docx
: >empty
for case in "short:cut short" "double:more than one" "gap:where step 2 should" "seedless:no seed" \
    "essay.docx:plain text" "empty:no transcript" "week3.lesson:no transcript" "absent:No such file" \
    "handed-in:directory"; do
    check "${case%:*} is named, and the rest marked" marks NA "not marked: .*${case#*:}.*" "${case%:*}"
    check "on standard error too" has "${case%:*}: not marked" err
done
corrlens lesson tour --transcript >tour.txt
check "another lesson" marks NA "not marked: it answers another lesson.*" tour.txt
check "with nothing to mark" ends 1 "no file could be marked" mark quiz.lesson tour.txt
check "a table never replaces a transcript" ends 1 "is a transcript" mark quiz.lesson ana -o $right

answer 1 Large "$(printf 'x;=1+1\t\033[2J"')" --student '=HYPERLINK("x")' >./-odd
corrlens mark quiz.lesson ./-odd >table 2>err
check "a name is no formula" has "\"'=HYPERLINK(\"\"x\"\")\"	" table
check "nor an answer, which has no controls" has "x;'=1+1  [2J" table

sed 's/by corrlens .*/by corrlens 0.0.1/' $right >dated
check "another version is noticed" marks 3 ".*another version of corrlens" dated

# Release 0.2.0 wrote these. Its seed, sum and order of choices must hold in every later one.
stored=$top_srcdir/tests/reference/stored
corrlens mark "$stored/format-2.lesson" "$stored/format-1.transcript" >table 2>err
check "a stored transcript keeps its marks" grep "^Ana Núñez	673891688	3	3	" table
corrlens lesson "$stored/format-2-copy.lesson" --student "Ana Núñez" --transcript >again
check "a stored copy still answers its lesson" ends 0 "Marked 1 of 1" mark "$stored/format-2.lesson" again

mkdir later && cp crabs.csv later
sed 's/^points: 2/points: 5/; s/^say: You/say: Now you/' quiz.lesson >later/quiz.lesson
cd later || exit 99
check "points can change after handing out" sh -c "corrlens mark quiz.lesson ../$right | grep '^s1	1	6	6'"
sed '2s/[0-9]$/99/' ../crabs.csv >crabs.csv
check "other data are noticed" ends 0 "data files differ" mark quiz.lesson ../$right
sed 's/^answer: .*/answer: log(0)/' ../quiz.lesson >quiz.lesson
check "a question with no answer is not counted" sh -c "corrlens mark quiz.lesson ../$right | grep '^s1	1	1	1	NA'"
sed 's/always shrinks/shrinks/' ../quiz.lesson >quiz.lesson
check "a choice cannot change" ends 1 "another version" mark quiz.lesson ../$right
cp ../quiz.lesson . && rm crabs.csv
check "missing data stop the marking" ends 1 "quiz.lesson:5" mark quiz.lesson ../$right
finish
