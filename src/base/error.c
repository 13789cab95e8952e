#include "base/error.h"

#include "base/text.h"

#include <stdarg.h>

void error_set(Error *err, ErrorKind kind, const char *ask, const char *format, ...)
{
    if (!err)
        return;
    va_list args;
    va_start(args, format);
    g_autofree char *raw = g_strdup_vprintf(format, args);
    va_end(args);

    g_autofree char *clean = text_clean(raw);
    g_strlcpy(err->message, clean, sizeof err->message);
    const char *end = NULL;
    g_utf8_validate(err->message, -1, &end);
    err->message[end - err->message] = '\0';
    err->kind = kind;
    err->ask = ask;
    err->answers = err->corner = NULL;
}

void error_offer(Error *err, const char *answer)
{
    if (!err)
        return;
    g_autofree char *all =
        g_strconcat(err->answers ? err->answers : "", err->answers ? "\n" : "", answer, NULL);
    err->answers = g_intern_string(all);
}

void error_prefix(Error *err, const char *context)
{
    if (!err)
        return;
    const char *answers = err->answers;
    const char *corner = err->corner;
    error_set(err, err->kind, err->ask, "%s: %s", context, err->message);
    err->answers = answers;
    err->corner = corner;
}
