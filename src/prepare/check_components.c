/* Checks of what moves many features at once, from the principal components of their residuals: a
 * covariate that is not adjusted for, a curve that the basis leaves, or something with no name. */
#include "base/numeric.h"
#include "prepare/checked_covariate.h"
#include "prepare/components.h"
#include "prepare/people.h"

#include <math.h>

enum {
    COMPONENTS = 3,
    LARGEST_ORDER = 250, /* of the matrix whose eigenvectors are found */
    CURVE_CLASSES = 5,
    FEWEST_FOR_FACTOR = 10 /* features; among fewer, one factor is usual, and no warning */
};

/* A finding must be both large, as a share of variance, and beyond chance. */
static const double least_variance = 0.05, least_explained = 0.3, chance = 0.005;
static const double most_explained = 0.5;

/* One factor drives the features if it has this share of their variance, and correlates this much
 * with four in five of them. */
static const double factor_variance = 0.4, factor_loading = 0.4;

/* Two sets of samples explain this much of a component. A cut through a normal variable explains
 * 2/π of it, and one through a uniform variable 3/4. */
static const double split_explained = 0.9;

/* After normalising, features that correlate this much on average still share the sample's size. */
static const double leftover_correlation = 0.05;

typedef struct {
    double variance; /* its share of that of the features */
    double moved;    /* the share of the features that correlate with it by factor_loading */
    double raised;   /* and that do so positively */
    double mean_loading;
    size_t variable; /* the covariate that it follows most surely, or NOT_FOUND */
    Explained explained;
} PrincipalComponent;

static PrincipalComponent component_along(const gsl_matrix *scores, const double *axis)
{
    PrincipalComponent component = { .variable = NOT_FOUND, .explained = { 0, 1 } };
    const double each = 1 / (double)scores->size1;
    for (size_t f = 0; f < scores->size1; f++) {
        const double loading =
            vector_dot(matrix_row(scores, f), axis, scores->size2) / sqrt((double)scores->size2);
        component.variance += each * loading * loading;
        component.moved += fabs(loading) >= factor_loading ? each : 0;
        component.raised += loading >= factor_loading ? each : 0;
        component.mean_loading += each * loading;
    }
    return component;
}

/* A quantity that is adjusted for can be left in the residuals only as a curve. */
static bool read_candidate(const Checker *checker, size_t variable, CheckedCovariate *covariate)
{
    if (!covariate_read(checker, variable, covariate))
        return false;
    if (!scope_adjusts_for(checker->scope, variable))
        return true;
    if (!checker->subject->residuals[0].values ||
        checker->dataset->variables[variable].type == TYPE_FACTOR)
        return false;
    if (!covariate->levels)
        covariate_cut(covariate, checker->n, CURVE_CLASSES);
    return true;
}

static void match_components(const Checker *checker, const gsl_matrix *axes,
                             PrincipalComponent *components)
{
    g_autoptr(GArray) candidates = covariate_candidates(checker);
    for (size_t c = 0; c < candidates->len; c++) {
        g_auto(CheckedCovariate) covariate = { 0 };
        if (!read_candidate(checker, indices_at(candidates, c), &covariate))
            continue;
        for (size_t k = 0; k < axes->size1; k++) {
            const Explained explained =
                covariate_explain(matrix_row(axes, k), &covariate, checker->n);
            const Explained *best = &components[k].explained;
            if (explained.share >= least_explained &&
                explained.p * candidates->len * COMPONENTS < chance &&
                (explained.p < best->p ||
                 (explained.p == best->p && explained.share > best->share))) {
                components[k].variable = covariate.variable;
                components[k].explained = explained;
            }
        }
    }
}

static void report_covariate(Checker *checker, const PrincipalComponent *component, size_t k)
{
    const char *name = names_at(checker->dataset->names, component->variable);
    if (scope_adjusts_for(checker->scope, component->variable)) {
        finding_grave(checker_add(checker, FINDING_CURVE,
                                  "The features curve along %s, and what the basis leaves of that "
                                  "makes false edges.",
                                  name),
                      g_strdup("basis spline:5"));
        return;
    }
    Finding *finding =
        checker_add(checker, FINDING_COMPONENT,
                    "Principal component %zu (%.0f%% of the variance) follows %s (R² "
                    "%.2f), which is not adjusted for and can make edges.",
                    k + 1, 100 * component->variance, name, component->explained.share);
    finding->mend = covariate_mend(checker, component->variable);
    /* Among few features, nearly any covariate that matters makes a component. */
    const bool is_batch = checker->dataset->variables[component->variable].type == TYPE_FACTOR &&
                          component->explained.share >= most_explained;
    finding->is_grave = (is_batch || checker->p >= FEWEST_FOR_FACTOR) &&
                        !checker_has_grave(checker, FINDING_COMPONENT) &&
                        !checker_has_grave(checker, FINDING_REPEATED_IDS);
}

