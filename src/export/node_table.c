#include "export/node_table.h"

#include "analysis/listing.h"
#include "edge/nodes.h"
#include "export/output.h"
#include "export/record.h"

/* Numbers the components from 1, in the order of their first features. */
static void number_components(const Fit *fit, size_t *components)
{
    size_t next = 1;
    for (size_t f = 0; f < cohort_features(fit->cohort); f++)
        if (fit_varies(fit, f))
            components[f] = components[f] == f ? next++ : components[components[f]];
}

bool node_table_write(const Analysis *analysis, const char *path, Progress *progress, Error *err)
{
    const Decision *decision = &analysis->verdict->decision;
    const Threshold *threshold = &analysis->verdict->threshold;
    const bool soft = threshold->rule->takes == TAKES_POWER;
    if (soft && isnan(decision->power))
        return fail(
            err, "with no power chosen there are no strengths; give one, as in --threshold soft:6");
    const double powers[] = { 0, soft ? decision->power : 1 };
    const Weighing weighing = { decision->decides ? &decision->cut : NULL,
                                soft && threshold->is_signed, powers, G_N_ELEMENTS(powers) };
    const size_t p = cohort_features(analysis->cohort);
    g_autofree size_t *components = decision->decides ? NEW(size_t, p) : NULL;
    g_autofree bool *listed = NULL;
    g_autoptr(gsl_matrix) sums =
        listing_filter(analysis, &listed, err)
            ? nodes_sum(analysis_source(analysis), &weighing, components, progress, err)
            : NULL;
    if (!sums)
        return false;
    if (components)
        number_components(analysis->fit, components);
    g_autoptr(GString) text = g_string_new(NULL);
    const Record record = { text, record_separator(analysis->settings.format, path) };
    record_words(&record, "feature degree strength component");
    record_end(&record);
    for (size_t f = 0; f < p; f++) {
        if (listed && !listed[f])
            continue;
        const double edges = gsl_matrix_get(sums, 0, f);
        const bool counted = components && fit_varies(analysis->fit, f);
        record_text(&record, cohort_feature_name(analysis->cohort, f));
        record_number(&record, counted ? edges : NAN);
        record_number(&record, counted || edges > 0 ? gsl_matrix_get(sums, 1, f) : NAN);
        record_number(&record, counted ? (double)components[f] : NAN);
        record_end(&record);
    }
    return output_save(path, analysis, text, err);
}
