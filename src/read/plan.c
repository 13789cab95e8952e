#include "read/plan.h"

#include "read/annotation.h"
#include "read/join.h"
#include "read/vocabulary.h"

#include <math.h>
#include <string.h>

static void set_aside(Plan *plan, const char *name, ColumnUse role, bool in_sheet)
{
    const OtherColumn aside = { g_strdup(name), role, in_sheet };
    g_array_append_val(plan->other_columns, aside);
}

static void add_series(Plan *plan, const char *name, Series series)
{
    names_add(plan->names, name);
    g_array_append_val(plan->series, series);
}

/* Makes a variable of each column other than the IDs and row numbers. */
static void add_columns(Plan *plan, const Frame *frame, size_t id_column, const GArray *places,
                        GPtrArray *notes)
{
    for (size_t c = 0; c < frame_width(frame); c++) {
        const char *title = frame_title(frame, c);
        if (c == id_column)
            set_aside(plan, title, COLUMN_ID, frame == plan->sheet);
        else if ((c == 0 || !*title) && frame_numbers_rows(frame, c))
            set_aside(plan, title, COLUMN_ROW_NUMBERS, frame == plan->sheet);
        else if (*title)
            add_series(plan, title, (Series){ frame, false, c, places });
        else if (!frame_is_empty_column(frame, c))
            strings_add(notes, "%s: skipped column %zu, which has no name.", frame->table->name,
                        c + 1);
    }
}

/* Under the header, a row with no name of its own and no numbers gives units, known or not. */
static bool is_units_row(const Frame *frame, size_t name_column)
{
    const TableRow *row = frame->body[0];
    if (frame->rows < 2 || row_numbers(row) > 0)
        return false;
    if (name_column != NOT_FOUND)
        return frame_spells_missing(frame, row_text(row, name_column));
    size_t units = 0;
    for (size_t c = 0; c < frame_width(frame); c++)
        units += frame_is_text(frame, 0, c) && !isnan(frame->body[1]->numbers[c]);
    return units > 1;
}

static void note_units_row(const Frame *frame, GPtrArray *notes)
{
    strings_add(notes, "%s: skipped line %zu, which has no name and no numbers, as units.",
                frame->table->name, frame->body[0]->line);
}

/* A row with no name is numbered. */
static char *name_row(const Plan *plan, size_t row, size_t number)
{
    const size_t column = plan->layout.name_column;
    g_autofree char *name = column == NOT_FOUND ? NULL : frame_label(plan->frame, row, column);
    return name && *name ? g_steal_pointer(&name) : g_strdup_printf("row%zu", number);
}

/* Naming the column of IDs in a list of variables makes it one. */
static bool gives_ids_a_role(const Plan *plan, const ReadOptions *options)
{
    const char *const lists[] = { options->as_features, options->covariates, options->factors,
                                  options->numerics, options->ignore };
    for (size_t i = 0; i < G_N_ELEMENTS(lists) && !plan->sheet && !options->id; i++) {
        g_auto(GStrv) names = g_strsplit(lists[i] ? lists[i] : "", ",", -1);
        for (size_t k = 0; names[k]; k++)
            if (*names[k] && names_find(plan->frame->columns, names[k]) == plan->layout.name_column)
                return true;
    }
    return false;
}

static void list_samples_in_rows(Plan *plan, const ReadOptions *options, GPtrArray *notes)
{
    const Frame *frame = plan->frame;
    const size_t first = is_units_row(frame, plan->layout.name_column) ? 1 : 0;
    if (first > 0)
        note_units_row(frame, notes);
    if (gives_ids_a_role(plan, options))
        plan->layout.name_column = NOT_FOUND;
    for (size_t r = first; r < frame->rows; r++) {
        g_autofree char *name = name_row(plan, r, r + 1 - first);
        names_add(plan->ids, name);
        g_array_append_val(plan->places, r);
    }
    add_columns(plan, frame, plan->layout.name_column, plan->places, notes);
}

