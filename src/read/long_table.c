#include "read/long_table.h"

#include "base/memory.h"
#include "read/list_offer.h"
#include "read/table_builder.h"
#include "read/vocabulary.h"

#include <math.h>

enum { MOST_COLUMNS_JUDGED = 40, MOST_OFFERS = 6, FEWEST_SAMPLES = 3 };

/* The rows of a frame, grouped by their labels in one column or several. */
typedef struct {
    Names *labels;      /* of the groups, in the order in which they first come */
    GArray *first_rows; /* of each group */
    size_t *group_of;   /* each row */
} Grouping;

static void grouping_free(Grouping *grouping)
{
    names_free(grouping->labels);
    g_array_unref(grouping->first_rows);
    g_free(grouping->group_of);
    g_free(grouping);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Grouping, grouping_free)

static size_t groups(const Grouping *grouping)
{
    return names_count(grouping->labels);
}

static char *joint_label(const Frame *frame, size_t row, const size_t *columns, size_t count)
{
    char *label = frame_label(frame, row, columns[0]);
    for (size_t i = 1; i < count; i++) {
        g_autofree char *start = label;
        g_autofree char *more = frame_label(frame, row, columns[i]);
        label = g_strconcat(start, "_", more, NULL);
    }
    return label;
}

/* NULL as soon as there are more than `most` groups. */
static Grouping *group_rows(const Frame *frame, const size_t *columns, size_t count, size_t most)
{
    g_autoptr(Grouping) grouping = NEW(Grouping, 1);
    *grouping = (Grouping){ names_new(), indices_new(), NEW(size_t, frame->rows) };
    for (size_t r = 0; r < frame->rows && groups(grouping) <= most; r++) {
        g_autofree char *label = joint_label(frame, r, columns, count);
        grouping->group_of[r] = names_intern(grouping->labels, label);
        if (grouping->group_of[r] == grouping->first_rows->len)
            g_array_append_val(grouping->first_rows, r);
    }
    return groups(grouping) <= most ? g_steal_pointer(&grouping) : NULL;
}

static bool is_same_cell(const TableRow *a, const TableRow *b, size_t column)
{
    return a->numbers[column] == b->numbers[column] ||
           (isnan(a->numbers[column]) && isnan(b->numbers[column]) &&
            text_equal(row_text(a, column), row_text(b, column)));
}

static bool is_constant_within(const Frame *frame, const Grouping *grouping, size_t column)
{
    for (size_t r = 0; r < frame->rows; r++)
        if (!is_same_cell(frame->body[r],
                          frame->body[indices_at(grouping->first_rows, grouping->group_of[r])],
                          column))
            return false;
    return true;
}

/* Whether the rows fill a quarter or more of the grid of samples and features, nearly all with a
 * cell of their own. */
static bool form_a_grid(const Frame *frame, const Grouping *samples, const Grouping *features)
{
    if (groups(samples) < FEWEST_SAMPLES || groups(samples) * groups(features) > 4 * frame->rows)
        return false;
    g_autofree bool *is_filled = NEW(bool, groups(samples) * groups(features));
    size_t repeats = 0;
    for (size_t r = 0; r < frame->rows; r++) {
        bool *cell = &is_filled[samples->group_of[r] * groups(features) + features->group_of[r]];
        repeats += *cell;
        *cell = true;
    }
    return 10 * repeats <= frame->rows;
}

static bool is_titled(const Frame *frame, size_t column, WordList words)
{
    return vocabulary_has(words, frame_title(frame, column));
}

static size_t count_titled(const Frame *frame, WordList words)
{
    size_t count = 0;
    for (size_t c = 0; c < frame_width(frame); c++)
        count += is_titled(frame, c, words);
    return count;
}

/* In German, a Probe is a sample. */
static bool is_probe(const Frame *frame, size_t column)
{
    return text_among(frame_title(frame, column), "probe");
}

static bool is_feature_title(const Frame *frame, size_t column)
{
    return is_titled(frame, column, WORDS_LONG_FEATURE) ||
           (is_titled(frame, column, WORDS_FEATURE_TITLE) && !is_probe(frame, column));
}

/* Ecologists count species at each site. */
static bool is_site(const Frame *frame, size_t column)
{
    return text_among(frame_title(frame, column), "site") &&
           count_titled(frame, WORDS_LONG_VALUE) > 0;
}

static bool may_name_samples(const Frame *frame, size_t column)
{
    return *frame_title(frame, column) && !is_feature_title(frame, column) &&
           (!is_titled(frame, column, WORDS_DESIGN) || is_site(frame, column)) &&
           (!is_titled(frame, column, WORDS_GENE_FACT) || is_probe(frame, column)) &&
           (frame_is_text_column(frame, column) ||
            vocabulary_names_ids(frame_title(frame, column)));
}

