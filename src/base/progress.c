#include "base/progress.h"

enum { BAR_WIDTH = 20 };

void progress_begin(Progress *progress, const char *phase, size_t total)
{
    if (!progress)
        return;
    progress->done = 0;
    progress->total = total;
    progress->phase = phase;
}

void progress_advance(Progress *progress, size_t steps)
{
    if (progress)
        progress->done += steps;
}

bool progress_cancelled(const Progress *progress)
{
    for (; progress; progress = progress->parent)
        if (progress->cancelled)
            return true;
    return false;
}

bool progress_check(const Progress *progress, Error *err)
{
    if (!progress_cancelled(progress))
        return true;
    error_set(err, ERROR_CANCELLED, NULL, "cancelled");
    return false;
}

char *progress_describe(const Progress *progress)
{
    const char *phase = progress->phase;
    const size_t total = progress->total;
    const size_t done = progress->done;
    GString *text = g_string_new(phase ? phase : "working");
    if (total > 0) {
        const size_t percent = MIN(100 * done / total, 100);
        g_string_append_c(text, ' ');
        for (size_t i = 0; i < BAR_WIDTH; i++)
            g_string_append(text, 100 * i < percent * BAR_WIDTH ? "█" : "░");
        g_string_append_printf(text, " %3zu%%", percent);
    }
    return g_string_free(text, FALSE);
}
