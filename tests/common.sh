# shellcheck shell=sh
# Shared by the script tests. Each runs in a scratch folder, and ends with `finish`.
set -u
: "${top_srcdir:?}" "${top_builddir:?}"
PATH=$top_builddir:$PATH
LC_ALL=C.UTF-8
# Older Macs lack that locale.
[ "$(LC_ALL=$LC_ALL locale charmap 2>/dev/null)" = UTF-8 ] || LC_ALL=en_US.UTF-8
export PATH LC_ALL
unset NO_COLOR
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch" || exit 99
export XDG_DATA_HOME="$scratch/data"
passed=0
failed=0

# check DESCRIPTION COMMAND...
check() {
    description=$1
    shift
    if "$@" >check.log 2>&1; then
        passed=$((passed + 1))
    else
        failed=$((failed + 1))
        printf 'FAILED: %s\n' "$description"
        sed 's/^/    /' check.log
    fi
}

# BSD's wc pads its counts.
wc() { command wc "$@" | sed 's/^ *//'; }

# has TEXT FILE
has() {
    grep -qF -- "$1" "$2" || { echo "no '$1' in:"; cat "$2"; false; }
}

# ends STATUS TEXT ARGUMENTS...: corrlens exits so, and says TEXT on standard error.
ends() {
    status=$1
    text=$2
    shift 2
    corrlens "$@" >out 2>err </dev/null
    actual=$?
    [ "$actual" = "$status" ] || { echo "status $actual"; cat err; return 1; }
    # A sanitizer's status is that of a refusal.
    ! grep -A 20 "Sanitizer\|runtime error:" err && has "$text" err
}

# The command lines in the text on standard input, with roff's escapes undone and continued lines joined.
commands_in() {
    sed "s/\\\\-/-/g; s/\\\\(aq/'/g" | awk '{ end = sub(/\\e$/, "") ? "" : "\n"; printf "%s%s", $0, end }' |
        sed -n 's/^ *corrlens /corrlens /p'
}

# The command lines that the README and the manual show, and a pattern for those that need no screen.
# The recipes need files of their own, which cli/recipes.sh makes.
documented_commands() {
    sed -n 's/  *# .*//; /^    /p' "$top_srcdir/README.md" | commands_in
    for page in "$top_srcdir"/man/*.[1-9]; do
        [ "${page##*/}" = corrlens-recipes.7 ] || sed -n '/^\.EX/,/^\.EE/p' "$page"
    done | commands_in
}
# shellcheck disable=SC2034 # for the scripts that source this
batch_command='^corrlens (edges|nodes|modules|describe|pair|plot|shuffle|lioness|export|compare|simulate|report|save) '

# Functions for awk that draw from the variable `seed`. They use Park and Miller's generator, so that
# every awk gives the same numbers.
awk_random='function uniform() { seed = seed * 16807 % 2147483647; return seed / 2147483647 }
    function normal() { return sqrt(-2 * log(uniform())) * cos(6.283185 * uniform()) }'

# 60 features in two arms of 40 samples. The 15 named hit... correlate at 0.6, in arm b alone.
rewired_table() {
    awk "$awk_random"'
        BEGIN {
            seed = 2024
            printf "sample,arm"
            for (f = 1; f <= 60; f++) printf ",%s%d", f <= 15 ? "hit" : "g", f
            for (i = 1; i <= 80; i++) {
                printf "\ns%d,%s", i, i <= 40 ? "a" : "b"
                common = i <= 40 ? 0 : 1.22 * normal()
                for (f = 1; f <= 60; f++) printf ",%.4f", normal() + (f <= 15) * common
            }
            print ""
        }'
}

finish() {
    printf '%d passed, %d failed\n' "$passed" "$failed"
    [ "$failed" = 0 ]
}