/* A feature with no label keeps its ID, and one that shares its label gets both. */
static void add_rows(Plan *plan, size_t first, size_t label_column)
{
    const Frame *frame = plan->frame;
    g_autoptr(Names) labels = label_column == NOT_FOUND ? NULL : frame_labels(frame, label_column);
    g_autofree bool *shared = NEW(bool, frame->rows);
    for (size_t r = 0; labels && r < frame->rows; r++) {
        const size_t earlier = names_exact(labels, names_at(labels, r));
        if (earlier != r)
            shared[earlier] = shared[r] = true;
    }
    for (size_t r = first; r < frame->rows; r++) {
        g_autofree char *id = name_row(plan, r, r + 1 - first);
        const char *label = labels && r >= frame->label_rows ? names_at(labels, r) : "";
        const bool has_label = !frame_spells_missing(frame, label) && !text_equal(label, "0");
        g_autofree char *both = has_label && shared[r] ? g_strconcat(label, "_", id, NULL) : NULL;
        add_series(plan, both ? both : (has_label ? label : id),
                   (Series){ frame, true, r, plan->places });
    }
}

static ColumnUse role_of_column(const Plan *plan, size_t column, size_t label_column)
{
    if (column == plan->layout.name_column)
        return COLUMN_ID;
    if (column == label_column)
        return COLUMN_LABELS;
    return frame_numbers_rows(plan->frame, column) ? COLUMN_ROW_NUMBERS : COLUMN_ANNOTATION;
}

/* A column that the sheet lists is a sample, whatever it looks like. */
static bool is_in_sheet(const Plan *plan, const Names *keys, size_t column)
{
    const char *title = frame_title(plan->frame, column);
    return keys && *title && names_find(keys, title) != NOT_FOUND;
}

static bool list_samples_in_columns(Plan *plan, const ReadOptions *options, GPtrArray *notes,
                                    Error *err)
{
    const Frame *frame = plan->frame;
    size_t label_column = NOT_FOUND;
    if (options->labels &&
        !names_require(frame->columns, options->labels, "column", &label_column, err))
        return false;
    g_autofree bool *is_sample = annotation_find_samples(frame, &plan->layout, options, err);
    if (!is_sample)
        return false;
    g_autoptr(Names) keys = plan->sheet && !options->sample_columns
                                ? frame_labels(plan->sheet, plan->layout.key_column)
                                : NULL;
    g_autoptr(GPtrArray) annotations = strings_new();
    for (size_t c = 0; c < frame_width(frame); c++) {
        const char *title = frame_title(frame, c);
        const ColumnUse role = role_of_column(plan, c, label_column);
        if (role == COLUMN_ANNOTATION && (is_sample[c] || is_in_sheet(plan, keys, c))) {
            names_add(plan->ids, title);
            g_array_append_val(plan->places, c);
        } else if (*title || !frame_is_empty_column(frame, c)) {
            set_aside(plan, title, role, false);
            if (role == COLUMN_ANNOTATION)
                strings_add(annotations, "%s", *title ? title : "(no name)");
        }
    }
    if (!options->sample_columns && !frame->format.evidence)
        notes_add_names(notes, annotations, "column", "taken as annotation, not as samples");
    const bool has_units = row_numbers(frame->body[0]) == 0 && row_is_blank(frame->body[0], 0) &&
                           !frame_is_text(frame, 0, frame_width(frame) - 1) && frame->rows > 1;
    if (has_units)
        note_units_row(frame, notes);
    add_rows(plan, has_units ? 1 : 0, label_column);
    return true;
}

/* Keeps the samples for which `row_of` gives a row of the sheet, and lists the others. */
static void keep_samples(Plan *plan, const size_t *row_of, const char *why_not, GPtrArray *notes)
{
    g_autoptr(Names) all = plan->ids;
    g_autoptr(GPtrArray) left_out = strings_new();
    plan->ids = names_new();
    g_array_set_size(plan->sheet_rows, 0);
    for (size_t i = 0; i < names_count(all); i++) {
        if (row_of[i] == NOT_FOUND) {
            strings_add(left_out, "%s", names_at(all, i));
            continue;
        }
        const size_t kept = names_add(plan->ids, names_at(all, i));
        g_array_index(plan->places, size_t, kept) = indices_at(plan->places, i);
        g_array_append_val(plan->sheet_rows, row_of[i]);
    }
    g_array_set_size(plan->places, plan->sheet_rows->len);
    notes_add_names(notes, left_out, "sample", why_not);
}

static bool join_sheet(Plan *plan, GPtrArray *notes, Error *err)
{
    g_autoptr(GPtrArray) later = strings_new();
    g_autofree size_t *row_of =
        join_rows(plan->sheet, plan->layout.key_column, plan->ids, later, err);
    if (!row_of)
        return false;
    keep_samples(plan, row_of, "left out, with no row in the sheet", notes);
    g_ptr_array_extend_and_steal(notes, g_steal_pointer(&later));
    add_columns(plan, plan->sheet, plan->layout.key_column, plan->sheet_rows, notes);
    return true;
}

