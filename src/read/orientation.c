#include "read/orientation.h"

#include "read/vocabulary.h"

#include <math.h>

enum {
    NAMES_SAMPLED = 64,
    MOST_LEVELS = 100,
    FEWEST_SAMPLES = 5,
    MANY_ROWS = 500,
    HIGHEST_RATING = 100
};

static Orientation either(bool in_rows, bool in_columns)
{
    if (in_rows == in_columns)
        return SAMPLES_AUTO;
    return in_rows ? SAMPLES_IN_ROWS : SAMPLES_IN_COLUMNS;
}

/* How many of the first names are of a kind. */
static size_t count_of_kind(const Names *names, WordList words)
{
    size_t count = 0;
    for (size_t i = 0; i < MIN(names_count(names), NAMES_SAMPLED); i++)
        count += vocabulary_has(words, names_at(names, i));
    return count;
}

static bool mostly(const Names *names, WordList words)
{
    const size_t count = count_of_kind(names, words);
    return count > 1 && 2 * count > MIN(names_count(names), NAMES_SAMPLED);
}

/* The words that the first row has in place of numbers, if it has a name and is no sample. */
typedef struct {
    size_t cells, distinct;
} WordRow;

static WordRow first_row_words(const TableSides *sides)
{
    const Frame *frame = sides->frame;
    WordRow words = { 0 };
    if (sides->name_column == NOT_FOUND || frame->rows < 2)
        return words;
    const char *name = names_at(sides->row_names, 0);
    if (frame_spells_missing(frame, name) || row_numbers(frame->body[0]) > 0 ||
        vocabulary_has(WORDS_SAMPLE_NAME, name) || vocabulary_has(WORDS_SAMPLE_LIKE, name))
        return words;
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t c = 0; c < frame_width(frame); c++) {
        if (frame_is_text(frame, 0, c) && !isnan(frame->body[frame->rows - 1]->numbers[c])) {
            words.distinct += g_hash_table_add(seen, frame->body[0]->texts[c]) ? 1 : 0;
            words.cells++;
        }
    }
    return words;
}

/* Classes repeat, as descriptions do not; and a sample that failed has one word throughout. */
static Orientation by_class_row(const TableSides *sides)
{
    const Names *names = sides->row_names;
    if (names_count(names) > 1 && text_among(names_at(names, 0), "label class group"))
        return either(false, !text_equal(names_at(names, 0), names_at(names, 1)));
    const WordRow words = first_row_words(sides);
    return either(false, words.distinct > 1 && 2 * words.distinct <= words.cells);
}

/* "Sample" over genes or a row of words names the header's row, and "gene" over a few labels a
 * factor. */
static Orientation by_corner(const TableSides *sides)
{
    if (sides->name_column == NOT_FOUND)
        return SAMPLES_AUTO;
    const Frame *frame = sides->frame;
    const char *title = frame_title(frame, sides->name_column);
    const size_t distinct = frame_count_distinct(frame, sides->name_column, MOST_LEVELS);
    return either(vocabulary_has(WORDS_SAMPLE_TITLE, title) &&
                      first_row_words(sides).distinct < 2 &&
                      !mostly(frame->columns, WORDS_SAMPLE_NAME) &&
                      !mostly(sides->row_names, WORDS_FEATURE_NAME),
                  vocabulary_has(WORDS_FEATURE_TITLE, title) &&
                      (distinct > MOST_LEVELS || 2 * distinct > frame->rows));
}

static Orientation by_names(const TableSides *sides)
{
    const Names *rows = sides->row_names;
    const Names *columns = sides->frame->columns;
    return either(mostly(rows, WORDS_SAMPLE_NAME) || mostly(columns, WORDS_FEATURE_NAME),
                  mostly(columns, WORDS_SAMPLE_NAME) || mostly(rows, WORDS_FEATURE_NAME));
}

static bool mentions_any(const char *list, const Names *names)
{
    g_auto(GStrv) pieces = g_strsplit_set(list ? list : "", ",=<>!\n", -1);
    for (size_t i = 0; pieces[i]; i++)
        if (*pieces[i] && names_find(names, pieces[i]) != NOT_FOUND)
            return true;
    return false;
}

static Orientation by_settings(const TableSides *sides)
{
    return either(mentions_any(sides->mentioned, sides->frame->columns),
                  mentions_any(sides->mentioned, sides->row_names));
}

static const struct {
    Orientation (*find)(const TableSides *sides);
    const char *evidence;
} sure_evidence[] = {
    { by_class_row, "a row of labels stands under the header" },
    { by_corner, "the title of its column of IDs says so" },
    { by_names, "the names are those of samples, genes or probes" },
    { by_settings, "the settings name its variables" },
};

