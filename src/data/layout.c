#include "data/layout.h"

#include "base/text.h"
#include "data/join.h"
#include "data/vocabulary.h"

#include <math.h>
#include <string.h>

enum {
    NAMES_SAMPLED = 64,
    EDGE_COLUMNS = 64,
    NAMES_SHOWN = 3,
    MOST_LEVELS = 100,
    LONGEST_STEM = 4
};

/* In a wide table only the columns near either side can be anything but data. */
static size_t next_outer_column(const Frame *frame, size_t column)
{
    const size_t width = frame_width(frame);
    return column + 1 == EDGE_COLUMNS && width > (size_t)2 * EDGE_COLUMNS ? width - EDGE_COLUMNS
                                                                          : column + 1;
}

/* Labels that mostly differ are names, even if a slip repeats one; a factor repeats them all. */
static bool mostly_distinct(const Frame *frame, size_t column)
{
    g_autoptr(Names) labels = frame_labels(frame, column);
    size_t distinct = 0;
    for (size_t r = 0; r < frame->rows; r++)
        distinct += names_exact(labels, names_at(labels, r)) == r;
    return 5 * distinct >= 4 * frame->rows || distinct > MOST_LEVELS;
}

/* "protein" may also stand over a measurement. */
static bool is_titled_as_ids(const Frame *frame, size_t column)
{
    const char *title = frame_title(frame, column);
    if (!vocabulary_names_ids(title))
        return false;
    const Contents contents = frame_contents(frame, column);
    return contents.texts > contents.numbers || vocabulary_has(WORDS_ID_TITLE, title) ||
           vocabulary_has(WORDS_SAMPLE_TITLE, title) ||
           (column == 0 && contents.fractions == 0 &&
            !text_among(title, "protein proteins lipid lipids") && mostly_distinct(frame, column));
}

static bool holds_names(const Frame *frame, size_t column)
{
    return frame_is_text_column(frame, column) && mostly_distinct(frame, column) &&
           !vocabulary_has(WORDS_DESIGN, frame_title(frame, column));
}

static size_t find_name_column(const Frame *frame)
{
    const size_t width = frame_width(frame);
    if (frame->format.evidence)
        return 0;
    const size_t first = frame_numbers_rows(frame, 0) ? 1 : 0;
    if (first == width)
        return NOT_FOUND;
    const bool is_empty = frame_is_empty_column(frame, first);
    if ((!*frame_title(frame, first) && !is_empty) || holds_names(frame, first) ||
        (is_titled_as_ids(frame, first) &&
         !vocabulary_has(WORDS_DESIGN, frame_title(frame, first))))
        return first;
    for (size_t c = first + 1; c < width; c = next_outer_column(frame, c)) {
        const char *title = frame_title(frame, c);
        if (text_among(title, "id") || vocabulary_has(WORDS_SAMPLE_TITLE, title) ||
            (is_titled_as_ids(frame, c) && mostly_distinct(frame, c)))
            return c;
    }
    if (is_empty && first + 1 < width && holds_names(frame, first + 1))
        return first + 1;
    /* Names that come last must at least be the only text. */
    for (size_t c = first; c + 1 < width; c = next_outer_column(frame, c))
        if (frame_is_text_column(frame, c))
            return NOT_FOUND;
    return holds_names(frame, width - 1) ? width - 1 : NOT_FOUND;
}

/* What the clues look at. */
typedef struct {
    const Frame *frame;
    const ReadOptions *options;
    size_t name_column;
    const Names *row_names; /* empty if there are none */
} Scene;

static Orientation either(bool in_rows, bool in_columns)
{
    if (in_rows == in_columns)
        return SAMPLES_AUTO;
    return in_rows ? SAMPLES_IN_ROWS : SAMPLES_IN_COLUMNS;
}

/* How many of the first names are of a kind. */
static size_t count_of_kind(const Names *names, Words words)
{
    size_t count = 0;
    for (size_t i = 0; i < MIN(names_count(names), NAMES_SAMPLED); i++)
        count += vocabulary_has(words, names_at(names, i));
    return count;
}

static bool mostly(const Names *names, Words words)
{
    const size_t count = count_of_kind(names, words);
    return count > 1 && 2 * count > MIN(names_count(names), NAMES_SAMPLED);
}

