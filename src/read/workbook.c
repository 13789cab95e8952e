#include "read/workbook.h"

#include "base/memory.h"

#include <float.h>
#include <math.h>
#include <stdio.h>

/* What a format does: it shows a date, or pads whole numbers to that many digits, or neither. */
enum { SHOWS_NUMBER = 0, MOST_PADDING = 20, SHOWS_DATE };
enum { NAMES_SHOWN = 12, DAYS_1900_TO_1970 = 25569, DAYS_1904_TO_1970 = 24107 };

Workbook *workbook_new(TableBuilder *builder)
{
    Workbook *book = NEW(Workbook, 1);
    *book = (Workbook){ .builder = builder,
                        .worksheets = names_new(),
                        .is_shown = g_array_new(FALSE, FALSE, sizeof(bool)),
                        .strings = names_new(),
                        .formats = g_hash_table_new(NULL, NULL),
                        .styles = indices_new() };
    return book;
}

void workbook_free(Workbook *book)
{
    names_free(book->worksheets);
    g_array_unref(book->is_shown);
    names_free(book->strings);
    g_hash_table_unref(book->formats);
    g_array_unref(book->styles);
    g_free(book);
}

bool workbook_fail(const Workbook *book)
{
    return fail(book->builder->err,
                "this workbook is damaged or cut short; fetch it again, or save the sheet as CSV");
}

void workbook_add_worksheet(Workbook *book, const char *name, bool is_shown)
{
    g_autofree char *clean = text_clean(name);
    names_add(book->worksheets, clean);
    g_array_append_val(book->is_shown, is_shown);
}

static bool ask_for_worksheet(const Workbook *book, const GPtrArray *names)
{
    Error *err = book->builder->err;
    g_autofree char *list = text_list(names, NAMES_SHOWN);
    error_set(err, ERROR_DATA, "sheet", "this workbook has the sheets %s; name one in --sheet",
              list);
    for (size_t i = 0; i < names->len; i++)
        error_offer(err, names->pdata[i]);
    return false;
}

static bool find_only_worksheet(const Workbook *book, size_t *worksheet)
{
    g_autoptr(GPtrArray) names = strings_new();
    const char *used = book->builder->options->used_worksheet;
    for (size_t i = 0; i < book->is_shown->len; i++) {
        if (g_array_index(book->is_shown, bool, i) &&
            !text_equal(names_at(book->worksheets, i), used)) {
            strings_add(names, "%s", names_at(book->worksheets, i));
            *worksheet = i;
        }
    }
    if (names->len == 0)
        return fail(book->builder->err,
                    "this workbook has no%s sheet that shows a table; to read one anyway, name it "
                    "in --sheet",
                    used ? " other" : "");
    return names->len == 1 || ask_for_worksheet(book, names);
}

static bool find_named_worksheet(const Workbook *book, const char *name, size_t *worksheet)
{
    guint64 number = 0;
    if (names_find(book->worksheets, name) != NOT_FOUND ||
        !g_ascii_string_to_unsigned(name, 10, 1, book->is_shown->len, &number, NULL))
        return names_require(book->worksheets, name, "sheet", worksheet, book->builder->err);
    *worksheet = (size_t)number - 1;
    return true;
}

bool workbook_choose(Workbook *book, size_t *worksheet)
{
    const char *name = book->builder->options->worksheet;
    if (book->is_shown->len == 0)
        return workbook_fail(book);
    if (!(name ? find_named_worksheet(book, name, worksheet)
               : find_only_worksheet(book, worksheet)))
        return false;
    Table *table = book->builder->table;
    table->worksheet = table_keep_text(table, names_at(book->worksheets, *worksheet));
    if (name || book->builder->options->used_worksheet) {
        g_autofree char *file = table->name;
        table->name = g_strdup_printf("%s (%s)", file, table->worksheet);
    }
    return true;
}

/* Letters stand for parts of a date or time, except in quotes or brackets, or after \, _ or *. */
static bool is_date_format(const char *code)
{
    for (const char *at = code; at && *at; at = at && *at ? at + 1 : NULL) {
        if (strchr("dmyhs", g_ascii_tolower(*at)))
            return true;
        if (*at == '"' || *at == '[')
            at = strchr(at + 1, *at == '[' ? ']' : '"');
        else if (strchr("\\_*", *at))
            at++;
    }
    return false;
}

