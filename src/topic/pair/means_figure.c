#include "topic/pair/means.h"
#include "topic/pair/pair.h"
#include "topic/pair/scatter.h"
#include "topic/pair/strata_edges.h"
#include "words/wording.h"

enum { MOST_NAMED = 6, NAMED_FROM_SDS = 3, FEW_SAMPLES = 100 };

static Layer *add_line(Panel *panel, const FigureInput *input, size_t group, bool over_strata)
{
    const Cohort *cohort = input->listing->analysis->cohort;
    if (!over_strata)
        return scatter_add_line(panel, input, group,
                                design_of(cohort).parts > 1 ? series_looks[group].ink : INK_ORANGE);
    Layer *line = scatter_add_line(panel, input, group, group ? INK_FAINT : INK_PLAIN);
    line->label = line->label ? line->label : wording_legend(cohort, group);
    return line;
}

static void add_mean(Panel *panel, Layer *line, const Means *means, size_t end, size_t group)
{
    const MeanCurve *curve = means->curves[end][group];
    for (size_t k = 0; means->levels && k < curve->count; k++)
        for (int side = -1; side <= 1; side += 2)
            panel_add_point(panel, line,
                            means_place(means, (size_t)curve->x[k], group) +
                                side * means_half_width(means),
                            curve->mean[k]);
    if (!means->levels)
        panel_add_curve(panel, line, curve->x, curve->mean, curve->count);
}

/* A hidden group still sets the axes, so that the other stays in place. */
static void add_point(Panel *panel, Layer *layer, const FigureInput *input,
                      const SampleResidual *own, size_t end)
{
    range_include(&panel->x, own->x);
    range_include(&panel->y, own->values[end]);
    if (!(input->hidden_groups >> own->group & 1))
        panel_add_point(panel, layer, own->x, own->values[end]);
}

static void add_group(Panel *panel, const FigureInput *input, size_t end, size_t group)
{
    const Means *means = (const Means *)input->inquiry;
    Layer *cloud = scatter_add_group(panel, means->fit->cohort, group);
    cloud->is_cloud = !cloud->label || input->columns == 0 || fit_samples(means->fit) > FEW_SAMPLES;
    for (size_t row = 0; row < means->rows->len; row++)
        if (means_at(means, row)->group == group)
            add_point(panel, cloud, input, means_at(means, row), end);
}

static void add_stratum(Panel *panel, const FigureInput *input, size_t end, const Strata *strata,
                        size_t stratum)
{
    const Means *means = (const Means *)input->inquiry;
    Layer *layer = scatter_add_stratum(panel, input, strata, stratum);
    g_autofree bool *belongs = NEW(bool, means->fit->cohort->values->size2);
    for (size_t s = 0; s < strata->samples[stratum]->len; s++)
        belongs[indices_at(strata->samples[stratum], s)] = true;
    for (size_t row = 0; row < means->rows->len; row++)
        if (belongs[means_at(means, row)->sample])
            add_point(panel, layer, input, means_at(means, row), end);
}

static void add_feature(Figure *figure, const FigureInput *input, size_t end, const Strata *strata)
{
    const Means *means = (const Means *)input->inquiry;
    const Cohort *cohort = means->fit->cohort;
    Panel *panel = figure_add_panel(figure);
    panel->x_label = g_strdup(means->covariate.name);
    panel->y_label = g_strdup(cohort_feature_name(cohort, end));
    if (means->levels) {
        panel->columns = strings_new();
        for (size_t level = 0; level < means->levels->count; level++)
            strings_add(panel->columns, "%s", names_at(means->levels->labels, level));
        panel->x = (Range){ -0.45, (double)means->levels->count - 0.55 };
    }
    for (size_t s = 0; strata && s < strata->count; s++)
        add_stratum(panel, input, end, strata, s);
    const size_t groups = MIN(cohort->group_count, MOST_GROUPS);
    for (size_t g = 0; !strata && g < groups; g++)
        add_group(panel, input, end, g);
    for (size_t g = 0; g < groups; g++)
        if (!(input->hidden_groups >> g & 1))
            add_mean(panel, add_line(panel, input, g, strata != NULL), means, end, g);
}

static void ring(Figure *figure, const Means *means, size_t row)
{
    const SampleResidual *own = means_at(means, row);
    const char *name = cohort_sample_name(means->fit->cohort, own->sample);
    for (size_t end = 0; end < 2; end++)
        scatter_ring(&figure->panels[end], (Point){ own->x, own->values[end] }, name);
}

static void ring_furthest(Figure *figure, const Means *means)
{
    size_t named = 0;
    while (named < MIN(means->rows->len, MOST_NAMED) &&
           sample_residual_size(means_at(means, named)) >= NAMED_FROM_SDS)
        ring(figure, means, named++);
    g_autofree char *rings =
        g_strdup_printf(" Rings mark up to %d samples that lie %d SDs or more from one.",
                        MOST_NAMED, NAMED_FROM_SDS);
    g_autofree char *remark = means_remark(means);
    figure->note =
        g_strchomp(g_strconcat("Lines are fitted means.", named ? rings : "", " ", remark, NULL));
}

static Figure *means_figure(const FigureInput *input, Error *err)
{
    const Means *means = (const Means *)input->inquiry;
    g_autoptr(GArray) samples = pair_samples(means->fit, 0, 1);
    const char *colour = strata_column(input->listing);
    g_autoptr(Strata) strata = colour ? strata_new(means->fit->cohort, colour, samples, err) : NULL;
    if (colour && !strata)
        return NULL;
    Figure *figure = figure_new();
    figure->title = means_title(means);
    add_feature(figure, input, 0, strata);
    add_feature(figure, input, 1, strata);
    if (input->has_cursor)
        ring(figure, means, MIN(input->cursor, means->rows->len - 1));
    else
        ring_furthest(figure, means);
    return figure;
}

const FigureKind means_kind = {
    .name = "means",
    .means = "one edge's features against a covariate, with the fitted means",
    .build = means_figure,
    .about = ABOUT_EDGE,
    .of_edge = true,
    .inquiry = &means_inquiry,
};
