AC_PREREQ([2.69])
AC_INIT([corrlens], [0.2.0])
AC_CONFIG_SRCDIR([src/cli/main.c])
AC_CONFIG_AUX_DIR([.aux])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([foreign subdir-objects -Wall -Werror])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_PROG_CXX
AC_USE_SYSTEM_EXTENSIONS
AM_PROG_AR
AC_PROG_RANLIB
PKG_PROG_PKG_CONFIG

dnl Apple's compiler refuses -fopenmp, but hands it on if asked, and Homebrew has the library.
AC_OPENMP
AS_IF([test "$ac_cv_prog_c_openmp" = unsupported],
  [plain_cflags=$CFLAGS plain_libs=$LIBS
   CFLAGS="$CFLAGS -Xpreprocessor -fopenmp" LIBS="-lomp $LIBS"
   AC_LINK_IFELSE([AC_LANG_PROGRAM([[#include <omp.h>]], [[return omp_get_num_threads() > _OPENMP;]])],
     [OPENMP_CFLAGS="-Xpreprocessor -fopenmp"],
     [LIBS=$plain_libs
      AC_MSG_WARN([without OpenMP, corrlens computes on one core])])
   CFLAGS=$plain_cflags])
dnl Loops can be vectorised even without threads.
AS_IF([test -z "$OPENMP_CFLAGS" && test "$GCC" = yes],
  [OPENMP_CFLAGS="-fopenmp-simd -Wno-unknown-pragmas"])

PKG_CHECK_MODULES([LIBRARIES], [glib-2.0 >= 2.68 ncursesw expat zlib libzip libmagic libpng])
AC_DEFINE([GLIB_VERSION_MIN_REQUIRED], [GLIB_VERSION_2_68],
  [The oldest GLib that will do, so that what a later one replaces draws no warning.])
AC_SEARCH_LIBS([csv_parse], [csv], [], [AC_MSG_ERROR([libcsv is needed])])
AC_LANG_PUSH([C++])
AC_CHECK_HEADER([fast_float/fast_float.h], [], [AC_MSG_ERROR([fast_float is needed])])
AC_LANG_POP([C++])

dnl Homebrew has no ReadStat.
AC_CHECK_HEADER([readstat.h], [AC_CHECK_LIB([readstat], [readstat_parse_sav])])
AS_IF([test "$ac_cv_lib_readstat_readstat_parse_sav" != yes],
  [AC_MSG_WARN([without ReadStat, corrlens cannot read SPSS, Stata or SAS files])])

dnl OpenBLAS must take the place of GSL's own CBLAS, which is 10 to 27 times slower.
dnl Fedora has no openblas.pc, and its build for threads is libopenblasp.
cblas=-lopenblas
PKG_CHECK_MODULES([OPENBLAS], [openblas], [],
  [AC_CHECK_LIB([openblasp], [openblas_get_parallel], [cblas=-lopenblasp],
     [AC_CHECK_LIB([openblas], [openblas_get_parallel], [:], [AC_MSG_ERROR([OpenBLAS is needed])])])
   OPENBLAS_LIBS=$cblas])
plain_pkg_config=$PKG_CONFIG
PKG_CONFIG="$PKG_CONFIG --define-variable=GSL_CBLAS_LIB=$cblas"
PKG_CHECK_MODULES([GSL], [gsl >= 2.6])
PKG_CONFIG=$plain_pkg_config

PKG_CHECK_MODULES([CMOCKA], [cmocka], [], [AC_MSG_WARN([make check needs cmocka])])
AC_SEARCH_LIBS([dladdr], [dl])
AC_CHECK_FUNC([strfromd], [], [AC_DEFINE([strfromd], [snprintf], [Define if it is missing.])])

dnl On Arm, clang may only warn of these targets, so the test also needs x86's header.
AC_CACHE_CHECK([whether vector code can be chosen at run time], [corrlens_cv_target_clones],
  [AC_LINK_IFELSE([AC_LANG_PROGRAM(
     [[__attribute__((target_clones("avx512f", "avx2", "default")))
       static int twice(int x) { return 2 * x; }]],
     [[return twice(0);]])],
     [corrlens_cv_target_clones=yes], [corrlens_cv_target_clones=no])])
AS_IF([test "$corrlens_cv_target_clones" = yes],
  [AC_DEFINE([HAVE_TARGET_CLONES], [1], [Define if functions can be cloned for each processor.])])

dnl glibc has a log for vectors, but declares it only under -ffast-math.
AC_CHECK_LIB([mvec], [_ZGVeN8v_log])

dnl Unlike gcc, clang warns of members that are left to be zero, of a loop that it leaves scalar, and of
dnl a cast inside one of GLib's macros.
AC_CHECK_DECL([__clang__], [AC_SUBST([CLANG_WARNINGS],
  ["-Wno-missing-field-initializers -Wno-pass-failed -Wno-cast-qual"])])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat warnings as errors])])
AS_IF([test "$enable_werror" = yes], [AC_SUBST([WERROR], [-Werror])])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
