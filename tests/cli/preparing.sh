#!/bin/sh
# Tables as they come from the field: scores among items, filters of counts, limits of detection,
# blanks, and the advice that each gets.
# shellcheck source=tests/common.sh
. "${top_srcdir:?}/tests/common.sh"

lacks() { ! grep -F -- "$1" "$2"; }
described() { corrlens describe "$@" >described 2>&1; }
# same_edges ARGUMENTS...: they give the table in `expected`.
same_edges() { corrlens edges "$@" 2>err | cmp - expected; }

# Twelve ratings with skipped answers. "worry" sums q1, q4 reversed and q9, and is empty where one
# is. "calm" is the rounded mean of those of q2, q6 and q7 that were answered. "strain" only follows
# the answers, and "long" is a rating on a longer scale.
awk "$awk_random"'BEGIN { seed = 11
    printf "worry"
    for (f = 1; f <= 12; f++) printf ",q%d", f
    print ",calm,strain,long"
    for (i = 0; i < 250; i++) {
        trait = normal(); line = ""
        for (f = 1; f <= 12; f++) {
            x = int(3.5 + (f == 4 ? -0.7 : 0.7) * trait + normal())
            q[f] = uniform() < 0.03 ? "" : x < 1 ? 1 : x > 5 ? 5 : x
            line = line "," q[f]
        }
        worry = q[1] == "" || q[4] == "" || q[9] == "" ? "" : q[1] + 6 - q[4] + q[9]
        printf "%s%s,%.2f,%d,%d\n", worry, line,
            (q[2] + q[6] + q[7]) / ((q[2] != "") + (q[6] != "") + (q[7] != "")),
            q[3] + q[5] + q[8] + 3 * uniform(), q[10] + 6 * uniform()
    } }' >scored.csv
cut -d, -f 2-13,15,16 scored.csv >items.csv
corrlens edges items.csv --penalty glasso >expected 2>err
check "what only follows the answers is a feature" has "p = 14," err
check "scores leave the lasso as it is without them" same_edges scored.csv --penalty glasso
check "and are named" has "(--as-features undoes it): worry, calm." err
check "a score can be asked for" ends 0 "p = 15," edges scored.csv --as-features calm
printf 'corrlens-analysis 1\nfile scored.csv\nmissing pairwise\n' >old.corrlens
check "0.1.0 took them as features" ends 0 "p = 16," edges old.corrlens

# Of 300 genes, the first 40 never reach 10 but are never 0. Each subject has three libraries.
awk "$awk_random"'BEGIN { seed = 5
    printf "gene"
    print "sample,subject,batch" >"sheet.csv"
    for (i = 1; i <= 24; i++) {
        printf ",s%d_L1.dedup", i; size[i] = exp(0.3 * normal())
        printf "s%d,p%d,%d\n", i, (i - 1) / 3, i % 3 + 1 >"sheet.csv"
    }
    for (f = 1; f <= 300; f++) {
        printf "\ng%d", f; level = exp(7 + 0.7 * normal())
        for (i = 1; i <= 24; i++)
            printf ",%d", f <= 40 ? 1 + 3 * uniform() : 30 + level * size[i] * exp(0.3 * normal())
    }
    print "" }' >counts.csv
corrlens edges counts.csv --show top:20 >expected 2>err
check "auto drops the low genes" has "p = 260," err
check "and says so" has "Auto chose --min-present 0.25" err
check "what it says is the same analysis" same_edges counts.csv --show top:20 --transform tmm \
    --min-present 0.25
check "a stricter share lets none in" ends 0 "p = 260," edges counts.csv --min-present 0.5 --show top:1
check "a lower count does" ends 0 "p = 300," edges counts.csv --min-count 0 --show top:1
check "a count with no library sizes" ends 0 "p = 260," edges counts.csv --transform log2 \
    --min-count 10 --show top:1
check "a negative count" ends 2 "0 or more" edges counts.csv --min-count=-1
printf 'corrlens-analysis 2\nfile counts.csv\nmin-present 0.5\nshow top:1\n' >earlier.corrlens
check "a share saved with no count keeps its meaning" ends 0 "p = 300," edges earlier.corrlens
corrlens save earlier.corrlens -o again.corrlens 2>err
check "when saved again too" ends 0 "p = 300," edges again.corrlens
corrlens save counts.csv --min-present 0.5 --show top:1 -o today.corrlens 2>err
check "and so does one saved now" ends 0 "p = 260," edges today.corrlens

described counts.csv --meta sheet.csv
check "names that share a suffix join their sheet" has "p0 (3), p1 (3)" described
check "repeated people stop the analysis" has "--cluster subject" described
check "and raw counts get no advice meanwhile" lacks "Mend: --transform" described
described counts.csv --meta sheet.csv --cluster subject
check "batch numbers" has "batch, numeric: 1 to 3; --adjust fits it as a factor" described
awk -F, 'NR == 1 { print "sample,u,v"; next } { print $1 "," NR * NR % 17 / 7 "," NR * 5 % 11 / 3 }' \
    sheet.csv >second.csv
check "and a second table" ends 0 "n = 24," edges counts.csv --with second.csv --show top:1
printf 'gene,a_pre,b_pre,a_post,b_post\nx,1,2,3,4\ny,2,1,5,3\n' >visits.csv
printf 'sample,age\na,30\nb,40\n' >people.csv
check "a suffix that tells samples apart stays" ends 1 "no column holds the sample IDs" \
    edges visits.csv --meta people.csv

# Twelve metabolites. In low.csv the first five samples are below the limit throughout, and ten
# others lack a value.
metabolites() {
    awk -v kind="$1" "$awk_random"'BEGIN { seed = 3
        printf "sample"
        for (f = 1; f <= 12; f++) printf ",m%d", f
        for (i = 1; i <= 50; i++) {
            printf "\nu%d", i
            for (f = 1; f <= 12; f++) {
                x = exp(5 + 0.4 * normal())
                if (kind == "low" && i <= 5) printf ",<LOD"
                else if (kind == "low" && i == 20 + f && f <= 10) printf ","
                else printf ",%.4f", (kind == "blank" && i > 48) ? x / 1000 : x
            }
        }
        print "" }' >"$1.csv"
}
metabolites low
corrlens edges low.csv >expected 2>err
check "samples below the limit stay" has "n = 50," err
check "auto keeps the gaps" has "Auto chose --missing pairwise" err
check "and typing that changes nothing" same_edges low.csv --missing pairwise
described low.csv
check "low values are not missing" has "missing cells: 10" described
check "in a feature" has "; 5 below a limit; 1 missing" described
check "or in the costs" has "drop-samples keeps 40 samples" described
check "which are true" ends 0 "n = 40," edges low.csv --missing drop-samples
check "samples with nothing to detect are pointed out" has "--exclude u1,u2,u3,u4,u5" described

metabolites blank
check "blanks" ends 0 "like a blank or a failed run: u49, u50. Try --exclude u49,u50" edges blank.csv
described blank.csv --exclude u49,u50
check "and no others" lacks "blank or" described

awk -F, -v OFS=, '{ for (f = 1; f <= NF; f++) if ($f == "") $f = 99; print }' items.csv >coded.csv
described coded.csv
check "a code for missing" has "Mend: --na 99" described
check "is no reason to take logs" lacks "Mend: --transform" described
finish
