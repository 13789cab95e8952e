#include "report/bundle.h"

#include "topic/edges/edge_table.h"
#include "topic/view_table.h"

#include <errno.h>
#include <float.h>
#include <string.h>
#include <unistd.h>

/* A file. Item 0 is its header, and an item may come to no line or to several. */
typedef struct {
    const char *name;
    size_t (*count)(const Analysis *analysis); /* of the items; 0 if the file does not apply */
    ItemFormat *format;                        /* is given the Analysis */
    const char *header;                        /* of a file that only some analyses have */
} BundleFile;

static const char folds_header[] = "id group fold";
static const char truth_header[] = "from to truth";

static void record_header(const Record *record, const char *names)
{
    g_auto(GStrv) fields = g_strsplit(names, " ", -1);
    for (size_t i = 0; fields[i]; i++)
        record_text(record, fields[i]);
    record_end(record);
}

static size_t assay_count(const Analysis *analysis)
{
    return 1 + dataset_variables(analysis->dataset);
}

static void assay_line(const void *context, size_t line, const Record *record)
{
    const Analysis *analysis = context;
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

static void metadata_line(const void *context, size_t line, const Record *record)
{
    const Analysis *analysis = context;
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
    for (size_t g = 0; g < design_of(fit->cohort).parts; g++)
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

static void folds_line(const void *context, size_t line, const Record *record)
{
    const Analysis *analysis = context;
    const Fit *fit = analysis->fit;
    guint place = 0;
    const Residuals *group = line > 0 ? find_member(fit, line - 1, &place) : NULL;
    if (line == 0) {
        record_header(record, folds_header);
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

static void residuals_line(const void *context, size_t line, const Record *record)
{
    const Analysis *analysis = context;
    const Cohort *cohort = analysis->cohort;
    const size_t parts = design_of(cohort).parts;
    size_t places[MOST_GROUPS] = { 0 }; /* of each group's next member */
    record_text(record, line == 0 ? "feature" : cohort_feature_name(cohort, line - 1));
    for (size_t i = 0; i < cohort->values->size2; i++) {
        for (size_t g = 0; g < parts; g++) {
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
    return analysis->truth ? 1 + family_of(analysis->cohort).from_end : 0;
}

/* After the header, an item is the pairs that start at one feature. */
static void truth_lines(const void *context, size_t item, const Record *record)
{
    const Analysis *analysis = context;
    if (item == 0) {
        record_header(record, truth_header);
        return;
    }
    const Family family = family_of(analysis->cohort);
    for (size_t to = family_first_to(family, item - 1); to < family.features; to++) {
        record_text(record, cohort_feature_name(analysis->cohort, item - 1));
        record_text(record, cohort_feature_name(analysis->cohort, to));
        record_number(record, truth_edge(analysis->truth, item - 1, to));
        record_end(record);
    }
}

static const BundleFile files[] = {
    { "assay", assay_count, assay_line, NULL },
    { "metadata", metadata_count, metadata_line, NULL },
    { "folds", folds_count, folds_line, folds_header },
    { "residuals", residuals_count, residuals_line, NULL },
    { "truth", truth_count, truth_lines, truth_header },
};
enum { FILES = G_N_ELEMENTS(files) };

static bool write_file(const Listing *listing, const BundleFile *kind, TableFile *file,
                       const char *path, Progress *progress, Error *err)
{
    const Analysis *analysis = listing->analysis;
    const size_t count = kind->count(analysis);
    if (count == 0)
        return true;
    progress_begin(progress, "writing", count);
    return view_table_open(file, listing, path, progress, err) &&
           table_file_write(file, kind->format, analysis, count, dataset_samples(analysis->dataset),
                            err) &&
           output_flush(file->output, err);
}

/* No file replaces an older one until all are written, so a failure leaves no mixture. */
static bool write_files(Listing *listing, const GPtrArray *paths, GPtrArray *written,
                        Progress *progress, Error *err)
{
    TableFile opened[FILES] = { 0 };
    bool ok = true;
    for (size_t i = 0; ok && i < FILES; i++)
        ok = write_file(listing, &files[i], &opened[i], paths->pdata[i], progress, err);
    ok = ok && edge_table_write_all(listing, paths->pdata[FILES], progress, err);
    for (size_t i = 0; i < FILES; i++) {
        if (opened[i].output && ok && (ok = table_file_commit(&opened[i], err)))
            strings_add(written, "%s", (const char *)paths->pdata[i]);
        table_file_clear(&opened[i]);
    }
    if (ok)
        strings_add(written, "%s", (const char *)paths->pdata[FILES]);
    return ok;
}

/* Whether a table starts with these words, and after them with `next`. */
static bool starts_with(const char *path, const char *words, char next)
{
    FILE *file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "re") : NULL;
    if (!file)
        return false;
    char line[64] = "";
    const bool has_line = fgets(line, sizeof line, file) != NULL;
    fclose(file);
    const char *start = g_strdelimit(line, "\t,", ' ');
    start += g_str_has_prefix(start, "\xEF\xBB\xBF") ? 3 : 0;
    return has_line && g_str_has_prefix(start, words) && start[strlen(words)] == next;
}

static bool holds_export(const char *folder, TableFormat format)
{
    g_autofree char *assay = table_file_path(folder, "assay", format);
    g_autofree char *residuals = table_file_path(folder, "residuals", format);
    return starts_with(assay, "feature", ' ') && starts_with(residuals, "feature", ' ');
}

static char *edges_path(const char *folder, TableFormat format)
{
    return format == FORMAT_GRAPHML ? g_strconcat(folder, "/edges.graphml", NULL)
                                    : table_file_path(folder, "edges", format);
}

/* An export in another format would stay beside this one. Its names are also those that users give
 * to their own files, so they are not removed. */
static bool check_format(const char *folder, TableFormat format, Error *err)
{
    const bool is_graph = format == FORMAT_GRAPHML;
    g_autofree char *edges = edges_path(folder, format);
    g_autofree char *others = edges_path(folder, is_graph ? FORMAT_TSV : FORMAT_GRAPHML);
    const bool edges_differ = holds_export(folder, format) &&
                              !g_file_test(edges, G_FILE_TEST_EXISTS) &&
                              g_file_test(others, G_FILE_TEST_EXISTS);
    return !(edges_differ ||
             holds_export(folder, format == FORMAT_CSV ? FORMAT_TSV : FORMAT_CSV)) ||
           fail(err, "%s holds an export in another format; remove that, or choose another folder",
                folder);
}

/* The files of an earlier export that this one has nothing to replace with. */
static GPtrArray *find_leftovers(const Listing *listing, const char *folder, const GPtrArray *paths)
{
    const Analysis *analysis = listing->analysis;
    GPtrArray *leftovers = g_ptr_array_new();
    for (size_t i = 0; i < FILES; i++)
        if (files[i].count(analysis) == 0 && holds_export(folder, listing->view.format) &&
            starts_with(paths->pdata[i], files[i].header, '\n'))
            g_ptr_array_add(leftovers, paths->pdata[i]);
    return leftovers;
}

static bool remove_files(const GPtrArray *paths, GPtrArray *removed, Error *err)
{
    for (size_t i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        if (unlink(path) != 0)
            return fail(err, "cannot remove %s, of an earlier export: %s", path, g_strerror(errno));
        strings_add(removed, "%s", path);
    }
    return true;
}

bool bundle_write(Listing *listing, const char *folder, GPtrArray *written, GPtrArray *removed,
                  Progress *progress, Error *err)
{
    const TableFormat format = listing->view.format;
    g_autoptr(GPtrArray) paths = strings_new();
    for (size_t i = 0; i < FILES; i++)
        g_ptr_array_add(paths, table_file_path(folder, files[i].name, format));
    g_ptr_array_add(paths, edges_path(folder, format));
    for (size_t i = 0; i < paths->len; i++)
        if (!output_check(paths->pdata[i], &listing->analysis->settings, err))
            return false;
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return fail(err, "cannot make the folder %s: %s", folder, g_strerror(errno));
    g_autoptr(GPtrArray) leftovers = find_leftovers(listing, folder, paths);
    return check_format(folder, format, err) &&
           write_files(listing, paths, written, progress, err) &&
           remove_files(leftovers, removed, err);
}