/* A row of units has no name of its own, and a sample that failed has one word throughout. */
static Orientation by_label_row(const Scene *scene)
{
    const Frame *frame = scene->frame;
    if (scene->name_column == NOT_FOUND || frame->rows < 2)
        return SAMPLES_AUTO;
    const char *name = names_at(scene->row_names, 0);
    if (text_among(name, "label class group"))
        return either(false, !text_equal(name, names_at(scene->row_names, 1)));
    if (text_among(name, " unit units") || row_numbers(frame->body[0]) > 0 ||
        vocabulary_has(WORDS_SAMPLE_NAME, name) || vocabulary_has(WORDS_SAMPLE_LIKE, name))
        return SAMPLES_AUTO;
    const char *first = NULL;
    for (size_t c = 0; c < frame_width(frame); c++) {
        if (!frame_is_text(frame, 0, c) || isnan(frame->body[frame->rows - 1]->numbers[c]))
            continue;
        if (first && !text_equal(first, row_text(frame->body[0], c)))
            return SAMPLES_IN_COLUMNS;
        first = row_text(frame->body[0], c);
    }
    return SAMPLES_AUTO;
}

static Orientation by_corner(const Scene *scene)
{
    if (scene->name_column == NOT_FOUND)
        return SAMPLES_AUTO;
    const char *title = frame_title(scene->frame, scene->name_column);
    /* "Sample" over a column of genes names the header's row, not its own column. */
    return either(vocabulary_has(WORDS_SAMPLE_TITLE, title) &&
                      !mostly(scene->frame->columns, WORDS_SAMPLE_NAME) &&
                      !mostly(scene->row_names, WORDS_FEATURE_NAME),
                  vocabulary_has(WORDS_FEATURE_TITLE, title));
}

static Orientation by_sure_names(const Scene *scene)
{
    const Names *rows = scene->row_names;
    const Names *columns = scene->frame->columns;
    return either(mostly(rows, WORDS_SAMPLE_NAME) || mostly(columns, WORDS_FEATURE_NAME) ||
                      count_of_kind(columns, WORDS_KNOWN_GENE) > 1,
                  mostly(columns, WORDS_SAMPLE_NAME) || mostly(rows, WORDS_FEATURE_NAME) ||
                      count_of_kind(rows, WORDS_KNOWN_GENE) > 1);
}

static Orientation by_no_names(const Scene *scene)
{
    return either(scene->name_column == NOT_FOUND, false);
}

static Orientation by_gene_facts(const Scene *scene)
{
    return either(false, count_of_kind(scene->frame->columns, WORDS_GENE_FACT) > 0);
}

static Orientation by_covariate_names(const Scene *scene)
{
    const Names *columns = scene->frame->columns;
    /* "time1", "time2", ... all across the header may as well be samples. */
    return either(count_of_kind(columns, WORDS_DESIGN) > 0 && !mostly(columns, WORDS_DESIGN) &&
                      names_find(columns, "total") == NOT_FOUND &&
                      !mostly(columns, WORDS_SAMPLE_LIKE),
                  vocabulary_has(WORDS_DESIGN, names_at(scene->row_names, 0)) &&
                      !mostly(scene->row_names, WORDS_DESIGN));
}

static Orientation by_likely_names(const Scene *scene)
{
    return either(mostly(scene->row_names, WORDS_SAMPLE_LIKE),
                  mostly(scene->frame->columns, WORDS_SAMPLE_LIKE));
}

static Orientation by_traits(const Scene *scene)
{
    return either(count_of_kind(scene->frame->columns, WORDS_TRAIT) > 1,
                  count_of_kind(scene->row_names, WORDS_TRAIT) > 1);
}

static Orientation by_label_column(const Scene *scene)
{
    const Frame *frame = scene->frame;
    for (size_t c = 0; c < frame_width(frame); c = next_outer_column(frame, c))
        if (c != scene->name_column && frame_is_text_column(frame, c) &&
            !vocabulary_has(WORDS_ANNOTATION, frame_title(frame, c)) && !mostly_distinct(frame, c))
            return SAMPLES_IN_ROWS;
    return SAMPLES_AUTO;
}

static bool mentions_any(const char *list, const Names *names)
{
    g_auto(GStrv) pieces = g_strsplit_set(list ? list : "", ",=\n", -1);
    for (size_t i = 0; pieces[i]; i++)
        if (*pieces[i] && names_find(names, pieces[i]) != NOT_FOUND)
            return true;
    return false;
}

static Orientation by_settings(const Scene *scene)
{
    return either(mentions_any(scene->options->mentioned, scene->frame->columns),
                  mentions_any(scene->options->mentioned, scene->row_names));
}

static Orientation by_row_numbers(const Scene *scene)
{
    return either(frame_counts_rows(scene->frame, scene->name_column), false);
}

/* Under a bare ID, "r1, r2, ..." are samples; "g1" and "f1" may be features. */
static Orientation by_serial_ids(const Scene *scene)
{
    const Names *ids = scene->row_names;
    const char *first = names_at(ids, 0);
    const size_t stem = strcspn(first, "0123456789");
    bool serial = text_among(frame_title(scene->frame, scene->name_column), "id") && stem > 0 &&
                  stem <= LONGEST_STEM && !(stem == 1 && strchr("gGfF", first[0]));
    for (size_t i = 0; serial && i < MIN(names_count(ids), NAMES_SAMPLED); i++) {
        const char *id = names_at(ids, i);
        serial = strncmp(id, first, stem) == 0 && id[stem] &&
                 !id[stem + strspn(id + stem, "0123456789")];
    }
    return either(serial, false);
}