static bool may_hold_values(const Frame *frame, size_t column)
{
    const ColumnContents contents = frame_contents(frame, column);
    return *frame_title(frame, column) && contents.numbers > contents.texts &&
           !is_titled(frame, column, WORDS_DESIGN) &&
           !vocabulary_names_ids(frame_title(frame, column));
}

/* What the titles of a frame's columns say of where its values are. */
typedef struct {
    size_t titled;  /* columns that are called "value" or the like */
    size_t numeric; /* columns that may hold values */
} ValueColumns;

static ValueColumns count_value_columns(const Frame *frame)
{
    ValueColumns values = { .titled = count_titled(frame, WORDS_LONG_VALUE) };
    for (size_t c = 0; c < frame_width(frame); c++)
        values.numeric += may_hold_values(frame, c);
    return values;
}

/* Columns that describe a sample or a feature, as a limit of detection does, are never offered. */
static void offer_values(const Frame *frame, const Grouping *samples, const Grouping *features,
                         const char *start, GPtrArray *offers)
{
    const bool has_titled = count_value_columns(frame).titled > 0;
    for (size_t c = 0; c < frame_width(frame) && offers->len < MOST_OFFERS; c++)
        if ((has_titled ? is_titled(frame, c, WORDS_LONG_VALUE) : may_hold_values(frame, c)) &&
            !is_constant_within(frame, samples, c) && !is_constant_within(frame, features, c))
            strings_add(offers, "%s,%s", start, frame_title(frame, c));
}

/* `columns` has those of the samples, and then that of the features. */
static bool try_samples(const Frame *frame, const size_t *columns, size_t count,
                        const Grouping *features, GPtrArray *offers)
{
    g_autoptr(Grouping) samples =
        group_rows(frame, columns, count, 4 * frame->rows / groups(features));
    if (!samples || !form_a_grid(frame, samples, features) || 3 * groups(samples) > 2 * frame->rows)
        return false;
    g_autofree char *start = g_strdup_printf(
        "%s%s%s,%s", frame_title(frame, columns[0]), count > 1 ? "+" : "",
        count > 1 ? frame_title(frame, columns[1]) : "", frame_title(frame, columns[count]));
    offer_values(frame, samples, features, start, offers);
    return true;
}

/* Replicates give each cell several times, as wells do in qPCR, so all three titles must be sure.
 */
static void offer_replicated(const Frame *frame, size_t column, const Grouping *features,
                             GPtrArray *offers)
{
    for (size_t s = 0; s < frame_width(frame); s++) {
        g_autoptr(Grouping) samples = is_titled(frame, s, WORDS_SAMPLE_TITLE)
                                          ? group_rows(frame, &s, 1, frame->rows / groups(features))
                                          : NULL;
        g_autofree char *start =
            g_strdup_printf("%s,%s", frame_title(frame, s), frame_title(frame, column));
        if (samples && groups(samples) >= FEWEST_SAMPLES &&
            !is_constant_within(frame, samples, column))
            offer_values(frame, samples, features, start, offers);
    }
}

/* A sample is named by one column, or else by a person's ID and a column such as "visit". */
static void offer_with_features(const Frame *frame, size_t column, GPtrArray *offers)
{
    g_autoptr(Grouping) features = group_rows(frame, &column, 1, frame->rows / 2);
    const bool is_sure = is_feature_title(frame, column);
    if (!features || groups(features) < (is_sure ? 2U : 3U))
        return;
    for (size_t s = 0; s < frame_width(frame); s++)
        if (s != column && may_name_samples(frame, s) &&
            try_samples(frame, (size_t[]){ s, column }, 1, features, offers))
            return;
    for (size_t s = 0; is_sure && s < frame_width(frame); s++) {
        const bool is_id = s != column && may_name_samples(frame, s);
        for (size_t when = 0; is_id && when < frame_width(frame); when++)
            if (is_titled(frame, when, WORDS_DESIGN) &&
                try_samples(frame, (size_t[]){ s, when, column }, 2, features, offers))
                return;
    }
    if (is_sure && count_titled(frame, WORDS_LONG_VALUE) > 0)
        offer_replicated(frame, column, features, offers);
}

/* Repeated measures form a grid too, of people and visits. So the titles must say that a column
 * holds features or values, unless there is only one column of numbers and so no other reading. */
static bool may_name_features(const Frame *frame, size_t column, ValueColumns values)
{
    if (is_feature_title(frame, column))
        return values.titled > 0 || frame_is_text_column(frame, column);
    return (values.numeric == 1 || (values.titled > 0 && values.numeric <= 2)) &&
           frame_is_text_column(frame, column) && !is_titled(frame, column, WORDS_DESIGN) &&
           !is_titled(frame, column, WORDS_SAMPLE_TITLE) && !frame_is_date_column(frame, column) &&
           !text_among(frame_title(frame, column), "id");
}

