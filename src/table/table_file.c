#include "table/table_file.h"

#include <stdatomic.h>

enum { FIELDS_IN_A_CHUNK = 1 << 15 };

bool table_file_open(TableFile *file, const char *path, const AnalysisSettings *settings,
                     TableFormat format, Progress *progress, Error *err)
{
    file->output = output_open(path, settings, err);
    file->record = (Record){ g_string_new(NULL), record_separator(format, path) };
    file->progress = progress;
    if (file->output && file->record.separator == ',' && format != FORMAT_GRAPHML)
        output_mark_encoding(file->output);
    return file->output != NULL;
}

void table_file_clear(TableFile *file)
{
    g_clear_pointer(&file->output, output_free);
    if (file->record.text)
        g_string_free(file->record.text, TRUE);
    columns_clear(&file->columns);
}

void table_file_begin(TableFile *file, const Column *list, size_t count)
{
    columns_add(&file->columns, list, count);
    table_file_add(file, NULL);
}

void table_file_add(const TableFile *file, const void *row)
{
    columns_record(&file->columns, row, &file->record);
}

static bool write_chunk(const TableFile *file, const GString *text, size_t items, Error *err)
{
    progress_advance(file->progress, items);
    return output_write(file->output, text, err) && progress_check(file->progress, err);
}

/* While one thread writes its chunk, the others format the next ones. */
bool table_file_write(const TableFile *file, ItemFormat *format, const void *writer, size_t count,
                      size_t fields, Error *err)
{
    const size_t chunk = FIELDS_IN_A_CHUNK / MAX(fields, 1) + 1;
    atomic_bool ok = table_file_flush(file, err);
#pragma omp parallel if (count > chunk)
    {
        g_autoptr(GString) text = g_string_new(NULL);
        const Record record = { text, file->record.separator };
#pragma omp for ordered schedule(dynamic)
        for (size_t first = 0; first < count; first += chunk) {
            const size_t end = MIN(first + chunk, count);
            g_string_truncate(text, 0);
            for (size_t item = first; item < end && ok; item++)
                format(writer, item, &record);
#pragma omp ordered
            ok = ok && write_chunk(file, text, end - first, err);
        }
    }
    return ok;
}

bool table_file_flush(const TableFile *file, Error *err)
{
    const bool ok = output_write(file->output, file->record.text, err);
    g_string_truncate(file->record.text, 0);
    return ok;
}

bool table_file_commit(const TableFile *file, Error *err)
{
    return table_file_flush(file, err) && output_commit(file->output, err);
}

char *table_file_path(const char *folder, const char *name, TableFormat format)
{
    return g_strdup_printf("%s/%s.%s", folder, name, format == FORMAT_CSV ? "csv" : "tsv");
}
