#include "data/layout.h"

#include "base/memory.h"
#include "base/text.h"

#include <math.h>

#define SAMPLE_WORDS                                                                               \
    "^(sample|subject|patient|person|participant|individual|specimen|donor|mouse|mice|animal)"
#define FEATURE_WORDS "^(gene|probe|feature|protein|metabolite|transcript|compound|otu|symbol)"

static const char sample_title[] = SAMPLE_WORDS "s?[ ._]?(id|name|no|number)?$";
static const char feature_title[] = FEATURE_WORDS "(s|set)?[ ._]?(id|name|symbol)?$|^id_ref$";
static const char sample_name[] = SAMPLE_WORDS "|^(GSM|[SED]RR|TCGA|S[_-]?)\\d";
static const char feature_name[] = FEATURE_WORDS "|^(ENS[A-Z]*[GT]|ILMN_|cg)\\d|_at$";
static const char annotation_title[] = FEATURE_WORDS "|^(description|chr|strand|biotype)";

static bool matches(const char *pattern, const char *text)
{
    return g_regex_match_simple(pattern, text, G_REGEX_CASELESS, 0);
}

static bool has_id_title(const Frame *frame, size_t column)
{
    const char *title = names_at(frame->columns, column);
    return text_among(title, "id name") || matches(sample_title, title) ||
           matches(feature_title, title);
}

/* Labels that mostly differ are names, even if a slip repeats one; a factor repeats them all. */
static bool mostly_distinct(const Frame *frame, size_t column)
{
    g_autoptr(Names) labels = frame_labels(frame, column);
    size_t distinct = 0;
    for (size_t r = 0; r < frame->rows; r++)
        distinct += names_exact(labels, names_at(labels, r)) == r;
    return 5 * distinct >= 4 * frame->rows;
}

static size_t find_name_column(const Frame *frame)
{
    const size_t first = frame_numbers_rows(frame, 0) ? 1 : 0;
    if (first == frame_width(frame))
        return NOT_FOUND;
    if (!*names_at(frame->columns, first) || has_id_title(frame, first) ||
        (frame_is_text_column(frame, first) && mostly_distinct(frame, first)))
        return first;
    /* Further right only a title can tell; a wide table's last thousand columns are data. */
    for (size_t c = first + 1; c < frame_width(frame) && c < TABLE_HEAD_ROWS; c++)
        if (text_among(names_at(frame->columns, c),
                       "id sample sample_id sampleid subject subject_id patient patient_id"))
            return c;
    return NOT_FOUND;
}

static bool settle(Layout *layout, Orientation orientation, const char *evidence)
{
    layout->orientation = orientation;
    layout->evidence = evidence;
    return true;
}

static bool mentions_any(const char *list, const Names *names)
{
    g_auto(GStrv) pieces = g_strsplit_set(list ? list : "", ",=", -1);
    for (size_t i = 0; pieces[i]; i++)
        if (*pieces[i] && names_find(names, pieces[i]) != NOT_FOUND)
            return true;
    return false;
}

static bool has_label_column(const Frame *frame, size_t name_column)
{
    for (size_t c = 0; c < frame_width(frame); c++)
        if (c != name_column && frame_is_text_column(frame, c) &&
            !matches(annotation_title, names_at(frame->columns, c)) && !mostly_distinct(frame, c))
            return true;
    return false;
}

static bool has_label_row(const Frame *frame)
{
    const size_t last = frame_width(frame) - 1;
    return last > 1 && frame_is_text(frame, 0, last) && frame_is_text(frame, 0, last - 1) &&
           !frame_is_text_column(frame, last);
}

static bool orient_by_names(const Frame *frame, const char *row_name, Layout *layout)
{
    const char *title = names_at(frame->columns, layout->name_column);
    const char *column_name = names_at(frame->columns, frame_width(frame) - 1);
    if (matches(feature_title, title))
        return settle(layout, SAMPLES_IN_COLUMNS, "the corner cell names features");
    if (matches(sample_title, title))
        return settle(layout, SAMPLES_IN_ROWS, "the corner cell names samples");
    const bool across = matches(feature_name, row_name) || matches(sample_name, column_name);
    const bool down = matches(sample_name, row_name) || matches(feature_name, column_name);
    if (across != down)
        return settle(layout, across ? SAMPLES_IN_COLUMNS : SAMPLES_IN_ROWS,
                      "the names are those of samples or of probes");
    if (has_label_column(frame, layout->name_column))
        return settle(layout, SAMPLES_IN_ROWS, "a column holds labels");
    return text_among(title, "id") && settle(layout, SAMPLES_IN_ROWS, "each row has an ID");
}

