#include "topic/lioness/pseudo.h"

#include "base/numeric.h"

#include <gsl/gsl_statistics_double.h>
#include <string.h>

bool pseudo_check(const AnalysisSettings *settings, const ViewSettings *view, Error *err)
{
    const Measure *measure = settings->measure;
    if (!measure->by_moments)
        return fail_usage(
            err,
            "LIONESS needs --edge pearson or covariance, where leaving a sample out "
            "is a rank-one update; for %s it would %s",
            measure->name,
            measure->is_graphical
                ? "mean a new precision matrix for every sample"
                : "change the other samples' ranks, weights, bins or centred distances");
    return view->within == WITHIN_NONE || settings->group ||
           fail_usage(err, "--within-groups %s needs groups: name them with --group",
                      view_setting_text(view, SET_WITHIN_GROUPS));
}

static PooledSample *pool_members(const Fit *fit)
{
    const size_t n = fit->cohort->values->size2;
    PooledSample *members = NEW(PooledSample, n);
    for (size_t i = 0; i < n; i++)
        members[i].sample = NOT_FOUND;
    for (size_t g = 0; g < fit->cohort->group_count; g++)
        for (size_t place = 0; place < fit->groups[g].members->len; place++) {
            const size_t i = indices_at(fit->groups[g].members, place);
            members[i] = (PooledSample){ i, g, place };
        }
    for (size_t i = 0, count = 0; i < n; i++)
        if (members[i].sample != NOT_FOUND)
            members[count++] = members[i];
    return members;
}

static void group_values(const Residuals *group, size_t feature, Within within, double *out)
{
    const size_t m = group->members->len;
    if (group->adjusted)
        memcpy(out, matrix_row(group->values, feature), m * sizeof(double));
    else
        residuals_raw(group, feature, out);
    if (within == WITHIN_NONE)
        return;
    if (gsl_stats_min(out, 1, m) == gsl_stats_max(out, 1, m))
        vector_fill(out, m, 0);
    vector_centre(out, m);
    const double sd = vector_length(out, m) / sqrt((double)m - 1);
    for (size_t i = 0; within == WITHIN_SCALE && i < m; i++)
        out[i] /= sd;
}

/* `features` is NULL for the first `count`. */
static gsl_matrix *pool_values(const Fit *fit, Within within, const PooledSample *members,
                               const size_t *features, size_t count, Error *err)
{

    const size_t n = fit_samples(fit);
    gsl_matrix *values = matrix_new(count, n, err);
    g_autofree double *own = NEW(double, MOST_GROUPS *n);
    for (size_t f = 0; values && f < count; f++) {
        for (size_t g = 0; g < fit->cohort->group_count; g++)
            group_values(&fit->groups[g], features ? features[f] : f, within, own + g * n);
        for (size_t i = 0; i < n; i++)
            matrix_row(values, f)[i] = own[members[i].group * n + members[i].place];
    }
    return values;
}

static PseudoValues *pseudo_of(const Analysis *analysis, const ViewSettings *view,
                               const size_t *features, size_t count, Error *err)
{
    if (!pseudo_check(&analysis->settings, view, err))
        return NULL;
    if (analysis->cohort->people) {
        fail(err, "LIONESS leaves out one specimen at a time and weighs them all alike, so it "
                  "cannot follow --cluster; keep one for each person, or say --cluster none");
        return NULL;
    }
    if (analysis->cohort->has_gaps) {
        fail(err, "LIONESS needs one common set of samples, and --missing pairwise leaves gaps; "
                  "use --missing common");
        return NULL;
    }
    g_autoptr(PseudoValues) pseudo = NEW(PseudoValues, 1);
    pseudo->members = pool_members(analysis->fit);
    g_autoptr(gsl_matrix) values =
        pool_values(analysis->fit, view->within, pseudo->members, features, count, err);
    if (values)
        pseudo->lioness = lioness_new(values, !analysis->settings.measure->in_units, err);
    return pseudo->lioness ? g_steal_pointer(&pseudo) : NULL;
}

PseudoValues *pseudo_values_new(const Analysis *analysis, const ViewSettings *view, Error *err)
{
    return pseudo_of(analysis, view, NULL, cohort_features(analysis->cohort), err);
}

PseudoValues *pseudo_values_of_edge(const Analysis *analysis, const ViewSettings *view,
                                    const Edge *edge, Error *err)
{
    return pseudo_of(analysis, view, (const size_t[]){ edge->from, edge->to }, 2, err);
}

void pseudo_free(PseudoValues *pseudo)
{
    if (!pseudo)
        return;
    lioness_free(pseudo->lioness);
    g_free(pseudo->members);
    g_free(pseudo);
}

PseudoSummary pseudo_of_group(const PseudoValues *pair, size_t group)
{
    const double whole = lioness_whole(pair->lioness, 0, 1);
    PseudoSummary summary = { NAN, whole, 0 };
    double sum = 0;
    double count = 0;
    for (size_t i = 0; i < pair->lioness->samples; i++) {
        const PooledSample *member = &pair->members[i];
        const double value =
            member->group == group ? lioness_value(pair->lioness, i, 0, 1, whole) : NAN;
        if (isnan(value))
            continue;
        sum += value;
        summary.mean = sum / ++count;
        if (fabs(value - whole) >= fabs(summary.farthest - whole))
            summary = (PseudoSummary){ summary.mean, value, member->sample };
    }
    return summary;
}

double pseudo_gap(const PseudoValues *pair, const Cohort *cohort)
{
    const Design design = design_of(cohort);
    double means[MOST_GROUPS];
    for (size_t g = 0; g < MOST_GROUPS; g++)
        means[g] = pseudo_of_group(pair, g).mean;
    return design_compares(design) ? design_combine(design, SCALE_LINEAR, means) : NAN;
}

static Answer *run(const Query *query, const Answer *earlier G_GNUC_UNUSED,
                   Progress *progress G_GNUC_UNUSED, Error *err)
{
    const Listing *listing = query->listing;
    g_autoptr(PseudoValues) pseudo =
        pseudo_values_of_edge(listing->analysis, &listing->view, &query->edge, err);
    if (!pseudo)
        return NULL;
    PseudoNumbers *numbers = NEW_ANSWER(PseudoNumbers, query, NULL);
    for (size_t g = 0; g < MOST_GROUPS; g++)
        numbers->groups[g] = pseudo_of_group(pseudo, g);
    return &numbers->inquiry;
}

const InquiryKind pseudo_numbers_inquiry = { .run = run, .of_edge = true };

bool pseudo_find_sample(const PseudoValues *pseudo, const Cohort *cohort, const char *id,
                        size_t *out, Error *err)
{
    size_t wanted = 0;
    if (!names_require(cohort->dataset->samples, id, "sample", &wanted, err))
        return false;
    for (*out = 0; *out < pseudo->lioness->samples; (*out)++)
        if (indices_at(cohort->scope->samples, pseudo->members[*out].sample) == wanted)
            return true;
    return fail(err, "%s is not among the samples of this analysis",
                names_at(cohort->dataset->samples, wanted));
}