/* As features, "Assay" is likelier than "OlinkID", and both are likelier than any other title. */
static size_t rank_as_features(const Frame *frame, size_t column)
{
    return is_feature_title(frame, column) ? is_titled(frame, column, WORDS_ID_TITLE) : 2;
}

/* The likeliest come first. Among equals, samples are taken to stand to the left of features. */
static GPtrArray *list_readings(const Frame *frame)
{
    GPtrArray *offers = strings_new();
    const ValueColumns values = count_value_columns(frame);
    for (size_t rank = 0; rank <= 2; rank++)
        for (size_t c = frame_width(frame); c-- > 0;)
            if (rank_as_features(frame, c) == rank && may_name_features(frame, c, values))
                offer_with_features(frame, c, offers);
    return offers;
}

bool long_table_check(const Frame *frame, Error *err)
{
    if (frame_width(frame) > MOST_COLUMNS_JUDGED || format_has_sample_columns(&frame->format))
        return true;
    g_autoptr(GPtrArray) offers = list_readings(frame);
    if (offers->len == 0)
        return true;
    g_autofree char *quoted = g_shell_quote(offers->pdata[0]);
    error_set(err, ERROR_DATA, "long",
              "%s: this looks like a long table, with a row for each value; name its columns of "
              "samples, features and values, as in --long %s, or say --long none",
              frame->table->name, quoted);
    for (size_t i = 0; i < offers->len; i++)
        error_offer(err, offers->pdata[i]);
    error_offer(err, "none");
    return false;
}

/* The columns that --long names, and what follows from them. */
typedef struct {
    const Frame *frame;
    GArray *columns; /* those of the samples, then that of the features, then that of the values */
    size_t feature_column, value_column;
    Grouping *samples, *features;
    GArray *covariates; /* columns */
} LongTable;

static bool find_columns(LongTable *table, const char *list, Error *err)
{
    const Names *titles = table->frame->columns;
    g_auto(GStrv) parts = g_strsplit(list, ",", 2);
    if (parts[0] && names_find(titles, parts[0]) == NOT_FOUND)
        g_strdelimit(parts[0], "+", ',');
    g_autofree char *names = g_strjoinv(",", parts);
    table->columns = names_select(titles, names, "column", err);
    if (!table->columns)
        return false;
    const size_t count = table->columns->len;
    if (count < 3)
        return fail_usage(err, "--long needs three different columns: SAMPLE,FEATURE,VALUE");
    table->feature_column = indices_at(table->columns, count - 2);
    table->value_column = indices_at(table->columns, count - 1);
    return true;
}

/* Values that are mostly words are left for --codes. */
static bool check_rows(const LongTable *table, const char *na, Error *err)
{
    const Frame *frame = table->frame;
    const bool are_words = frame_is_text_column(frame, table->value_column);
    for (size_t r = 0; r < frame->rows; r++) {
        const TableRow *row = frame->body[r];
        const char *value = row_text(row, table->value_column);
        if (row_is_blank(row, indices_at(table->columns, 0)) ||
            row_is_blank(row, table->feature_column))
            return fail(err, "line %zu names no sample or no feature; leave it out with --skip",
                        row->line);
        if (are_words || !isnan(row->numbers[table->value_column]) ||
            frame_spells_missing(frame, value) || dialect_is_below_limit(value))
            continue;
        g_autofree char *cell = frame_label(frame, r, table->value_column);
        error_set(
            err, ERROR_DATA, "na",
            "line %zu: '%.40s' is not a number; correct it, or name it in --na if it means missing",
            row->line, cell);
        if (!strchr(cell, ','))
            list_offer(err, "na", na, cell);
        return false;
    }
    return true;
}

static void find_covariates(LongTable *table, GPtrArray *notes)
{
    const Frame *frame = table->frame;
    g_autoptr(GPtrArray) left_out = strings_new();
    const size_t id = indices_at(table->columns, 0);
    for (size_t c = 0; c < frame_width(frame); c++) {
        if (c == id || c == table->feature_column || c == table->value_column ||
            !*frame_title(frame, c))
            continue;
        if (is_constant_within(frame, table->samples, c))
            g_array_append_val(table->covariates, c);
        else
            strings_add(left_out, "%s", frame_title(frame, c));
    }
    notes_add_names(notes, left_out, "column", "left out, for changing within a sample");
}

