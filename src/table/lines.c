#include "table/lines.h"

#include <stdatomic.h>

enum { FIELDS_IN_A_CHUNK = 1 << 15 };

static bool write_chunk(const Lines *lines, const GString *text, size_t items, Error *err)
{
    progress_advance(lines->progress, items);
    return output_write(lines->output, text, err) && progress_check(lines->progress, err);
}

/* While one thread writes its chunk, the others format the next ones. */
bool lines_write(const Lines *lines, LinesFormat *format, size_t count, size_t fields, Error *err)
{
    const size_t chunk = FIELDS_IN_A_CHUNK / MAX(fields, 1) + 1;
    atomic_bool ok = true;
#pragma omp parallel if (count > chunk)
    {
        g_autoptr(GString) text = g_string_new(NULL);
        const Record record = { text, lines->separator };
#pragma omp for ordered schedule(dynamic)
        for (size_t first = 0; first < count; first += chunk) {
            const size_t end = MIN(first + chunk, count);
            g_string_truncate(text, 0);
            for (size_t item = first; item < end && ok; item++)
                format(lines, item, &record);
#pragma omp ordered
            ok = ok && write_chunk(lines, text, end - first, err);
        }
    }
    return ok;
}
