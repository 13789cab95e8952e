#include "topic/pair/influence.h"

#include "analysis/person_samples.h"
#include "base/numeric.h"
#include "settings/lists.h"
#include "topic/pair/moments.h"
#include "topic/pair/pair.h"
#include "topic/pair/refit.h"

#include <string.h>

enum { ALL_REFITTED_UP_TO = 200, REFITTED = 20, HEAVY_REFITTED = 8, FEW_CELLS = 20000 };

static const Analysis *analysis_of(const Influence *influence)
{
    return influence->inquiry.query.listing->analysis;
}

static void influence_clear(Answer *inquiry)
{
    Influence *influence = (Influence *)inquiry;
    for (size_t row = 0; row < influence->rows->len; row++)
        g_free(influence_at(influence, row)->obstacle);
    g_array_unref(influence->rows);
    g_clear_pointer(&influence->samples, g_array_unref);
    gsl_matrix_free(influence->points);
    steps_free(influence->steps);
}

/* What one sample adds to its group's sums. */
typedef struct {
    size_t group;
    double ends[2], weight;
} SampleTerm;

/* Ranks go from −½ to ½, like residuals about zero. Gaps stay. */
static void rank_present(double *values, size_t m)
{
    g_autofree double *ranks = NEW(double, m);
    const size_t count = vector_present(values, m, ranks);
    vector_rank(ranks, count);
    for (size_t i = 0, k = 0; i < m; i++)
        if (!isnan(values[i]))
            values[i] = (ranks[k++] - 0.5) / (double)count - 0.5;
}

/* Leaving sample i out of a least-squares fit takes exactly uᵢuᵢᵀ from the residuals' products,
 * for u = e/√(1 − h): the weighted residual (Cook and Weisberg 1982). */
static void fill_group_terms(const Influence *influence, size_t g, SampleTerm *terms)
{
    const Analysis *analysis = analysis_of(influence);
    const Edge *edge = &influence->inquiry.query.edge;
    const Residuals *group = &analysis->fit->groups[g];
    const double *roots = group->crossfit ? group->crossfit->model->roots : NULL;
    const size_t m = group->members->len;
    g_autofree double *values = NEW(double, m);
    for (size_t end = 0; end < 2; end++) {
        const double *centred = matrix_row(group->values, end ? edge->to : edge->from);
        const double *points = matrix_row(influence->points, end);
        for (size_t k = 0; k < m; k++)
            values[k] =
                pair_has_residuals(analysis) ? points[indices_at(group->members, k)] : centred[k];
        if (moments_need_ranks(analysis->settings.measure))
            rank_present(values, m);
        else
            residuals_weigh(group, INFERENCE_CALIBRATED, values);
        for (size_t k = 0; k < m; k++) {
            SampleTerm *term = &terms[indices_at(group->members, k)];
            term->group = g;
            term->ends[end] = values[k];
            term->weight = roots ? roots[k] * roots[k] : 1;
        }
    }
}

static void add_terms(Moments *groups, const SampleTerm *terms, const PersonSamples *by_person,
                      size_t person, double sign)
{
    for (size_t r = 0; r < person_samples_count(by_person, person); r++) {
        const SampleTerm *term = &terms[person_samples_at(by_person, person, r)];
        moments_add(&groups[term->group], term->ends[0], term->ends[1], sign * term->weight);
    }
}

/* How far leaving out each person would move the edge, in closed form. */
static double *screen(const Influence *influence, const PersonSamples *by_person)
{
    const Analysis *analysis = analysis_of(influence);
    g_autofree SampleTerm *terms = NEW(SampleTerm, influence->points->size2);
    for (size_t g = 0; g < analysis->cohort->group_count; g++)
        fill_group_terms(influence, g, terms);
    Moments whole[MOST_GROUPS] = { 0 };
    for (size_t i = 0; i < by_person->people; i++)
        add_terms(whole, terms, by_person, i, +1);
    const double present = moments_edge(analysis, whole);
    double *changes = NEW(double, by_person->people);
    for (size_t i = 0; i < by_person->people; i++) {
        Moments left[MOST_GROUPS];
        memcpy(left, whole, sizeof left);
        add_terms(left, terms, by_person, i, -1);
        changes[i] = moments_edge(analysis, left) - present;
    }
    return changes;
}

/* The largest sorts first. A sample without which the edge is undefined comes before all. */
static double rank_of(double change)
{
    return isnan(change) ? -INFINITY : -fabs(change);
}

static gint compare_left_out(gconstpointer a, gconstpointer b, gpointer unused G_GNUC_UNUSED)
{
    const double first = rank_of(((const LeftOut *)a)->change);
    const double second = rank_of(((const LeftOut *)b)->change);
    return (first > second) - (first < second);
}

/* The closed form orders the rows for any measure. Its changes are shown only for Pearson's
 * correlation and the covariance, which it approximates. */
