WARNINGS = -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes \
	-Wmissing-prototypes -Wcast-qual -Wwrite-strings -Wformat=2 -Wundef -Wvla \
	-Wno-enum-float-conversion -Wno-enum-enum-conversion $(CLANG_WARNINGS)
ARFLAGS = cr

AM_CPPFLAGS = -include config.h -I$(srcdir)/src -DNCURSES_WIDECHAR=1 \
	-DSAMPLES_FOLDER='"$(samplesdir)"' $(LIBRARIES_CFLAGS:-I%=-isystem %) $(GSL_CFLAGS) \
	$(CMOCKA_CFLAGS)
# Nothing reads errno or floating-point flags after arithmetic; saying so lets loops vectorise.
AM_CFLAGS = -std=c11 -fno-math-errno -fno-trapping-math $(OPENMP_CFLAGS) $(WARNINGS) $(WERROR)
# The one file in C++ must need none of its runtime, since the program is linked as C.
AM_CXXFLAGS = -std=c++11 -fno-exceptions -fno-rtti -Wall -Wextra $(WERROR)
PROGRAM_LIBS = libcorrlens.a $(GSL_LIBS) $(OPENBLAS_LIBS) $(LIBRARIES_LIBS)

bin_PROGRAMS = corrlens
corrlens_SOURCES = src/cli/main.c

noinst_LIBRARIES = libcorrlens.a
include $(srcdir)/sources.am

LESSONS = samples/lessons/01-tour.lesson samples/lessons/02-shared-driver.lesson \
	samples/lessons/03-adjusting.lesson samples/lessons/04-measures.lesson \
	samples/lessons/05-partial.lesson samples/lessons/06-penalties.lesson \
	samples/lessons/07-thresholds.lesson samples/lessons/08-two-groups.lesson \
	samples/lessons/09-lioness.lesson samples/lessons/10-cost.lesson \
	samples/lessons/11-questionnaire.lesson samples/lessons/12-netcase-01.lesson \
	samples/lessons/13-netcase-02.lesson samples/lessons/14-practice.lesson \
	samples/lessons/15-class.lesson \
	samples/lessons/0.1.0/1-tour.lesson samples/lessons/0.1.0/2-shared-driver.lesson \
	samples/lessons/0.1.0/3-measures.lesson samples/lessons/0.1.0/4-penalties.lesson \
	samples/lessons/0.1.0/5-lioness.lesson samples/lessons/0.1.0/6-cost.lesson \
	samples/lessons/0.1.0/7-netcase-01.lesson samples/lessons/0.1.0/8-netcase-02.lesson \
	samples/lessons/0.1.0/9-practice.lesson

samplesdir = $(pkgdatadir)/samples
nobase_dist_pkgdata_DATA = samples/README.md \
	samples/case-study/assay.csv samples/case-study/metadata.csv \
	samples/crabs/crabs.csv \
	samples/leukaemia/expression.csv samples/leukaemia/samples.csv \
	samples/bladder/expression.csv samples/bladder/samples.csv \
	samples/pbcseq/visits.csv \
	samples/bfi/answers.csv \
	samples/Artistic-2.0.txt $(LESSONS)

# No program is run to make this file: bash asks the installed one, on first use.
bashcompletiondir = $(datadir)/bash-completion/completions
install-data-local:
	$(MKDIR_P) '$(DESTDIR)$(bashcompletiondir)'
	echo 'eval "$$("$(bindir)/corrlens" completion)"' >'$(DESTDIR)$(bashcompletiondir)/corrlens'

uninstall-local:
	rm -f '$(DESTDIR)$(bashcompletiondir)/corrlens'

# A program in a build tree finds the samples beside itself.
all-local:
	@test -e samples || ln -s '$(abs_srcdir)/samples' samples

clean-local:
	@test ! -h samples || rm samples

dist_man_MANS = man/corrlens-analysis.5 man/corrlens-explorer.7 man/corrlens-input.5 \
	man/corrlens-lesson.5 man/corrlens-methods.7 man/corrlens-output.5 man/corrlens-teaching.7 \
	man/corrlens-marking.7 man/corrlens-recipes.7 \
	man/corrlens-differences.7 man/corrlens-modules.7 man/corrlens-pictures.7 man/corrlens.1
EXTRA_DIST = README.md NEWS bootstrap src/README.md samples/export.R man/screenshot.png \
	$(SCRIPT_TESTS) tests/common.sh tests/installed.sh tests/screen/tmux.sh \
	tests/tools/same_output.py tests/tools/tsan_glib.c tests/reference tests/bench tests/fuzz

TESTS = $(UNIT_TESTS) $(SCRIPT_TESTS)
TEST_EXTENSIONS = .sh
SH_LOG_COMPILER = $(SHELL)
AM_TESTS_ENVIRONMENT = export top_srcdir='$(abs_top_srcdir)' top_builddir='$(abs_top_builddir)' \
	OMP_WAIT_POLICY=passive HEADER_CC='$(CC) $(CPPFLAGS) $(LIBRARIES_CFLAGS) $(GSL_CFLAGS)';

check_PROGRAMS = $(UNIT_TESTS) tests/tools/manual_lists
check_LIBRARIES = tests/unit/libsupport.a
EXTRA_PROGRAMS = tests/bench/calibration tests/bench/differences
corrlens_LDADD = $(PROGRAM_LIBS)
LDADD = tests/unit/libsupport.a $(PROGRAM_LIBS) $(CMOCKA_LIBS)

installcheck-local:
	DESTDIR='$(DESTDIR)' $(SHELL) '$(srcdir)/tests/installed.sh' '$(DESTDIR)$(bindir)' \
		'$(DESTDIR)$(datadir)' '$(DESTDIR)$(mandir)'

# Rewrites the lists in the manual from the tables in the source.
update-man: tests/tools/manual_lists$(EXEEXT)
	for page in corrlens.1 corrlens-explorer.7 corrlens-teaching.7 corrlens-lesson.5; do \
		tests/tools/manual_lists '$(srcdir)'/man/$$page >$$page.new && \
		mv $$page.new '$(srcdir)'/man/$$page || exit; \
	done

tidy: config.h
	find '$(srcdir)/src' '$(srcdir)/tests' -name '*.c' | \
	xargs -P "`getconf _NPROCESSORS_ONLN`" -I FILE clang-tidy --quiet FILE -- \
		-I. $(AM_CPPFLAGS) -std=c11 $(OPENMP_CFLAGS) 2>tidy.log

CLEANFILES = tidy.log
.PHONY: update-man tidy
