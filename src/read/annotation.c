#include "read/annotation.h"

#include "base/memory.h"
#include "base/text.h"
#include "read/misfits.h"
#include "read/summary_columns.h"
#include "read/vocabulary.h"

#include <string.h>

enum { FEWEST_TO_JUDGE = 20, BLOCKS_SHOWN = 6, MOST_BLOCKS = 64 };

static bool is_whole(const Contents *contents)
{
    return contents->numbers >= FEWEST_TO_JUDGE && contents->fractions == 0;
}

/* Among measurements with fractions, whole numbers at the left are positions, lengths or IDs. A
 * title with a digit is spared, since a sample that failed may be all zeros. */
static void drop_leading_whole(const Frame *frame, const Contents *contents, bool *is_sample)
{
    size_t leading = 0;
    size_t fractional = 0;
    size_t end = 0;
    for (size_t c = 0; c < frame_width(frame); c++) {
        if (!is_sample[c])
            continue;
        if (fractional == 0 && is_whole(&contents[c]) &&
            !strpbrk(frame_title(frame, c), "0123456789")) {
            leading++;
            end = c + 1;
        } else if (is_whole(&contents[c])) {
            return;
        } else {
            fractional++;
        }
    }
    for (size_t c = 0; c < end && fractional > leading + 1; c++)
        is_sample[c] = false;
}

static bool *find_candidates(const Frame *frame, const Layout *layout)
{
    const size_t width = frame_width(frame);
    bool *is_sample = NEW(bool, width);
    g_autofree Contents *contents = NEW(Contents, width);
    g_autofree bool *is_summary = summary_columns_find(frame);
    for (size_t c = frame->format.first_sample; c < width; c++) {
        const char *title = frame_title(frame, c);
        contents[c] = frame_contents(frame, c);
        is_sample[c] = frame->format.evidence ||
                       (c != layout->name_column && *title && !is_summary[c] &&
                        !frame_numbers_rows(frame, c) && contents[c].texts <= contents[c].numbers &&
                        !vocabulary_has(WORDS_ANNOTATION, title));
    }
    if (!frame->format.evidence)
        drop_leading_whole(frame, contents, is_sample);
    return is_sample;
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

bool *annotation_find_samples(const Frame *frame, const Layout *layout, const ReadOptions *options,
                              Error *err)
{
    const char *named = options->sample_columns;
    g_autofree bool *is_sample = find_candidates(frame, layout);
    if (!named && (frame->format.evidence || layout->key_column != NOT_FOUND))
        return g_steal_pointer(&is_sample);
    Block blocks[MOST_BLOCKS] = { 0 };
    g_autofree size_t *block_of = find_blocks(frame, is_sample, blocks);
    if (!named)
        return check_one_block(frame, is_sample, blocks, err) &&
                       misfits_drop(frame, options->ignore, is_sample, err)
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
