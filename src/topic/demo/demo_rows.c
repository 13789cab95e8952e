/* Panels of a few strips, each a line of words over a line of marks. */
#include "base/spectrum.h"
#include "topic/demo/demo_panels.h"
#include "topic/edges/group_edges.h"
#include "topic/estimates.h"
#include "words/wording.h"

enum { MOST_STRIPS = 4, FRAME_ROWS = 5, FILE_COLUMNS = 100 };

/* How an estimate is drawn: plain, or flagged. Tests keep clear of the groups' marks and inks,
 * which the panel beside them may use. */
static const Look tested_looks[] = { { MARK_HOLLOW, INK_PURPLE }, { MARK_DIAMOND, INK_PURPLE } };
static const Look untested_looks[] = { { MARK_SQUARE, INK_PURPLE }, { MARK_SQUARE, INK_PURPLE } };
static const Look alarm_looks[] = { { MARK_CIRCLE, INK_BLUE }, { MARK_TRIANGLE, INK_ORANGE } };

typedef struct {
    const PanelInput *input;
    Panel *panel;
    Estimates estimates[2]; /* plain and flagged */
    Layer *truths;
    size_t count;
    size_t stride; /* rows to a strip */
    char *captions[MOST_STRIPS];
    Ink inks[MOST_STRIPS];
} Strips;

/* For `count` strips. Takes over `axis`. `flag` says what a flagged mark means. */
static Strips strips_begin(const PanelInput *input, size_t count, char *axis, const Look *looks,
                           const char *flag)
{
    Strips strips = { .input = input, .panel = estimates_panel(input->figure, axis) };
    const int room = input->subject->rows - FRAME_ROWS;
    strips.stride = input->subject->rows ? (size_t)CLAMP((room + 1) / (int)MAX(count, 1), 2, 5) : 3;
    strips.estimates[0] = estimates_new(strips.panel, looks[0], NULL);
    strips.estimates[1] = estimates_new(strips.panel, looks[1], flag);
    strips.truths = panel_add_layer(strips.panel, MARK_CROSS, INK_PLAIN, "truth");
    return strips;
}

static Strips tested_strips(const PanelInput *input, size_t count, char *axis)
{
    g_autofree char *flag = g_strdup_printf("p < %.10g", 1 - input->analysis->settings.level);
    return strips_begin(input, count, axis, tested_looks, flag);
}

/* Takes over the caption, and returns the row for the marks. */
static double strips_add(Strips *strips, char *caption, bool flagged)
{
    strips->inks[strips->count] = flagged ? strips->estimates[1].marks->ink : INK_PLAIN;
    strips->captions[strips->count] = caption;
    while (strips->panel->rows->len < strips->count * strips->stride + 2)
        strings_add(strips->panel->rows, " ");
    strips->count++;
    return strips->panel->rows->len - 1;
}

/* A strip needs two rows. Where there are too few, the title goes first and then the legend. */
static void make_room(const Strips *strips)
{
    const int rows = strips->input->subject->rows;
    const int lacking = rows ? 2 * (int)strips->count + FRAME_ROWS - rows : 0;
    if (lacking >= 1)
        g_clear_pointer(&strips->panel->title, g_free);
    for (size_t l = 0; lacking >= 2 && l < strips->panel->layers->len; l++)
        g_clear_pointer(&((Layer *)strips->panel->layers->pdata[l])->label, g_free);
}

/* The captions start at the left, which is known only now. */
static void strips_end(Strips *strips)
{
    const int columns = strips->input->subject->columns;
    Panel *panel = strips->panel;
    make_room(strips);
    range_include(&panel->x, panel->x.least + 0.2);
    for (size_t s = 0; s < strips->count; s++) {
        g_autofree char *whole = strips->captions[s];
        g_autofree char *text = text_shorten(whole, (columns ? columns : FILE_COLUMNS) / 2 - 4);
        const double left = panel->x.least - 0.03 * (panel->x.most - panel->x.least);
        panel_add_label(panel, (Point){ left, (double)(s * strips->stride) + (columns ? 0 : 0.4) },
                        text, strips->inks[s], -1);
    }
}

/* Takes over the caption. */
static void add_report(Strips *strips, char *caption, const EdgeReport *report)
{
    const bool flagged = demo_is_significant(strips->input, report);
    const double row = strips_add(strips, caption, flagged);
    estimates_add(strips->panel, strips->estimates[flagged], report, row);
    panel_add_point(strips->panel, strips->truths, report->truth, row);
}

enum { WITH_P = 1, WITH_TRUTH = 2, WITH_BINNED_TRUTH = 4 };

