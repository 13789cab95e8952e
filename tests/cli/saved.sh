#!/bin/sh
# Saved analyses, as the source of the batch verbs.
# shellcheck source=tests/common.sh
. "${top_srcdir:?}/tests/common.sh"
fixtures=$top_srcdir/tests/reference/saved

# same SAVED ARGUMENTS...: both give one table, and the saved analysis warns of no change.
same() {
    saved=$1
    shift
    corrlens edges "$saved" >a.tsv 2>a.err && corrlens edges "$@" >b.tsv && cmp a.tsv b.tsv &&
        ! grep "has changed" a.err
}
lacks() { ! grep -F -- "$1" "$2"; }

# These files were written in version 1. They must open for ever, so never edit them.
check "version 1, of a file" same "$fixtures/file-1.corrlens" "$fixtures/../data/study.csv" \
    --where site=north,south --exclude s03 --features g1,g2,g3,g5 --adjust age --basis quadratic \
    --folds 3 --seed 4 --edge spearman --group arm --threshold bh:0.2 --level 0.9 --show top:4
check "with its pin" has "Pinned: adjust none" a.err
check "version 1, of an example" same "$fixtures/example-1.corrlens" --example crabs --adjust none \
    --penalty glasso --lambda 0.2
check "version 1, of a demo" same "$fixtures/demo-1.corrlens" --demo case-study --knob n=80 \
    --group none

mkdir -p "my project/data" "my project/runs"
cd "my project" || exit 99
cp "$top_srcdir/samples/leukaemia/expression.csv" "data/it's.csv"
cp "$top_srcdir/samples/leukaemia/samples.csv" data/sheet.csv
sed -n '2,7s/,.*//p' "data/it's.csv" >data/list.txt
head -n 4 data/list.txt >data/short.txt
{ echo from,to && head -n 2 data/list.txt | paste -s -d , -; } >data/known.csv
set -- "data/it's.csv" --meta data/sheet.csv --features @data/list.txt --reference data/known.csv \
    --where sex=M --adjust age --pin features=@data/short.txt
check "saves" corrlens save "$@" -o runs/a.corrlens
check "with relative paths" lacks "$scratch" runs/a.corrlens
check "in the pin too" has "pin features=@../data/short.txt" runs/a.corrlens
sum=$({ sha256sum || shasum -a 256; } <data/sheet.csv 2>/dev/null | cut -c 1-16)
check "and the start of each SHA-256" has "meta:$sum" runs/a.corrlens
check "gives the same edges" same runs/a.corrlens "$@"
cp a.tsv ../expected.tsv
corrlens edges runs/a.corrlens --where sex=F --edge kendall >over.tsv 2>err
corrlens edges "data/it's.csv" --meta data/sheet.csv --features @data/list.txt --adjust age \
    --reference data/known.csv --where sex=F --edge kendall >plain.tsv 2>err
check "the command line overrides it" cmp over.tsv plain.tsv
for verb in nodes describe pair compare "plot forest" "shuffle --resamples 5" lioness; do
    # shellcheck disable=SC2086 # some are several words
    check "is a source for $verb" corrlens $verb runs/a.corrlens
done

cd .. && mv "my project" moved && ln -s moved/runs/a.corrlens link.corrlens
for name in moved/runs/a.corrlens link.corrlens; do
    corrlens edges "$name" >out 2>err
    check "moves with its data, as $name" cmp out expected.tsv
done
check "is saved again elsewhere" corrlens save link.corrlens -o b.corrlens
check "with paths from there" has "meta moved/data/sheet.csv" b.corrlens
check "or over itself" corrlens save b.corrlens --edge kendall -o b.corrlens
check "with the change" has "edge kendall" b.corrlens

ln -s b.corrlens soft.tsv && ln moved/data/short.txt hard.tsv && ln -s moved/data/sheet.csv c.corrlens
check "no table replaces it" ends 1 "saved analysis that is open" edges b.corrlens -o soft.tsv
check "nor a file that only its pin reads" ends 1 "is an input" edges b.corrlens -o hard.tsv
check "nor its reference" ends 1 "is an input" edges b.corrlens -o moved/data/known.csv
check "and it replaces no data" ends 1 "is an input" save b.corrlens -o c.corrlens
check "a table cannot pass for one" ends 2 "'corrlens save'" edges --example crabs -o t.corrlens

sed 's/,53,/,54,/' moved/data/sheet.csv >edited && mv edited moved/data/sheet.csv
check "tells of a change, and goes on" ends 0 "has changed: sheet.csv" edges b.corrlens
check "in that file alone" lacks "changed: it's.csv" err
rm "moved/data/it's.csv"
check "names a file that has gone" ends 1 "moved/data/it's.csv" edges b.corrlens

check "standard input cannot be saved" ends 1 "cannot refer to standard input" save - -o s.corrlens
check "by any name" ends 1 "cannot refer to /dev/stdin" save /dev/stdin -o s.corrlens
check "nor what would not open" ends 1 "nowhere" save --example crabs --adjust nowhere -o s.corrlens
check "and nothing is left" test ! -e s.corrlens
check "it needs its ending" ends 2 "ends in .corrlens" save --example crabs -o s.txt
printf 'corrlens-analysis 1\nexample crabs\n\nlevel 95\n' >bad.corrlens
check "a mistake has its line" ends 1 "bad.corrlens: line 4: --level 95" edges bad.corrlens
printf 'Timestamp,What is your age?,a,b,c\n' >form.csv
awk 'BEGIN { for (i = 10; i < 40; i++)
    print "2024/03/01 10:" i ":00," 18 + i * 7 % 31 "," i % 5 + 1 "," i % 4 + 1 "," i % 3 + 1 }' >>form.csv
printf 'corrlens-analysis 1\nfile form.csv\n' >old.corrlens
check "version 1 loses no feature unasked" ends 1 "saved with them as features" edges old.corrlens
finish
