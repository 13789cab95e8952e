#include "topic/pair/strata_edges.h"

#include "topic/annotation.h"
#include "topic/pair/pair.h"
#include "topic/pair/refit.h"

const char *strata_column(const Listing *listing)
{
    const Analysis *analysis = listing->analysis;
    const char *column = listing->view.colour;
    const size_t group = analysis->cohort->scope->group;
    if (annotation_exists(analysis->dataset, column))
        return NULL;
    return column && (group == NOT_FOUND || names_find(analysis->dataset->names, column) != group)
               ? column
               : NULL;
}

Strata *strata_for_edge(const Listing *listing, const Edge *edge, Error *err)
{
    g_autoptr(GArray) samples = pair_samples(listing->analysis->fit, edge->from, edge->to);
    Strata *strata = strata_new(listing->analysis->cohort, listing->view.colour, samples, err);
    if (!strata)
        error_prefix(err, "--colour");
    return strata;
}

/* It has no interval: the other features were removed with all the samples' help. */
static EdgeReport edge_of_points(const BaseEdge *base, const gsl_matrix *points,
                                 const GArray *samples)
{
    EdgeReport found = pair_no_report();
    Cohort *cohort = refit_cohort(base, samples, NULL);
    for (size_t end = 0; cohort && end < 2; end++)
        for (size_t s = 0; s < samples->len; s++)
            matrix_row(cohort->values, end)[s] = matrix_row(points, end)[indices_at(samples, s)];
    refit_in_cohort(base, cohort, false, &found, NULL);
    found.uncertainty = pair_no_report().uncertainty;
    return found;
}

StrataEdges strata_edges(const Analysis *analysis, const Edge *edge, const Strata *strata,
                         Progress *progress)
{
    const BaseEdge base = base_edge_of(analysis, edge);
    g_autoptr(gsl_matrix) points =
        analysis->settings.measure->is_graphical ? pair_points(analysis, edge, true, NULL) : NULL;
    StrataEdges edges;
    for (size_t s = 0; s < MOST_STRATA; s++)
        edges.raw[s] = edges.residual[s] = pair_no_report();
    progress_begin(progress, "strata", strata->count);
    for (size_t s = 0; s < strata->count && !progress_cancelled(progress); s++) {
        const GArray *samples = strata->samples[s];
        refit_in_cohort(&base, refit_cohort(&base, samples, NULL), false, &edges.raw[s], NULL);
        if (points)
            edges.residual[s] = edge_of_points(&base, points, samples);
        else if (analysis->fit->groups[0].adjusted)
            refit_in_cohort(&base, refit_cohort(&base, samples, NULL), true, &edges.residual[s],
                            NULL);
        progress_advance(progress, 1);
    }
    return edges;
}

static void append_edges(GString *note, const char *kind, const Strata *strata,
                         const EdgeReport *reports)
{
    for (size_t s = 0; s < strata->count; s++) {
        const EdgeReport *report = &reports[s];
        g_string_append_printf(note, "%s %s: %s", s ? ";" : kind, strata->labels[s],
                               report_number(report, report->edge.estimate, true).text);
        if (!isnan(report->uncertainty.lower))
            g_string_append_printf(note, " (%s to %s)",
                                   report_number(report, report->uncertainty.lower, false).text,
                                   report_number(report, report->uncertainty.upper, false).text);
    }
    g_string_append_c(note, '.');
}

char *strata_paragraph(const Listing *listing, const Edge *edge, Error *err)
{
    const Analysis *analysis = listing->analysis;
    g_autoptr(Strata) strata = strata_for_edge(listing, edge, err);
    if (!strata)
        return NULL;
    const StrataEdges edges = strata_edges(analysis, edge, strata, NULL);
    GString *note = g_string_new(NULL);
    g_string_printf(note, "The %s in each stratum of %s, with any %.10g%% interval.",
                    design_of(analysis->cohort).kind->noun,
                    names_at(analysis->dataset->names, strata->variable),
                    100 * analysis->settings.level);
    append_edges(note, " Raw, in", strata, edges.raw);
    if (pair_has_residuals(analysis))
        append_edges(note, " Residual, in", strata, edges.residual);
    return g_string_free(note, FALSE);
}
