/* Checks of the covariates: those that go with the group, or with a principal component. */
#include "prepare/checker.h"

#include "base/numeric.h"
#include "prepare/components.h"

#include <gsl/gsl_cdf.h>
#include <math.h>
#include <string.h>

enum { MOST_LEVELS = 24, MOST_CODES = 8, COMPONENTS = 3, MOST_CONFOUNDERS = 5 };
/* A finding must be both large, as a share of variance, and beyond chance. */
static const double confounding_share = 0.15, component_share = 0.3, chance = 0.005;

/* A covariate in the samples that are checked. */
typedef struct {
    size_t variable;
    double *values; /* for a factor, indices into `levels` */
    Levels *levels; /* NULL if it is a quantity */
} CheckedCovariate;

static void covariate_clear(CheckedCovariate *covariate)
{
    g_free(covariate->values);
    g_clear_pointer(&covariate->levels, levels_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CheckedCovariate, covariate_clear)

/* False for what cannot explain anything: a constant, or labels that hardly repeat. */
static bool covariate_read(const Checker *checker, size_t v, CheckedCovariate *covariate)
{
    const Variable *variable = &checker->dataset->variables[v];
    g_autoptr(Levels) levels = levels_new(checker->dataset, v, checker->scope->samples);
    const bool is_few = levels->count <= MOST_LEVELS && 2 * levels->count < checker->n;
    const bool is_factor = variable->type == TYPE_FACTOR || levels->count == 2 ||
                           (variable->type == TYPE_NUMBER && is_few && levels->count <= MOST_CODES);
    if (levels->count < 2 || (is_factor && !is_few))
        return false;
    *covariate = (CheckedCovariate){ .variable = v, .values = NEW(double, checker->n) };
    for (size_t i = 0; i < checker->n; i++) {
        const double value =
            matrix_row(checker->dataset->values, v)[indices_at(checker->scope->samples, i)];
        covariate->values[i] = value;
        for (size_t level = 0; is_factor && level < levels->count; level++)
            if (value == levels->values[level])
                covariate->values[i] = (double)level;
    }
    covariate->levels = is_factor ? g_steal_pointer(&levels) : NULL;
    return true;
}

/* The covariates other than the group. */
static GArray *list_candidates(const Checker *checker)
{
    GArray *candidates = indices_new();
    for (size_t v = 0; v < dataset_variables(checker->dataset); v++) {
        const Variable *variable = &checker->dataset->variables[v];
        if ((!variable->is_feature || checker->scope->reserved[v]) && !variable->fault &&
            !variable->is_derived && v != checker->scope->group)
            g_array_append_val(candidates, v);
    }
    return candidates;
}

static bool is_adjusted(const Checker *checker, size_t variable)
{
    for (size_t c = 0; c < checker->scope->covariates->len; c++)
        if (indices_at(checker->scope->covariates, c) == variable)
            return true;
    return false;
}

typedef struct {
    double share; /* R² */
    double p;     /* of its F test */
} Explained;

/* Regresses y on the covariate, in the samples that have both. */
static Explained explain(const double *y, const CheckedCovariate *covariate, size_t n)
{
    g_autofree double *ys = NEW(double, n);
    g_autofree double *xs = NEW(double, n);
    size_t m = 0;
    for (size_t i = 0; i < n; i++) {
        ys[m] = y[i];
        xs[m] = covariate->values[i];
        m += !isnan(y[i]) && !isnan(covariate->values[i]);
    }
    if (!checker_standardise(ys, m))
        return (Explained){ 0, 1 };
    double share = 0;
    double terms = 1;
    if (covariate->levels) {
        double sums[MOST_LEVELS] = { 0 };
        double counts[MOST_LEVELS] = { 0 };
        for (size_t i = 0; i < m; i++) {
            sums[(size_t)xs[i]] += ys[i];
            counts[(size_t)xs[i]]++;
        }
        terms = -1;
        for (size_t level = 0; level < MOST_LEVELS; level++) {
            terms += counts[level] > 0;
            share += sums[level] * sums[level] / fmax(counts[level], 1) / (double)m;
        }
    } else {
        checker_standardise(xs, m);
        share = pow(vector_dot(xs, ys, m) / (double)m, 2);
    }
    const double df = (double)m - 1 - terms;
    if (terms < 1 || df < 3)
        return (Explained){ 0, 1 };
    return (Explained){ share, gsl_cdf_beta_P(fmax(1 - share, 0), df / 2, terms / 2) };
}

static char *mend_by_adjusting(const Checker *checker, size_t variable)
{
    g_autoptr(GPtrArray) names = strings_new();
    strings_add(names, "%s", names_at(checker->dataset->names, variable));
    return checker_extend("adjust", checker->subject->adjust, names);
}

static bool may_name_people(const Checker *checker, size_t variable)
{
    const Names *levels = checker->dataset->variables[variable].levels;
    return levels && names_count(levels) >= 10;
}

static void append_cell(GString *line, const char *text, int width, bool to_right)
{
    g_autofree char *shown = text_shorten(text, width);
    const int padding = width - text_width(shown);
    g_string_append_printf(line, "%*s%s%*s", to_right ? padding + 2 : 0, "", shown,
                           to_right ? 0 : padding, "");
}

/* A row of counts for each level, or one of means, and a column for each group. */
static void cross_tabulate(const Checker *checker, const CheckedCovariate *group,
                           const CheckedCovariate *covariate, GPtrArray *lines)
{
    enum { LABEL_WIDTH = 18, CELL_WIDTH = 12 };
    GString *head = g_string_new(NULL);
    append_cell(head, names_at(checker->dataset->names, covariate->variable), LABEL_WIDTH, false);
    for (size_t g = 0; g < group->levels->count; g++)
        append_cell(head, names_at(group->levels->labels, g), CELL_WIDTH, true);
    g_ptr_array_add(lines, g_string_free(head, FALSE));
    const Levels *levels = covariate->levels;
    for (size_t level = 0; level < (levels ? levels->count : 1); level++) {
        GString *line = g_string_new(NULL);
        append_cell(line, levels ? names_at(levels->labels, level) : "mean", LABEL_WIDTH, false);
        for (size_t g = 0; g < group->levels->count; g++) {
            double sum = 0;
            size_t count = 0;
            for (size_t i = 0; i < checker->n; i++) {
                const double value = covariate->values[i];
                if (group->values[i] == (double)g &&
                    (levels ? value == (double)level : !isnan(value))) {
                    sum += value;
                    count++;
                }
            }
            const Numeral cell =
                levels ? text_count(count) : text_estimate(sum / (double)count, 0, false);
            append_cell(line, cell.text, CELL_WIDTH, true);
        }
        g_ptr_array_add(lines, g_string_free(line, FALSE));
    }
}

static void report_confounder(Checker *checker, const CheckedCovariate *group,
                              const CheckedCovariate *covariate, double share)
{
    const char *name = names_at(checker->dataset->names, covariate->variable);
    const char *group_name = names_at(checker->dataset->names, group->variable);
    const bool is_complete = share > 1 - 1e-9;
    if (!is_complete && is_adjusted(checker, covariate->variable))
        return;
    Finding *finding =
        is_complete
            ? checker_add(checker, FINDING_CONFOUNDED,
                          "%s is wholly confounded with %s: no adjustment can tell them apart.",
                          name, group_name)
            : checker_add(checker, FINDING_CONFOUNDED,
                          "%s is confounded with %s (R² %.2f), so a contrast may be due to it.",
                          name, group_name, share);
    cross_tabulate(checker, group, covariate, finding->details);
    finding->mend = is_complete ? NULL : mend_by_adjusting(checker, covariate->variable);
}

/* It regresses the group's code on each covariate, which makes sense only for two groups. */
void check_confounding(Checker *checker)
{
    g_auto(CheckedCovariate) group = { 0 };
    if (checker->scope->group == NOT_FOUND ||
        !covariate_read(checker, checker->scope->group, &group) || !group.levels ||
        group.levels->count != 2)
        return;
    g_autoptr(GArray) candidates = list_candidates(checker);
    const size_t most = (size_t)checker->findings->len + MOST_CONFOUNDERS;
    for (size_t c = 0; c < candidates->len && checker->findings->len < most; c++) {
        g_auto(CheckedCovariate) covariate = { 0 };
        if (!covariate_read(checker, indices_at(candidates, c), &covariate))
            continue;
        const Explained explained = explain(group.values, &covariate, checker->n);
        if (explained.share >= confounding_share && explained.p * candidates->len < chance)
            report_confounder(checker, &group, &covariate, explained.share);
    }
}

/* The share of the standardised scores' variance that lies along an axis of unit length. */
static double share_along(const gsl_matrix *scores, const double *axis)
{
    double sum = 0;
    for (size_t f = 0; f < scores->size1; f++)
        sum += pow(vector_dot(matrix_row(scores, f), axis, scores->size2), 2);
    return sum / (double)(scores->size1 * scores->size2);
}

typedef struct {
    double variance; /* the component's share of it */
    size_t variable; /* the covariate that it follows most surely, or NOT_FOUND */
    Explained explained;
} PrincipalComponent;

static void match_components(const Checker *checker, const GArray *candidates,
                             const gsl_matrix *axes, PrincipalComponent *components)
{
    for (size_t c = 0; c < candidates->len; c++) {
        g_auto(CheckedCovariate) covariate = { 0 };
        if (!covariate_read(checker, indices_at(candidates, c), &covariate))
            continue;
        for (size_t k = 0; k < axes->size1; k++) {
            const Explained explained = explain(matrix_row(axes, k), &covariate, checker->n);
            const Explained *best = &components[k].explained;
            if (explained.share >= component_share &&
                explained.p * candidates->len * COMPONENTS < chance &&
                (explained.p < best->p ||
                 (explained.p == best->p && explained.share > best->share)))
                components[k] =
                    (PrincipalComponent){ components[k].variance, covariate.variable, explained };
        }
    }
}

void check_components(Checker *checker)
{
    g_autoptr(GArray) candidates = list_candidates(checker);
    if (candidates->len == 0 || checker->sampled < 2)
        return;
    const size_t count = MIN(COMPONENTS, MIN(checker->sampled, checker->n) - 1);
    Error unused;
    g_autoptr(gsl_matrix) axes = count > 0 ? components_new(checker->scores, count, &unused) : NULL;
    if (!axes)
        return;
    PrincipalComponent components[COMPONENTS];
    for (size_t k = 0; k < count; k++)
        components[k] = (PrincipalComponent){ share_along(checker->scores, matrix_row(axes, k)),
                                              NOT_FOUND,
                                              { 0, 1 } };
    match_components(checker, candidates, axes, components);
    for (size_t k = 0; k < count; k++) {
        const size_t variable = components[k].variable;
        bool is_new = variable != NOT_FOUND && !is_adjusted(checker, variable);
        for (size_t j = 0; j < k; j++)
            is_new &= components[j].variable != variable;
        if (is_new && components[k].variance >= 0.05)
            checker_add(checker, FINDING_COMPONENT,
                        "Principal component %zu (%.0f%% of the variance) follows %s (R² %.2f), "
                        "which may make edges between the features that it moves.%s",
                        k + 1, 100 * components[k].variance,
                        names_at(checker->dataset->names, variable), components[k].explained.share,
                        may_name_people(checker, variable) ? " If it names people, use --cluster."
                                                           : "")
                ->mend = mend_by_adjusting(checker, variable);
    }
}