static void name_columns(const LongTable *table, Frame *wide)
{
    const Frame *frame = table->frame;
    names_add(wide->columns, frame_title(frame, indices_at(table->columns, 0)));
    for (size_t i = 0; i < table->covariates->len; i++) {
        const size_t c = indices_at(table->covariates, i);
        DeclaredColumn *column =
            table_declare(wide->table, names_add(wide->columns, frame_title(frame, c)));
        *column = *table_declared(frame->table, c);
        column->why_covariate = "constant within each sample";
        if (column->value_labels)
            g_hash_table_ref(column->value_labels);
    }
    GHashTable *labels = table_declared(frame->table, table->feature_column)->value_labels;
    for (size_t f = 0; f < groups(table->features); f++) {
        const char *code = names_at(table->features->labels, f);
        const char *label = labels ? g_hash_table_lookup(labels, code) : NULL;
        table_declare(wide->table, names_add(wide->columns, label && *label ? label : code))
            ->is_feature = true;
    }
}

static void copy_cell(const TableRow *from, size_t column, const TableRow *to, size_t place)
{
    to->numbers[place] = from->numbers[column];
    to->texts[place] = column < from->spelled ? from->texts[column] : NULL;
}

static void make_sample_rows(const LongTable *table, Frame *wide)
{
    const size_t width = frame_width(wide);
    g_autofree char **texts = NEW(char *, width);
    wide->rows = groups(table->samples);
    wide->body = NEW(const TableRow *, wide->rows);
    for (size_t s = 0; s < wide->rows; s++) {
        const TableRow *first = table->frame->body[indices_at(table->samples->first_rows, s)];
        g_autofree char *id = row_label(first, indices_at(table->columns, 0));
        texts[0] = id;
        wide->body[s] = table_make_row(wide->table, first->line, texts, width, width);
        for (size_t i = 0; i < table->covariates->len; i++)
            copy_cell(first, indices_at(table->covariates, i), wide->body[s], 1 + i);
    }
}

static bool fail_given_twice(const LongTable *table, size_t row, Error *err)
{
    const size_t sample = table->samples->group_of[row];
    const size_t feature = table->features->group_of[row];
    size_t earlier = 0;
    while (table->samples->group_of[earlier] != sample ||
           table->features->group_of[earlier] != feature)
        earlier++;
    return fail(err,
                "lines %zu and %zu both give %s for %s; if another column tells such samples "
                "apart, add it, as in --long 'id+visit,FEATURE,VALUE'; average replicates "
                "beforehand; or leave one out with --skip",
                table->frame->body[earlier]->line, table->frame->body[row]->line,
                names_at(table->features->labels, feature),
                names_at(table->samples->labels, sample));
}

static bool fill_values(const LongTable *table, const Frame *wide, Error *err)
{
    g_autofree bool *is_given = NEW(bool, wide->rows *groups(table->features));
    for (size_t r = 0; r < table->frame->rows; r++) {
        const size_t sample = table->samples->group_of[r];
        const size_t feature = table->features->group_of[r];
        if (is_given[sample * groups(table->features) + feature])
            return fail_given_twice(table, r, err);
        is_given[sample * groups(table->features) + feature] = true;
        copy_cell(table->frame->body[r], table->value_column, wide->body[sample],
                  1 + table->covariates->len + feature);
    }
    return true;
}

static bool widen(LongTable *table, Frame *wide, GPtrArray *notes, Error *err)
{
    const Frame *frame = table->frame;
    g_autoptr(Grouping) samples = table->samples = group_rows(
        frame, &g_array_index(table->columns, size_t, 0), table->columns->len - 2, frame->rows);
    g_autoptr(Grouping) features = table->features =
        group_rows(frame, &table->feature_column, 1, frame->rows);
    g_assert(samples && features);
    const size_t cells = groups(samples) * (groups(features) + frame_width(frame));
    if (!table_check_size(cells, cells * (sizeof(double) + sizeof(char *)), err))
        return false;
    find_covariates(table, notes);
    name_columns(table, wide);
    make_sample_rows(table, wide);
    return fill_values(table, wide, err);
}

Frame *long_table_widen(const Frame *frame, const ReadOptions *options, GPtrArray *notes,
                        Error *err)
{
    g_autoptr(Frame) wide = frame_new(table_new(frame->table->name), options->na);
    wide->format = (KnownFormat){ .evidence = "--long names their column",
                                  .orientation = SAMPLES_IN_ROWS,
                                  .has_names_first = true };
    g_autoptr(GArray) covariates = indices_new();
    LongTable table = { .frame = frame, .covariates = covariates };
    const bool ok = find_columns(&table, options->long_columns, err) &&
                    check_rows(&table, options->na, err) && widen(&table, wide, notes, err);
    g_clear_pointer(&table.columns, g_array_unref);
    if (!ok)
        error_prefix(err, frame->table->name);
    return ok ? g_steal_pointer(&wide) : NULL;
}
