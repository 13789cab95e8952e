/* The edges of an analysis against those of its pin, as a table. It has every edge that either
 * keeps; or with --show top:N, the first N of each fate. They come in the order of the comparison's
 * list, or streamed in blocks if that does not hold them all. */
#include "base/numeric.h"
#include "topic/compare/comparison_wording.h"
#include "topic/view_table.h"

typedef struct {
    const char *from, *to, *kind;
    double pinned, present, change;
} ChangeRow;

static const Column columns[] = {
    { "from", .value = MEMBER(ChangeRow, from) },
    { "to", .value = MEMBER(ChangeRow, to) },
    { "fate", .value = MEMBER(ChangeRow, kind) },
    { "estimate_pinned", .value = MEMBER(ChangeRow, pinned) },
    { "estimate", .value = MEMBER(ChangeRow, present) },
    { "change", .value = MEMBER(ChangeRow, change) },
};

typedef struct {
    ChangeSink sink;
    const Comparison *comparison;
    const TableFile *file;
    GPtrArray *texts; /* a GString for each thread */
    bool ok;
    Error *err;
} Writer;

static bool is_wanted(const Writer *writer, const Change *change)
{
    return (change->kind != CHANGE_NEITHER || !writer->comparison->decides) &&
           comparison_admits(writer->comparison, change);
}

static void format_changes(ChangeSink *sink, const Change *changes, size_t count, size_t thread)
{
    const Writer *writer = (const Writer *)sink;
    const EdgeMatching *matching = writer->comparison->matching;
    const Record record = { writer->texts->pdata[thread], writer->file->record.separator };
    for (const Change *change = changes; change < changes + count; change++) {
        if (!is_wanted(writer, change))
            continue;
        const double *estimate = change->estimate;
        const ChangeRow row = { matching->names[change->from],
                                matching->names[change->to],
                                change_names[change->kind].name,
                                estimate[BEFORE],
                                estimate[AFTER],
                                matching->same_scale ? estimate[AFTER] - estimate[BEFORE] : NAN };
        columns_record(&writer->file->columns, &row, &record);
    }
}

static void write_text(ChangeSink *sink, size_t thread)
{
    Writer *writer = (Writer *)sink;
    GString *text = writer->texts->pdata[thread];
    writer->ok = writer->ok && output_write(writer->file->output, text, writer->err);
    g_string_truncate(text, 0);
    if (!writer->ok)
        writer->sink.has_enough = true;
}

static bool lists_all(const Comparison *comparison)
{
    bool all = true;
    for (ChangeKind kind = 0; kind < (comparison->decides ? CHANGE_NEITHER : CHANGE_KINDS); kind++)
        all &= comparison_listed(comparison, kind) == comparison->matches[kind];
    return all;
}

static void write_list(Writer *writer, size_t most)
{
    const Comparison *comparison = writer->comparison;
    size_t written[CHANGE_KINDS] = { 0 };
    for (size_t row = 0; row < comparison->list->len; row++) {
        const Change *change = comparison_at(comparison, row);
        if (is_wanted(writer, change) && written[change->kind]++ < most)
            format_changes(&writer->sink, change, 1, 0);
    }
    write_text(&writer->sink, 0);
}

static bool write_rows(Writer *writer, const ViewSettings *view)
{
    writer->ok = table_file_flush(writer->file, writer->err);
    if (view->show == SHOW_TOP || lists_all(writer->comparison))
        write_list(writer, view->show == SHOW_TOP ? view->show_count : SIZE_MAX);
    else if (!matching_pass(writer->comparison->matching, &writer->sink, writer->file->progress,
                            writer->err))
        return false;
    return writer->ok && table_file_commit(writer->file, writer->err);
}

static bool check_request(const Listing *listing, Error *err)
{
    const Analysis *analysis = listing->analysis;
    const ViewSettings *view = &listing->view;
    if (!analysis->comparison)
        return fail(err, "nothing is pinned");
    if (view->format == FORMAT_MATRIX || view->format == FORMAT_GRAPHML)
        return fail_usage(err, "a comparison is written as tsv or csv");
    g_autofree bool *touching = NULL;
    if (!listing_filter(analysis, view->filter, &touching, err))
        return false;
    return view->show != SHOW_TOP || lists_all(analysis->comparison) ||
           view->show_count <= CHANGES_LISTED ||
           fail_usage(err,
                      "compare ranks at most %s edges of each fate; --show all writes the rest",
                      text_count(CHANGES_LISTED).text);
}

static void free_text(gpointer text)
{
    g_string_free(text, TRUE);
}

static bool write_changes(const FigureInput *input, const char *path, Progress *progress,
                          Error *err)
{
    const Listing *listing = input->listing;
    g_auto(TableFile) file = { 0 };
    if (!check_request(listing, err) || !view_table_open(&file, listing, path, progress, err))
        return false;
    table_file_begin(&file, columns, G_N_ELEMENTS(columns));
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(free_text);
    for (size_t t = 0; t < threads_count(); t++)
        g_ptr_array_add(texts, g_string_new(NULL));
    Writer writer = { { .digest = format_changes, .merge = write_text },
                      listing->analysis->comparison,
                      &file,
                      texts,
                      .err = err };
    return write_rows(&writer, &listing->view);
}

const ViewTable comparison_table = { "compare", "each edge against the pin", write_changes, false };