/* "time1", "time2", ... all across the header may as well be samples. */
static bool has_covariate_title(const Names *titles)
{
    if (mostly(titles, WORDS_DESIGN) || mostly(titles, WORDS_SAMPLE_LIKE))
        return false;
    for (size_t c = 0; c < MIN(names_count(titles), NAMES_SAMPLED); c++) {
        const char *title = names_at(titles, c);
        if (vocabulary_has(WORDS_DESIGN, title) && !vocabulary_has(WORDS_KIND, title) &&
            !vocabulary_has(WORDS_SUMMARY, title))
            return true;
    }
    return false;
}

static bool has_factor_column(const TableSides *sides)
{
    const Frame *frame = sides->frame;
    for (size_t c = 0; c < frame_width(frame); c = frame_next_outer(frame, c))
        if (c != sides->name_column && frame_is_text_column(frame, c) &&
            !vocabulary_has(WORDS_ANNOTATION, frame_title(frame, c)) &&
            !vocabulary_has(WORDS_GENE_FACT, frame_title(frame, c)) &&
            !vocabulary_has(WORDS_KIND, frame_title(frame, c)) && !frame_mostly_distinct(frame, c))
            return true;
    return false;
}

static const char *hint_of_rows(const TableSides *sides)
{
    if (has_covariate_title(sides->frame->columns))
        return "a column has a name that is usual for a covariate";
    if (mostly(sides->row_names, WORDS_SAMPLE_LIKE))
        return "their names are usual for samples";
    if (count_of_kind(sides->frame->columns, WORDS_TRAIT) > 1)
        return "the columns have names that are usual for measurements";
    return has_factor_column(sides) ? "a column holds labels" : NULL;
}

/* Features need names, and samples can do without. */
static const char *why_rows_are_unnamed(const TableSides *sides)
{
    if (sides->name_column == NOT_FOUND)
        return "the rows have no names";
    if (frame_is_date_column(sides->frame, sides->name_column))
        return "the rows are named by dates";
    return frame_counts_rows(sides->frame, sides->name_column) ? "the rows are only numbered"
                                                               : NULL;
}

static bool holds_ratings(const Frame *frame)
{
    for (size_t r = 0; r < MIN(frame->rows, NAMES_SAMPLED); r++) {
        const double value = frame->body[r]->numbers[frame_width(frame) - 1];
        if (value > floor(value) || fabs(value) > HIGHEST_RATING)
            return false;
    }
    return true;
}

/* The rows are too few to be samples, or so many that only a survey is likely to have them. */
static bool has_shape_of_matrix(const Frame *frame)
{
    return frame->rows < FEWEST_SAMPLES || (frame->rows >= MANY_ROWS && !holds_ratings(frame));
}

/* Sets `count` to the number of hints, and returns the best. */
static const char *hints_of_columns(const TableSides *sides, size_t *count)
{
    const Names *columns = sides->frame->columns;
    const Names *rows = sides->row_names;
    const size_t facts = count_of_kind(columns, WORDS_GENE_FACT);
    const bool are_like_samples = mostly(columns, WORDS_SAMPLE_LIKE);
    const bool has_covariate_row = first_row_words(sides).distinct > 1 ||
                                   (names_count(rows) > 0 && !mostly(rows, WORDS_DESIGN) &&
                                    vocabulary_has(WORDS_DESIGN, names_at(rows, 0)));
    *count = facts + are_like_samples + has_covariate_row;
    if (facts > 0)
        return "other columns describe the features";
    if (are_like_samples)
        return "their names are usual for samples";
    return has_covariate_row ? "the first row looks like a covariate" : NULL;
}

static Orientation by_hints(const TableSides *sides, const char **evidence)
{
    size_t count = 0;
    const char *rows = hint_of_rows(sides);
    const char *unnamed = why_rows_are_unnamed(sides);
    const char *columns = hints_of_columns(sides, &count);
    *evidence = columns ? columns : (rows ? rows : unnamed);
    if (!columns)
        return either(rows || unnamed, false);
    return either(false, !rows && count + (!unnamed && has_shape_of_matrix(sides->frame)) >= 2);
}

Orientation orientation_find(const TableSides *sides, const char **evidence)
{
    for (size_t i = 0; i < G_N_ELEMENTS(sure_evidence); i++) {
        const Orientation found = sure_evidence[i].find(sides);
        *evidence = sure_evidence[i].evidence;
        if (found != SAMPLES_AUTO)
            return found;
    }
    return by_hints(sides, evidence);
}
