#include "topic/compare/comparison_table.h"

#include "analysis/listing.h"
#include "base/numeric.h"
#include "table/output.h"
#include "table/record.h"
#include "topic/compare/comparison_wording.h"

typedef struct {
    ChangeSink sink;
    const Comparison *comparison;
    char separator;
    GPtrArray *texts; /* a GString for each thread */
    Output *output;
    Progress *progress;
    bool ok;
    Error *err;
} Writer;

static bool is_wanted(const Writer *writer, const Change *change)
{
    return (change->fate != FATE_NEITHER || !writer->comparison->decides) &&
           comparison_admits(writer->comparison, change);
}

static void format_changes(ChangeSink *sink, const Change *changes, size_t count, size_t thread)
{
    const Writer *writer = (const Writer *)sink;
    const Pairing *pairing = writer->comparison->pairing;
    const Record record = { writer->texts->pdata[thread], writer->separator };
    for (const Change *change = changes; change < changes + count; change++) {
        if (!is_wanted(writer, change))
            continue;
        const double *estimate = change->estimate;
        record_text(&record, pairing->names[change->from]);
        record_text(&record, pairing->names[change->to]);
        record_text(&record, fate_names[change->fate].name);
        record_number(&record, estimate[BEFORE]);
        record_number(&record, estimate[AFTER]);
        record_number(&record, pairing->same_scale ? estimate[AFTER] - estimate[BEFORE] : NAN);
        record_end(&record);
    }
}

static void write_text(ChangeSink *sink, size_t thread)
{
    Writer *writer = (Writer *)sink;
    GString *text = writer->texts->pdata[thread];
    writer->ok = writer->ok && output_write(writer->output, text, writer->err);
    g_string_truncate(text, 0);
    if (!writer->ok)
        writer->sink.has_enough = true;
}

static bool lists_all(const Comparison *comparison)
{
    bool all = true;
    for (Fate fate = 0; fate < (comparison->decides ? FATE_NEITHER : FATE_COUNT); fate++)
        all &= comparison_listed(comparison, fate) == comparison->matches[fate];
    return all;
}

static void write_list(Writer *writer, size_t most)
{
    const Comparison *comparison = writer->comparison;
    size_t written[FATE_COUNT] = { 0 };
    for (size_t row = 0; row < comparison->list->len; row++) {
        const Change *change = comparison_at(comparison, row);
        if (is_wanted(writer, change) && written[change->fate]++ < most)
            format_changes(&writer->sink, change, 1, 0);
    }
    write_text(&writer->sink, 0);
}

static bool write_rows(Writer *writer, const ViewSettings *view)
{
    const Record record = { writer->texts->pdata[0], writer->separator };
    record_words(&record, "from to fate estimate_pinned estimate change");
    record_end(&record);
    write_text(&writer->sink, 0);
    if (view->show == SHOW_TOP || lists_all(writer->comparison))
        write_list(writer, view->show == SHOW_TOP ? view->show_count : SIZE_MAX);
    else if (!pairing_pass(writer->comparison->pairing, &writer->sink, writer->progress,
                           writer->err))
        return false;
    return writer->ok && output_commit(writer->output, writer->err);
}

static bool check_request(const Analysis *analysis, Error *err)
{
    const ViewSettings *view = &analysis->view;
    if (!analysis->comparison)
        return fail(err, "nothing is pinned");
    if (view->format == FORMAT_MATRIX || view->format == FORMAT_GRAPHML)
        return fail_usage(err, "a comparison is written as tsv or csv");
    g_autofree bool *touching = NULL;
    if (!listing_filter(analysis, analysis->view.filter, &touching, err))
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

bool comparison_table_write(const Analysis *analysis, const char *path, Progress *progress,
                            Error *err)
{
    if (!check_request(analysis, err))
        return false;
    g_autoptr(Output) output = output_open(path, &analysis->settings, err);
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(free_text);
    for (size_t t = 0; t < threads_count(); t++)
        g_ptr_array_add(texts, g_string_new(NULL));
    Writer writer = { .sink = { .digest = format_changes, .merge = write_text },
                      .comparison = analysis->comparison,
                      .separator = record_separator(analysis->view.format, path),
                      .texts = texts,
                      .output = output,
                      .progress = progress,
                      .ok = true,
                      .err = err };
    return output && write_rows(&writer, &analysis->view);
}
