#!/bin/sh
# A setting that is typed either counts or is refused.
# shellcheck source=tests/common.sh
. "${top_srcdir:?}/tests/common.sh"

awk 'BEGIN { srand(3); print "id,arm,site,age,dose,g1,g2,g3,g4,g5,a6"
    for (i = 0; i < 60; i++) { z = rand(); u = rand(); w = rand() * (i % 2 ? 3 : 0)
        printf "s%d,%s,%s,%.3f,%.3f", i, i % 2 ? "b" : "a", i % 3 ? "x" : "y", z, rand()
        printf ",%.3f,%.3f,%.3f,%.3f,%.3f,%.3f\n", 9 * rand() + 6 * u, rand() + z + u,
            rand() + w, rand() + w + i % 2, 5 * rand() + 2 * z, rand() + 2 * u } }' >d.csv
data="d.csv --covariates age,dose"
# shellcheck disable=SC2086 # lists of words, here and below
{
    check "a setting of another command" ends 2 "it is for 'plot network'" edges $data --around g1
    check "or of another measure" ends 2 "without --edge mi" edges $data --bins 4
    check "unless the pin has it" ends 0 family compare $data --bins 4 --pin edge=mi
    check "or of a stage that is not run" ends 2 "no effect on 'lioness'" lioness $data --level 0.9
    check "how to read goes with any verb" ends 0 "pseudo" lioness $data --samples-in rows
    check "a pair that is not there" ends 1 nosuch edges $data --pair nosuch,g2
    check "a second sheet" ends 2 "--meta is given twice" edges $data --meta a.csv --meta b.csv
    check "a second list" ends 2 "'age' has no effect" edges $data --adjust age --adjust dose
    check "in the explorer too" ends 2 "given twice" $data --adjust age --adjust dose
    check "a later choice overrides" ends 0 Kendall edges $data --edge spearman --edge kendall
    check "what scripts give to every verb" ends 0 family nodes $data --seed 7 --threads 2 \
        --graphics cells --basis linear --folds loo --bins auto --sort p --around none
    corrlens edges $data >whole 2>err
    check "a screen's line is remarked on" ends 0 "--around has no effect" \
        edges $data --view graph --around g1 --pair g1,g2 --bins 4
    check "and gives the whole table" cmp whole out
    check "a pair is refused where it has no use" ends 2 "--pair has no effect" nodes $data --pair g1,g2
    check "or is not there" ends 1 nosuch save $data --pair nosuch,g2 -o none.corrlens
    # The strongest edge, a weak one, and a contrast's; the ends may be in either order.
    for test in "g1 a6" "g3 g5" "g3 g4 --group arm --threshold bh:0.1"; do
        set -- $test
        first=$1 second=$2 && shift 2
        corrlens edges $data "$@" 2>err | grep -E "^(from|$first	$second)	" >row
        check "edges --pair $test" ends 0 family edges $data --pair "$second,$first" "$@"
        check "gives its row of the whole table" cmp row out
    done
    check "which no list can shorten" ends 2 "beside --pair" edges $data --pair g1,g2 --show kept
    check "and which is no graph" ends 2 "one row" edges $data --pair g1,g2 -o one.graphml

    corrlens report $data --around g1 -o page.html 2>err
    line=$(sed -n 's/.*"command">corrlens \(.*\)<.pre>/\1/p' page.html)
    check "a report's command runs with edges" ends 0 "--around has no effect" edges $line
    corrlens edges $data --threshold soft:2 --signed >flag 2>err
    check "a flag takes its value as the help shows it" ends 0 family \
        edges --signed yes $data --threshold soft:2
    check "and means the same" cmp flag out

    corrlens save $data --bins 4 --around g1 --pair g1,g2 --show top:2 --sort-nodes name \
        -o s.corrlens 2>err
    corrlens nodes $data >all 2>err
    check "what a source brings is not typed" ends 0 family nodes s.corrlens
    check "and leaves the nodes as they are" cmp all out
    check "or a pair's row" ends 0 family edges s.corrlens --pair g4,g5
    check "which is the only one" test "$(cut -f 1,2 out | paste -s -)" = "from	to	g4	g5"
    check "even a pair that has gone" ends 0 family edges s.corrlens --features g3,g4,g5
    corrlens nodes $data --show top:3 --sort-nodes degree >top 2>err
    { sed 1q all && sed 1d all | sort -k 2,2nr -k 3,3nr | sed 3q; } >expected
    check "the three nodes of highest degree" cmp expected top
    corrlens nodes $data --show kept --sort-nodes name >linked 2>err
    { sed 1q all && awk 'NR > 1 && $2 > 0' all | sort; } >expected
    check "the nodes with a kept edge" cmp expected linked
}

