/* Shared by the tests of the reader. `settings` is the rest of a command line; `sheet` may be NULL.
 */
#ifndef CORRLENS_TESTS_READING_H
#define CORRLENS_TESTS_READING_H

#include "support.h"

Dataset *read_file(const char *path, const char *sheet_path, const char *settings, Error *err);
Dataset *read_text(const char *table, const char *sheet, const char *settings, Error *err);

/* `expected` lists the samples and then the variables, covariates in brackets:
 * "a b | x=1,NA (sex)=F,M". */
void assert_dataset(const Dataset *dataset, const char *expected);
void assert_reads(const char *table, const char *sheet, const char *settings, const char *expected);

/* Reading fails, with `cause` in the message. */
void assert_refused(const char *table, const char *sheet, const char *settings, const char *cause);
void assert_file_refused(const char *path, const char *cause);

/* Reading asks for `setting`, and offers just these answers, one on each line. */
void assert_offers(const char *table, const char *settings, const char *setting,
                   const char *answers);

#endif
