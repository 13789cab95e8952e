#include "read/cell_map.h"

#include "read/join.h"
#include "read/sample_columns.h"
#include "read/vocabulary.h"

#include <math.h>
#include <string.h>

/* --sample-columns may set aside thousands of columns, which are then no annotation to keep. */
enum { MOST_ANNOTATIONS = 32 };

static void add_series(CellMap *map, const char *name, Series series)
{
    names_add(map->names, name);
    g_array_append_val(map->series, series);
}

/* With --labels, the variables of a survey go by their questions. */
static const char *variable_name(const CellMap *map, size_t column)
{
    const char *label = table_declared(map->frame->table, column)->label;
    return map->names_by_labels && label && *label ? label : frame_title(map->frame, column);
}

/* Makes a variable of each column other than the IDs and row numbers. */
static void add_columns(CellMap *map, const Frame *frame, size_t id_column, const GArray *places,
                        GPtrArray *notes)
{
    for (size_t c = 0; c < frame_width(frame); c++) {
        const char *title = frame_title(frame, c);
        if (c == id_column)
            other_columns_add(map->other_columns, title, COLUMN_ID, frame == map->sheet);
        else if ((c == 0 || !*title) && frame_numbers_rows(frame, c))
            other_columns_add(map->other_columns, title, COLUMN_ROW_NUMBERS, frame == map->sheet);
        else if (*title)
            add_series(map, frame == map->frame ? variable_name(map, c) : title,
                       (Series){ frame, false, c, places });
        else if (!frame_is_empty_column(frame, c))
            strings_add(notes, "%s: skipped column %zu, which has no name.", frame->table->name,
                        frame_column_number(frame, c));
    }
}

/* A first row with no numbers gives units or descriptions if it has no name, or has different words
 * where the numbers should be. One word throughout is a sample that failed. */
static bool has_label_row(const Frame *frame, size_t name_column)
{
    const TableRow *row = frame->body[0];
    if (frame->rows < 2 || row_numbers(row) > 0 || frame->format.has_names_first ||
        frame->table->package)
        return false;
    if (name_column != NOT_FOUND && frame_spells_missing(frame, row_text(row, name_column)))
        return true;
    const char *first = NULL;
    for (size_t c = 0; c < frame_width(frame); c++) {
        if (!frame_is_text(frame, 0, c) || isnan(frame->body[1]->numbers[c]))
            continue;
        if (first && (name_column == NOT_FOUND || !text_equal(first, row_text(row, c))))
            return true;
        first = row_text(row, c);
    }
    return false;
}

static void note_units_row(const Frame *frame, GPtrArray *notes)
{
    strings_add(notes, "%s: skipped line %zu, which has no name and no numbers, as units.",
                frame->table->name, frame->body[0]->line);
}

/* A row with no name is numbered. */
static const char *name_row(const CellMap *map, size_t row, size_t number, char **made)
{
    const size_t column = map->layout.name_column;
    const char *name = column == NOT_FOUND ? "" : row_label_in(map->frame->body[row], column, made);
    if (*name)
        return name;
    g_free(*made);
    return *made = g_strdup_printf("row%zu", number);
}

/* Naming the column of IDs in a list of variables makes it one. */
static bool gives_ids_a_role(const CellMap *map, const ReadOptions *options)
{
    const char *const lists[] = { options->as_features, options->covariates, options->factors,
                                  options->numerics, options->ignore };
    for (size_t i = 0; i < G_N_ELEMENTS(lists) && !map->sheet && !options->id; i++) {
        g_auto(GStrv) names = g_strsplit(lists[i] ? lists[i] : "", ",", -1);
        for (size_t k = 0; names[k]; k++)
            if (*names[k] && names_find(map->frame->columns, names[k]) == map->layout.name_column)
                return true;
    }
    return false;
}

static bool choose_names(CellMap *map, const ReadOptions *options, Error *err)
{
    bool has_labels = false;
    for (size_t c = 0; c < frame_width(map->frame); c++)
        has_labels |= table_declared(map->frame->table, c)->label != NULL;
    if (options->sample_columns || (options->labels && !has_labels))
        return fail_usage(
            err, "--labels and --sample-columns are for a table whose samples are columns");
    map->names_by_labels = options->labels != NULL;
    return !options->labels || text_among(options->labels, "label") ||
           fail_usage(err, "say --labels label to name the variables by their labels");
}

/* IDs that repeat say whose each sample is, which is a covariate like any other. */
static void add_repeated_ids(CellMap *map)
{
    const size_t column = map->layout.name_column;
    if (column != NOT_FOUND && *frame_title(map->frame, column) && names_repeat(map->ids))
        add_series(map, frame_title(map->frame, column),
                   (Series){ map->frame, false, column, map->places });
}

