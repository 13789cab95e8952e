#include "report/bundle.h"

#include "table/lines.h"
#include "topic/edges/edge_table.h"

#include <errno.h>
#include <float.h>

/* A file. Item 0 is its header, and an item may come to no line or to several. */
typedef struct {
    const char *name;
    size_t (*count)(const Analysis *analysis); /* of the items; 0 if the part does not apply */
    void (*format)(const Analysis *analysis, size_t item, const Record *record);
} Part;

static size_t assay_count(const Analysis *analysis)
{
    return 1 + dataset_variables(analysis->dataset);
}

static void assay_line(const Analysis *analysis, size_t line, const Record *record)
{
    const Dataset *dataset = analysis->dataset;
    if (line > 0 && !dataset->variables[line - 1].is_feature)
        return;
    record_text(record, line == 0 ? "feature" : names_at(dataset->names, line - 1));
    for (size_t i = 0; i < dataset_samples(dataset); i++) {
        if (line == 0)
            record_text(record, names_at(dataset->samples, i));
        else
            record_exact(record, matrix_row(dataset->values, line - 1)[i]);
    }
    record_end(record);
}

static size_t metadata_count(const Analysis *analysis)
{
    return 1 + dataset_samples(analysis->dataset);
}

static void metadata_line(const Analysis *analysis, size_t line, const Record *record)
{
    const Dataset *dataset = analysis->dataset;
    record_text(record, line == 0 ? "id" : names_at(dataset->samples, line - 1));
    for (size_t v = 0; v < dataset_variables(dataset); v++) {
        if (dataset->variables[v].is_feature)
            continue;
        g_autofree char *text =
            line == 0 ? g_strdup(names_at(dataset->names, v))
                      : dataset_label(dataset, v, matrix_row(dataset->values, v)[line - 1]);
        record_text(record, text);
    }
    record_end(record);
}

static gint compare_indices(gconstpointer a, gconstpointer b)
{
    const size_t x = *(const size_t *)a;
    const size_t y = *(const size_t *)b;
    return (x > y) - (x < y);
}

/* The group that uses a sample of the cohort, and the sample's place in it; NULL if none does. */
static const Residuals *find_member(const Fit *fit, size_t sample, guint *place)
{
    for (size_t g = 0; g < fit->cohort->group_count; g++)
        if (g_array_binary_search(fit->groups[g].members, &sample, compare_indices, place))
            return &fit->groups[g];
    return NULL;
}

static size_t folds_count(const Analysis *analysis)
{
    const Crossfit *crossfit = analysis->fit->groups[0].crossfit;
    const bool is_random = crossfit && crossfit->folds.scheme == FOLDS_RANDOM;
    return is_random ? 1 + analysis->fit->cohort->values->size2 : 0;
}

static void folds_line(const Analysis *analysis, size_t line, const Record *record)
{
    const Fit *fit = analysis->fit;
    guint place = 0;
    const Residuals *group = line > 0 ? find_member(fit, line - 1, &place) : NULL;
    if (line == 0) {
        record_words(record, "id group fold");
        record_end(record);
    } else if (group) {
        const char *label = fit->cohort->groups[group - fit->groups].label;
        record_text(record, cohort_sample_name(fit->cohort, line - 1));
        record_text(record, label ? label : "NA");
        record_number(record, (double)group->crossfit->fold[place] + 1);
        record_end(record);
    }
}

static size_t residuals_count(const Analysis *analysis)
{
    return 1 + cohort_features(analysis->cohort);
}

static void residuals_line(const Analysis *analysis, size_t line, const Record *record)
{
    const Cohort *cohort = analysis->cohort;
    size_t places[MOST_GROUPS] = { 0 }; /* of each group's next member */
    record_text(record, line == 0 ? "feature" : cohort_feature_name(cohort, line - 1));
    for (size_t i = 0; i < cohort->values->size2; i++) {
        for (size_t g = 0; g < cohort->group_count; g++) {
            const Residuals *group = &analysis->fit->groups[g];
            if (places[g] == group->members->len || indices_at(group->members, places[g]) != i)
                continue;
            if (line == 0)
                record_text(record, cohort_sample_name(cohort, i));
            else
                record_digits(record, matrix_row(group->values, line - 1)[places[g]],
                              DBL_DECIMAL_DIG);
            places[g]++;
        }
    }
    record_end(record);
}