/* "NAME +0.47, p 0.012, true 0.47", with the parts that are asked for and known. */
static char *caption_of(const char *name, const EdgeReport *report, int parts)
{
    GString *text = g_string_new(name);
    g_string_append_printf(text, " %s", demo_number(report->edge.estimate, true).text);
    if ((parts & WITH_P) && report->uncertainty.p < 0.001)
        g_string_append(text, ", p < 0.001");
    else if ((parts & WITH_P) && !isnan(report->uncertainty.p))
        g_string_append_printf(text, ", p %s", text_probability(report->uncertainty.p).text);
    if ((parts & WITH_TRUTH) && !isnan(report->truth))
        g_string_append_printf(text, ", true %s%s", demo_number(report->truth, false).text,
                               parts & WITH_BINNED_TRUTH ? " for its bins" : "");
    return g_string_free(text, FALSE);
}

static char *name_of(const CaseResults *rerun)
{
    return g_strconcat(rerun->is_present ? "› " : "  ", rerun->label, ":", NULL);
}

/* Adds the strip of a case that has no numbers, if it is one. */
static bool add_obstacle(Strips *strips, const CaseResults *rerun)
{
    if (!rerun->obstacle)
        return false;
    g_autofree char *name = name_of(rerun);
    strips_add(strips, g_strconcat(name, " no result", NULL), false);
    return true;
}

static void add_cases(Strips *strips)
{
    const PanelInput *input = strips->input;
    const bool shows_p = input->analysis->settings.demo->figure_plan.shows_p;
    for (size_t c = 0; c < input->results->count; c++) {
        const CaseResults *rerun = &input->results->reruns[c];
        const EdgeReport *report = case_report(rerun, input->panel, 0);
        g_autofree char *name = name_of(rerun);
        const int truth =
            WITH_TRUTH | (rerun->settings.analysis.measure->takes_bins ? WITH_BINNED_TRUTH : 0);
        if (!add_obstacle(strips, rerun))
            add_report(strips, caption_of(name, report, shows_p ? WITH_P : truth), report);
    }
    strips_end(strips);
}

/* The measure, with nothing about what is removed. */
static char *measure_axis(const Analysis *analysis)
{
    const char *noun = analysis->settings.measure->noun;
    const Design design = design_of(analysis->cohort);
    if (!design_compares(design))
        return g_strdup(noun);
    return analysis_is_fisher_contrast(analysis)
               ? g_strconcat(wording_difference(analysis), " of ", noun, NULL)
               : g_strconcat(design.kind->noun, " in ", noun, NULL);
}

void demo_cases(const PanelInput *input)
{
    const DemoResults *results = input->results;
    bool same_measure = true;
    for (size_t c = 0; c < results->count; c++)
        same_measure &=
            results->reruns[c].settings.analysis.measure == input->analysis->settings.measure;
    Strips strips = tested_strips(
        input, results->count, same_measure ? measure_axis(input->analysis) : g_strdup("estimate"));
    strips.panel->title = wording_edge(input->analysis->cohort, &input->subject->edge);
    add_cases(&strips);
}

void demo_pseudo_values(const PanelInput *input)
{
    Strips strips = strips_begin(input, input->results->count, g_strdup("gap in mean pseudo-value"),
                                 untested_looks, NULL);
    strips.panel->title = g_strdup("LIONESS: one group less the other");
    range_include(&strips.panel->x, -0.3);
    range_include(&strips.panel->x, 0.3);
    add_cases(&strips);
}

void demo_edges(const PanelInput *input)
{
    const Listing *listing = input->subject->listing;
    const size_t count = MIN(listing->list.count, MOST_STRIPS);
    Strips strips = tested_strips(input, count, measure_axis(input->analysis));
    strips.panel->title = g_strdup("the edges, and their samples");
    for (size_t row = 0; row < count; row++) {
        const EdgeReport report = listing_report(listing, row);
        g_autofree char *edge = wording_edge(input->analysis->cohort, &report.edge);
        g_autofree char *name = g_strdup_printf("%s, n %.0f:", edge, report.samples);
        add_report(&strips, caption_of(name, &report, WITH_TRUTH), &report);
    }
    strips_end(&strips);
}