static bool list_samples_in_rows(CellMap *map, Frame *frame, const ReadOptions *options,
                                 GPtrArray *notes, Error *err)
{
    if (has_label_row(frame, map->layout.name_column)) {
        strings_add(notes, "%s: took line %zu, which has no numbers, as units or descriptions.",
                    frame->table->name, frame->body[0]->line);
        frame_take_label_row(frame);
    }
    if (!choose_names(map, options, err))
        return false;
    if (gives_ids_a_role(map, options))
        map->layout.name_column = NOT_FOUND;
    for (size_t r = 0; r < frame->rows; r++) {
        g_autofree char *made = NULL;
        names_add(map->ids, name_row(map, r, r + 1, &made));
        g_array_append_val(map->places, r);
    }
    add_columns(map, frame, map->layout.name_column, map->places, notes);
    add_repeated_ids(map);
    return true;
}

/* A feature with no label keeps its ID, and one that shares its label gets both. */
static void add_rows(CellMap *map, size_t first, size_t label_column)
{
    const Frame *frame = map->frame;
    g_autoptr(Names) labels = label_column == NOT_FOUND ? NULL : frame_labels(frame, label_column);
    g_autofree bool *shared = NEW(bool, frame->rows);
    for (size_t r = 0; labels && r < frame->rows; r++) {
        const size_t earlier = names_exact(labels, names_at(labels, r));
        if (earlier != r)
            shared[earlier] = shared[r] = true;
    }
    for (size_t r = first; r < frame->rows; r++) {
        g_autofree char *made = NULL;
        const char *id = name_row(map, r, r + 1 - first, &made);
        const char *label = labels && r >= frame->covariate_rows ? names_at(labels, r) : "";
        const bool has_label = !frame_spells_missing(frame, label) && !text_equal(label, "0");
        g_autofree char *both = has_label && shared[r] ? g_strconcat(label, "_", id, NULL) : NULL;
        add_series(map, both ? both : (has_label ? label : id),
                   (Series){ frame, true, r, map->places });
    }
}

static ColumnUse role_of_column(const CellMap *map, size_t column, size_t label_column)
{
    if (column == map->layout.name_column)
        return COLUMN_ID;
    if (column == label_column)
        return COLUMN_LABELS;
    return frame_numbers_rows(map->frame, column) ? COLUMN_ROW_NUMBERS : COLUMN_ANNOTATION;
}

/* A column that the sheet lists is a sample, whatever it looks like. */
static bool is_in_sheet(const CellMap *map, const Names *keys, size_t column)
{
    const char *title = frame_title(map->frame, column);
    return keys && *title && names_find(keys, title) != NOT_FOUND;
}

static bool list_samples_in_columns(CellMap *map, const ReadOptions *options, GPtrArray *notes,
                                    Error *err)
{
    const Frame *frame = map->frame;
    size_t label_column = NOT_FOUND;
    if (options->labels &&
        !names_require(frame->columns, options->labels, "column", &label_column, err))
        return false;
    g_autofree bool *is_sample = sample_columns_find(frame, &map->layout, options, err);
    if (!is_sample)
        return false;
    g_autoptr(Names) keys = map->sheet && !options->sample_columns
                                ? frame_labels(map->sheet, map->layout.key_column)
                                : NULL;
    g_autoptr(GPtrArray) annotations = strings_new();
    for (size_t c = 0; c < frame_width(frame); c++) {
        const char *title = frame_title(frame, c);
        const ColumnUse role = role_of_column(map, c, label_column);
        if (role == COLUMN_ANNOTATION && (is_sample[c] || is_in_sheet(map, keys, c))) {
            names_add(map->ids, title);
            g_array_append_val(map->places, c);
        } else if (*title || !frame_is_empty_column(frame, c)) {
            other_columns_add(map->other_columns, title, role, false);
            if (role == COLUMN_ANNOTATION)
                strings_add(annotations, "%s", *title ? title : "(no name)");
            if (role != COLUMN_ID && *title && map->annotations->len < MOST_ANNOTATIONS)
                g_array_append_val(map->annotations, c);
        }
    }
    if (!options->sample_columns && !format_has_sample_columns(&frame->format))
        notes_add_names(notes, annotations, "column", "taken as annotation, not as samples");
    const bool has_units = row_numbers(frame->body[0]) == 0 && row_is_blank(frame->body[0], 0) &&
                           !frame_is_text(frame, 0, frame_width(frame) - 1) && frame->rows > 1;
    if (has_units)
        note_units_row(frame, notes);
    add_rows(map, has_units ? 1 : 0, label_column);
    return true;
}

