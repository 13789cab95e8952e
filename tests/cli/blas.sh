#!/bin/sh
# No result depends on the threads, with any build of OpenBLAS: the one that is linked, Debian's
# others where they are installed, and any that are unpacked under CORRLENS_BLAS_BUILDS.
# shellcheck source=tests/common.sh
. "${top_srcdir:?}/tests/common.sh"

table() {
    awk -v n="$1" -v p="$2" 'BEGIN { srand(1); printf "id,age"; for (f = 0; f < p; f++) printf ",x%d", f
        for (i = 0; i < n; i++) { z = rand(); printf "\ns%d,%.3f", i, z
                                  for (f = 0; f < p; f++) printf ",%.3f", rand() + z }
        print "" }'
}
table 150 700 >wide.csv
table 12000 4 >long.csv

# Writes to $1 what is computed with $2 threads.
compute() {
    options="--threads $2 --covariates age --adjust age"
    # shellcheck disable=SC2086 # a list of words
    corrlens export wide.csv $options --show top:3000 -o "$1" &&
        corrlens export long.csv $options -o "$1/long" &&
        corrlens edges wide.csv $options --top-variance 70 --edge partial --inference bootstrap \
            --resamples 40 -o "$1/partial.tsv"
}
agrees() {
    rm -rf one && compute one 1 || return
    for threads in 2 3 4 8; do
        rm -rf many && compute many "$threads" && diff -rq one many || return
    done
}

check "with the linked OpenBLAS" agrees
plain_path=${LD_LIBRARY_PATH:-}
for library in /usr/lib/*/openblas-*/libopenblas.so.0 \
    "${CORRLENS_BLAS_BUILDS:-/nonexistent}"/usr/lib/*/openblas-*/libopenblas.so.0; do
    [ -e "$library" ] || continue
    LD_LIBRARY_PATH=$plain_path ldd "$top_builddir/corrlens" | awk '/libopenblas/ { print $3 }' >linked
    cmp -s "$library" "$(cat linked)" && continue
    export LD_LIBRARY_PATH="${library%/*}:$plain_path"
    ldd "$top_builddir/corrlens" >linked
    check "$library is loaded" has "$library" linked
    check "with $library" agrees
    found=$((${found:-0} + 1))
done
export LD_LIBRARY_PATH="$plain_path"
[ -z "${CORRLENS_BLAS_BUILDS:-}" ] || check "two other builds were tried" test "${found:-0}" -ge 2

# glibc names each function that is called, unless it binds them all at the start, complex ones too.
for line in "--edge partial" "--penalty glasso" "--penalty debiased" "--adjust pc:2" \
    "--adjust age --basis spline:4 --folds 5" "--inference bootstrap --resamples 40"; do
    # shellcheck disable=SC2086 # a list of words
    LD_DEBUG=bindings corrlens pair wide.csv --covariates age --top-variance 70 $line 2>&1 >out
done | sed -n 's/.* to [^ ]*openblas.*`\(cblas_[a-z0-9]*\).*/\1/p' | sort -u >called
grep -q zgemm called && : >called
grep -rhoE '(cblas|gsl_blas)_[a-z0-9]+\(' "$top_srcdir/src" | sed 's/gsl_blas/cblas/; s/(//' >>called
# LAPACK's routines have Fortran's names, such as dpotrf_.
grep -rhowE 'd[a-z0-9]{3,5}_' "$top_srcdir/src" >>called
sed -n 's/^ *GUARD(\([a-z0-9_]*\),.*/\1/p' "$top_srcdir/src/base/blas_guard.c" >guarded
# These take no buffer, and round alike however they are split.
printf 'cblas_%s\n' dcopy dscal dswap idamax >>guarded
check "every call of BLAS and LAPACK is guarded" sh -c '! grep -vxFf guarded called'

# A stack that cannot fit stands for the many stacks and buffers of a large machine.
# shellcheck disable=SC3045 # dash, bash and busybox all have these
within() { (ulimit -v 900000 && ulimit -s "$1" && ulimit -t 30 && shift && "$@"); }
if within 1000000 true && within 8000 corrlens --version >/dev/null 2>&1 &&
    getconf GNU_LIBC_VERSION >/dev/null 2>&1; then
    check "OpenBLAS starts no pool under a limit" within 1000000 ends 0 "family" \
        edges --example crabs --threads 1
fi
finish