static size_t truth_count(const Analysis *analysis)
{
    return analysis->truth ? cohort_features(analysis->cohort) : 0;
}

/* The last feature starts no pair. */
static void truth_lines(const Analysis *analysis, size_t item, const Record *record)
{
    if (item == 0) {
        record_words(record, "from to truth");
        record_end(record);
    }
    for (size_t to = item; item > 0 && to < cohort_features(analysis->cohort); to++) {
        record_text(record, cohort_feature_name(analysis->cohort, item - 1));
        record_text(record, cohort_feature_name(analysis->cohort, to));
        record_number(record, truth_edge(analysis->truth, item - 1, to));
        record_end(record);
    }
}

static const Part parts[] = {
    { "assay", assay_count, assay_line },  { "metadata", metadata_count, metadata_line },
    { "folds", folds_count, folds_line },  { "residuals", residuals_count, residuals_line },
    { "truth", truth_count, truth_lines },
};
enum { PARTS = G_N_ELEMENTS(parts) };

typedef struct {
    Lines lines;
    const Analysis *analysis;
    const Part *part;
} Writer;

static void format_item(const Lines *lines, size_t item, const Record *record)
{
    const Writer *writer = (const Writer *)lines;
    writer->part->format(writer->analysis, item, record);
}

static bool write_part(const Analysis *analysis, const Part *part, Output *output,
                       Progress *progress, Error *err)
{
    const char separator = record_separator(analysis->view.format, NULL);
    const Writer writer = { { output, separator, progress }, analysis, part };
    const size_t count = part->count(analysis);
    progress_begin(progress, "writing", count);
    return lines_write(&writer.lines, format_item, count, dataset_samples(analysis->dataset),
                       err) &&
           output_flush(output, err);
}

/* No part replaces an older file until all are written, so a failure leaves no mixture. */
static bool write_parts(Analysis *analysis, const GPtrArray *paths, GPtrArray *written,
                        Progress *progress, Error *err)
{
    Output *outputs[PARTS] = { 0 };
    bool ok = true;
    for (size_t i = 0; ok && i < PARTS; i++) {
        if (parts[i].count(analysis) == 0)
            continue;
        outputs[i] = output_open(paths->pdata[i], &analysis->settings, err);
        ok = outputs[i] && write_part(analysis, &parts[i], outputs[i], progress, err);
    }
    ok = ok && edge_table_write(analysis, paths->pdata[PARTS], progress, err);
    for (size_t i = 0; i < PARTS; i++) {
        if (outputs[i] && ok && (ok = output_commit(outputs[i], err)))
            strings_add(written, "%s", (const char *)paths->pdata[i]);
        g_clear_pointer(&outputs[i], output_free);
    }
    if (ok)
        strings_add(written, "%s", (const char *)paths->pdata[PARTS]);
    return ok;
}

bool bundle_write(Analysis *analysis, const char *folder, GPtrArray *written, Progress *progress,
                  Error *err)
{
    const TableFormat format = analysis->view.format;
    const char *ending = record_separator(format, NULL) == ',' ? "csv" : "tsv";
    g_autoptr(GPtrArray) paths = strings_new();
    for (size_t i = 0; i < PARTS; i++)
        strings_add(paths, "%s/%s.%s", folder, parts[i].name, ending);
    strings_add(paths, "%s/edges.%s", folder, format == FORMAT_GRAPHML ? "graphml" : ending);
    for (size_t i = 0; i < paths->len; i++)
        if (!output_check(paths->pdata[i], &analysis->settings, err))
            return false;
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return fail(err, "cannot make the folder %s: %s", folder, g_strerror(errno));
    return write_parts(analysis, paths, written, progress, err);
}
