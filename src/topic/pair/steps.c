#include "topic/pair/steps.h"

#include "base/numeric.h"
#include "infer/gapped.h"
#include "prepare/people.h"
#include "topic/pair/pair.h"

#include <string.h>

static const Crossfit *crossfit_of(const Steps *steps, size_t group)
{
    const Residuals *residuals = &steps->analysis->fit->groups[group];
    return residuals->adjusted ? residuals->crossfit : NULL;
}

static void gather(StepsGroup *group, const Residuals *residuals, const size_t *ends)
{
    const size_t m = residuals->members->len;
    group->places = NEW(size_t, m);
    for (size_t end = 0; end < 2; end++) {
        group->raw[end] = NEW(double, m);
        group->residuals[end] = NEW(double, m);
        residuals_raw(residuals, ends[end], group->raw[end]);
    }
    for (size_t i = 0; i < m; i++) {
        if (isunordered(matrix_row(residuals->values, ends[0])[i],
                        matrix_row(residuals->values, ends[1])[i]))
            continue;
        for (size_t end = 0; end < 2; end++) {
            group->raw[end][group->samples] = group->raw[end][i];
            group->residuals[end][group->samples] = matrix_row(residuals->values, ends[end])[i];
        }
        group->places[group->samples++] = i;
    }
    for (size_t end = 0; !residuals->adjusted && group->samples < m && end < 2; end++)
        vector_centre(group->residuals[end], group->samples);
}

/* An edge with gaps is centred again on its own samples, which settle the correction for that. */
static double *weigh(const StepsGroup *group, const Residuals *residuals, Inference inference,
                     const size_t *ends, size_t end)
{
    const size_t m = group->samples;
    double *scaled = NEW(double, residuals->members->len);
    if (m == residuals->members->len) {
        memcpy(scaled, group->residuals[end], m * sizeof *scaled);
        residuals_weigh(residuals, inference, scaled);
        return scaled;
    }
    gapped_row(residuals, inference, ends[end], scaled);
    for (size_t i = 0; i < m; i++)
        scaled[i] = scaled[group->places[i]] * sqrt((double)m / (double)(m - 1));
    vector_centre(scaled, m);
    return scaled;
}

/* `people` lists each one's samples, or is NULL. */
static GArray *multiply(const double *x, const double *y, size_t m, const GPtrArray *people)
{
    GArray *products = g_array_new(FALSE, FALSE, sizeof(double));
    for (size_t unit = 0; unit < (people ? people->len : m); unit++) {
        const GArray *own = people ? people->pdata[unit] : NULL;
        double product = own ? 0 : x[unit] * y[unit];
        for (size_t r = 0; own && r < own->len; r++)
            product += x[indices_at(own, r)] * y[indices_at(own, r)] / own->len;
        g_array_append_val(products, product);
    }
    return products;
}

static double mean_of(const GArray *products)
{
    return vector_sum(&g_array_index(products, double, 0), products->len) / products->len;
}

static void standardise(double *x, size_t m, const GPtrArray *people)
{
    vector_normalise(x, m);
    g_autoptr(GArray) squares = multiply(x, x, m, people);
    const double spread = sqrt(mean_of(squares));
    for (size_t i = 0; i < m; i++)
        x[i] /= spread;
}

static void take_products(StepsGroup *group, const Residuals *residuals, const size_t *ends,
                          const AnalysisSettings *settings)
{
    const size_t *identities = residuals->cohort->people;
    g_autoptr(GPtrArray) people = identities ? people_group(identities, residuals->members) : NULL;
    for (size_t end = 0; end < 2; end++) {
        group->scaled[end] = weigh(group, residuals, settings_inference(settings), ends, end);
        for (size_t i = 0; i < group->samples; i++)
            group->is_weighted |= group->scaled[end][i] != group->residuals[end][i];
        group->variances[end] = vector_dot(group->scaled[end], group->scaled[end], group->samples) /
                                (double)group->samples;
        if (settings->measure->scale == SCALE_FISHER)
            standardise(group->scaled[end], group->samples, people);
    }
    group->products = multiply(group->scaled[0], group->scaled[1], group->samples, people);
    group->mean = mean_of(group->products);
}

bool steps_holds_out(const Steps *steps, size_t group, size_t sample)
{
    const StepsGroup *own = &steps->groups[group];
    return own->folds > 0 &&
           crossfit_fold_of(crossfit_of(steps, group), own->places[sample]) == own->fold;
}