static void list_left_out(Influence *influence)
{
    const Analysis *analysis = analysis_of(influence);
    const Edge *edge = &influence->inquiry.query.edge;
    g_autoptr(GArray) used = pair_samples(analysis->fit, edge->from, edge->to);
    g_auto(PersonSamples) by_person = person_samples_of(analysis->cohort, used);
    influence->samples = g_array_ref(by_person.samples);
    const size_t count = by_person.people;
    g_autofree double *changes = screen(influence, &by_person);
    g_autofree double *ranks = NEW(double, count);
    for (size_t i = 0; i < count; i++)
        ranks[i] = rank_of(changes[i]);
    g_autofree uint32_t *order = NEW(uint32_t, count);
    vector_order(ranks, count, order);
    const bool imitated = analysis->settings.measure->by_moments;
    g_array_set_size(influence->rows, (guint)count);
    for (size_t i = 0; i < count; i++) {
        LeftOut *row = &g_array_index(influence->rows, LeftOut, i);
        *row =
            (LeftOut){ by_person.starts[order[i]], person_samples_count(&by_person, order[i]),
                       .report = pair_no_report(), .change = imitated ? changes[order[i]] : NAN };
        row->report.edge.estimate = edge->estimate + row->change;
    }
}

static void find_in_steps(Influence *influence)
{
    const Fit *fit = analysis_of(influence)->fit;
    g_autofree LeftOut **row_of = NEW(LeftOut *, influence->points->size2);
    for (size_t r = 0; r < influence->rows->len; r++) {
        LeftOut *row = &g_array_index(influence->rows, LeftOut, r);
        row_of[indices_at(influence->samples, row->first)] = row;
    }
    for (size_t g = 0; g < fit->cohort->group_count; g++) {
        const StepsGroup *group = &influence->steps->groups[g];
        for (size_t i = 0; i < group->samples; i++) {
            LeftOut *row = row_of[indices_at(fit->groups[g].members, group->places[i])];
            if (row) {
                row->group = g;
                row->place = i;
            }
        }
    }
}

static void refit(const RefitLoop *loop, size_t index, Progress *progress)
{
    const Influence *influence = (const Influence *)loop->answer;
    LeftOut *row = &g_array_index(influence->rows, LeftOut, index);
    g_autofree char *ids = influence_ids(influence, index);
    AnalysisSettings settings = loop->base->settings;
    row->report = pair_no_report();
    Error err;
    if (!list_extend(&settings.exclude, ids, &err) ||
        !refit_edge(loop->base, &settings, &row->report, progress, &err))
        row->obstacle = g_strdup(err.message);
    row->is_refitted = true;
    row->change = row->report.edge.estimate - influence->inquiry.query.edge.estimate;
}

static size_t count_refitted(const BaseEdge *base, size_t rows)
{
    const Analysis *analysis = base->analysis;
    const size_t cells = cohort_features(analysis->cohort) * analysis->cohort->values->size2;
    const bool is_small = cells < FEW_CELLS && !penalty_has_lambda(analysis->network->penalty);
    if (!is_small && !refit_is_cheap(base))
        return MIN(rows, HEAVY_REFITTED);
    return rows <= ALL_REFITTED_UP_TO ? rows : REFITTED;
}

static Answer *run(const Query *query, const Answer *earlier G_GNUC_UNUSED, Progress *progress,
                   Error *err)
{
    const Analysis *analysis = query->listing->analysis;
    if (!pair_check_defined(analysis, &query->edge, err))
        return NULL;
    Influence *influence = NEW_ANSWER(Influence, query, influence_clear);
    g_autoptr(Answer) answer = &influence->inquiry;
    influence->rows = g_array_new(FALSE, FALSE, sizeof(LeftOut));
    g_autoptr(GArray) neighbours =
        pair_has_residuals(analysis) ? pair_neighbours(analysis, &query->edge) : NULL;
    influence->neighbours = neighbours ? neighbours->len : 0;
    influence->points = pair_points_given(analysis, &query->edge, neighbours, err);
    influence->steps = influence->points ? steps_new(analysis, &query->edge, 0, err) : NULL;
    if (!influence->steps)
        return NULL;
    list_left_out(influence);
    find_in_steps(influence);
    const BaseEdge base = base_edge_of(analysis, &query->edge);
    influence->refitted = count_refitted(&base, influence->rows->len);
    const RefitLoop loop = { "leaving samples out",
                             influence->refitted,
                             !analysis->settings.measure->is_graphical,
                             refit,
                             &base,
                             answer,
                             NULL };
    if (!refit_each(&loop, progress, err))
        return NULL;
    g_qsort_with_data(influence->rows->data, (gint)influence->refitted, sizeof(LeftOut),
                      compare_left_out, NULL);
    return g_steal_pointer(&answer);
}

const InquiryKind influence_inquiry = { run, .of_edge = true };

char *influence_name(const Influence *influence, size_t row)
{
    const Cohort *cohort = analysis_of(influence)->cohort;
    const size_t sample = indices_at(influence->samples, influence_at(influence, row)->first);
    const size_t cluster = cohort->scope->cluster;
    if (cohort->people && cluster != NOT_FOUND)
        return dataset_label(cohort->dataset, cluster, cohort_covariate(cohort, cluster, sample));
    const Names *ids = cohort->people ? cohort->dataset->ids : NULL;
    return g_strdup(ids ? names_at(ids, indices_at(cohort->scope->samples, sample))
                        : cohort_sample_name(cohort, sample));
}

char *influence_ids(const Influence *influence, size_t row)
{
    const LeftOut *own = influence_at(influence, row);
    g_autoptr(GString) ids = g_string_new(NULL);
    for (size_t s = own->first; s < own->first + own->count; s++)
        g_string_append_printf(
            ids, "%s%s", s > own->first ? "," : "",
            cohort_sample_name(analysis_of(influence)->cohort, indices_at(influence->samples, s)));
    return list_start(ids->str);
}
