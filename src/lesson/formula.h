/* The arithmetic of lessons: numbers, + - * / ^, brackets, functions of one number, the comparisons
 * < <= = >= and >, which give 0 or 1, "and", "or", and quantities, written NAME or NAME(SETTINGS).
 */
#ifndef CORRLENS_LESSON_FORMULA_H
#define CORRLENS_LESSON_FORMULA_H

#include "base/error.h"

/* Gives a formula the values of its quantities. Embed it as the first member of a struct. */
typedef struct QuantitySource QuantitySource;
struct QuantitySource {
    bool (*ask)(QuantitySource *source, const char *name, const char *settings, double *value,
                Error *err);
    bool is_dry_run; /* its values are made up, so settings that hold one are not passed on */
};

/* With a NULL source there are no quantities. The value may be NaN. */
bool formula_value(const char *formula, QuantitySource *source, double *value, Error *err);

/* The same for what a student types: no quantities, and no "1 or 2" or "1 < 2". */
bool formula_arithmetic(const char *formula, double *value, Error *err);

/* `text` with a value in place of each {FORMULA}: as a person would write it, or if `exact` as a
 * setting would be typed. "{{" is a brace. The caller frees the result. */
char *formula_fill(const char *text, QuantitySource *source, bool exact, Error *err);

/* 499,500 or −0.697. */
char *formula_numeral(double value);

#endif
