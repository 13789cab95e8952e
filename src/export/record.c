#include "export/record.h"

#include "base/path.h"

#include <stdio.h>
#include <string.h>

Format record_format(Format format, const char *path)
{
    if (format != FORMAT_AUTO)
        return format;
    if (path_ends(path, ".graphml"))
        return FORMAT_GRAPHML;
    return path_ends(path, ".csv") ? FORMAT_CSV : FORMAT_TSV;
}

char record_separator(Format format, const char *path)
{
    return format == FORMAT_CSV || (format != FORMAT_TSV && path_ends(path, ".csv")) ? ',' : '\t';
}

void record_text(const Record *record, const char *text)
{
    double number = 0;
    const bool formula = record->separator == ',' && *text && strchr("=+-@", *text) &&
                         !text_to_number(text, &number);
    const bool quoted = strchr(text, '"') || strchr(text, record->separator);
    g_string_append(record->text, quoted ? "\"" : "");
    g_string_append(record->text, formula ? "'" : "");
    for (; *text; text++) {
        g_string_append_c(record->text, *text);
        if (*text == '"')
            g_string_append_c(record->text, '"');
    }
    g_string_append(record->text, quoted ? "\"" : "");
    g_string_append_c(record->text, record->separator);
}

void record_words(const Record *record, const char *words)
{
    g_auto(GStrv) fields = g_strsplit(words, " ", -1);
    for (size_t i = 0; fields[i]; i++)
        record_text(record, fields[i]);
}

void record_number(const Record *record, double number)
{
    char digits[32] = "NA";
    if (!isnan(number))
        snprintf(digits, sizeof digits, "%.10g", number + 0.0);
    g_string_append(record->text, digits);
    g_string_append_c(record->text, record->separator);
}

void record_exact(const Record *record, double number)
{
    g_string_append(record->text, text_exact(number).text);
    g_string_append_c(record->text, record->separator);
}

void record_end(const Record *record)
{
    record->text->str[record->text->len - 1] = '\n';
}