void demo_groups(const PanelInput *input)
{
    const Analysis *analysis = input->analysis;
    if (!analysis_has_group_edges(analysis)) {
        demo_edges(input);
        return;
    }
    const Edge *edge = &input->subject->edge;
    const bool fisher = analysis_is_fisher_contrast(analysis);
    const size_t parts = design_of(analysis->cohort).parts;
    GroupEdges edges = group_edges(analysis, edge);
    Strips strips =
        tested_strips(input, parts + 1,
                      g_strdup(fisher ? "Fisher’s z = atanh r" : analysis->settings.measure->noun));
    strips.panel->title = g_strdup("each group, and their difference");
    for (size_t g = 0; g < parts; g++) {
        EdgeReport *own = &edges.groups[g];
        g_autofree char *group = wording_group(analysis->cohort, g);
        g_autofree char *name = g_strconcat(group, fisher ? ": r" : ":", NULL);
        own->truth = truth_group_edge(analysis->truth, g, edge->from, edge->to);
        const EdgeReport drawn = fisher ? estimates_to_fisher(*own) : *own;
        add_report(&strips, caption_of(name, own, WITH_P | WITH_TRUTH), &drawn);
    }
    add_report(&strips, caption_of(fisher ? "Δz:" : "Δ:", &edges.contrast, WITH_P | WITH_TRUTH),
               &edges.contrast);
    strips_end(&strips);
}

static bool misses_truth(const EdgeReport *report)
{
    return report->truth < report->uncertainty.lower || report->truth > report->uncertainty.upper;
}

static char *errors_caption(const CaseResults *rerun, size_t panel)
{
    size_t misses = 0;
    size_t judged = 0;
    for (size_t e = 0; e < rerun->reports[panel]->len; e++) {
        const EdgeReport *report = case_report(rerun, panel, e);
        misses += misses_truth(report);
        judged += isnan(report->truth + report->uncertainty.lower) ? 0 : 1;
    }
    g_autofree char *name = name_of(rerun);
    return judged ? g_strdup_printf("%s %zu of %zu miss", name, misses, judged)
                  : g_strconcat(name, " no truth or no interval", NULL);
}

void demo_errors(const PanelInput *input)
{
    Strips strips = strips_begin(input, input->results->count, g_strdup("estimate less its truth"),
                                 alarm_looks, "misses");
    strips.panel->title = g_strdup("do the intervals hold the truth?");
    for (size_t c = 0; c < input->results->count; c++) {
        const CaseResults *rerun = &input->results->reruns[c];
        if (add_obstacle(&strips, rerun))
            continue;
        const double row = strips_add(&strips, errors_caption(rerun, input->panel), false);
        for (size_t e = 0; e < rerun->reports[input->panel]->len; e++) {
            const EdgeReport *report = case_report(rerun, input->panel, e);
            panel_add_point(strips.panel, strips.estimates[misses_truth(report)].marks,
                            report->edge.estimate - report->truth, row);
        }
    }
    strips_end(&strips);
}

/* Of the matrix of a case's estimates or of its truths, ascending; NaN if it has a gap. */
static double *eigenvalues_of(const PanelInput *input, const CaseResults *rerun, bool of_truth)
{
    const size_t p = cohort_features(input->analysis->cohort);
    g_autoptr(gsl_matrix) matrix = gsl_matrix_alloc(p, p);
    gsl_matrix_set_identity(matrix);
    const Family family = family_of(input->analysis->cohort);
    size_t index = 0;
    for (FamilyPair pair = { 0 }; family_next(family, &pair);) {
        const EdgeReport *report = case_report(rerun, input->panel, index++);
        matrix_row(matrix, pair.to)[pair.from] = of_truth ? report->truth : report->edge.estimate;
    }
    return symmetric_eigenvalues(matrix);
}

void demo_eigenvalues(const PanelInput *input)
{
    const DemoResults *results = input->results;
    Strips strips = strips_begin(input, input->results->count, g_strdup("eigenvalue"), alarm_looks,
                                 "impossible");
    strips.panel->title =
        g_strdup_printf("least eigenvalue, %s", results->reruns[0].settings.analysis.measure->name);
    range_include(&strips.panel->x, -0.5);
    for (size_t c = 0; c < results->count; c++) {
        const CaseResults *rerun = &results->reruns[c];
        if (add_obstacle(&strips, rerun))
            continue;
        g_autofree double *found = eigenvalues_of(input, rerun, false);
        g_autofree double *truths = eigenvalues_of(input, rerun, true);
        g_autofree char *name = name_of(rerun);
        const EdgeReport least = { .edge.estimate = found[0], .truth = truths[0] };
        const double row = strips_add(&strips, caption_of(name, &least, WITH_TRUTH), found[0] < 0);
        for (size_t j = 0; j < cohort_features(input->analysis->cohort); j++) {
            panel_add_point(strips.panel, strips.estimates[found[j] < 0].marks, found[j], row);
            panel_add_point(strips.panel, strips.truths, truths[j], row);
        }
    }
    strips_end(&strips);
}