# Each setting, with a value that is not its default; after | is what lets that value matter.
cat >settings <<'END'
--ignore a6
--exclude s1
--transform rank-normal
--basis quadratic
--basis quadratic | --adjust age
--folds 3
--folds 3 | --adjust age
--edge covariance
--bins 2
--rule and
--inference classical
--resamples 45
--signed
--replicates 3
--sizes 50
--compare edge=spearman
--records rec
--show top:2
--filter 5
--sort size | --edge covariance --rescale g1=9
--format csv
--forest groups
--pair-plot lioness
--sample s3
--within-groups scale | --group arm
--colour site
--against dose | --adjust age,dose
--walk residuals | --adjust age
--around g3
--nodes 2
--sort-nodes name
--matrix kept
--zoom 2
END

# Runs a command, and gathers all that it gives in $1.
outcome() {
    into=$1 && shift
    rm -rf result result.gp rec
    corrlens "$@" >"$into" 2>err
    status=$?
    cat result.gp result/* rec/* >>"$into" 2>/dev/null
    grep -v "has no effect" err >>"$into"
    return $status
}

# A setting that is refused would have changed nothing; one that is accepted changes something.
counts_or_is_refused() {
    # shellcheck disable=SC2086
    set -- $1 $2 ${context:-}
    outcome without "$@" || return 0
    # shellcheck disable=SC2086
    if outcome with "$@" $setting || ! grep -q "has no effect" err; then
        # What a demo's figure follows depends on the demo.
        [ "$2" = demo ] || ! cmp -s with without || { echo "accepted, and changes nothing" && false; }
    else
        outcome with "$@" $setting --view edges && cmp with without
    fi
}

{
    printf '%s\n' edges nodes pair shuffle lioness "export -o result" "compare --pin exclude=s2,s4"
    echo "simulate"
    for kind in $(corrlens plot nothing 2>&1 | sed -n 's/.*first: //; s/,\| and\| or//gp'); do
        echo "plot $kind -o result.gp"
    done
} >commands
check "the figures are listed" test "$(wc -l <commands)" -ge 25

# CORRLENS_CASES=1000 tries every command with every setting.
awk -v seed="${CORRLENS_SEED:-1}" 'BEGIN { srand(seed) } NR == FNR { commands[NR] = $0; next }
    { for (c in commands) printf "%.9f|%s|%s\n", rand(), commands[c], $0 }' commands settings |
    sort | sed "${CORRLENS_CASES:-100}q" >cases
while IFS='|' read -r _ command setting context; do
    case $command in
    simulate | "plot lab"*)
        source="--demo case-study --knob n=80 --replicates 2 --compare none --basis linear"
        source="$source --edge pearson --inference calibrated"
        ;;
    "plot demo"*) source="--demo case-study" ;;
    "plot compare"*) source="$data --pin exclude=s2,s4" ;;
    "plot groups"*) source="$data --group arm" ;;
    "plot means"*) source="$data $([ -n "$context" ] || echo --against age)" ;;
    *shuffle*) source="$data --resamples 5" ;;
    *) source=$data ;;
    esac
    check "$command $setting|$context" counts_or_is_refused "$command" "$source" </dev/null
done <cases
finish
