#include "read/misfits.h"

#include "base/numeric.h"
#include "base/text.h"
#include "read/vocabulary.h"

#include <math.h>
#include <string.h>

enum { FEWEST_NUMBERED = 4, ROWS_SAMPLED = 256, COLUMNS_SAMPLED = 32, NAMES_SHOWN = 4 };

typedef struct {
    double lower, median, upper;
} Quartiles;

static Quartiles quartiles_of(const Frame *frame, size_t column)
{
    double values[ROWS_SAMPLED];
    const size_t rows = MIN(frame->rows, ROWS_SAMPLED);
    size_t count = 0;
    for (size_t k = 0; k < rows; k++) {
        const double value = frame->body[k * frame->rows / rows]->numbers[column];
        if (!isnan(value))
            values[count++] = value;
    }
    if (count == 0)
        return (Quartiles){ NAN, NAN, NAN };
    vector_sort(values, count);
    return (Quartiles){ values[count / 4], values[count / 2], values[3 * count / 4] };
}

/* From the first sample with a digit in its title to the last. */
typedef struct {
    size_t first, last;
    double lower, upper; /* the outermost of their quartiles */
} Span;

static bool find_span(const Frame *frame, const bool *is_sample, Span *span)
{
    *span = (Span){ NOT_FOUND, 0, NAN, NAN };
    size_t samples = 0;
    size_t numbered = 0;
    for (size_t c = 0; c < frame_width(frame); c++) {
        samples += is_sample[c];
        if (!is_sample[c] || !strpbrk(frame_title(frame, c), "0123456789"))
            continue;
        span->first = MIN(span->first, c);
        span->last = c;
        if (numbered++ < COLUMNS_SAMPLED) {
            const Quartiles quartiles = quartiles_of(frame, c);
            span->lower = fmin(span->lower, quartiles.lower);
            span->upper = fmax(span->upper, quartiles.upper);
        }
    }
    return numbered >= FEWEST_NUMBERED && 2 * numbered > samples;
}

static bool is_listed(const char *list, const char *title)
{
    g_auto(GStrv) names = g_strsplit(list ? list : "", ",", -1);
    for (size_t i = 0; names[i]; i++)
        if (g_ascii_strcasecmp(g_strstrip(names[i]), title) == 0)
            return true;
    return false;
}

static void offer_samples(const Frame *frame, const bool *is_sample, size_t first, size_t last,
                          Error *err)
{
    g_autoptr(GString) list = g_string_new(NULL);
    for (size_t c = first; c <= last; c++)
        if (is_sample[c])
            g_string_append_printf(list, "%s%s", list->len ? "," : "", frame_title(frame, c));
    error_offer(err, list->str);
}

bool misfits_drop(const Frame *frame, const char *ignored, bool *is_sample, Error *err)
{
    Span span;
    if (!find_span(frame, is_sample, &span))
        return true;
    g_autoptr(GPtrArray) doubtful = strings_new();
    for (size_t c = 0; c < frame_width(frame); c++) {
        const char *title = frame_title(frame, c);
        if (!is_sample[c] || (c >= span.first && c <= span.last) ||
            vocabulary_has(WORDS_SAMPLE_LIKE, title) || is_listed(ignored, title))
            continue;
        const double median = quartiles_of(frame, c).median;
        is_sample[c] = median >= span.lower && median <= span.upper;
        if (is_sample[c])
            strings_add(doubtful, "%s", title);
    }
    if (doubtful->len == 0)
        return true;
    g_autofree char *list = text_list(doubtful, NAMES_SHOWN);
    error_set(err, ERROR_DATA, "sample-columns",
              "%s: %s may or may not be among the samples (%s to %s), with like values but another "
              "kind of name; name the samples in --sample-columns, or the others in --ignore",
              frame->table->name, list, frame_title(frame, span.first),
              frame_title(frame, span.last));
    offer_samples(frame, is_sample, span.first, span.last, err);
    offer_samples(frame, is_sample, 0, frame_width(frame) - 1, err);
    return false;
}