void workbook_add_format(Workbook *book, size_t id, const char *code)
{
    const size_t zeros = strspn(code, "0");
    size_t shows = is_date_format(code) ? SHOWS_DATE : SHOWS_NUMBER;
    if (zeros > 1 && zeros <= MOST_PADDING && !code[zeros])
        shows = zeros;
    g_hash_table_insert(book->formats, GSIZE_TO_POINTER(id), GSIZE_TO_POINTER(shows));
}

/* The formats that a file need not define are listed in ECMA-376, part 1, 18.8.30. */
static size_t style_shows(const Workbook *book, size_t style)
{
    const size_t id = style < book->styles->len ? indices_at(book->styles, style) : 0;
    gpointer shows = NULL;
    if (g_hash_table_lookup_extended(book->formats, GSIZE_TO_POINTER(id), NULL, &shows))
        return GPOINTER_TO_SIZE(shows);
    const bool is_date = (id >= 14 && id <= 22) || (id >= 27 && id <= 36) ||
                         (id >= 45 && id <= 47) || (id >= 50 && id <= 58);
    return is_date ? SHOWS_DATE : SHOWS_NUMBER;
}

bool workbook_end(Workbook *book)
{
    return builder_end_row(book->builder, book->line);
}

/* There cannot be more such runs than cells. */
void workbook_merge(Workbook *book, CellAddress first, CellAddress last)
{
    TableBuilder *builder = book->builder;
    const MergedCells merged = { first.column, first.line, last.line };
    if (first.column > 0 && first.column == last.column && builder->merged->len <= builder->cells)
        g_array_append_val(builder->merged, merged);
}

/* Adds the blank cells before the address. */
static bool move_to(Workbook *book, CellAddress at)
{
    TableBuilder *builder = book->builder;
    if (at.line < MAX(book->line, 1))
        return workbook_fail(book);
    if (at.line > book->line && !workbook_end(book))
        return false;
    book->line = at.line;
    while (builder->width + 1 < at.column)
        if (!builder_add_text(builder, at.line, ""))
            return false;
    return builder->width + 1 == at.column || workbook_fail(book);
}

bool workbook_add_text(Workbook *book, CellAddress at, const char *text)
{
    return !*text || (move_to(book, at) && builder_add_text(book->builder, at.line, text));
}

bool workbook_add_shared_text(Workbook *book, CellAddress at, size_t index)
{
    return index < names_count(book->strings)
               ? workbook_add_text(book, at, names_at(book->strings, index))
               : workbook_fail(book);
}

/* Excel counts a 29 February 1900, which did not exist. Less than a day is a time with no date. */
static Numeral date_of(const Workbook *book, double days)
{
    const Numeral date = dialect_date(
        book->counts_from_1904 ? days - DAYS_1904_TO_1970 : days - DAYS_1900_TO_1970 + (days < 61));
    Numeral time = { "00:00:00" };
    if (strchr(date.text, ' '))
        g_strlcpy(time.text, strchr(date.text, ' ') + 1, sizeof time.text);
    return days >= 0 && days < 1 ? time : date;
}

bool workbook_add_number(Workbook *book, CellAddress at, const char *number, size_t style)
{
    const size_t shows = style_shows(book, style);
    Numeral text = { "" };
    double value = 0;
    /* Excel writes 5.1 as 5.0999999999999996, which would do as a number but not as a name. */
    if (shows == SHOWS_NUMBER && strlen(number) <= DBL_DIG)
        g_strlcpy(text.text, number, sizeof text.text);
    else if (!text_to_number(number, &value))
        return workbook_add_text(book, at, number);
    else if (shows == SHOWS_DATE)
        return workbook_add_text(book, at, date_of(book, value).text);
    else if (shows != SHOWS_NUMBER && value == floor(value) && fabs(value) < 1e15)
        snprintf(text.text, sizeof text.text, "%0*lld", (int)MIN(shows, MOST_PADDING),
                 (long long)value);
    else
        text = text_exact(value);
    return move_to(book, at) && builder_add_number(book->builder, at.line, text);
}
