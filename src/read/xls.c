#include "read/xls.h"

#include "read/compound_file.h"
#include "read/workbook.h"

/* The types of record, by their names in MS-XLS 2.3. */
enum {
    BIFF_FORMULA = 0x06,
    BIFF_EOF = 0x0A,
    BIFF_DATE_1904 = 0x22,
    BIFF_FILE_PASS = 0x2F,
    BIFF_CONTINUE = 0x3C,
    BIFF_BOUND_SHEET = 0x85,
    BIFF_MUL_RK = 0xBD,
    BIFF_XF = 0xE0,
    BIFF_MERGE_CELLS = 0xE5,
    BIFF_SST = 0xFC,
    BIFF_LABEL_SST = 0xFD,
    BIFF_NUMBER = 0x203,
    BIFF_LABEL = 0x204,
    BIFF_BOOL_ERR = 0x205,
    BIFF_STRING = 0x207,
    BIFF_RK = 0x27E,
    BIFF_FORMAT = 0x41E,
    BIFF_BOF = 0x809
};
enum { BIFF_VERSION_8 = 0x600, RECORD_HEAD_BYTES = 4 };
enum { STRING_IS_WIDE = 1, STRING_HAS_PHONETICS = 4, STRING_HAS_FONTS = 8 };
enum { RESULT_TEXT, RESULT_BOOLEAN, RESULT_ERROR };

/* A place in a record. Reading past the record's end gives zeros, and sets `is_damaged`. */
typedef struct {
    const GByteArray *stream;
    size_t at, end;
    uint32_t type;
    bool is_damaged;
} Cursor;

static bool next_record(Cursor *cursor)
{
    const size_t start = cursor->end + RECORD_HEAD_BYTES;
    const uint8_t *bytes = cursor->stream->data;
    cursor->is_damaged = cursor->is_damaged || start > cursor->stream->len ||
                         start + little_endian_16(bytes + start - 2) > cursor->stream->len;
    if (cursor->is_damaged)
        return false;
    cursor->type = little_endian_16(bytes + start - RECORD_HEAD_BYTES);
    cursor->at = start;
    cursor->end = start + little_endian_16(bytes + start - 2);
    return true;
}

/* A long record goes on in others. */
static uint8_t take_byte(Cursor *cursor)
{
    while (cursor->at == cursor->end && next_record(cursor))
        cursor->is_damaged = cursor->type != BIFF_CONTINUE;
    return cursor->is_damaged ? 0 : cursor->stream->data[cursor->at++];
}

/* A whole number of up to 8 bytes. */
static uint64_t take(Cursor *cursor, size_t bytes)
{
    uint64_t number = 0;
    for (size_t i = 0; i < bytes; i++)
        number |= (uint64_t)take_byte(cursor) << 8 * i;
    return number;
}

/* Characters take one byte or two, and where a string goes on in another record, a byte of flags
 * says which anew. The caller frees the text. */
static char *take_string(Cursor *cursor, size_t bytes_of_length)
{
    const size_t length = take(cursor, bytes_of_length);
    uint8_t flags = take_byte(cursor);
    uint64_t extra = flags & STRING_HAS_FONTS ? 4 * take(cursor, 2) : 0;
    extra += flags & STRING_HAS_PHONETICS ? take(cursor, 4) : 0;
    gunichar2 *units = g_new0(gunichar2, length + 1);
    for (size_t i = 0; i < length && !cursor->is_damaged; i++) {
        if (cursor->at == cursor->end)
            flags = take_byte(cursor);
        units[i] = (gunichar2)take(cursor, flags & STRING_IS_WIDE ? 2 : 1);
    }
    for (; extra > 0 && !cursor->is_damaged; extra--)
        take_byte(cursor);
    char *text = g_utf16_to_utf8(units, -1, NULL, NULL, NULL);
    g_free(units);
    cursor->is_damaged |= !text;
    return text ? text : g_strdup("");
}

static double as_double(uint64_t bits)
{
    double number = 0;
    memcpy(&number, &bits, sizeof number);
    return number;
}

/* An RK number is a 30-bit integer or the first 30 bits of a double, perhaps in hundredths. */
static double take_rk(Cursor *cursor)
{
    const uint64_t bits = take(cursor, 4);
    const double whole = (double)(bits >> 2) - (bits >> 31 ? 0x1p30 : 0);
    const double number = bits & 2 ? whole : as_double(bits >> 2 << 34);
    return bits & 1 ? number / 100 : number;
}

typedef struct {
    CellAddress at;
    size_t style;
    size_t string; /* in Workbook.strings; NOT_FOUND for a number */
    double number;
} StoredCell;

static StoredCell take_address(Cursor *cursor)
{
    StoredCell cell = { .string = NOT_FOUND };
    cell.at.line = 1 + take(cursor, 2);
    cell.at.column = 1 + take(cursor, 2);
    cell.style = take(cursor, 2);
    return cell;
}

