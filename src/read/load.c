#include "read/load.h"

#include "base/numeric.h"
#include "read/answer_scales.h"
#include "read/long_table.h"
#include "read/roles.h"
#include "read/scale_scores.h"
#include "read/source_frames.h"
#include "read/version_1.h"

enum { BLOCK_VARIABLES = 64, BLOCK_SAMPLES = 256 };

static char *describe_form(const Table *table)
{
    if (table->package)
        return g_strdup_printf("from %s", table->package);
    if (table->worksheet)
        return g_strdup_printf("from the sheet '%s' of a workbook", table->worksheet);
    return g_strdup_printf("separated by %s%s%s%s", dialect_separator_name(table->separator),
                           dialect_has_decimal_comma(table->decimal) ? ", with decimal commas" : "",
                           table->encoding ? ", in " : "", table->encoding ? table->encoding : "");
}

static void describe_frame(const Frame *frame, GPtrArray *reading)
{
    const size_t made = frame->format.made_rows ? frame->format.made_rows->len : 0;
    g_autofree char *name = g_path_get_basename(frame->table->name);
    g_autofree char *form = describe_form(frame->table);
    strings_add(reading, "%s: %s rows of %s columns, %s.", name,
                text_count(frame->rows - made).text, text_count(frame_width(frame)).text, form);
}

static void describe_reading(const Frame *as_read, const CellMap *map, Dataset *dataset)
{
    dataset->samples_in_columns = map->layout.orientation == SAMPLES_IN_COLUMNS;
    g_array_unref(dataset->other_columns);
    dataset->other_columns = g_array_ref(map->other_columns);
    describe_frame(as_read, dataset->reading);
    if (as_read != map->frame)
        strings_add(dataset->reading, "It is a long table, with a row for each value.");
    else
        strings_add(dataset->reading, "The samples are its %s, because %s.",
                    dataset->samples_in_columns ? "columns" : "rows", map->layout.evidence);
    dataset->orientation_reason = map->layout.evidence;
    dataset->orientation_is_inferred = map->layout.is_inferred;
    dataset->orientation_follows_mentions = map->layout.follows_mentions;
    if (!map->sheet)
        return;
    describe_frame(map->sheet, dataset->reading);
    strings_add(dataset->reading, "It is joined by the IDs in its column %zu (%s).",
                frame_column_number(map->sheet, map->layout.key_column),
                frame_title(map->sheet, map->layout.key_column));
}

static void record_ids(const CellMap *map, Dataset *dataset)
{
    const Frame *frame = map->frame;
    dataset->ids = names_new();
    dataset->id_places = names_new();
    for (size_t i = 0; i < map->places->len; i++) {
        const size_t place = indices_at(map->places, i);
        g_autofree char *where =
            map->layout.orientation == SAMPLES_IN_ROWS
                ? g_strdup_printf("%s: line %zu", frame->table->name, frame->body[place]->line)
                : g_strdup_printf("%s: column %zu", frame->table->name, place + 1);
        names_add(dataset->ids, names_at(map->ids, i));
        names_add(dataset->id_places, where);
    }
}

/* It needs the values, with answers in words coded and codes for missing ones taken out. */
static void set_scores_aside(Dataset *dataset)
{
    g_autofree bool *is_score = scale_scores_find(dataset);
    for (size_t v = 0; v < dataset_variables(dataset); v++) {
        Variable *variable = &dataset->variables[v];
        if (is_score[v] && variable->type != TYPE_DECLARED_NUMBER) {
            variable->is_feature = false;
            variable->is_derived = variable->is_trait = true;
            variable->why = "the sum or mean of other columns";
        }
    }
}