static void follow(Steps *steps, size_t g, size_t turn)
{
    StepsGroup *group = &steps->groups[g];
    group->folds = crossfit_of(steps, g) ? crossfit_folds(crossfit_of(steps, g)) : 0;
    group->fold = group->folds ? turn % group->folds : NOT_FOUND;
    if (g == 0)
        steps->example = turn % group->samples;
    for (size_t i = 0; i < group->samples; i++)
        if (steps_holds_out(steps, g, i) && group->held++ == 0 && g == 0)
            steps->example = i;
}

/* Known means cannot be split among several covariates. */
size_t steps_covariate(const Steps *steps, const char *against)
{
    const Analysis *analysis = steps->analysis;
    const GArray *covariates = analysis->fit->covariates;
    if (analysis->settings.true_means && cohort_covariates(analysis->cohort) > 1)
        return NOT_FOUND;
    size_t chosen = cohort_covariates(analysis->cohort) > 0 ? 0 : NOT_FOUND;
    for (size_t c = covariates->len; c-- > 0;) {
        const Covariate *covariate = &g_array_index(covariates, Covariate, c);
        if (against && g_ascii_strcasecmp(against, covariate->name) == 0)
            return c;
        chosen = covariate->is_factor ? chosen : c;
    }
    return chosen;
}

Steps *steps_new(const Analysis *analysis, const Edge *edge, size_t turn, Error *err)
{
    if (isnan(edge->estimate)) {
        fail(err, "this edge has no estimate to walk through; choose another");
        return NULL;
    }
    Steps *steps = NEW(Steps, 1);
    steps->analysis = analysis;
    steps->report = pair_present(analysis, edge);
    steps->ends[0] = edge->from;
    steps->ends[1] = edge->to;

    for (size_t g = 0; g < MIN(analysis->cohort->group_count, MOST_GROUPS); g++) {
        gather(&steps->groups[g], &analysis->fit->groups[g], steps->ends);
        follow(steps, g, turn);
        if (analysis->settings.measure->by_moments)
            take_products(&steps->groups[g], &analysis->fit->groups[g], steps->ends,
                          &analysis->settings);
    }
    return steps;
}

double steps_share(const Steps *steps, size_t group)
{
    size_t total = 0;
    for (size_t g = 0; g < MOST_GROUPS; g++)
        total += steps->groups[g].samples;
    return (double)steps->groups[group].samples / (double)total;
}

/* A correlation's influence function is xy − r(x² + y²)/2, for standardised x and y (Devlin,
 * Gnanadesikan and Kettenring 1975), and that of atanh r is the same over 1 − r². */
double steps_contribution(const Steps *steps, size_t group, size_t sample)
{
    const Analysis *analysis = steps->analysis;
    const Design design = design_of(analysis->cohort);
    const StepsGroup *own = &steps->groups[group];
    if (!own->products || analysis->cohort->people || analysis->fit->groups[0].balance.roots ||
        design.kind->is_omnibus)
        return NAN;
    const double x = own->scaled[0][sample];
    const double y = own->scaled[1][sample];
    const bool is_correlation = analysis->settings.measure->scale == SCALE_FISHER;
    const double within = x * y - own->mean * (is_correlation ? (x * x + y * y) / 2 : 1);
    if (!design_compares(design))
        return within;
    return design.kind->weight(design, group) * within / steps_share(steps, group) /
           (is_correlation ? 1 - own->mean * own->mean : 1);
}

void steps_free(Steps *steps)
{
    for (size_t g = 0; steps && g < MOST_GROUPS; g++) {
        StepsGroup *group = &steps->groups[g];
        for (size_t end = 0; end < 2; end++) {
            g_free(group->raw[end]);
            g_free(group->residuals[end]);
            g_free(group->scaled[end]);
        }
        g_free(group->places);
        g_clear_pointer(&group->products, g_array_unref);
    }
    g_free(steps);
}

static void answer_clear(Answer *inquiry)
{
    steps_free(((StepsAnswer *)inquiry)->steps);
}

static Answer *run(const Query *query, const Answer *earlier G_GNUC_UNUSED,
                   Progress *progress G_GNUC_UNUSED, Error *err)
{
    Steps *steps = steps_new(query->listing->analysis, &query->edge, query->cursor, err);
    if (!steps)
        return NULL;
    StepsAnswer *answer = NEW_ANSWER(StepsAnswer, query, answer_clear);
    answer->steps = steps;
    return &answer->inquiry;
}

const InquiryKind steps_inquiry = { run, .of_edge = true, .of_cursor = true };

const char *steps_example_name(const Steps *steps)
{
    const GArray *members = steps->analysis->fit->groups[0].members;
    return cohort_sample_name(steps->analysis->cohort,
                              indices_at(members, steps->groups[0].places[steps->example]));
}