static size_t keep_string(Workbook *book, Cursor *cursor)
{
    g_autofree char *text = take_string(cursor, 2);
    return names_add(book->strings, text);
}

/* All errors are missing values, so one spelling does for them. */
static size_t keep_boolean(Workbook *book, bool value, bool is_error)
{
    return names_add(book->strings, is_error ? "#N/A" : (value ? "TRUE" : "FALSE"));
}

/* A result that is no number is marked by its last two bytes. Text is in a later record. */
static void take_formula_result(Workbook *book, Cursor *cursor, StoredCell *cell)
{
    const uint64_t bits = take(cursor, 8);
    const uint64_t kind = bits & 0xFF;
    cell->number = as_double(bits);
    if (bits >> 48 != 0xFFFF)
        return;
    while (kind == RESULT_TEXT && next_record(cursor) && cursor->type != BIFF_STRING)
        cursor->is_damaged = cursor->type == BIFF_FORMULA;
    if (kind == RESULT_BOOLEAN || kind == RESULT_ERROR)
        cell->string = keep_boolean(book, bits >> 16 & 1, kind == RESULT_ERROR);
    else
        cell->string =
            kind == RESULT_TEXT ? keep_string(book, cursor) : names_add(book->strings, "");
}

static void take_value(Workbook *book, Cursor *cursor, StoredCell *cell)
{
    if (cursor->type == BIFF_NUMBER) {
        cell->number = as_double(take(cursor, 8));
    } else if (cursor->type == BIFF_LABEL_SST) {
        cell->string = take(cursor, 4);
    } else if (cursor->type == BIFF_LABEL) {
        cell->string = keep_string(book, cursor);
    } else if (cursor->type == BIFF_BOOL_ERR) {
        const bool value = take_byte(cursor);
        cell->string = keep_boolean(book, value, take_byte(cursor));
    } else if (cursor->type == BIFF_FORMULA) {
        take_formula_result(book, cursor, cell);
    } else {
        cell->number = take_rk(cursor);
    }
}

/* A MulRk record has a style and a number for each of several columns, then the last one's number.
 */
static void take_cells(Workbook *book, Cursor *cursor, GArray *cells)
{
    StoredCell cell = take_address(cursor);
    take_value(book, cursor, &cell);
    g_array_append_val(cells, cell);
    while (cursor->type == BIFF_MUL_RK && !cursor->is_damaged && cursor->end - cursor->at >= 6) {
        cell.at.column++;
        cell.style = take(cursor, 2);
        cell.number = take_rk(cursor);
        g_array_append_val(cells, cell);
    }
}

static bool holds_cells(uint32_t type)
{
    return type == BIFF_NUMBER || type == BIFF_RK || type == BIFF_MUL_RK || type == BIFF_LABEL ||
           type == BIFF_LABEL_SST || type == BIFF_BOOL_ERR || type == BIFF_FORMULA;
}

/* Moves to the worksheet's next record of cells. A chart inside it has its own BOF and EOF. */
static bool find_cells(Cursor *cursor)
{
    for (size_t depth = 1; depth > 0 && next_record(cursor);) {
        depth = depth + (cursor->type == BIFF_BOF) - (cursor->type == BIFF_EOF);
        if (depth == 1 && holds_cells(cursor->type))
            return true;
    }
    return false;
}

static Cursor open_worksheet(const GByteArray *stream, size_t start)
{
    Cursor cursor = { .stream = stream, .end = start };
    cursor.is_damaged = !next_record(&cursor) || cursor.type != BIFF_BOF;
    return cursor;
}

static gint compare_addresses(gconstpointer a, gconstpointer b)
{
    const CellAddress *x = &((const StoredCell *)a)->at;
    const CellAddress *y = &((const StoredCell *)b)->at;
    return x->line != y->line ? (x->line > y->line) - (x->line < y->line)
                              : (x->column > y->column) - (x->column < y->column);
}

static bool add_cell(Workbook *book, const StoredCell *cell)
{
    return cell->string == NOT_FOUND
               ? workbook_add_number(book, cell->at, text_exact(cell->number).text, cell->style)
               : workbook_add_shared_text(book, cell->at, cell->string);
}

/* MS-XLS 2.4.168: a count, then for each range its first and last row and column, from 0. */
static void take_merged_cells(Workbook *book, Cursor cursor)
{
    for (size_t depth = 1; depth > 0 && next_record(&cursor);) {
        depth = depth + (cursor.type == BIFF_BOF) - (cursor.type == BIFF_EOF);
        for (size_t count = cursor.type == BIFF_MERGE_CELLS ? take(&cursor, 2) : 0;
             count > 0 && !cursor.is_damaged; count--) {
            size_t ends[4];
            for (size_t i = 0; i < G_N_ELEMENTS(ends); i++)
                ends[i] = take(&cursor, 2) + 1;
            workbook_merge(book, (CellAddress){ ends[0], ends[2] },
                           (CellAddress){ ends[1], ends[3] });
        }
    }
}

