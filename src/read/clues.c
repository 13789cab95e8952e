#include "read/clues.h"

#include "base/text.h"
#include "read/vocabulary.h"

#include <math.h>

enum { NAMES_SAMPLED = 64 };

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
    if (frame_spells_missing(frame, name) || row_numbers(frame->body[0]) > 0 ||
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

static Orientation by_gene_facts(const Scene *scene)
{
    return either(false, count_of_kind(scene->frame->columns, WORDS_GENE_FACT) > 0);
}

static Orientation by_covariate_names(const Scene *scene)
{
    const Names *columns = scene->frame->columns;
    const Names *rows = scene->row_names;
    bool across = false;
    for (size_t c = 0; c < MIN(names_count(columns), NAMES_SAMPLED); c++) {
        const char *title = names_at(columns, c);
        across |= vocabulary_has(WORDS_DESIGN, title) && !vocabulary_has(WORDS_KIND, title) &&
                  !vocabulary_has(WORDS_SUMMARY, title);
    }
    /* "time1", "time2", ... all across the header may as well be samples. */
    return either(across && !mostly(columns, WORDS_DESIGN) && !mostly(columns, WORDS_SAMPLE_LIKE),
                  names_count(rows) > 0 && vocabulary_has(WORDS_DESIGN, names_at(rows, 0)) &&
                      !mostly(rows, WORDS_DESIGN));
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
    for (size_t c = 0; c < frame_width(frame); c = frame_next_outer(frame, c))
        if (c != scene->name_column && frame_is_text_column(frame, c) &&
            !vocabulary_has(WORDS_ANNOTATION, frame_title(frame, c)) &&
            !vocabulary_has(WORDS_GENE_FACT, frame_title(frame, c)) &&
            !vocabulary_has(WORDS_KIND, frame_title(frame, c)) && !frame_mostly_distinct(frame, c))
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
    return either(scene->name_column != NOT_FOUND &&
                      frame_counts_rows(scene->frame, scene->name_column),
                  false);
}

static Orientation by_no_names(const Scene *scene)
{
    return either(scene->name_column == NOT_FOUND, false);
}

typedef enum { SURE, FIRM /* as two weak ones */, WEAK, FAINT } Strength;

static const struct {
    Strength strength;
    Orientation (*find)(const Scene *scene);
    const char *evidence;
} clues[] = {
    { SURE, by_label_row, "a row of labels stands under the header" },
    { SURE, by_corner, "the title over the names says what they are" },
    { SURE, by_sure_names, "the names are those of samples, genes or probes" },
    { SURE, by_settings, "the settings name its variables" },
    { FIRM, by_gene_facts, "other columns describe the features" },
    { WEAK, by_covariate_names, "a variable is named as covariates are" },
    { WEAK, by_likely_names, "they are named as samples are" },
    { WEAK, by_traits, "the variables are named as measurements are" },
    { WEAK, by_label_column, "a column holds labels" },
    { FAINT, by_no_names, "the rows have no names" },
    { FAINT, by_row_numbers, "the rows are only numbered" },
};

typedef struct {
    size_t weak, faint;
    const char *evidence; /* the first */
} Votes;

static bool prevails(const Votes *side, const Votes *other)
{
    return other->weak == 0 && (other->faint ? side->weak > 1 : side->weak + side->faint > 0);
}

Orientation clues_weigh(const Scene *scene, const char **evidence)
{
    Votes rows = { 0 };
    Votes columns = { 0 };
    for (size_t i = 0; i < G_N_ELEMENTS(clues); i++) {
        const Orientation found = clues[i].find(scene);
        if (found == SAMPLES_AUTO)
            continue;
        if (clues[i].strength == SURE) {
            *evidence = clues[i].evidence;
            return found;
        }
        Votes *side = found == SAMPLES_IN_ROWS ? &rows : &columns;
        side->weak += clues[i].strength == FIRM ? 2 : clues[i].strength == WEAK;
        side->faint += clues[i].strength == FAINT;
        side->evidence = side->evidence ? side->evidence : clues[i].evidence;
    }
    const bool in_rows = prevails(&rows, &columns);
    *evidence = in_rows ? rows.evidence : columns.evidence;
    return either(in_rows, prevails(&columns, &rows));
}
