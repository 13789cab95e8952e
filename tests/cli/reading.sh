#!/bin/sh
# Files as users bring them. Each was invented with a known number of samples and features.
# shellcheck source=tests/common.sh
. "${top_srcdir:?}/tests/common.sh"
cp "$top_srcdir"/tests/reference/reader/* .

# reads SAMPLES FEATURES ARGUMENTS...: leaves the description in "out".
reads() {
    shape="samples: $1 features: $2 "
    shift 2
    corrlens describe "$@" >out && [ "$(head -n 2 out | tr '\n' ' ')" = "$shape" ]
}

check "a few items do not turn a table" ends 1 "--samples-in rows" edges items-p1-to-p7.csv
check "and are read once it is said" reads 60 7 items-p1-to-p7.csv --samples-in rows

check "Qualtrics" reads 30 6 survey-three-headers.csv
check "has its questions as labels" has "Rate your garden - aspect a" out
check "and its ID" has "ID: ResponseId" out
check "questions with line breaks" reads 30 6 survey-line-breaks.csv
check "answers in words" reads 30 6 answers-in-words.csv
check "are in order" has "Strongly disagree,Disagree,Neutral,Agree,Strongly agree" out
check "a form" reads 30 3 form-timestamp.csv
check "has no ID" has "row1, row2" out
check "and its age is a covariate" has "What is your age?, numeric" out

check "a long table is offered" ends 1 "--long 'sample,gene,value'" edges long.csv
check "and read" reads 12 5 long.csv --long sample,gene,value
check "one with other numbers too" ends 1 "--long 'SampleID,Assay,NPX'" edges long-with-extras.csv
check "whichever way it is said to lie" ends 1 "--long" edges long-with-extras.csv --samples-in rows
check "is read without those" reads 12 5 long-with-extras.csv --long SampleID,Assay,NPX
check "and with its covariates" has "PlateID, factor" out

check "no header" reads 20 4 no-header.csv
check "three headers" reads 12 4 three-headers.csv
check "the Metabolomics Workbench" reads 8 6 workbench.txt
check "has its factors" has "Diet, factor: lean (4), rich (4)" out
check "dates with points" reads 16 2 dotted-dates.csv
check "dates as counts of days" reads 12 3 serial-dates.csv
check "a minus after the number" ends 1 "line 3: '1.0-'" edges trailing-minus.csv
check "thousands" reads 12 4 thousands.csv
check "GCT" reads 12 30 missing-666.gct
check "has a code for missing" has "age, numeric: 30 to 63; 2 missing" out
check "a quote inside a cell of GEO" reads 12 30 geo-inner-quote.txt
check "shifts no sample" has 'case (5), case "early" (1), control (6)' out
check "the end-of-file mark of DOS" reads 12 3 ctrl-z.csv
check "is no bar to UTF-8" has "TGFβ1" out
check "an ellipsis in Windows-1252" reads 12 3 ellipsis-1252.csv
check "is one" has "x…y" out

check "repeated IDs" reads 48 2 within-person.csv
check "are also a factor" has "subject, factor: p01 (4)" out

corrlens edges hash-name.csv --threshold top:3 -o own.csv 2>err
check "our edges read back whole" ends 0 "has 3 edges" edges hash-name.csv --reference own.csv
corrlens export hash-name.csv --format csv -o exported 2>err
check "and so do our data" reads 40 3 exported/assay.csv --meta exported/metadata.csv
check "without the guard against formulas" has "factor: +/+ (20), -/- (20)" out

printf '%s\n' weight absent1 glucose absent2 >pathway.txt
check "a list may have names that the data lack" reads 12 2 serial-dates.csv --features @pathway.txt
check "which are counted" has "2 names in --features" out
sed 's/.*/"&"/' pathway.txt >quoted.txt
check "and quotes around them" reads 12 2 serial-dates.csv --features @quoted.txt
check "but not only those" ends 1 "no feature is named" edges ctrl-z.csv --features @pathway.txt
check "a name that is typed must be there" ends 1 "'absent1'" edges serial-dates.csv --features weight,absent1
finish
