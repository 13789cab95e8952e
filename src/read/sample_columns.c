#include "read/sample_columns.h"

#include "base/memory.h"
#include "base/text.h"
#include "read/list_offer.h"
#include "read/summary_columns.h"
#include "read/vocabulary.h"

#include <string.h>

enum { FEWEST_TO_JUDGE = 20, BLOCKS_SHOWN = 6, MOST_BLOCKS = 64, FEWEST_NUMBERED = 4 };

static bool *find_candidates(const Frame *frame, const Layout *layout)
{
    bool *is_sample = NEW(bool, frame_width(frame));
    g_autofree bool *is_summary = summary_columns_find(frame, false);
    for (size_t c = frame->format.first_sample; c < frame_width(frame); c++) {
        const char *title = frame_title(frame, c);
        is_sample[c] = format_has_sample_columns(&frame->format) ||
                       (c != layout->name_column && *title && !is_summary[c] &&
                        !frame_numbers_rows(frame, c) && !frame_is_text_column(frame, c) &&
                        !vocabulary_has(WORDS_ANNOTATION, title));
    }
    return is_sample;
}

static bool has_digit(const Frame *frame, size_t column)
{
    return strpbrk(frame_title(frame, column), "0123456789");
}

static bool has_fractions(const Frame *frame, size_t column)
{
    const ColumnContents contents = frame_contents(frame, column);
    return contents.fractions > 0 || contents.numbers < FEWEST_TO_JUDGE;
}

/* The candidates from the first to the last that have a quality, if most of them do. */
typedef struct {
    size_t first, last;
} ColumnSpan;

static ColumnSpan span_of(const Frame *frame, const bool *is_sample, size_t fewest,
                          bool (*has_quality)(const Frame *frame, size_t column))
{
    ColumnSpan span = { NOT_FOUND, 0 };
    size_t candidates = 0;
    size_t having = 0;
    for (size_t c = 0; c < frame_width(frame); c = frame_next_outer(frame, c)) {
        candidates += is_sample[c];
        if (is_sample[c] && has_quality(frame, c)) {
            span = (ColumnSpan){ MIN(span.first, c), c };
            having++;
        }
    }
    return having >= fewest && 2 * having > candidates ? span : (ColumnSpan){ 0, NOT_FOUND };
}

static bool is_listed(const char *list, const char *title)
{
    g_auto(GStrv) names = g_strsplit(list ? list : "", ",", -1);
    for (size_t i = 0; names[i]; i++)
        if (g_ascii_strcasecmp(g_strstrip(names[i]), title) == 0)
            return true;
    return false;
}

static char *join_titles(const Frame *frame, const bool *is_chosen)
{
    GString *list = g_string_new(NULL);
    for (size_t c = 0; c < frame_width(frame); c++)
        if (is_chosen[c])
            g_string_append_printf(list, "%s%s", list->len ? "," : "", frame_title(frame, c));
    return g_string_free(list, FALSE);
}

/* A column with no digit in its title may be a fact about the features if it stands outside samples
 * that have one, or holds whole numbers to the left of samples with fractions. */
static bool check_outer_columns(const Frame *frame, const bool *is_sample, const char *ignored,
                                Error *err)
{
    const ColumnSpan numbered = span_of(frame, is_sample, FEWEST_NUMBERED, has_digit);
    const size_t first = MAX(numbered.first, span_of(frame, is_sample, 3, has_fractions).first);
    g_autofree bool *in_doubt = NEW(bool, frame_width(frame));
    for (size_t c = 0; c < frame_width(frame); c++)
        in_doubt[c] = is_sample[c] && (c < first || c > numbered.last) && !has_digit(frame, c) &&
                      !vocabulary_has(WORDS_SAMPLE_LIKE, frame_title(frame, c)) &&
                      !is_listed(ignored, frame_title(frame, c));
    g_autofree char *doubtful = join_titles(frame, in_doubt);
    if (!*doubtful)
        return true;
    g_autofree char *shown = text_shorten(doubtful, 120);
    g_autofree char *all = join_titles(frame, is_sample);
    error_set(err, ERROR_DATA, "sample-columns",
              "%s: the columns '%s' are unlike the samples beside them, and may describe the "
              "features; leave them out with --ignore, or name all the samples in --sample-columns",
              frame->table->name, shown);
    list_offer(err, "ignore", ignored, doubtful);
    error_offer(err, all);
    return false;
}

/* The columns that hold one quantity. */
typedef struct {
    size_t count;
    const char *first;
    size_t prefix, suffix; /* the lengths of what all their titles start and end with */
} Block;

