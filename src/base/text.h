/* Text for people. All text is UTF-8; a `char *` result belongs to the caller. */
#ifndef CORRLENS_BASE_TEXT_H
#define CORRLENS_BASE_TEXT_H

#include <glib.h>
#include <stdbool.h>

/* A formatted number. It is returned by value, so `text_count(n).text` can be an argument. */
typedef struct {
    char text[40];
} Numeral;

static inline bool text_equal(const char *a, const char *b)
{
    return g_strcmp0(a, b) == 0;
}

/* Whether `word` is one of the space-separated `words`, in any letter case. */
bool text_among(const char *word, const char *words);

/* Whether `part` occurs in `text`, in any letter case. */
bool text_contains(const char *text, const char *part);

/* Whether it is printable ASCII with no spaces at the ends, as most names are. */
bool text_is_plain(const char *text);

/* Valid UTF-8 with a space for each control character and no spaces at the ends. */
char *text_clean(const char *text);

/* Columns that a character or a string takes in a terminal. */
int text_char_width(gunichar c);
int text_width(const char *text);
int text_widest(const GPtrArray *texts);

/* `text`, cut to `width` columns with an ellipsis. A lineage first loses its higher ranks. */
char *text_shorten(const char *text, int width);

/* Lines of at most `width` columns, broken at spaces and newlines. */
GPtrArray *text_wrap(const char *text, int width);

/* Appends a formula with no-break spaces for its spaces, so that text_wrap keeps it on one line. */
void text_append_formula(GString *text, const char *format, ...) G_GNUC_PRINTF(2, 3);

bool text_is_ascii(const char *bytes, size_t length);

/* The nearest ASCII character, for terminals that do not speak UTF-8. */
char text_ascii(gunichar c);

/* "a, b, c", or "a, b, c and 12 more" past `most` items. */
char *text_list(const GPtrArray *items, size_t most);

/* Reads the whole of `text` as one finite number. */
bool text_to_number(const char *text, double *number);

Numeral text_count(size_t count);             /* 12,625 */
Numeral text_exact(double number);            /* reads back as the same number */
Numeral text_probability(double probability); /* 0.087, 1.9e-07, NA */
const char *text_plural(size_t count);        /* "s" or "" */

/* Writes as "%.*g" does, or NA, and returns the length. `out` must be as large as a Numeral. An
 * exact tie may round away from 0. */
size_t text_digits(char *out, double number, int digits);

/* To so many decimals, with no sign on a number that rounds to zero. */
Numeral text_fixed(double number, int decimals, bool plus);

/* −0.697, +12.30, 41.2M or NA. A number that is tiny beside `se` shows as 0.000, with no
 * sign. */
Numeral text_estimate(double number, double se, bool plus);

/* To so many significant digits, but a large number in full: 0.00124, -12.3, 612345. */
Numeral text_rounded(double number, int digits);

/* An empty list of owned strings, and a way to add one. */
GPtrArray *strings_new(void);
void strings_add(GPtrArray *strings, const char *format, ...) G_GNUC_PRINTF(2, 3);
void strings_add_all(GPtrArray *strings, const GPtrArray *more); /* `more` may be NULL */

/* The prefix of a note that bears on whether the result can be believed. */
#define WARNING "Warning: "

/* Adds the note "3 samples WHAT: a, b, c." unless `names` is empty. */
void notes_add_names(GPtrArray *notes, const GPtrArray *names, const char *noun, const char *what);

#endif
