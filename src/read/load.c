#include "read/load.h"

#include "read/dialect.h"
#include "read/roles.h"

enum { BLOCK_VARIABLES = 64, BLOCK_SAMPLES = 256, FEW_CELLS = 1 << 15 };

static void describe_frame(const Frame *frame, GPtrArray *reading)
{
    const Table *table = frame->table;
    const size_t made = frame->format.made_rows ? frame->format.made_rows->len : 0;
    g_autofree char *name = g_path_get_basename(table->name);
    strings_add(reading, "%s: %s rows of %s columns, separated by %s%s%s%s.", name,
                text_count(frame->rows - made).text, text_count(frame_width(frame)).text,
                dialect_separator_name(table->separator),
                table->decimal >= DECIMAL_COMMA ? ", with decimal commas" : "",
                table->encoding ? ", in " : "", table->encoding ? table->encoding : "");
}

static void describe_reading(const Plan *plan, Dataset *dataset)
{
    dataset->samples_in_columns = plan->layout.orientation == SAMPLES_IN_COLUMNS;
    for (size_t i = 0; i < plan->other_columns->len; i++) {
        const OtherColumn *aside = &g_array_index(plan->other_columns, OtherColumn, i);
        dataset_add_other_column(dataset, aside->name, aside->role, aside->in_sheet);
    }
    describe_frame(plan->frame, dataset->reading);
    strings_add(dataset->reading, "The samples are its %s, because %s.",
                dataset->samples_in_columns ? "columns" : "rows", plan->layout.evidence);
    dataset->orientation_reason = plan->layout.evidence;
    dataset->orientation_is_inferred = plan->layout.is_inferred;
    dataset->orientation_follows_mentions = plan->layout.follows_mentions;
    if (!plan->sheet)
        return;
    describe_frame(plan->sheet, dataset->reading);
    strings_add(dataset->reading, "It is joined by the IDs in its column %zu (%s).",
                plan->layout.key_column + 1, frame_title(plan->sheet, plan->layout.key_column));
}

static void record_ids(const Plan *plan, Dataset *dataset)
{
    const Frame *frame = plan->frame;
    dataset->ids = names_new();
    dataset->id_places = names_new();
    for (size_t i = 0; i < plan->places->len; i++) {
        const size_t place = indices_at(plan->places, i);
        g_autofree char *where =
            plan->layout.orientation == SAMPLES_IN_ROWS
                ? g_strdup_printf("%s: line %zu", frame->table->name, frame->body[place]->line)
                : g_strdup_printf("%s: column %zu", frame->table->name, place + 1);
        names_add(dataset->ids, names_at(plan->ids, i));
        names_add(dataset->id_places, where);
    }
}

/* Text needs no excuse for being a covariate. */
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

static void offer_adding(Error *err, const char *setting, const char *present, const char *more)
{
    g_autofree char *answer =
        g_strdup_printf("--%s %s%s%s", setting, present ? present : "", present ? "," : "", more);
    if (!present || *present != '@')
        error_offer(err, answer);
}

static bool ask_about_fault(const Series *series, const char *name, const ReadOptions *options,
                            Error *err)
{
    err->ask = "na";
    g_autofree char *spellings = series_bad_spellings(series);
    if (spellings)
        offer_adding(err, "na", options->na, spellings);
    offer_adding(err, "ignore", options->ignore, name);
    offer_adding(err, "factor", options->factors, name);
    return false;
}

/* In blocks, so that turning the table on its side stays in the cache. */
static void copy_numbers(const Plan *plan, const GArray *kept, Dataset *dataset)
{
    const size_t n = dataset_samples(dataset);
    const size_t p = kept->len;
#pragma omp parallel for collapse(2) if (n * p > FEW_CELLS)
    for (size_t first_variable = 0; first_variable < p; first_variable += BLOCK_VARIABLES)
        for (size_t first = 0; first < n; first += BLOCK_SAMPLES)
            for (size_t v = first_variable; v < MIN(first_variable + BLOCK_VARIABLES, p); v++)
                series_copy(plan_series(plan, indices_at(kept, v)), first,
                            MIN(first + BLOCK_SAMPLES, n), matrix_row(dataset->values, v));
}

