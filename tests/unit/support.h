/* Shared by the unit tests. */
#ifndef CORRLENS_TESTS_SUPPORT_H
#define CORRLENS_TESTS_SUPPORT_H

#include "analysis/listing.h"
#include "analysis/stages.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#undef fail
#include <cmocka.h>

#define TEST(name) static void name(void **state G_GNUC_UNUSED)

/* Unlike cmocka's assertions, this tells the static analyser that a failed test ends here. */
#define require(condition) ((condition) ? (void)0 : give_up(#condition, __FILE__, __LINE__))
G_GNUC_NORETURN void give_up(const char *what, const char *file, int line);

/* Within `tolerance` of the expected value's size; NaN matches only NaN. */
#define assert_close(actual, expected, tolerance)                                                  \
    check_close(actual, expected, tolerance, __FILE__, __LINE__)
void check_close(double actual, double expected, double tolerance, const char *file, int line);

/* For cmocka_run_group_tests. */
int support_setup(void **state);

/* Settings from a command line. */
Settings settings_from(const char *line);

/* Runs a command line to the end, on `dataset` if it is not NULL. The test fails if it does. */
Analysis *
test_analysis_new(const Settings *settings); /* with no results yet, for the explorer's needs */
Analysis *analyse(const char *line, Dataset *dataset);

/* Independent standard normal features f0, f1, ..., and the covariates g (0 for the first
 * `in_first_group` samples, else 1) and z. */
Dataset *random_dataset(Random *random, size_t features, size_t samples, size_t in_first_group);

EdgeReport report_of(const Analysis *analysis, size_t from, size_t to);

/* Writes a temporary file and returns its path, which stays valid until the tests end. */
const char *temporary_file(const char *contents, gssize length);

#endif