static bool may_be_diluted(const Checker *checker, const PrincipalComponent *first)
{
    const Cohort *cohort = checker->subject->cohort;
    if (!cohort || cohort->transform->find_sizes || first->raised < 0.8 ||
        cohort->choices.assay != ASSAY_OTHER)
        return false;
    /* Amounts, as read, are positive and span more than a factor of ten. */
    size_t wide = 0;
    for (size_t f = 0; f < checker->p; f++) {
        const ValueSummary read =
            value_summary(checker_as_read(checker, f), dataset_samples(checker->dataset));
        if (read.least <= 0)
            return false;
        wide += read.most > 10 * read.least;
    }
    return 2 * wide > checker->p;
}

/* pc:K takes the features as they are, so one in larger units would be a component by itself. */
static bool has_no_dominant_feature(const Checker *checker)
{
    g_autofree double *room = NEW(double, checker->n);
    double total = 0;
    double largest = 0;
    for (size_t k = 0; k < checker->sampled; k++) {
        const double *x = checker_values(checker, checker_sampled_feature(checker, k), room);
        double sd = 0; /* the covariance of the values with their standard scores */
        for (size_t i = 0; i < checker->n; i++)
            sd += isnan(x[i]) ? 0 : x[i] * matrix_row(checker->scores, k)[i];
        total += sd * sd;
        largest = fmax(largest, sd * sd);
    }
    return largest <= least_variance * total;
}

static char *mend_by_component(const Checker *checker)
{
    g_autoptr(GPtrArray) component = strings_new();
    strings_add(component, "pc:1");
    const Cohort *cohort = checker->subject->cohort;
    return (cohort && cohort->components) || !has_no_dominant_feature(checker)
               ? NULL
               : checker_extend("adjust", checker->subject->adjust, component);
}

/* The first component of p independent features has a share of about (1/√n + 1/√p)² (Geman 1980),
 * where an average one has 1/p. This asks for twice that excess. */
static bool stands_out(const Checker *checker, const PrincipalComponent *component)
{
    const double average = 1 / (double)checker->sampled;
    const double first = pow(1 / sqrt((double)checker->n) + sqrt(average), 2);
    return checker->p > 2 && component->variance - average >= 2 * (first - average);
}

/* The size of the smaller side, if a gap parts the samples into two sets along a centred axis of
 * length 1; otherwise 0. A tenth of the samples or fewer are outliers, and no set. */
static size_t smaller_set(const double *axis, size_t n)
{
    g_autofree uint32_t *order = NEW(uint32_t, n);
    vector_order(axis, n, order);
    double sum = 0;
    double most = split_explained;
    size_t smaller = 0;
    for (size_t low = 1; low < n; low++) {
        sum += axis[order[low - 1]];
        const double explained = sum * sum * (double)n / ((double)low * (double)(n - low));
        smaller = explained > most ? MIN(low, n - low) : smaller;
        most = fmax(most, explained);
    }
    return smaller >= 3 && 10 * smaller > n ? smaller : 0;
}

static void check_split(Checker *checker, const double *axis)
{
    const size_t smaller = checker->p >= FEWEST_FOR_FACTOR ? smaller_set(axis, checker->n) : 0;
    if (smaller > 0)
        finding_grave(
            checker_add(checker, FINDING_FACTOR,
                        "The samples form two sets, of %s and %s, as batches would, and no "
                        "column says why. That makes edges.",
                        text_count(checker->n - smaller).text, text_count(smaller).text),
            mend_by_component(checker));
}

static char *mend_dilution(const Cohort *cohort)
{
    return cohort->transform->apply ? g_strconcat("transform pqn,", cohort->transform->name, NULL)
                                    : g_strdup("transform pqn");
}

