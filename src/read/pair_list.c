#include "read/pair_list.h"

#include "base/text.h"
#include "read/pair_layout.h"
#include "read/table_file.h"

#include <math.h>

typedef struct {
    const Names *names;
    PairLayout layout;
    GArray *pairs;
    GHashTable *seen;             /* the spellings that have been looked at */
    GPtrArray *unknown, *doubled; /* those that no feature has, or several do */
    size_t strange, loops, absent, skipped;
} Reader;

static gint compare_codes(gconstpointer a, gconstpointer b)
{
    const uint64_t x = *(const uint64_t *)a;
    const uint64_t y = *(const uint64_t *)b;
    return (x > y) - (x < y);
}

void pair_codes_sort(GArray *codes)
{
    g_array_sort(codes, compare_codes);
    guint count = 0;
    for (guint i = 0; i < codes->len; i++)
        if (i == 0 ||
            g_array_index(codes, uint64_t, i) != g_array_index(codes, uint64_t, count - 1))
            g_array_index(codes, uint64_t, count++) = g_array_index(codes, uint64_t, i);
    g_array_set_size(codes, count);
}

static size_t look_up(Reader *reader, const char *cell)
{
    const size_t index = names_find(reader->names, cell);
    if (g_hash_table_contains(reader->seen, cell))
        return index;
    g_hash_table_add(reader->seen, g_strdup(cell));
    g_autofree char *second =
        index == NOT_FOUND ? NULL : g_strconcat(names_at(reader->names, index), "#2", NULL);
    if (!second || names_exact(reader->names, second) != NOT_FOUND)
        g_ptr_array_add(second ? reader->doubled : reader->unknown, text_clean(cell));
    return index;
}

static void add_pair(Reader *reader, const char *first, const char *second)
{
    const size_t a = look_up(reader, first);
    const size_t b = look_up(reader, second);
    const uint64_t code = pair_code(a, b);
    if (a == NOT_FOUND || b == NOT_FOUND)
        reader->strange++;
    else if (a == b)
        reader->loops++;
    else
        g_array_append_val(reader->pairs, code);
}

static bool is_present(double weight)
{
    return !isnan(weight) && weight != 0;
}

static bool read_list(Reader *reader, const Table *table, Error *err)
{
    const PairLayout *layout = &reader->layout;
    const TableRow *end = table->rows + table->count;
    size_t present = 0;
    for (const TableRow *row = &table->rows[layout->first]; row < end; row++) {
        if (pair_row_is_comment(row, reader->names))
            continue;
        if (row_is_blank(row, layout->ends[0]) || row_is_blank(row, layout->ends[1])) {
            reader->skipped++;
        } else if (layout->flag != NOT_FOUND && !is_present(pair_cell_weight(row, layout->flag))) {
            reader->absent++;
        } else {
            add_pair(reader, row_text(row, layout->ends[0]), row_text(row, layout->ends[1]));
            present++;
        }
    }
    return present > 0 || reader->absent == 0 ||
           fail(err, "column %zu is 0 or NA on every line, so no pair counts as an edge",
                layout->flag + 1);
}

static bool read_matrix(Reader *reader, const Table *table, Error *err)
{
    const PairLayout *layout = &reader->layout;
    const size_t width = layout->header->width + layout->shift;
    bool is_weighted = false;
    size_t zeros = 0;
    for (size_t r = layout->first; r < table->count; r++) {
        const TableRow *row = &table->rows[r];
        const char *name = layout->has_row_names ? row_text(row, 0)
                                                 : pair_layout_heading(layout, r - layout->first);
        for (size_t c = layout->has_row_names; c < width; c++) {
            const double weight = pair_cell_weight(row, c);
            if (text_equal(name, pair_layout_heading(layout, c)))
                continue;
            if (is_present(weight))
                add_pair(reader, name, pair_layout_heading(layout, c));
            is_weighted |= is_present(weight) && fabs(weight) != 1;
            zeros += weight == 0;
        }
    }
    return zeros > 0 || !is_weighted ||
           fail(err, "this matrix has a weight for every pair; put 0 where there is no edge");
}

