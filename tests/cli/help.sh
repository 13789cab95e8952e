#!/bin/sh
# --help is short, and leads to the rest.
# shellcheck source=tests/common.sh
. "${top_srcdir:?}/tests/common.sh"

fits() { corrlens "$@" >help && [ "$(wc -l <help)" -le 46 ] && ! grep -E '^.{81}' help; }
check "the help fits two screens" fits --help
sed -n 's/^  corrlens \([a-z][a-z]*\) .*/\1/p' help >verbs
check "and lists the verbs" test "$(wc -l <verbs)" -ge 15
while read -r verb; do
    check "so does that of $verb" fits "$verb" --help
    check "which starts with its usage" has "  corrlens $verb " help
done <verbs

says() { text=$1 && shift && corrlens "$@" >help && has "$text" help; }
check "a verb's own settings" says "sort-nodes" nodes -h
check "the verb may come second" says "Kinds of figure" help plot
check "even if a setting has its name" says "corrlens pair SOURCE" --help pair
check "a setting's choices" says "holm:A" --help threshold
check "after other words" says "Its own settings" edges --example crabs --help

corrlens --help all >whole
sed -n '/BEGIN settings/,/END/ { s/\\-/-/g; s/^\\fB\(--[a-z-]*\).*/  \1 /p; }' \
    "$top_srcdir/man/corrlens.1" >options
has_every_option() {
    [ -s options ] && while IFS= read -r option; do grep -q "^$option" whole || return 1; done <options
}
check "--help all has every setting of the manual" has_every_option
check "in 80 columns" test "$(grep -Ec '^.{81}' whole)" = 0
finish
