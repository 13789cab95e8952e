#include "data/load.h"

#include "data/layout.h"
#include "data/series.h"

typedef struct {
    Frame *frame, *sheet;
    Layout layout;
    Names *samples;
    GArray *places;     /* each sample's row or column in the frame */
    GArray *sheet_rows; /* and its row in the sheet */
    Names *names;
    GArray *series; /* Series, one for each of `names` */
    GPtrArray *notes;
} Loader;

static void loader_clear(Loader *loader)
{
    frame_free(loader->frame);
    frame_free(loader->sheet);
    names_free(loader->samples);
    names_free(loader->names);
    g_array_unref(loader->places);
    g_array_unref(loader->sheet_rows);
    g_array_unref(loader->series);
    g_ptr_array_unref(loader->notes);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Loader, loader_clear)

/* The rows' names, which must differ. Rows with no names are numbered. */
static Names *name_rows(const Frame *frame, size_t column, Error *err)
{
    g_autoptr(Names) names = names_new();
    for (size_t r = 0; r < frame->rows; r++) {
        g_autofree char *name = column == NOT_FOUND ? g_strdup("") : frame_label(frame, r, column);
        const size_t earlier = names_exact(names, name);
        if (earlier != NOT_FOUND) {
            fail(err, "%s: line %zu: the ID '%s' is repeated from line %zu; each row needs its own",
                 frame->table->name, frame->body[r]->line, name, frame->body[earlier]->line);
            return NULL;
        }
        g_autofree char *numbered = g_strdup_printf("row%zu", r + 1);
        names_add(names, *name ? name : numbered);
    }
    return g_steal_pointer(&names);
}

/* The columns other than names and row numbers. Their names must differ. */
static GArray *data_columns(const Frame *frame, size_t name_column, GPtrArray *notes, Error *err)
{
    g_autoptr(GArray) columns = indices_new();
    for (size_t c = 0; c < frame_width(frame); c++) {
        const char *name = names_at(frame->columns, c);
        const size_t earlier = names_exact(frame->columns, name);
        if (c == name_column || (c == 0 && frame_numbers_rows(frame, c)))
            continue;
        if (!*name) {
            strings_add(notes, "%s: skipped column %zu, which has no name.", frame->table->name,
                        c + 1);
        } else if (earlier != c) {
            fail(err, "%s: line %zu: the name '%s' is repeated, in columns %zu and %zu; rename one",
                 frame->table->name, frame->header_line, name, earlier + 1, c + 1);
            return NULL;
        } else {
            g_array_append_val(columns, c);
        }
    }
    return g_steal_pointer(&columns);
}

static void add_sample(Loader *loader, const char *name, size_t place)
{
    names_add(loader->samples, name);
    g_array_append_val(loader->places, place);
}

static void add_series(Loader *loader, const char *name, Series series)
{
    names_add(loader->names, name);
    g_array_append_val(loader->series, series);
}

static bool list_main_table(Loader *loader, Error *err)
{
    const Frame *frame = loader->frame;
    const bool in_rows = loader->layout.orientation == SAMPLES_IN_ROWS;
    g_autoptr(Names) rows = name_rows(frame, loader->layout.name_column, err);
    g_autoptr(GArray) columns =
        rows ? data_columns(frame, loader->layout.name_column, loader->notes, err) : NULL;
    if (!columns)
        return false;
    for (size_t r = 0; r < frame->rows; r++) {
        if (in_rows)
            add_sample(loader, names_at(rows, r), r);
        else
            add_series(loader, names_at(rows, r), (Series){ frame, true, r, loader->places });
    }
    g_autoptr(GPtrArray) annotations = strings_new();
    for (size_t i = 0; i < columns->len; i++) {
        const size_t c = indices_at(columns, i);
        const char *name = names_at(frame->columns, c);
        if (in_rows)
            add_series(loader, name, (Series){ frame, false, c, loader->places });
        else if (frame_is_text_column(frame, c))
            strings_add(annotations, "%s", name);
        else
            add_sample(loader, name, c);
    }
    notes_add_names(loader->notes, annotations, "column", "of text left out");
    return true;
}