static void report_factor(Checker *checker, const PrincipalComponent *first)
{
    const bool is_dilution = may_be_diluted(checker, first);
    Finding *finding = checker_add(checker, FINDING_FACTOR,
                                   "One factor%s moves nearly all features (%.0f%% of the "
                                   "variance), and most edges reflect it.",
                                   is_dilution ? ", such as dilution," : "", 100 * first->variance);
    if (checker->p >= FEWEST_FOR_FACTOR)
        finding_grave(finding, is_dilution ? mend_dilution(checker->subject->cohort)
                                           : mend_by_component(checker));
}

static void check_factor(Checker *checker, const PrincipalComponent *first, const double *axis)
{
    const Cohort *cohort = checker->subject->cohort;
    if (cohort && g_str_has_prefix(cohort->transform->name, transforms[TRANSFORM_LOGCPM].name) &&
        pow(first->mean_loading, 2) >= leftover_correlation) {
        finding_grave(checker_add(checker, FINDING_FACTOR,
                                  "A few abundant features sway the library sizes, so after logcpm "
                                  "the others move together."),
                      g_strdup("transform tmm"));
    } else if (first->variance >= factor_variance && first->moved >= 0.8) {
        report_factor(checker, first);
    } else if (first->variable == NOT_FOUND) {
        check_split(checker, axis);
    }
}

static gsl_matrix *find_axes(const gsl_matrix *scores)
{
    const size_t count = MIN(COMPONENTS, MIN(scores->size1, scores->size2) - 1);
    const size_t step =
        scores->size2 <= LARGEST_ORDER ? 1 : (scores->size1 + LARGEST_ORDER - 1) / LARGEST_ORDER;
    const gsl_matrix_const_view every_few = gsl_matrix_const_view_array_with_tda(
        scores->data, scores->size1 / step, scores->size2, scores->tda * step);
    return count > 0 ? components_new(&every_few.matrix, count, NULL) : NULL;
}

void check_components(Checker *checker)
{
    g_autoptr(gsl_matrix) axes = find_axes(checker->residuals);
    if (!axes)
        return;
    PrincipalComponent components[COMPONENTS] = { 0 };
    for (size_t k = 0; k < axes->size1; k++)
        components[k] = component_along(checker->residuals, matrix_row(axes, k));
    match_components(checker, axes, components);
    /* Raw counts and wild values make a first component too, and have a better mend. */
    if (stands_out(checker, &components[0]) && components[0].explained.share < most_explained &&
        !checker_has_grave(checker, FINDING_SCALE) && !checker_has_grave(checker, FINDING_OUTLIER))
        check_factor(checker, &components[0], matrix_row(axes, 0));
    for (size_t k = 0; k < axes->size1; k++) {
        bool is_new = components[k].variable != NOT_FOUND;
        for (size_t j = 0; j < k; j++)
            is_new &= components[j].variable != components[k].variable;
        if (is_new && components[k].variance >= least_variance)
            report_covariate(checker, &components[k], k);
    }
}

static GPtrArray *list_moved(const Checker *checker, const CheckedCovariate *factor, double tests)
{
    GPtrArray *moved = strings_new();
    for (size_t k = 0; k < checker->sampled; k++) {
        const Explained explained =
            covariate_explain(matrix_row(checker->residuals, k), factor, checker->n);
        if (explained.share >= most_explained && explained.p * tests < chance)
            strings_add(moved, "%s",
                        checker_feature_name(checker, checker_sampled_feature(checker, k)));
    }
    return moved;
}

/* A factor that moves only a few features makes no component, but joins those few. */
void check_factors(Checker *checker)
{
    g_autoptr(GArray) candidates = covariate_candidates(checker);
    for (size_t c = 0; c < candidates->len && !checker_has(checker, FINDING_COMPONENT); c++) {
        const size_t v = indices_at(candidates, c);
        g_auto(CheckedCovariate) factor = { 0 };
        if (checker->dataset->variables[v].type != TYPE_FACTOR ||
            scope_adjusts_for(checker->scope, v) || !covariate_read(checker, v, &factor))
            continue;
        g_autoptr(GPtrArray) moved =
            list_moved(checker, &factor, (double)(checker->sampled * candidates->len));
        g_autofree char *list = text_list(moved, CHECK_NAMES_SHOWN / 2);
        if (moved->len > 1)
            checker_add(checker, FINDING_COMPONENT,
                        "Most of the variance of some features follows %s, which is not adjusted "
                        "for and makes edges between them: %s.",
                        names_at(checker->dataset->names, v), list)
                ->mend = covariate_mend(checker, v);
    }
}
