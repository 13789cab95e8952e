#!/bin/sh
# The documents stay true to the program.
# shellcheck source=tests/common.sh
. "${top_srcdir:?}/tests/common.sh"

lists_are_current() {
    "$top_builddir/tests/tools/manual_lists" "$1" | diff "$1" -
}
for page in "$top_srcdir"/man/*.[1-9]; do
    check "the lists in $page match the tables (make update-man)" lists_are_current "$page"
done

cp "$top_srcdir"/samples/leukaemia/*.csv .
documented_commands | grep -E "$batch_command" >documented
check "the documents show commands" test "$(wc -l <documented)" -ge 15
while read -r line; do
    check "$line" sh -c "$line </dev/null"
done <documented

help_fits() { corrlens --help >help && ! grep -E '^.{81}' help; }
check "the help fits 80 columns" help_fits

is_generated() {
    corrlens export --demo case-study --format csv -o generated &&
        cmp generated/metadata.csv "$top_srcdir/samples/case-study/metadata.csv"
}
check "the bundled case study is the demo's" is_generated
finish
