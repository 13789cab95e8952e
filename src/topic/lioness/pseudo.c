#include "topic/lioness/pseudo.h"

#include "base/numeric.h"

#include <gsl/gsl_statistics_double.h>

bool pseudo_check(const AnalysisSettings *settings, const ViewSettings *view, Error *err)
{
    const Measure *measure = settings->measure;
    if (settings->population_is_pooled)
        return fail_usage(err, "LIONESS weighs all samples alike; use --population own");
    if (!measure->by_moments)
        return fail_usage(
            err,
            "LIONESS needs --edge pearson or covariance, where leaving a sample out "
            "is a rank-one update; for %s it would %s",
            measure->name,
            measure->is_graphical
                ? "mean a new precision matrix for every sample"
                : "change the other samples' ranks, weights, bins or centred distances");
    return view->within == WITHIN_NONE || settings_compare_groups(settings) ||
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

/* A member's value, or under an adjustment its residual. */
static double member_value(const Fit *fit, const PooledSample *member, size_t feature)
{
    const Residuals *group = &fit->groups[member->group];
    return group->adjusted ? matrix_row(group->values, feature)[member->place]
                           : matrix_row(fit->cohort->values, feature)[member->sample];
}

/* Flags the samples that lack a feature's value; returns whether there are any. A feature with
 * nothing left to vary in a group lacks no values. */
static bool flag_gaps(const Fit *fit, const PooledSample *members, size_t feature, bool *lacks)
{
    const double *values = matrix_row(fit->cohort->values, feature);
    const size_t n = fit_samples(fit);
    bool has_gaps = false;
    for (size_t i = 0; i < n; i++)
        has_gaps |= isnan(values[members[i].sample]);
    for (size_t i = 0; has_gaps && i < n; i++)
        lacks[i] |= isnan(member_value(fit, &members[i], feature));
    return has_gaps;
}

/* Pseudo-values need one common set of samples. This drops the incomplete samples from the members,
 * unless leaving the incomplete features NA loses less. One edge keeps both its features. Returns
 * how many members are left. */
static size_t keep_common(const Fit *fit, const size_t *features, size_t count,
                          PseudoValues *pseudo)
{
    const size_t n = fit_samples(fit);
    g_autofree bool *lacks = NEW(bool, n);
    size_t whole_features = 0;
    for (size_t f = 0; f < count; f++)
        whole_features += !flag_gaps(fit, pseudo->members, features ? features[f] : f, lacks);
    size_t kept = 0;
    for (size_t i = 0; i < n; i++)
        kept += !lacks[i];
    if (!features && whole_features >= 2 && whole_features * n > kept * count)
        return n;
    for (size_t i = 0, next = 0; i < n; i++)
        if (!lacks[i])
            pseudo->members[next++] = pseudo->members[i];
    pseudo->dropped = n - kept;
    return kept;
}

/* Centres, and perhaps scales, the pooled values of one group. */
static void level_group(const PooledSample *members, size_t n, size_t group, Within within,
                        double *row)
{
    g_autofree double *own = NEW(double, n);
    size_t m = 0;
    for (size_t i = 0; i < n; i++)
        if (members[i].group == group)
            own[m++] = row[i];
    if (gsl_stats_min(own, 1, m) == gsl_stats_max(own, 1, m))
        vector_fill(own, m, 0);
    vector_centre(own, m);
    const double sd = within == WITHIN_SCALE ? vector_length(own, m) / sqrt((double)m - 1) : 1;
    for (size_t i = 0, k = 0; i < n; i++)
        if (members[i].group == group)
            row[i] = own[k++] / sd;
}

/* `features` is NULL for the first `count`. */
static gsl_matrix *pool_values(const Fit *fit, Within within, const PooledSample *members, size_t n,
                               const size_t *features, size_t count, Error *err)
{
    gsl_matrix *values = matrix_new(count, n, err);
    for (size_t f = 0; values && f < count; f++) {
        for (size_t i = 0; i < n; i++)
            matrix_row(values, f)[i] = member_value(fit, &members[i], features ? features[f] : f);
        for (size_t g = 0; within != WITHIN_NONE && g < fit->cohort->group_count; g++)
            level_group(members, n, g, within, matrix_row(values, f));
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
    g_autoptr(PseudoValues) pseudo = NEW(PseudoValues, 1);
    pseudo->members = pool_members(analysis->fit);
    const size_t n = keep_common(analysis->fit, features, count, pseudo);
    if (n <= FEWEST_SPARE_SAMPLES) {
        fail(err,
             "LIONESS needs samples that have every feature, and there are only %zu; choose fewer "
             "features with --features",
             n);
        return NULL;
    }
    g_autoptr(gsl_matrix) values =
        pool_values(analysis->fit, view->within, pseudo->members, n, features, count, err);
    if (values)
        pseudo->lioness = lioness_new(values, !analysis->settings.measure->in_units, err);
    return pseudo->lioness ? g_steal_pointer(&pseudo) : NULL;
}

PseudoValues *pseudo_values_new(const Analysis *analysis, const ViewSettings *view, Error *err)
{
    PseudoValues *pseudo = pseudo_of(analysis, view, NULL, cohort_features(analysis->cohort), err);
    if (pseudo)
        pseudo->lioness->source.family = family_of(analysis->cohort);
    return pseudo;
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
