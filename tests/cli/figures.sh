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

# The figure of a named edge is the same without the pass that would have found it.
named_alike() {
    kind=$1
    shift
    pair=$(corrlens edges "$@" --show top:1 | sed -n '2s/^\([^	]*\)	\([^	]*\).*/\1,\2/p')
    corrlens plot "$kind" "$@" -o f.gp && mv f.gp found.gp &&
        corrlens plot "$kind" "$@" --pair "$pair" -o f.gp 2>err && cmp f.gp found.gp &&
        ! grep "a family of" err
}
for kind in pair lioness definitions drivers influence means steps; do
    check "$kind of a named pair" named_alike "$kind" --demo case-study
done
check "and with its neighbours" named_alike pair --demo sparse-graph --knob p=80
check "which are held fixed" grep -Eq "given [1-9][0-9]* neighbours" f.gp
check "the last step says whether it is kept" plot steps --pair F1,F2 --walk difference -o f.gp
check "as it is" has "kept by BY 0.05" f.gp
check "a heatmap needs no listed edge" plot heatmap --threshold abs:9 --show kept --view matrix -o f.gp

corrlens plot demo --demo sparse-graph --lambda 0.2 --graphics cells >out 2>err
check "a ring's edges differ without colour" has "··· false  ━ true" out
plot pair -o f.gp 2>err
check "and so do two groups' lines" [ "$(grep -o "lw 3.0 dt" f.gp | wc -l)" = 3 ]

corrlens plot path --demo unequal-n -o f.gp 2>err
# The ticks that fall within each log axis's range.
fewest_ticks() {
    tr '[]:()' ',,,,,' <f.gp | awk -F, '/^set xrange/ { least = $2; most = $3 }
        /^set xtics ,/ { n = 0
            for (i = 2; i < NF; i++) { split($i, t, " "); n += t[2] + 0 >= least + 0 && t[2] + 0 <= most + 0 }
            print n }' | sort -n | head -1
}
check "a narrow log axis has two ticks" [ "$(fewest_ticks)" -ge 2 ]

corrlens plot nodes --example bladder --threshold abs:0.8 -o f.gp 2>err
check "degree and strength have an axis each" [ "$(grep -Ec '^set label "(degree|strength)"' f.gp)" = 2 ]
corrlens plot heatmap --example bladder -o f.gp 2>err
check "a heatmap in colour has no dashes" [ "$(grep -c '^set label "−"' f.gp)" = 0 ]

awkward_script() {
    # shellcheck disable=SC2016 # a name, not a command
    printf '%s\n' '`touch ran`,"a""b",@c' 1,2,3 2,1,5 3,5,4 4,3,9 5,7,7 >awkward.csv
    corrlens plot forest awkward.csv -o '|touch ran.gp' && gnuplot './|touch ran.gp' &&
        starts %PDF '|touch ran.pdf' && [ ! -e ran ] && [ ! -e ran.pdf ]
}
check "names in a saved script stay text" awkward_script
printf '身高,b\n1,2\n2,1\n3,5\n4,3\n5,9\n' >han.csv
corrlens plot pair han.csv --graphics kitty >out 2>err
check "names that a font may lack stay characters" has "身高" out
finish
