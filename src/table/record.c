#include "table/record.h"

#include "base/buffer.h"
#include "base/path.h"
#include "table/decimal.h"

#include <string.h>

TableFormat record_format(TableFormat format, const char *path)
{
    if (format != FORMAT_AUTO)
        return format;
    if (path_ends(path, ".graphml"))
        return FORMAT_GRAPHML;
    return path_ends(path, ".csv") ? FORMAT_CSV : FORMAT_TSV;
}

char record_separator(TableFormat format, const char *path)
{
    return format == FORMAT_CSV || (format != FORMAT_TSV && path_ends(path, ".csv")) ? ',' : '\t';
}

/* Ends a field of `length` bytes that has been written into the room after the text. */
static inline void end_field(const Record *record, size_t length)
{
    GString *text = record->text;
    text->len += length + 1;
    char *end = text->str + text->len;
    end[-1] = record->separator;
    *end = '\0';
}

static bool is_formula(const char *text)
{
    double number = 0;
    return (*text == '=' || *text == '+' || *text == '-' || *text == '@') &&
           !text_to_number(text, &number);
}

void record_text(const Record *record, const char *text)
{
    const size_t plain = strcspn(text, record->separator == ',' ? "\"," : "\"\t");
    const bool quoted = text[plain] != '\0';
    char *start = buffer_room(record->text, (quoted ? 2 * strlen(text) : plain) + sizeof "\"'\"");
    char *out = start;
    if (quoted)
        *out++ = '"';
    if (record->separator == ',' && is_formula(text))
        *out++ = '\'';
    memcpy(out, text, plain);
    out += plain;
    for (text += plain; *text; text++) {
        *out++ = *text;
        if (*text == '"')
            *out++ = '"';
    }
    if (quoted)
        *out++ = '"';
    end_field(record, (size_t)(out - start));
}

void record_digits(const Record *record, double number, int digits)
{
    end_field(record, text_digits(buffer_room(record->text, sizeof(Numeral)), number, digits));
}

void record_number(const Record *record, double number)
{
    end_field(record, decimal_write(buffer_room(record->text, sizeof(Numeral)), number));
}

void record_exact(const Record *record, double number)
{
    char *out = buffer_room(record->text, sizeof(Numeral));
    end_field(record, g_strlcpy(out, text_exact(number).text, sizeof(Numeral)));
}

void record_end(const Record *record)
{
    record->text->str[record->text->len - 1] = '\n';
}