/* Some programs write the cells column by column, and some write a cell twice; the last counts. */
static bool read_worksheet(Workbook *book, Cursor cursor)
{
    g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(StoredCell));
    while (find_cells(&cursor))
        take_cells(book, &cursor, cells);
    if (cursor.is_damaged)
        return workbook_fail(book);
    g_array_sort(cells, compare_addresses);
    for (size_t i = 0; i < cells->len; i++) {
        const StoredCell *cell = &g_array_index(cells, StoredCell, i);
        if ((i + 1 == cells->len || compare_addresses(cell, cell + 1) != 0) &&
            !add_cell(book, cell))
            return false;
    }
    return workbook_end(book);
}

/* A damaged worksheet is shown, so that it is reported. */
static bool has_row_of_two_cells(Cursor cursor)
{
    g_autoptr(GHashTable) lines = g_hash_table_new(NULL, NULL);
    while (find_cells(&cursor))
        if (cursor.type == BIFF_MUL_RK ||
            !g_hash_table_add(lines, GSIZE_TO_POINTER(take_address(&cursor).at.line)))
            return true;
    return cursor.is_damaged;
}

static void take_worksheet(Workbook *book, Cursor *cursor, GArray *starts)
{
    const size_t start = take(cursor, 4);
    const bool is_visible_worksheet = take(cursor, 2) == 0;
    g_autofree char *name = take_string(cursor, 1);
    workbook_add_worksheet(book, name,
                           is_visible_worksheet &&
                               has_row_of_two_cells(open_worksheet(cursor->stream, start)));
    g_array_append_val(starts, start);
}

static void take_shared_strings(Workbook *book, Cursor *cursor)
{
    for (uint64_t count = take(cursor, 8) >> 32; count > 0 && !cursor->is_damaged; count--)
        keep_string(book, cursor);
}

static void take_global_record(Workbook *book, Cursor *cursor, GArray *starts)
{
    if (cursor->type == BIFF_BOUND_SHEET) {
        take_worksheet(book, cursor, starts);
    } else if (cursor->type == BIFF_SST) {
        take_shared_strings(book, cursor);
    } else if (cursor->type == BIFF_DATE_1904) {
        book->counts_from_1904 = take(cursor, 2);
    } else if (cursor->type == BIFF_XF) {
        const size_t format = take(cursor, 4) >> 16;
        g_array_append_val(book->styles, format);
    } else if (cursor->type == BIFF_FORMAT) {
        const size_t id = take(cursor, 2);
        g_autofree char *code = take_string(cursor, 2);
        workbook_add_format(book, id, code);
    }
}

static bool fail_unreadable(const Workbook *book)
{
    return fail(book->builder->err,
                "this is no xls workbook from Excel 97 or later, or it has a password or is "
                "damaged; in Excel or LibreOffice, save it as xlsx with no password");
}

static bool read_stream(Workbook *book, const GByteArray *stream)
{
    g_autoptr(GArray) starts = indices_new();
    Cursor cursor = open_worksheet(stream, 0);
    if (take(&cursor, 2) != BIFF_VERSION_8)
        return fail_unreadable(book);
    while (next_record(&cursor) && cursor.type != BIFF_EOF && cursor.type != BIFF_FILE_PASS)
        take_global_record(book, &cursor, starts);
    if (cursor.is_damaged || cursor.type == BIFF_FILE_PASS)
        return fail_unreadable(book);
    size_t chosen = 0;
    if (!workbook_choose(book, &chosen))
        return false;
    const Cursor worksheet = open_worksheet(stream, indices_at(starts, chosen));
    if (!read_worksheet(book, worksheet))
        return false;
    take_merged_cells(book, worksheet);
    return true;
}

bool xls_parse(TableBuilder *builder)
{
    g_autoptr(Workbook) book = workbook_new(builder);
    g_autoptr(GMappedFile) file = g_mapped_file_new(builder->options->path, FALSE, NULL);
    const size_t size = file ? g_mapped_file_get_length(file) : 0;
    /* A cell can take as little as 6 bytes of the file, and a StoredCell in memory. */
    if (!table_check_size(0, size / 6 * sizeof(StoredCell), builder->err))
        return false;
    g_autoptr(GByteArray) stream =
        file ? compound_file_stream((const uint8_t *)g_mapped_file_get_contents(file), size,
                                    "Workbook")
             : NULL;
    return stream ? read_stream(book, stream) : fail_unreadable(book);
}