static void tell_names_apart(Plan *plan, GPtrArray *notes)
{
    g_autoptr(GPtrArray) dates = strings_new();
    bool repeats = false;
    for (size_t v = 0; v < names_count(plan->names); v++) {
        const char *name = names_at(plan->names, v);
        repeats |= names_exact(plan->names, name) != v;
        if (g_ascii_isdigit(*name) && strchr(name, '-') && vocabulary_has(WORDS_DATE, name))
            strings_add(dates, "%s", name);
    }
    notes_add_names(notes, dates, "name", "that a spreadsheet has turned into a date");
    if (!repeats)
        return;
    g_autoptr(GPtrArray) repeated = strings_new();
    g_autoptr(Names) written = plan->names;
    plan->names = names_made_distinct(written, repeated);
    notes_add_names(notes, repeated, "name", "repeated, and told apart as NAME#2");
}

/* --ignore names variables, columns that are set aside anyway, and columns that are samples. */
static bool mark_ignored(Plan *plan, const char *list, GPtrArray *notes, Error *err)
{
    const size_t count = names_count(plan->names);
    const size_t n = plan->layout.orientation == SAMPLES_IN_COLUMNS ? names_count(plan->ids) : 0;
    if (!list) {
        plan->ignored = NEW(bool, count);
        return true;
    }
    g_autoptr(Names) names = names_made_distinct(plan->names, NULL);
    for (size_t i = 0; i < n; i++)
        names_add(names, names_at(plan->ids, i));
    for (size_t i = 0; i < plan->other_columns->len; i++)
        names_add(names, g_array_index(plan->other_columns, OtherColumn, i).name);
    plan->ignored = names_mask(names, list, "column", err);
    if (!plan->ignored)
        return false;
    g_autofree size_t *row_of = NEW(size_t, n);
    for (size_t i = 0; i < count + n; i++) {
        if (plan->ignored[i])
            set_aside(plan, names_at(names, i), COLUMN_IGNORED,
                      i < count && plan_series(plan, i)->frame == plan->sheet);
    }
    for (size_t i = 0; i < n; i++) {
        const size_t row = plan->sheet ? indices_at(plan->sheet_rows, i) : i;
        row_of[i] = plan->ignored[count + i] ? NOT_FOUND : row;
    }
    if (n > 0)
        keep_samples(plan, row_of, "left out by --ignore", notes);
    return true;
}

Plan *plan_new(const Frame *frame, const Frame *sheet, const ReadOptions *options, GPtrArray *notes,
               Error *err)
{
    g_autoptr(Plan) plan = NEW(Plan, 1);
    *plan = (Plan){ .frame = frame,
                    .sheet = sheet,
                    .ids = names_new(),
                    .places = indices_new(),
                    .sheet_rows = indices_new(),
                    .names = names_new(),
                    .series = g_array_new(FALSE, FALSE, sizeof(Series)),
                    .other_columns = g_array_new(FALSE, FALSE, sizeof(OtherColumn)) };
    if (!layout_find(frame, sheet, options, &plan->layout, err))
        return NULL;
    if (plan->layout.orientation == SAMPLES_IN_COLUMNS) {
        if (!list_samples_in_columns(plan, options, notes, err))
            return NULL;
    } else if (options->labels || options->sample_columns) {
        fail_usage(err, "--labels and --sample-columns are for a table whose samples are columns");
        return NULL;
    } else {
        list_samples_in_rows(plan, options, notes);
    }
    if (sheet && !join_sheet(plan, notes, err))
        return NULL;
    tell_names_apart(plan, notes);
    return mark_ignored(plan, options->ignore, notes, err) ? g_steal_pointer(&plan) : NULL;
}

void plan_free(Plan *plan)
{
    for (size_t i = 0; i < plan->other_columns->len; i++)
        g_free(g_array_index(plan->other_columns, OtherColumn, i).name);
    g_array_unref(plan->other_columns);
    names_free(plan->ids);
    names_free(plan->names);
    g_array_unref(plan->places);
    g_array_unref(plan->sheet_rows);
    g_array_unref(plan->series);
    g_free(plan->ignored);
    g_free(plan);
}