static char *describe_layout(const Reader *reader)
{
    const PairLayout *layout = &reader->layout;
    if (layout->is_matrix)
        return g_strdup("a matrix in which 0 is no edge");
    GString *text = g_string_new(NULL);
    g_string_printf(text, "columns %zu and %zu%s", layout->ends[0] + 1, layout->ends[1] + 1,
                    layout->header ? ", below a header" : "");
    if (reader->absent > 0)
        g_string_append_printf(text, ", less %s line%s with 0 or NA in column %zu",
                               text_count(reader->absent).text, text_plural(reader->absent),
                               layout->flag + 1);
    return g_string_free(text, FALSE);
}

static void add_count(GPtrArray *items, size_t count, const char *noun, const char *rest)
{
    if (count > 0)
        strings_add(items, "%s %s%s%s", text_count(count).text, noun, text_plural(count), rest);
}

static void add_notes(GPtrArray *notes, const Reader *reader, const Table *table, size_t repeats)
{
    g_autoptr(GPtrArray) items = strings_new();
    add_count(items, reader->layout.is_matrix ? 0 : repeats, "repeat", "");
    add_count(items, reader->loops, "self-loop", "");
    add_count(items, reader->skipped, "line", " without two names");
    add_count(items, reader->strange, reader->layout.is_matrix ? "cell" : "line",
              " with an unknown name");
    g_autofree char *left_out = text_list(items, items->len);
    g_autofree char *layout = describe_layout(reader);
    g_autofree char *name = g_path_get_basename(table->name);
    strings_add(notes, "The reference %s has %s edge%s, read from %s; direction is ignored.%s%s%s",
                name, text_count(reader->pairs->len).text, text_plural(reader->pairs->len), layout,
                items->len ? " Left out: " : "", left_out, items->len ? "." : "");
    notes_add_names(notes, reader->unknown, "name", "in the reference but not in the data");
    notes_add_names(notes, reader->doubled, "name",
                    "in the reference matched only to the first of several features");
}

static bool read_pairs(Reader *reader, const Table *table, GPtrArray *notes, Error *err)
{
    if (!pair_layout_find(table, reader->names, &reader->layout, err) ||
        !(reader->layout.is_matrix ? read_matrix : read_list)(reader, table, err))
        return false;
    const size_t listed = reader->pairs->len;
    pair_codes_sort(reader->pairs);
    add_notes(notes, reader, table, listed - reader->pairs->len);
    return listed > 0 || fail(err, "it has no edge between two different features of the data");
}

static bool read_table(PairList *list, const TableOptions *options, const Names *names,
                       Progress *progress, Error *err)
{
    g_autoptr(Table) table = table_read(options, progress, err);
    if (!table)
        return false;
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) unknown = strings_new();
    g_autoptr(GPtrArray) doubled = strings_new();
    Reader reader = {
        .names = names, .pairs = list->pairs, .seen = seen, .unknown = unknown, .doubled = doubled
    };
    if (read_pairs(&reader, table, list->notes, err))
        return true;
    error_prefix(err, table->name);
    return false;
}

static void pair_list_clear(gpointer item)
{
    PairList *list = item;
    g_array_unref(list->pairs);
    g_ptr_array_unref(list->notes);
}

PairList *pair_list_read(const char *path, const Names *names, Progress *progress, Error *err)
{
    g_autoptr(PairList) list = g_atomic_rc_box_new0(PairList);
    list->pairs = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    list->notes = strings_new();
    Error own;
    err = err ? err : &own;
    TableOptions options = { .path = path, .decimal = DECIMAL_POINT, .keep_spelling = true };
    if (read_table(list, &options, names, progress, err))
        return g_steal_pointer(&list);
    /* A short list below a preamble does not show its separator, but the names do. */
    const bool retries = err->ask && g_file_test(path, G_FILE_TEST_IS_REGULAR);
    err->ask = NULL;
    Error again = { .ask = "" };
    for (const char *next = " \t,;"; retries && again.ask && *next; next++) {
        options.separator = *next;
        if (read_table(list, &options, names, progress, &again))
            return g_steal_pointer(&list);
    }
    return NULL;
}

void pair_list_unref(PairList *list)
{
    g_atomic_rc_box_release_full(list, pair_list_clear);
}