static bool orient_alone(const Frame *frame, const ReadOptions *options, Layout *layout, Error *err)
{
    if (layout->name_column == NOT_FOUND)
        return settle(layout, SAMPLES_IN_ROWS, "the rows have no names");
    if (has_label_row(frame))
        return settle(layout, SAMPLES_IN_COLUMNS, "a row of labels stands under the header");
    g_autoptr(Names) row_names = frame_labels(frame, layout->name_column);
    if (orient_by_names(frame, names_at(row_names, frame->rows - 1), layout))
        return true;
    const bool in_header = mentions_any(options->mentioned, frame->columns);
    if (in_header != mentions_any(options->mentioned, row_names))
        return settle(layout, in_header ? SAMPLES_IN_ROWS : SAMPLES_IN_COLUMNS,
                      "the settings name its variables");
    return fail_asking(err, "samples-in",
                       "%s: nothing shows whether the samples are the %s rows (%s, ...) or the %s "
                       "columns (..., %s); say --samples-in rows or --samples-in columns",
                       frame->table->name, text_count(frame->rows).text, names_at(row_names, 0),
                       text_count(frame_width(frame) - 1).text,
                       names_at(frame->columns, frame_width(frame) - 1));
}

/* The share of `ids` that a column of the sheet holds. */
static double share_matched(const Frame *sheet, size_t column, const Names *ids)
{
    g_autofree bool *seen = NEW(bool, names_count(ids));
    size_t matched = 0;
    for (size_t r = 0; r < sheet->rows; r++) {
        g_autofree char *key = frame_label(sheet, r, column);
        const size_t index = *key ? names_find(ids, key) : NOT_FOUND;
        if (index != NOT_FOUND && !seen[index]) {
            seen[index] = true;
            matched++;
        }
    }
    return (double)matched / (double)names_count(ids);
}

static bool orient_by_sheet(const Frame *frame, const Frame *sheet, const ReadOptions *options,
                            Layout *layout, Error *err)
{
    size_t named_key = NOT_FOUND;
    if (options->id && !names_require(sheet->columns, options->id, "column", &named_key, err)) {
        error_prefix(err, sheet->table->name);
        return false;
    }
    g_autoptr(Names) row_names = NULL;
    if (layout->name_column != NOT_FOUND && options->orientation != SAMPLES_IN_COLUMNS)
        row_names = frame_labels(frame, layout->name_column);
    double best = 0;
    for (size_t c = 0; c < frame_width(sheet); c++) {
        /* Row numbers would join by position. */
        if (options->id ? c != named_key : frame_numbers_rows(sheet, c))
            continue;
        const double down = row_names ? share_matched(sheet, c, row_names) : 0;
        const double across =
            options->orientation != SAMPLES_IN_ROWS ? share_matched(sheet, c, frame->columns) : 0;
        if (fmax(down, across) > best) {
            best = fmax(down, across);
            layout->key_column = c;
            settle(layout, down > across ? SAMPLES_IN_ROWS : SAMPLES_IN_COLUMNS,
                   "their names are in the sheet");
        }
    }
    return best > 0 ||
           fail(err,
                "%s: no column holds the sample IDs of %s; the two are joined by ID, never by "
                "position, so the IDs must be spelled alike",
                sheet->table->name, frame->table->name);
}

bool layout_find(const Frame *frame, const Frame *sheet, const ReadOptions *options, Layout *layout,
                 Error *err)
{
    *layout = (Layout){ .name_column = find_name_column(frame), .key_column = NOT_FOUND };
    if (options->id && names_find(frame->columns, options->id) != NOT_FOUND)
        layout->name_column = names_find(frame->columns, options->id);
    if (sheet)
        return orient_by_sheet(frame, sheet, options, layout, err);
    if (options->id &&
        !names_require(frame->columns, options->id, "column", &layout->name_column, err))
        return false;
    if (options->orientation != SAMPLES_AUTO)
        return settle(layout, options->orientation, "--samples-in says so");
    if (options->id)
        return settle(layout, SAMPLES_IN_ROWS, "--id names a column");
    return orient_alone(frame, options, layout, err);
}