/* Text is a covariate anyway, so only numbers are reported. */
static void note_guesses(Dataset *dataset)
{
    g_autoptr(GPtrArray) guessed = strings_new();
    for (size_t v = 0; v < dataset_variables(dataset); v++) {
        Variable *variable = &dataset->variables[v];
        if (variable->type == TYPE_FACTOR)
            variable->why = NULL;
        if (variable->why)
            strings_add(guessed, "%s", names_at(dataset->names, v));
    }
    notes_add_names(dataset->notes, guessed, "numeric variable",
                    "taken as covariate, not feature (--as-features undoes it)");
}

G_GNUC_UNUSED static bool is_large(const Dataset *dataset)
{
    return threads_are_worthwhile(dataset_variables(dataset) * dataset_samples(dataset));
}

/* In blocks, so that turning the table on its side stays in the cache. */
static void copy_numbers(const CellMap *map, const GArray *kept, Dataset *dataset)
{
    const size_t n = dataset_samples(dataset);
    const size_t p = kept->len;
#pragma omp parallel for collapse(2) if (is_large(dataset))
    for (size_t first_variable = 0; first_variable < p; first_variable += BLOCK_VARIABLES)
        for (size_t first = 0; first < n; first += BLOCK_SAMPLES)
            for (size_t v = first_variable; v < MIN(first_variable + BLOCK_VARIABLES, p); v++)
                series_copy(cell_map_series(map, indices_at(kept, v)), first,
                            MIN(first + BLOCK_SAMPLES, n), matrix_row(dataset->values, v));
}

static void list_below_limit(const CellMap *map, const GArray *kept, const SeriesOutcome *outcomes,
                             Dataset *dataset)
{
    g_autoptr(GPtrArray) names = strings_new();
    for (size_t v = 0; v < kept->len; v++) {
        if (outcomes[v].has_cells_below_limit) {
            series_list_below_limit(cell_map_series(map, indices_at(kept, v)), dataset, v);
            strings_add(names, "%s", names_at(dataset->names, v));
        }
    }
    notes_add_names(dataset->notes, names, "feature", "with values below a limit of detection");
}

static bool read_values(const CellMap *map, const GArray *kept, const ReadOptions *options,
                        Dataset *dataset, Error *err)
{
    g_autofree SeriesOutcome *outcomes = NEW(SeriesOutcome, kept->len);
    copy_numbers(map, kept, dataset);
#pragma omp parallel for schedule(dynamic, 1 + kept->len / 64) if (is_large(dataset))
    for (size_t v = 0; v < kept->len; v++)
        outcomes[v] = series_read(cell_map_series(map, indices_at(kept, v)), dataset, v);
    dataset->features_are_complete = true;
    for (size_t v = 0; v < kept->len; v++) {
        dataset->features_are_complete &=
            !dataset->variables[v].is_feature || outcomes[v].is_complete;
        if (outcomes[v].note)
            g_ptr_array_add(dataset->notes, outcomes[v].note);
    }
    /* A covariate's fault matters only once it is used. */
    for (size_t v = 0; v < kept->len; v++) {
        if (dataset->variables[v].is_feature && !dataset_check(dataset, v, err)) {
            series_offer_mends(cell_map_series(map, indices_at(kept, v)),
                               names_at(dataset->names, v), options, err);
            return false;
        }
    }
    list_below_limit(map, kept, outcomes, dataset);
    return true;
}

static char *annotations_of(const CellMap *map, size_t row)
{
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < map->annotations->len; i++) {
        const size_t column = indices_at(map->annotations, i);
        g_autofree char *cell = frame_label(map->frame, row, column);
        if (!frame_spells_missing(map->frame, cell))
            g_string_append_printf(text, "%s%s\t%s", text->len ? "\t" : "",
                                   frame_title(map->frame, column), cell);
    }
    return g_string_free(text, text->len == 0);
}

static void annotate(Variable *variable, const CellMap *map, const Series *series, bool has_labels)
{
    if (!series->is_row || map->annotations->len == 0)
        return;
    variable->annotations = annotations_of(map, series->index);
    if (has_labels && map->layout.name_column != NOT_FOUND)
        variable->id = frame_label(map->frame, series->index, map->layout.name_column);
}