/* Keeps the samples for which `row_of` gives a row, and lists the others. */
static void keep_samples(Loader *loader, const size_t *row_of, const char *why_not)
{
    g_autoptr(Names) all = loader->samples;
    g_autoptr(GArray) places = g_array_copy(loader->places);
    g_autoptr(GPtrArray) left_out = strings_new();
    loader->samples = names_new();
    g_array_set_size(loader->places, 0);
    g_array_set_size(loader->sheet_rows, 0);
    for (size_t i = 0; i < names_count(all); i++) {
        if (row_of[i] == NOT_FOUND) {
            strings_add(left_out, "%s", names_at(all, i));
            continue;
        }
        add_sample(loader, names_at(all, i), indices_at(places, i));
        g_array_append_val(loader->sheet_rows, row_of[i]);
    }
    notes_add_names(loader->notes, left_out, "sample", why_not);
}

static void match_samples(Loader *loader, const Names *keys)
{
    const size_t n = names_count(loader->samples);
    g_autofree size_t *row_of = NEW(size_t, n);
    g_autofree bool *used = NEW(bool, names_count(keys));
    for (size_t i = 0; i < n; i++) {
        const size_t row = names_find(keys, names_at(loader->samples, i));
        /* Letter case may differ, but not so that two samples share a row. */
        const bool mutual =
            row != NOT_FOUND && names_find(loader->samples, names_at(keys, row)) == i;
        row_of[i] = mutual ? row : NOT_FOUND;
        if (mutual)
            used[row] = true;
    }
    keep_samples(loader, row_of, "left out, with no row in the sheet");
    g_autoptr(GPtrArray) spare = strings_new();
    for (size_t r = 0; r < names_count(keys); r++)
        if (!used[r])
            strings_add(spare, "%s", names_at(keys, r));
    notes_add_names(loader->notes, spare, "row", "of the sheet with no data");
}

static bool join_sheet(Loader *loader, Error *err)
{
    const Frame *sheet = loader->sheet;
    g_autoptr(Names) keys = name_rows(sheet, loader->layout.key_column, err);
    g_autoptr(GArray) columns =
        keys ? data_columns(sheet, loader->layout.key_column, loader->notes, err) : NULL;
    if (!columns)
        return false;
    match_samples(loader, keys);
    for (size_t i = 0; i < columns->len; i++) {
        const size_t c = indices_at(columns, i);
        const char *name = names_at(sheet->columns, c);
        if (names_exact(loader->names, name) != NOT_FOUND)
            return fail(err, "%s: line %zu: '%s' is also a variable of %s; rename one of them",
                        sheet->table->name, sheet->header_line, name, loader->frame->table->name);
        add_series(loader, name, (Series){ sheet, false, c, loader->sheet_rows });
    }
    return true;
}

/* --ignore names variables and, where samples are columns, columns that are not samples. */
static bool drop_ignored(Loader *loader, const char *list, Error *err)
{
    if (!list)
        return true;
    g_autoptr(Names) names = loader->names;
    g_autoptr(GArray) series = loader->series;
    const size_t count = series->len;
    loader->names = names_new();
    loader->series = g_array_new(FALSE, FALSE, sizeof(Series));
    const size_t n = names_count(loader->samples);
    for (size_t i = 0; i < n && loader->layout.orientation == SAMPLES_IN_COLUMNS; i++)
        names_add(names, names_at(loader->samples, i));
    g_autofree bool *ignored = names_mask(names, list, "column", err);
    if (!ignored)
        return false;
    for (size_t v = 0; v < count; v++)
        if (!ignored[v])
            add_series(loader, names_at(names, v), g_array_index(series, Series, v));
    if (names_count(names) > count) {
        g_autofree size_t *row_of = NEW(size_t, n);
        for (size_t i = 0; i < n; i++) {
            const size_t row = loader->sheet ? indices_at(loader->sheet_rows, i) : i;
            row_of[i] = ignored[count + i] ? NOT_FOUND : row;
        }
        keep_samples(loader, row_of, "left out by --ignore");
    }
    return true;
}