/* Keeps the samples for which `row_of` gives a row of the sheet, and lists the others. */
static void keep_samples(CellMap *map, const size_t *row_of, const char *why_not, GPtrArray *notes)
{
    const size_t count = names_count(map->ids);
    g_autoptr(GPtrArray) left_out = strings_new();
    guint kept = 0;
    g_array_set_size(map->sheet_rows, (guint)count);
    for (size_t i = 0; i < count; i++) {
        if (row_of[i] == NOT_FOUND) {
            strings_add(left_out, "%s", names_at(map->ids, i));
            continue;
        }
        g_array_index(map->places, size_t, kept) = indices_at(map->places, i);
        g_array_index(map->sheet_rows, size_t, kept++) = row_of[i];
    }
    g_array_set_size(map->places, kept);
    g_array_set_size(map->sheet_rows, kept);
    notes_add_names(notes, left_out, "sample", why_not);
    if (kept == count)
        return;
    g_autoptr(Names) all = map->ids;
    map->ids = names_new();
    for (size_t i = 0; i < count; i++)
        if (row_of[i] != NOT_FOUND)
            names_add(map->ids, names_at(all, i));
}

static bool join_sheet(CellMap *map, GPtrArray *notes, Error *err)
{
    g_autoptr(GPtrArray) later = strings_new();
    g_autofree size_t *row_of = join_rows(map->sheet, map->layout.key_column, map->ids, later, err);
    if (!row_of)
        return false;
    keep_samples(map, row_of, "left out, with no row in the sheet", notes);
    g_ptr_array_extend_and_steal(notes, g_steal_pointer(&later));
    add_columns(map, map->sheet, map->layout.key_column, map->sheet_rows, notes);
    return true;
}

static void tell_names_apart(CellMap *map, GPtrArray *notes)
{
    g_autoptr(GPtrArray) dates = strings_new();
    for (size_t v = 0; v < names_count(map->names); v++) {
        const char *name = names_at(map->names, v);
        if (g_ascii_isdigit(*name) && strchr(name, '-') && vocabulary_has(WORDS_MONTH, name))
            strings_add(dates, "%s", name);
    }
    notes_add_names(notes, dates, "name", "that a spreadsheet has turned into a date");
    if (!names_repeat(map->names))
        return;
    g_autoptr(GPtrArray) repeated = strings_new();
    g_autoptr(Names) written = map->names;
    map->names = names_made_distinct(written, repeated);
    notes_add_names(notes, repeated, "name", "repeated, and told apart as NAME#2");
}

/* --ignore names variables, columns that are set aside anyway, and columns that are samples. */
static bool mark_ignored(CellMap *map, const char *list, GPtrArray *notes, Error *err)
{
    const size_t count = names_count(map->names);
    const size_t n = map->layout.orientation == SAMPLES_IN_COLUMNS ? names_count(map->ids) : 0;
    if (!list) {
        map->ignored = NEW(bool, count);
        return true;
    }
    g_autoptr(Names) names = names_made_distinct(map->names, NULL);
    for (size_t i = 0; i < n; i++)
        names_add(names, names_at(map->ids, i));
    for (size_t i = 0; i < map->other_columns->len; i++)
        names_add(names, g_array_index(map->other_columns, OtherColumn, i).name);
    map->ignored = names_mask(names, list, "column", err);
    if (!map->ignored)
        return false;
    g_autofree size_t *row_of = NEW(size_t, n);
    for (size_t i = 0; i < count + n; i++) {
        if (map->ignored[i])
            other_columns_add(map->other_columns, names_at(names, i), COLUMN_IGNORED,
                              i < count && cell_map_series(map, i)->frame == map->sheet);
    }
    for (size_t i = 0; i < n; i++) {
        const size_t row = map->sheet ? indices_at(map->sheet_rows, i) : i;
        row_of[i] = map->ignored[count + i] ? NOT_FOUND : row;
    }
    if (n > 0)
        keep_samples(map, row_of, "left out by --ignore", notes);
    return true;
}

CellMap *cell_map_new(Frame *frame, const Frame *sheet, const ReadOptions *options,
                      GPtrArray *notes, Error *err)
{
    g_autoptr(CellMap) map = NEW(CellMap, 1);
    *map = (CellMap){ .frame = frame,
                      .sheet = sheet,
                      .ids = names_new(),
                      .places = indices_new(),
                      .sheet_rows = indices_new(),
                      .annotations = indices_new(),
                      .names = names_new(),
                      .series = g_array_new(FALSE, FALSE, sizeof(Series)),
                      .other_columns = other_columns_new() };
    if (!layout_find(frame, sheet, options, &map->layout, err))
        return NULL;
    if (map->layout.orientation == SAMPLES_IN_COLUMNS
            ? !list_samples_in_columns(map, options, notes, err)
            : !list_samples_in_rows(map, frame, options, notes, err))
        return NULL;
    if (sheet && !join_sheet(map, notes, err))
        return NULL;
    tell_names_apart(map, notes);
    return mark_ignored(map, options->ignore, notes, err) ? g_steal_pointer(&map) : NULL;
}

void cell_map_free(CellMap *map)
{
    g_array_unref(map->other_columns);
    names_free(map->ids);
    names_free(map->names);
    g_array_unref(map->places);
    g_array_unref(map->sheet_rows);
    g_array_unref(map->annotations);
    g_array_unref(map->series);
    g_free(map->ignored);
    g_free(map);
}