static bool read_values(const Plan *plan, const GArray *kept, const ReadOptions *options,
                        Dataset *dataset, Error *err)
{
    g_autofree char **remarks = NEW(char *, kept->len);
    copy_numbers(plan, kept, dataset);
#pragma omp parallel for schedule(guided) if (kept->len * dataset_samples(dataset) > FEW_CELLS)
    for (size_t v = 0; v < kept->len; v++)
        remarks[v] = series_read(plan_series(plan, indices_at(kept, v)), dataset, v);
    for (size_t v = 0; v < kept->len; v++)
        if (remarks[v])
            g_ptr_array_add(dataset->notes, remarks[v]);
    /* A covariate's fault matters only once it is used. */
    for (size_t v = 0; v < kept->len; v++)
        if (dataset->variables[v].is_feature && !dataset_check(dataset, v, err))
            return ask_about_fault(plan_series(plan, indices_at(kept, v)),
                                   names_at(dataset->names, v), options, err);
    return true;
}

static Dataset *build_dataset(const Plan *plan, const Variable *roles, const ReadOptions *options,
                              const GPtrArray *notes, Error *err)
{
    g_autoptr(GArray) kept = indices_new();
    g_autoptr(Names) names = names_new();
    for (size_t v = 0; v < names_count(plan->names); v++) {
        if (!plan->ignored[v]) {
            g_array_append_val(kept, v);
            names_add(names, names_at(plan->names, v));
        }
    }
    if (names_count(plan->ids) == 0 || kept->len == 0) {
        fail(err, "%s: found no table of numbers", plan->frame->table->name);
        return NULL;
    }
    g_autoptr(GPtrArray) repeated = strings_new();
    g_autoptr(Dataset) dataset =
        dataset_new(names_made_distinct(plan->ids, repeated), g_steal_pointer(&names), err);
    if (!dataset)
        return NULL;
    for (size_t i = 0; i < notes->len; i++)
        strings_add(dataset->notes, "%s", (const char *)notes->pdata[i]);
    for (size_t v = 0; v < kept->len; v++)
        dataset->variables[v] = roles[indices_at(kept, v)];
    if (!read_values(plan, kept, options, dataset, err))
        return NULL;
    if (repeated->len > 0)
        record_ids(plan, dataset);
    note_guesses(dataset);
    describe_reading(plan, dataset);
    return g_steal_pointer(&dataset);
}

static bool main_table_options(const ReadOptions *options, TableOptions *table, Error *err)
{
    *table = (TableOptions){ .path = options->path,
                             .encoding = options->encoding,
                             .keep_spelling = options->id && !options->sheet_path };
    if (options->separator)
        table->separator = dialect_separator_named(options->separator);
    if (options->separator && !table->separator)
        return fail_usage(err, "--separator needs one character, or tab or space");
    if (!options->decimal)
        return true;
    table->decimal =
        text_among(options->decimal, "comma ,") ? DECIMAL_COMMA_GROUPED : DECIMAL_POINT;
    return text_among(options->decimal, "comma , point .") ||
           fail_usage(err, "--decimal needs point or comma");
}

/* The sheet has a decimal mark of its own, and takes the user's only where it does not show one. */
static Frame *read_sheet(const ReadOptions *options, DecimalMark named, GPtrArray *notes,
                         Progress *progress, Error *err)
{
    TableOptions table = { options->sheet_path, options->encoding, .keep_spelling = true };
    Frame *sheet = frame_read(&table, options->na, notes, progress, err);
    if (sheet || named == DECIMAL_AUTO || !text_equal(err->ask, "decimal"))
        return sheet;
    table.decimal = named;
    return frame_read(&table, options->na, notes, progress, err);
}

Dataset *dataset_load(const ReadOptions *options, Progress *progress, Error *err)
{
    TableOptions table;
    if (!main_table_options(options, &table, err))
        return NULL;
    g_autoptr(GPtrArray) notes = strings_new();
    g_autoptr(Frame) frame = frame_read(&table, options->na, notes, progress, err);
    if (!frame)
        return NULL;
    g_autoptr(Frame) sheet = NULL;
    if (options->sheet_path) {
        sheet = read_sheet(options, table.decimal, notes, progress, err);
        if (!sheet)
            return NULL;
    }
    g_autoptr(Plan) plan = plan_new(frame, sheet, options, notes, err);
    g_autofree Variable *roles = plan ? roles_assign(plan, options, err) : NULL;
    return roles ? build_dataset(plan, roles, options, notes, err) : NULL;
}