static Dataset *build_dataset(const CellMap *map, const Variable *roles, const ReadOptions *options,
                              const GPtrArray *notes, Error *err)
{
    g_autoptr(GArray) kept = indices_new();
    g_autoptr(Names) names = names_new();
    for (size_t v = 0; v < names_count(map->names); v++) {
        if (!map->ignored[v]) {
            g_array_append_val(kept, v);
            names_add(names, names_at(map->names, v));
        }
    }
    if (names_count(map->ids) == 0 || kept->len == 0) {
        fail(err, "%s: found no table of numbers", map->frame->table->name);
        return NULL;
    }
    g_autoptr(GPtrArray) repeated = strings_new();
    g_autoptr(Dataset) dataset =
        dataset_new(names_made_distinct(map->ids, repeated), g_steal_pointer(&names), err);
    if (!dataset)
        return NULL;
    strings_add_all(dataset->notes, notes);
    for (size_t v = 0; v < kept->len; v++) {
        const char *label = series_declared(cell_map_series(map, indices_at(kept, v)))->label;
        dataset->variables[v] = roles[indices_at(kept, v)];
        dataset->variables[v].label = map->names_by_labels ? NULL : g_strdup(label);
        annotate(&dataset->variables[v], map, cell_map_series(map, indices_at(kept, v)),
                 options->labels != NULL);
    }
    if (!read_values(map, kept, options, dataset, err))
        return NULL;
    if (repeated->len > 0)
        record_ids(map, dataset);
    if (!options->is_from_version_1)
        set_scores_aside(dataset);
    note_guesses(dataset);
    return g_steal_pointer(&dataset);
}

static Dataset *read_frames(Frame *frame, const Frame *sheet, const ReadOptions *options,
                            GPtrArray *notes, Error *err)
{
    const bool is_long = options->long_columns && !text_among(options->long_columns, "none");
    g_autoptr(Frame) wide = is_long ? long_table_widen(frame, options, notes, err) : NULL;
    if (is_long ? !wide : !options->long_columns && !long_table_check(frame, err))
        return NULL;
    g_autoptr(CellMap) map = cell_map_new(wide ? wide : frame, sheet, options, notes, err);
    g_autofree Variable *roles = map ? roles_assign(map, options, notes, err) : NULL;
    if (!roles || !version_1_check(map, options, err) ||
        !answer_scales_apply(map, roles, options, notes, err))
        return NULL;
    Dataset *dataset = build_dataset(map, roles, options, notes, err);
    if (dataset)
        describe_reading(frame, map, dataset);
    return dataset;
}

static bool check_text_options(const Table *table, const ReadOptions *options, Error *err)
{
    if (options->separator && !table->separator)
        return fail_usage(err, "--separator is for a file of text, which %s is not", table->name);
    return !options->header || !table->package ||
           fail_usage(err, "--header has no use, since %s names its own variables", table->package);
}

Dataset *dataset_load(const ReadOptions *options, Progress *progress, Error *err)
{
    /* The reader looks at its own errors, to add to their questions. */
    Error own;
    err = err ? err : &own;
    g_autoptr(GPtrArray) notes = strings_new();
    g_autoptr(Frame) frame = source_read_table(options, notes, progress, err);
    if (!frame)
        return NULL;
    g_autoptr(Frame) sheet =
        options->sheet_path ? source_read_sheet(options, frame->table, notes, progress, err) : NULL;
    if (options->sheet_path && !sheet)
        return NULL;
    if (options->worksheet && !frame->table->worksheet && !(sheet && sheet->table->worksheet)) {
        fail_usage(err, "--sheet is for a workbook, which %s is not; a sample sheet goes in --meta",
                   frame->table->name);
        return NULL;
    }
    if (!check_text_options(frame->table, options, err))
        return NULL;
    Dataset *dataset = read_frames(frame, sheet, options, notes, err);
    if (!dataset)
        table_show_corner(frame->table, err);
    return dataset;
}
