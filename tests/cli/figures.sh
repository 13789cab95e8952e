#!/bin/sh
# Every kind of figure in every format, with whichever gnuplot is first on the PATH.
# shellcheck source=tests/common.sh
. "${top_srcdir:?}/tests/common.sh"

kinds=$(corrlens plot 2>&1 | sed -n 's/.*first: //p' | tr -d ,)
check "the kinds are listed" [ -n "$kinds" ]

# An analysis that has the kind of figure.
plot() {
    kind=$1
    shift
    case $kind in
    path) set -- "$@" --example crabs --edge partial --penalty glasso ;;
    compare) set -- "$@" --example crabs --pin adjust=none ;;
    demo) set -- "$@" --demo shared-driver ;;
    lab) set -- "$@" --demo shared-driver --replicates 10 ;;
    shuffle) set -- "$@" --example crabs ;;
    *) set -- "$@" --demo case-study ;;
    esac
    corrlens plot "$kind" "$@"
}

starts() { head -c 40 "$2" | grep -aq -- "$1"; }
as_svg() { plot "$1" -o f.svg && has "</svg>" f.svg && has "<text" f.svg; }
as_png() { plot "$1" -o f.png && starts PNG f.png && grep -aq pHYs f.png && grep -aq IEND f.png; }
as_pdf() { plot "$1" -o f.pdf && starts %PDF f.pdf && grep -aq %%EOF f.pdf; }
as_cells() { plot "$1" --graphics cells >out && [ "$(wc -l <out)" -gt 4 ]; }
as_sixel() { plot "$1" --graphics sixel >out && { [ "$1" = heatmap ] || starts '.P9;1q' out; }; }

# The script draws a PDF without a warning, and has the words and numbers of the saved figure.
as_script() {
    rm -f f.pdf
    plot "$1" -o f.gp && gnuplot f.gp 2>warnings && ! grep . warnings && starts %PDF f.pdf &&
        sed "s/^set terminal.*/set terminal svg noenhanced/; /^set output/d" f.gp |
        gnuplot >again.svg && [ "$(texts f.svg)" = "$(texts again.svg)" ]
}
texts() { grep -o '<text.*</text>' "$1" | sed 's/<[^>]*>//g'; }

for kind in $kinds; do
    for format in svg png pdf script cells sixel; do
        check "$kind as $format" "as_$format" "$kind"
    done
done

awkward_script() {
    # shellcheck disable=SC2016 # a name, not a command
    printf '%s\n' '`touch ran`,"a""b",@c' 1,2,3 2,1,5 3,5,4 4,3,9 5,7,7 >awkward.csv
    corrlens plot forest awkward.csv -o '|touch ran.gp' && gnuplot './|touch ran.gp' &&
        starts %PDF '|touch ran.pdf' && [ ! -e ran ] && [ ! -e ran.pdf ]
}
check "names in a saved script stay text" awkward_script
finish
