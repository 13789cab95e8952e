#include "export/bundle.h"

#include "export/edge_table.h"
#include "export/output.h"
#include "export/record.h"

#include <errno.h>

/* A file, as a function that formats its lines in turn: false when there is no such line. Line 0
 * is the header, so a part with no line 0 does not apply. */
typedef struct {
    const char *name;
    bool (*line)(const Analysis *analysis, size_t line, const Record *record);
} Part;

static bool assay_line(const Analysis *analysis, size_t line, const Record *record)
{
    const Dataset *dataset = analysis->dataset;
    if (line > dataset_variables(dataset))
        return false;
    if (line > 0 && !dataset->variables[line - 1].is_feature)
        return true;
    record_text(record, line == 0 ? "feature" : names_at(dataset->names, line - 1));
    for (size_t i = 0; i < dataset_samples(dataset); i++) {
        if (line == 0)
            record_text(record, names_at(dataset->samples, i));
        else
            record_exact(record, matrix_row(dataset->values, line - 1)[i]);
    }
    return true;
}

static bool metadata_line(const Analysis *analysis, size_t line, const Record *record)
{
    const Dataset *dataset = analysis->dataset;
    if (line > dataset_samples(dataset))
        return false;
    record_text(record, line == 0 ? "id" : names_at(dataset->samples, line - 1));
    for (size_t v = 0; v < dataset_variables(dataset); v++) {
        if (dataset->variables[v].is_feature)
            continue;
        g_autofree char *text =
            line == 0 ? g_strdup(names_at(dataset->names, v))
                      : dataset_label(dataset, v, matrix_row(dataset->values, v)[line - 1]);
        record_text(record, text);
    }
    return true;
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

static bool folds_line(const Analysis *analysis, size_t line, const Record *record)
{
    const Fit *fit = analysis->fit;
    if (!fit->groups[0].crossfit || fit->groups[0].crossfit->folds.scheme != FOLDS_RANDOM ||
        line > fit->cohort->values->size2)
        return false;
    guint place = 0;
    const Residuals *group = line > 0 ? find_member(fit, line - 1, &place) : NULL;
    if (line == 0)
        record_words(record, "id group fold");
    if (group) {
        const char *label = fit->cohort->groups[group - fit->groups].label;
        record_text(record, cohort_sample_name(fit->cohort, line - 1));
        record_text(record, label ? label : "NA");
        record_number(record, (double)group->crossfit->fold[place] + 1);
    }
    return true;
}

static bool residuals_line(const Analysis *analysis, size_t line, const Record *record)
{
    const Cohort *cohort = analysis->cohort;
    if (line > cohort_features(cohort))
        return false;
    record_text(record, line == 0 ? "feature" : cohort_feature_name(cohort, line - 1));
    for (size_t i = 0; i < cohort->values->size2; i++) {
        guint place = 0;
        const Residuals *group = find_member(analysis->fit, i, &place);
        if (group && line == 0)
            record_text(record, cohort_sample_name(cohort, i));
        else if (group)
            record_exact(record, matrix_row(group->values, line - 1)[place]);
    }
    return true;
}

static bool truth_line(const Analysis *analysis, size_t line, const Record *record)
{
    const size_t p = cohort_features(analysis->cohort);
    if (!analysis->truth || line > p * p)
        return false;
    const size_t from = (line - 1) / p;
    const size_t to = (line - 1) % p;
    if (line == 0) {
        record_words(record, "from to truth");
    } else if (from < to) {
        record_text(record, cohort_feature_name(analysis->cohort, from));
        record_text(record, cohort_feature_name(analysis->cohort, to));
        record_number(record, truth_edge(analysis->truth, from, to));
    }
    return true;
}

static const Part parts[] = {
    { "assay", assay_line },         { "metadata", metadata_line }, { "folds", folds_line },
    { "residuals", residuals_line }, { "truth", truth_line },
};
enum { PARTS = G_N_ELEMENTS(parts) };

static bool write_part(const Analysis *analysis, const Part *part, const Record *record,
                       Output *output, Progress *progress, Error *err)
{
    bool ok = true;
    for (size_t line = 0; ok; line++) {
        g_string_truncate(record->text, 0);
        if (!part->line(analysis, line, record))
            break;
        if (record->text->len > 0)
            record_end(record);
        ok = output_write(output, record->text, err) && progress_check(progress, err);
    }
    return ok && output_flush(output, err);
}

/* No part replaces an older file until all are written, so a failure leaves no mixture. */
static bool write_parts(Analysis *analysis, const GPtrArray *paths, GPtrArray *written,
                        Progress *progress, Error *err)
{
    g_autoptr(GString) text = g_string_new(NULL);
    const Record record = { text, record_separator(analysis->settings.format, NULL) };
    Output *outputs[PARTS] = { 0 };
    bool ok = true;
    progress_begin(progress, "writing", 0);
    for (size_t i = 0; ok && i < PARTS; i++) {
        if (!parts[i].line(analysis, 0, &record))
            continue;
        outputs[i] = output_open(paths->pdata[i], analysis, err);
        ok = outputs[i] && write_part(analysis, &parts[i], &record, outputs[i], progress, err);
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
    const Format format = analysis->settings.format;
    const char *ending = record_separator(format, NULL) == ',' ? "csv" : "tsv";
    g_autoptr(GPtrArray) paths = strings_new();
    for (size_t i = 0; i < PARTS; i++)
        strings_add(paths, "%s/%s.%s", folder, parts[i].name, ending);
    strings_add(paths, "%s/edges.%s", folder, format == FORMAT_GRAPHML ? "graphml" : ending);
    for (size_t i = 0; i < paths->len; i++)
        if (!output_check(paths->pdata[i], analysis, err))
            return false;
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return fail(err, "cannot make the folder %s: %s", folder, g_strerror(errno));
    return write_parts(analysis, paths, written, progress, err);
}