static bool declare_roles(const Loader *loader, const ReadOptions *options, Dataset *dataset,
                          Error *err)
{
    g_autofree bool *covariate = names_mask(dataset->names, options->covariates, "column", err);
    g_autofree bool *factor = names_mask(dataset->names, options->factors, "column", err);
    g_autofree bool *numeric = names_mask(dataset->names, options->numerics, "column", err);
    if (!covariate || !factor || !numeric)
        return false;
    for (size_t v = 0; v < dataset_variables(dataset); v++) {
        Variable *variable = &dataset->variables[v];
        if (factor[v] && numeric[v])
            return fail_usage(err, "'%s' is named by both --factor and --numeric",
                              names_at(dataset->names, v));
        variable->is_feature =
            g_array_index(loader->series, Series, v).frame == loader->frame && !covariate[v];
        variable->type = factor[v] ? TYPE_FACTOR : TYPE_NUMBER;
        if (numeric[v])
            variable->type = TYPE_DECLARED_NUMBER;
    }
    return true;
}

static void describe_frame(const Frame *frame, GPtrArray *reading)
{
    const char separator = frame->table->separator;
    strings_add(reading, "%s: %s rows of %s columns, separated by %s%s%s%s%s.", frame->table->name,
                text_count(frame->rows).text, text_count(frame_width(frame)).text,
                separator == ',' ? "commas" : "", separator == ';' ? "semicolons" : "",
                separator == '\t' ? "tabs" : "", separator == ' ' ? "spaces" : "",
                frame->table->decimal_comma ? ", with decimal commas" : "");
}

static void describe_reading(const Loader *loader, GPtrArray *reading)
{
    describe_frame(loader->frame, reading);
    strings_add(reading, "The samples are its %s, because %s.",
                loader->layout.orientation == SAMPLES_IN_ROWS ? "rows" : "columns",
                loader->layout.evidence);
    if (!loader->sheet)
        return;
    describe_frame(loader->sheet, reading);
    strings_add(reading, "It is joined by the IDs in its column %zu (%s).",
                loader->layout.key_column + 1,
                names_at(loader->sheet->columns, loader->layout.key_column));
}

static Dataset *build_dataset(Loader *loader, const ReadOptions *options, Error *err)
{
    if (names_count(loader->samples) == 0 || names_count(loader->names) == 0) {
        fail(err, "%s: found no table of numbers", loader->frame->table->name);
        return NULL;
    }
    g_autoptr(Dataset) dataset =
        dataset_new(g_steal_pointer(&loader->samples), g_steal_pointer(&loader->names), err);
    if (!dataset || !declare_roles(loader, options, dataset, err))
        return NULL;
#pragma omp parallel for
    for (size_t v = 0; v < dataset_variables(dataset); v++)
        series_read(&g_array_index(loader->series, Series, v), dataset, v);
    /* A covariate's fault matters only once it is used. */
    for (size_t v = 0; v < dataset_variables(dataset); v++)
        if (dataset->variables[v].is_feature && !dataset_check(dataset, v, err))
            return NULL;
    g_ptr_array_extend_and_steal(dataset->notes, g_ptr_array_ref(loader->notes));
    describe_reading(loader, dataset->reading);
    return g_steal_pointer(&dataset);
}

Dataset *dataset_load(const ReadOptions *options, Progress *progress, Error *err)
{
    g_auto(Loader) loader = { .samples = names_new(),
                              .places = indices_new(),
                              .sheet_rows = indices_new(),
                              .names = names_new(),
                              .series = g_array_new(FALSE, FALSE, sizeof(Series)),
                              .notes = strings_new() };
    const bool id_may_be_anywhere = options->id && !options->sheet_path;
    loader.frame = frame_read(options->path, id_may_be_anywhere, loader.notes, progress, err);
    if (!loader.frame)
        return NULL;
    if (options->sheet_path) {
        loader.sheet = frame_read(options->sheet_path, true, loader.notes, progress, err);
        if (!loader.sheet)
            return NULL;
    }
    if (!layout_find(loader.frame, loader.sheet, options, &loader.layout, err) ||
        !list_main_table(&loader, err) || (loader.sheet && !join_sheet(&loader, err)) ||
        !drop_ignored(&loader, options->ignore, err))
        return NULL;
    return build_dataset(&loader, options, err);
}