static void block_add(Block *block, const char *title)
{
    const size_t length = strlen(title);
    if (block->count++ == 0)
        *block = (Block){ 1, title, length, length };
    const char *first_end = block->first + strlen(block->first);
    size_t same = 0;
    while (same < block->prefix && title[same] == block->first[same])
        same++;
    block->prefix = same;
    same = 0;
    while (same < MIN(block->suffix, length) && title[length - same - 1] == *(first_end - same - 1))
        same++;
    block->suffix = same;
}

static char *block_pattern(const Block *block)
{
    if (block->prefix >= block->suffix)
        return g_strdup_printf("%.*s*", (int)block->prefix, block->first);
    return g_strdup_printf("*%s", block->first + strlen(block->first) - block->suffix);
}

/* Fills `blocks`, and returns the block of each column, or NOT_FOUND. */
static size_t *find_blocks(const Frame *frame, const bool *is_sample, Block blocks[MOST_BLOCKS])
{
    size_t *block_of = NEW(size_t, frame_width(frame));
    g_autoptr(Names) quantities = names_new();
    for (size_t c = 0; c < frame_width(frame); c++) {
        g_autofree char *quantity = vocabulary_quantity(is_sample[c] ? frame_title(frame, c) : "");
        /* A bare "Intensity" names no sample: it is their total. */
        if (g_ascii_strcasecmp(quantity, frame_title(frame, c)) == 0)
            *quantity = '\0';
        block_of[c] = names_exact(quantities, quantity);
        if (*quantity && block_of[c] == NOT_FOUND && names_count(quantities) < MOST_BLOCKS)
            block_of[c] = names_add(quantities, quantity);
        if (block_of[c] != NOT_FOUND)
            block_add(&blocks[block_of[c]], frame_title(frame, c));
    }
    return block_of;
}

static bool check_one_block(const Frame *frame, const bool *is_sample,
                            const Block blocks[MOST_BLOCKS], Error *err)
{
    size_t candidates = 0;
    for (size_t c = 0; c < frame_width(frame); c++)
        candidates += is_sample[c];
    g_autoptr(GPtrArray) offers = strings_new();
    g_autoptr(GPtrArray) patterns = strings_new();
    size_t largest = 0;
    for (size_t b = 0; b < MOST_BLOCKS; b++)
        largest = MAX(largest, blocks[b].count);
    for (size_t b = 0; b < MOST_BLOCKS; b++) {
        if (blocks[b].count < 2 || 2 * blocks[b].count < largest)
            continue;
        g_autofree char *pattern = block_pattern(&blocks[b]);
        strings_add(offers, "'%s' (%zu columns)", pattern, blocks[b].count);
        strings_add(patterns, "%s", pattern);
    }
    g_autofree char *list = text_list(offers, BLOCKS_SHOWN);
    if (offers->len < 2 && (largest < 3 || largest == candidates))
        return true;
    fail_asking(err, "sample-columns",
                "%s: the columns hold different quantities, which must not be mixed; name the "
                "samples in --sample-columns, as in %s, and say --na 0 if 0 means not measured",
                frame->table->name, list);
    for (size_t i = 0; i < patterns->len; i++)
        error_offer(err, patterns->pdata[i]);
    return false;
}

bool *sample_columns_find(const Frame *frame, const Layout *layout, const ReadOptions *options,
                          Error *err)
{
    const char *named = options->sample_columns;
    g_autofree bool *is_sample = find_candidates(frame, layout);
    if (!named && (format_has_sample_columns(&frame->format) || layout->key_column != NOT_FOUND))
        return g_steal_pointer(&is_sample);
    Block blocks[MOST_BLOCKS] = { 0 };
    g_autofree size_t *block_of = find_blocks(frame, is_sample, blocks);
    if (!named)
        return check_one_block(frame, is_sample, blocks, err) &&
                       check_outer_columns(frame, is_sample, options->ignore, err)
                   ? g_steal_pointer(&is_sample)
                   : NULL;
    /* A block's pattern means that block, although "Intensity *" also fits "Intensity count 1". */
    for (size_t b = 0; b < MOST_BLOCKS && blocks[b].count > 0; b++) {
        g_autofree char *pattern = block_pattern(&blocks[b]);
        if (blocks[b].count < 2 || g_ascii_strcasecmp(pattern, named) != 0)
            continue;
        for (size_t c = 0; c < frame_width(frame); c++)
            is_sample[c] = block_of[c] == b;
        return g_steal_pointer(&is_sample);
    }
    return names_mask(frame->columns, named, "column", err);
}
