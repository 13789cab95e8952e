#include "topic/pair/scatter.h"

#include "topic/pair/strata_edges.h"
#include "words/wording.h"

#include <gsl/gsl_fit.h>
#include <gsl/gsl_statistics_double.h>

_Static_assert((int)MOST_STRATA <= (int)MOST_SERIES, "each stratum has a look");

static void fit_trend(Panel *panel, Layer *trend, const Layer *cloud)
{
    const size_t n = cloud->points->len;
    if (n <= 2)
        return;
    const double *x = &g_array_index(cloud->points, Point, 0).x;
    double intercept = 0;
    double slope = 0;
    double unused[4];
    gsl_fit_linear(x, 2, x + 1, 2, n, &intercept, &slope, unused, unused + 1, unused + 2,
                   unused + 3);

    const double ends[] = { gsl_stats_min(x, 2, n), gsl_stats_max(x, 2, n) };
    for (size_t end = 0; end < 2; end++)
        panel_add_point(panel, trend, ends[end], intercept + slope * ends[end]);
}

void scatter_add_trend(Panel *panel, const Layer *cloud)
{
    fit_trend(panel, panel_add_layer(panel, MARK_TREND, cloud->ink, NULL), cloud);
}

Layer *scatter_add_line(Panel *panel, const FigureInput *input, size_t group, Ink ink)
{
    const bool in_file = input->columns == 0;
    g_autofree char *name = wording_legend(input->listing->analysis->cohort, group);
    g_autofree char *label = name && in_file ? g_strconcat("fit in ", name, NULL) : NULL;
    Layer *line = panel_add_layer(panel, MARK_TREND, ink, label);
    line->dashed = in_file && group > 0;
    return line;
}

static bool *hidden_samples(const FigureInput *input)
{
    const Cohort *cohort = input->listing->analysis->cohort;
    bool *hidden = NEW(bool, cohort->values->size2);
    for (size_t g = 0; g < cohort->group_count; g++)
        for (size_t m = 0; m < cohort->groups[g].members->len; m++)
            hidden[indices_at(cohort->groups[g].members, m)] = input->hidden_groups >> g & 1;
    return hidden;
}

/* A hidden sample still sets the axes, so that the others stay in place. */
static void add_samples(Panel *panel, Layer *layer, const gsl_matrix *points, const GArray *samples,
                        const bool *hidden)
{
    for (size_t s = 0; s < samples->len; s++) {
        const size_t i = indices_at(samples, s);
        const guint before = layer->points->len;
        panel_add_point(panel, layer, matrix_row(points, 0)[i], matrix_row(points, 1)[i]);
        if (hidden[i])
            g_array_set_size(layer->points, before);
    }
}

Layer *scatter_add_group(Panel *panel, const Cohort *cohort, size_t group)
{
    g_autofree char *label = wording_legend(cohort, group);
    Layer *layer = panel_add_series(panel, group, label);
    layer->is_cloud = true;
    return layer;
}

static void add_groups(Panel *panel, const FigureInput *input, const gsl_matrix *points,
                       const bool *hidden)
{
    const Cohort *cohort = input->listing->analysis->cohort;
    const size_t parts = MIN(design_of(cohort).parts, MOST_GROUPS);
    Layer *clouds[MOST_GROUPS] = { NULL };
    for (size_t g = 0; g < parts; g++) {
        clouds[g] = scatter_add_group(panel, cohort, g);
        add_samples(panel, clouds[g], points, cohort->groups[g].members, hidden);
    }
    for (size_t g = 0; parts > 1 && g < parts; g++)
        fit_trend(panel, scatter_add_line(panel, input, g, clouds[g]->ink), clouds[g]);
}

Layer *scatter_add_stratum(Panel *panel, const FigureInput *input, const Strata *strata,
                           size_t stratum)
{
    const char *own = strata->labels[stratum];
    const char *variable = input->listing->view.colour;
    /* A file has nothing around it to say what the strata are of. */
    g_autofree char *label =
        input->columns ? g_strdup(own) : g_strconcat(variable, ": ", own, NULL);
    Layer *layer = panel_add_series(panel, stratum, input->is_compact ? NULL : label);
    /* In cells a cloud becomes dots, which differ in colour alone. */
    layer->is_cloud =
        input->columns == 0 || fit_samples(input->listing->analysis->fit) > MOST_MARKED;
    return layer;
}

bool scatter_add(Panel *panel, const FigureInput *input, const gsl_matrix *points, Error *err)
{
    const Analysis *analysis = input->listing->analysis;
    g_autofree bool *hidden = hidden_samples(input);
    if (!strata_column(input->listing)) {
        add_groups(panel, input, points, hidden);
        return true;
    }
    g_autoptr(Strata) strata = strata_for_edge(input->listing, &input->edge, err);
    for (size_t s = 0; strata && s < strata->count; s++) {
        Layer *layer = scatter_add_stratum(panel, input, strata, s);
        add_samples(panel, layer, points, strata->samples[s], hidden);
        /* A line through several groups would show the edge of none. */
        if (input->columns == 0 && design_of(analysis->cohort).parts == 1)
            scatter_add_trend(panel, layer);
    }
    return strata != NULL;
}

void scatter_label(Panel *panel, const FigureInput *input, const char *suffix)
{
    const Cohort *cohort = input->listing->analysis->cohort;
    panel->x_label = g_strconcat(cohort_feature_name(cohort, input->edge.from), suffix, NULL);
    panel->y_label = g_strconcat(cohort_feature_name(cohort, input->edge.to), suffix, NULL);
}

void scatter_ring(Panel *panel, Point at, const char *name)
{
    Layer *last = panel->layers->len ? panel->layers->pdata[panel->layers->len - 1] : NULL;
    Layer *rings =
        last && last->mark == MARK_RING ? last : panel_add_layer(panel, MARK_RING, INK_PLAIN, NULL);
    panel_add_point(panel, rings, at.x, at.y);
    if (name)
        panel_add_label(panel, at, name, INK_PLAIN, -1);
}
