#include "table/column.h"

#include "table/markup.h"

Numeral column_as_count(double value, const void *row G_GNUC_UNUSED)
{
    return isnan(value) ? (Numeral){ "NA" } : text_count((size_t)value);
}

Numeral column_as_percent(double value, const void *row G_GNUC_UNUSED)
{
    Numeral text = { "NA" };
    if (!isnan(value))
        g_snprintf(text.text, sizeof text.text, "%.0f%%", 100 * value);
    return text;
}

Numeral column_as_probability(double value, const void *row G_GNUC_UNUSED)
{
    return text_probability(value);
}

Numeral column_as_estimate(double value, const void *row G_GNUC_UNUSED)
{
    return text_estimate(value, NAN, false);
}

Numeral column_as_yes_or_no(double value, const void *row G_GNUC_UNUSED)
{
    return value > 0 ? (Numeral){ "yes" } : (isnan(value) ? (Numeral){ "NA" } : (Numeral){ "no" });
}

static void insert(Columns *columns, Column column)
{
    column.name = g_intern_string(column.name);
    column.shown.heading = g_intern_string(column.shown.heading);
    columns->at = g_renew(Column, columns->at, columns->count + 1);
    size_t c = columns->count++;
    for (; c > 0 && columns->at[c - 1].shown.place > column.shown.place; c--)
        columns->at[c] = columns->at[c - 1];
    columns->at[c] = column;
}

void columns_add(Columns *columns, const Column *list, size_t count)
{
    for (size_t c = 0; c < count; c++) {
        Column column = list[c];
        const ColumnDisplay displays[] = { [MEDIUM_FILE] = { .heading = column.name },
                                           [MEDIUM_REPORT] = column.report,
                                           [MEDIUM_SCREEN] = column.screen };
        column.shown = displays[columns->medium];
        if (column.shown.heading && !column.is_absent)
            insert(columns, column);
    }
}

void columns_clear(Columns *columns)
{
    g_free(columns->at);
}

int columns_width(const Columns *columns)
{
    int width = 0;
    for (size_t c = 0; c < columns->count; c++)
        width += columns->at[c].shown.width;
    return width;
}

double column_number(const Column *column, const void *row)
{
    const void *member = (const char *)row + column->value.offset;
    if (column->value.type == VALUE_DOUBLE)
        return *(const double *)member;
    if (column->value.type == VALUE_SIZE)
        return (double)*(const size_t *)member;
    return column->value.type == VALUE_BOOL ? (double)*(const bool *)member : NAN;
}

static const char *text_of(const Column *column, const void *row)
{
    const char *text = *(const char *const *)((const char *)row + column->value.offset);
    return text ? text : "NA";
}

char *column_cell(const Column *column, const void *row)
{
    if (column->value.type == VALUE_TEXT)
        return g_strdup(text_of(column, row));
    return g_strdup(column->shown.format(column_number(column, row), row).text);
}

void columns_record(const Columns *columns, const void *row, const Record *record)
{
    for (const Column *column = columns->at; column < columns->at + columns->count; column++) {
        if (row && column->value.type != VALUE_TEXT)
            record_number(record, column_number(column, row));
        else
            record_text(record, row ? text_of(column, row) : column->name);
    }
    record_end(record);
}

void columns_html(const Columns *columns, const void *row, const char *class, GString *page)
{
    markup_append(page, class ? "<tr class=\"%s\">" : "<tr>%s", class ? class : "");
    for (const Column *column = columns->at; column < columns->at + columns->count; column++) {
        g_autofree char *cell = row ? column_cell(column, row) : g_strdup(column->shown.heading);
        markup_append(page, row ? "<td>%s</td>" : "<th>%s</th>", cell);
    }
    g_string_append(page, "</tr>\n");
}
