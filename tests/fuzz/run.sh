#!/bin/sh
# Fuzzes one target under the sanitizers, on one core:
#   tests/fuzz/run.sh [reader|workbook|saved|lesson|transcript|svg] [SECONDS]
# Needs clang and its runtime (libclang-rt-dev). A failing input is left in build-fuzz/TARGET.d.
set -eu
top=$(cd "$(dirname "$0")/../.." && pwd)
target=reader
case ${1-} in [a-z]*) target=$1 && shift ;; esac
[ -f "$top/tests/fuzz/$target.c" ] || { echo "there is no target '$target'" >&2 && exit 2; }
mkdir -p "$top/build-fuzz/$target.d/corpus"
cd "$top/build-fuzz"

# One library serves every target.
flags="-O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all"
[ -f Makefile ] ||
    ../configure -q --disable-openmp CC=clang CXX=clang++ CFLAGS="$flags -fsanitize=fuzzer-no-link -w"
make -s -j "$(getconf _NPROCESSORS_ONLN)" config.h libcorrlens.a
cd "$target.d"
# shellcheck disable=SC2046,SC2086 # lists of words
clang -std=c11 -include ../config.h -I"$top/src" $flags -fsanitize=fuzzer \
    "$top/tests/fuzz/$target.c" ../libcorrlens.a -o "$target" \
    $(pkg-config --cflags --libs glib-2.0 expat zlib libzip libmagic libpng openblas gsl) \
    $(sed -n 's/^LIBS = //p' ../Makefile)

seed() { printf '%b' "$2" >"corpus/$1"; }

prepare_reader() {
    # A seed's first byte holds the settings: 0 leaves them alone, p adds --labels.
    seed rows '0# title\nid,g,age,a,b\n,,y,mm,mm\ns1,u,3,1.5,NA\ns1,U,4,2,"5"\nTotal,,7,3.5,5\n'
    seed sheet '0;a;b;Length\nClass;u;v;\nx;1,5;2;7\ny;3;4;8\n\f,id,g\n1,a,u\n2,B,v\n'
    seed spaces '0"a" "b"\n"r1" 1 "u"\n"r2" 2 "u"\n'
    seed blocks 'pgene,b,a TPM,c TPM,a count,c count,m/d.bam\nx,1-Mar,1,2,3,4,5\n'
    seed gct '0#1.3\n1\t2\t1\t1\nid\tb\ta\tc\ng\tna\t5\t10\nx\t7\t1\t3\n'
    seed geo '0!Sample_characteristics_ch1\tg: 1\tg: 2\n!series_matrix_table_begin\nID_REF\ta\tb
1\t1\t3\n!series_matrix_table_end\n'
    seed survey '0ResponseId,Progress,a,b,c\nResponse ID,Progress,"A,\nb",B,C\nr,1,Agree,Agree,1 - x
s,1,Disagree,Agree,2 - y\n'
    seed long '\020id,g,b,value\na,u,x,1\na,u,y,2\nb,v,x,3\nb,v,y,4\nc,v,x,5\nc,v,y,"1,234.5"\n'
    { printf 0 && cat "$top/tests/reference/reader/workbench.txt"; } >corpus/workbench
    { printf 0 && head -n 26 "$top/tests/reference/data/study.csv" | sed 1s/arm/g/; } >corpus/study
    printf '"%s"\n' sample gene Total Label NA Length age '#1.2' TPM .bam e308 \
        '\xFF\xFE' '\x0C' >words
}

prepare_workbook() {
    longest=40000
    cp "$top"/tests/reference/reader/*.xls corpus
    seed parts '<Relationship Type="officeDocument" Target="b.xml"/>\f<a><Relationship Id="a" Target="s"/>
<Relationship Type="styles" Target="t"/><Relationship Type="sharedStrings" Target="u"/></a>\f
<a><workbookPr date1904="1"/><sheet name="x" id="a"/></a>\f<a><row r="1"><c r="A1" t="s"><v>0</v></c>
<c t="inlineStr"><is><t>y</t></is></c></row><row><c s="1"><v>4.5</v></c><c><f/><v>2</v></c></row></a>\f
<a><numFmt numFmtId="9" formatCode="[a]00d"/><cellXfs><xf/><xf numFmtId="9"/></cellXfs></a>\f
<a><si><t>x_x000D_</t><rPh><t>a</t></rPh></si></a>'
    printf '"%s"\n' hidden str e308 99999999 ZZZ 00000 _xD800_ '<c><v>1</v></c>' '<row/>' >words
}

prepare_saved() {
    # GLib abandons its table of interned strings each time that grows.
    export ASAN_OPTIONS=detect_leaks=0
    echo a,b >data.csv
    cp "$top"/tests/reference/saved/*.corrlens corpus
    seed paths 'corrlens-analysis 1\nfile data.csv\nadjust pc:2,@data.csv\npin features=@data.csv
filter " a\\\\"\nwhere a=b\n'
    printf '"%s"\n' file meta pin knob none auto = @ pc: ../ .corrlens '\x22' '\x5C' '\x0D' >words
}

prepare_lesson() {
    export ASAN_OPTIONS=detect_leaks=0
    cp "$top"/tests/reference/stored/*.lesson "$top"/samples/lessons/0[12]-*.lesson corpus
    printf '"%s"\n' 'set: ' 'ask: ' 'slip: ' 'step: ' 'estimate(' --knob --demo '{' '}' and \
        'then: ' 'right: ' 'predict: ' 'copy: student' '$' '^2' '_j' 'degree(' >words
}

prepare_transcript() {
    seed whole 'corrlens-transcript 1\r\nLesson: T\nStudent: Zoë\nSeed: 5\nWritten: 1\nQuestions: ab
Data: cd\nStep 1: A\n  | Q\nAnswer: 1\nmore\nOutcome: x\nStep 2: B\nAnswer:\nEnd of the transcript.\n'
    printf '"%s"\n' 'Step ' 'Answer:' 'Student:' 'Seed:' 'corrlens-transcript ' 200 '\x1B' >words
}

prepare_svg() {
    gnuplot -e "set term svg size 280,180 font 'mono,10' noenhanced; set samples 4" -e "
        plot x with linespoints pt 7, -x lw 1.2, 1 with points pt 0, 2 lw 3 dt 2" >corpus/plot
    seed small '<svg><g stroke-width="1.2" color="rgb(47,128,200)"><path d="M1,2 L30,40"/></g>
<g transform="translate(9,20)"><text>a</text></g></svg>'
    printf '"%s"\n' '#gpDot' '#gpPt6' 'xlink:href' text-anchor middle stroke-dasharray e308 >words
}

longest=4096
"prepare_$target"
G_SLICE=always-malloc OPENBLAS_NUM_THREADS=1 "./$target" -max_total_time="${1:-120}" \
    -max_len="$longest" -dict=words -timeout=5 corpus
