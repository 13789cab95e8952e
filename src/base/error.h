/* Failures, as values that travel up to the interface that shows them. A caller that has no use
 * for the reason may pass NULL for an `Error *`. */
#ifndef CORRLENS_BASE_ERROR_H
#define CORRLENS_BASE_ERROR_H

#include <glib.h>
#include <stdbool.h>

typedef enum { ERROR_DATA, ERROR_USAGE, ERROR_CANCELLED } ErrorKind;

typedef struct {
    ErrorKind kind;
    const char *ask;     /* the setting whose value only the user can supply, or NULL */
    const char *answers; /* to that, one on each line; may be NULL */
    /* The first cells of the file that the question is about; may be NULL. Each line has a row: its
     * line number and then its cells, with tabs between them. */
    const char *corner;
    char message[640]; /* what, where and what to do; safe to print */
} Error;

void error_set(Error *err, ErrorKind kind, const char *ask, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* Adds a possible answer to an error that asks: a value, or "--SETTING VALUE" for any setting. */
void error_offer(Error *err, const char *answer);

/* Puts "CONTEXT: " before the message. */
void error_prefix(Error *err, const char *context);

static inline bool error_failed(void)
{
    return false;
}

/* Each fills `err` and is false, so that a function can `return fail(err, ...)`. */
#define fail(err, ...) (error_set(err, ERROR_DATA, NULL, __VA_ARGS__), error_failed())
#define fail_usage(err, ...) (error_set(err, ERROR_USAGE, NULL, __VA_ARGS__), error_failed())
#define fail_asking(err, setting, ...)                                                             \
    (error_set(err, ERROR_DATA, setting, __VA_ARGS__), error_failed())

#endif