/* The surest first. Those after by_no_names can count on a column of names. */
static const struct {
    Orientation (*find)(const Scene *scene);
    const char *evidence;
} clues[] = {
    { by_label_row, "a row of labels stands under the header" },
    { by_corner, "the title over the names says what they are" },
    { by_sure_names, "the names are those of samples, genes or probes" },
    { by_no_names, "the rows have no names" },
    { by_gene_facts, "other columns describe the features" },
    { by_covariate_names, "a variable is named as covariates are" },
    { by_likely_names, "they are named as samples are" },
    { by_traits, "the variables are named as measurements are" },
    { by_label_column, "a column holds labels" },
    { by_settings, "the settings name its variables" },
    { by_serial_ids, "they have serial IDs" },
    { by_row_numbers, "the rows are only numbered" },
};

static bool settle(Layout *layout, Orientation orientation, const char *evidence)
{
    layout->orientation = orientation;
    layout->evidence = evidence;
    return orientation != SAMPLES_AUTO;
}

static char *first_names(const Names *names, size_t skipped)
{
    g_autoptr(GPtrArray) first = strings_new();
    for (size_t i = 0; i < names_count(names) && first->len < NAMES_SHOWN; i++)
        if (i != skipped)
            g_ptr_array_add(first, text_shorten(names_at(names, i), 20));
    return text_list(first, NAMES_SHOWN);
}

static bool orient_alone(const Frame *frame, const ReadOptions *options, Layout *layout, Error *err)
{
    g_autoptr(Names) row_names =
        layout->name_column == NOT_FOUND ? names_new() : frame_labels(frame, layout->name_column);
    const Scene scene = { frame, options, layout->name_column, row_names };
    for (size_t i = 0; i < G_N_ELEMENTS(clues); i++)
        if (settle(layout, clues[i].find(&scene), clues[i].evidence))
            return true;
    g_autofree char *down = first_names(row_names, NOT_FOUND);
    g_autofree char *across = first_names(frame->columns, layout->name_column);
    return fail_asking(err, "samples-in",
                       "%s: nothing shows whether the samples are the %s rows (%s, ...) or the %s "
                       "columns (%s, ...); say --samples-in rows or --samples-in columns",
                       frame->table->name, text_count(frame->rows).text, down,
                       text_count(frame_width(frame) - 1).text, across);
}

/* Square and symmetric, or half filled, with ones down the diagonal or the same names both ways. */
static bool is_association_matrix(const Frame *frame)
{
    const size_t n = frame->rows;
    if (n < 2 || frame_width(frame) < n || frame_width(frame) > n + 2)
        return false;
    const size_t skip = frame_width(frame) - n;
    bool ones = n > 2;
    bool same_names = skip > 0;
    for (size_t i = 0; i < n; i++) {
        const double *row = frame->body[i]->numbers + skip;
        for (size_t j = 0; j < i; j++)
            if (fabs(row[j] - frame->body[j]->numbers[skip + i]) > 1e-6 * fabs(row[j]))
                return false;
        ones &= fabs(row[i] - 1) < 1e-6;
        same_names = same_names &&
                     text_equal(row_text(frame->body[i], skip - 1), frame_title(frame, skip + i));
    }
    return ones || same_names;
}

bool layout_find(const Frame *frame, const Frame *sheet, const ReadOptions *options, Layout *layout,
                 Error *err)
{
    if (is_association_matrix(frame))
        return fail(err,
                    "%s: this is a correlation matrix, or one of covariances or distances; give "
                    "the measurements that it was made from",
                    frame->table->name);
    *layout = (Layout){ .name_column = find_name_column(frame), .key_column = NOT_FOUND };
    if (options->id && names_find(frame->columns, options->id) != NOT_FOUND)
        layout->name_column = names_find(frame->columns, options->id);
    else if (options->id && !sheet &&
             !names_require(frame->columns, options->id, "column", &layout->name_column, err))
        return false;
    const bool names_annotation = options->labels || options->sample_columns;
    const bool is_settled =
        settle(layout, options->orientation, "--samples-in says so") ||
        settle(layout, either(false, frame->format.evidence), frame->format.evidence) ||
        settle(layout, either(false, names_annotation), "the settings name its columns so");
    if (sheet)
        return join_find_key(frame, sheet, options->id, layout, err);
    const bool ids_are_samples = options->id && !vocabulary_has(WORDS_FEATURE_TITLE, options->id);
    return is_settled || settle(layout, either(ids_are_samples, false), "--id names a column") ||
           orient_alone(frame, options, layout, err);
}
