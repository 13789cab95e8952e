#!/bin/sh
# Workbooks and the files of statistics packages, against their CSV and against R.
# shellcheck source=tests/common.sh
. "${top_srcdir:?}/tests/common.sh"
cp "$top_srcdir"/tests/reference/reader/* .

corrlens export book-data.csv --meta book-samples.csv --missing pairwise -o text 2>err
same_as_text() {
    rm -rf book && corrlens export "$@" --missing pairwise -o book &&
        cmp text/assay.tsv book/assay.tsv && cmp text/metadata.tsv book/metadata.tsv
}
for book in book.xlsx book.xls; do
    check "$book names its sheets" ends 1 "the sheets Data, Samples; name one" edges $book
    check "and refuses another" ends 1 "no sheet is named 'Results'" edges $book --sheet Results
    check "a sheet by name" same_as_text $book --sheet data --meta book-samples.csv
    check "and by number" same_as_text $book --sheet 1 --meta book-samples.csv
    check "the other sheet has the samples" same_as_text $book --sheet Data --meta $book
    check "named in --meta" same_as_text $book --sheet Data --meta Samples
    check "or in --sheet" same_as_text $book --sheet Data,Samples --meta $book
    check "a workbook for --meta alone" same_as_text book-data.csv --meta $book --sheet Samples
    dd if=$book of=short.$book bs=1000 count=4 2>/dev/null
    check "one that is cut short" ends 1 "damaged" edges short.$book
done
check "text has no sheets" ends 2 "goes in --meta" edges book-data.csv --sheet book-samples.csv
mkdir elsewhere
corrlens save book.xlsx --sheet Data --meta Samples --missing pairwise -o elsewhere/a.corrlens 2>err
check "a saved analysis finds both sheets" same_as_text elsewhere/a.corrlens

corrlens describe tiny.xls >out
check "a tiny xls file" has "numeric: -3.25 to 4" out
check "with an error in a cell" has "numeric: 1.5 to 1.5; 1 missing" out
check "and a formula for a title" has "  x  " out
corrlens describe merged.xls >out
check "cells that are merged down a column" has "chow (3), fat (2)" out

if corrlens describe stata.dta 2>&1 | grep -q "without ReadStat"; then
    finish
    exit
fi
corrlens describe stata.dta >out
check "Stata 14" has "features: 3" out
# Written with ReadStat's own writer, since haven has none for this format.
corrlens describe portable.por >out
check "a portable SPSS file has its labels" has "drug (3), placebo (3)" out
check "and its missing values" has "0 to 4; 1 missing" out
for file in study.sav study.zsav study.dta study.xpt; do
    corrlens describe $file >out
    check "$file has IDs as text" has "001, 002" out
    check "dates" has "seen, factor: 2021-03-01 (1)" out
    check "times" has "started, factor: 2021-03-01 09:30:00 (1)" out
    check "missing values" has "5.5 to 9; 1 missing" out
    check "labels of variables" has "How often?" out
    [ $file = study.xpt ] && continue
    check "labels of values, in the order of their codes" has "west (2), east (3), north (1)" out
    check "and items that share theirs as features" has "codes of the labels: calm, tense, tired." out
done

if Rscript -e 'library(readxl); library(haven)' >/dev/null 2>&1; then
    check "the examples of readxl and haven" Rscript "$top_srcdir/tests/reference/reader/compare_with.R"
fi
finish
