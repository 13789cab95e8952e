#include "topic/demo/demo_results.h"

#include "settings/command_line.h"
#include "topic/lioness/pseudo.h"
#include "topic/pair/pair.h"
#include "topic/pair/refit.h"

/* One panel's work on one case. */
typedef struct {
    const Query *query;
    const BaseEdge *base;
    CaseResults *rerun;
    GArray *reports;
    Progress *progress;
} PanelWork;

static void add_report(const PanelWork *work, bool ok, EdgeReport report, const Error *err)
{
    if (!ok) {
        report = pair_no_report();
        g_free(work->rerun->obstacle);
        work->rerun->obstacle = g_strdup(err->message);
    }
    g_array_append_val(work->reports, report);
    progress_advance(work->progress, 1);
}

static Analysis *prepare_case(const PanelWork *work, const AnalysisSettings *settings, Error *err)
{
    Progress quiet = { .parent = work->progress };
    return progress_check(work->progress, err) ? refit_prepare(work->base, settings, &quiet, err)
                                               : NULL;
}

static void add_edge_under(const PanelWork *work, const AnalysisSettings *settings)
{
    Error err;
    EdgeReport report = { 0 };
    g_autoptr(Analysis) prepared = prepare_case(work, settings, &err);
    const bool ok = prepared && refit_report(prepared, work->base, settings, &report, &err);
    add_report(work, ok, report, &err);
}

static void gather_edge(const PanelWork *work)
{
    add_edge_under(work, &work->rerun->settings.analysis);
}

static AnalysisSettings with_measure(AnalysisSettings settings, const Measure *measure)
{
    settings_choose_measure(&settings, measure);
    settings.margin = NAN;
    return settings;
}

static void add_pairs_under(const PanelWork *work, const AnalysisSettings *settings)
{
    const Analysis *analysis = work->base->analysis;
    Error err;
    g_autoptr(Analysis) prepared = prepare_case(work, settings, &err);
    for (FamilyPair pair = { 0 }; family_next(family_of(analysis->cohort), &pair);) {
        const BaseEdge base =
            base_edge_of(analysis, &(Edge){ .from = (uint32_t)pair.from, .to = (uint32_t)pair.to });
        EdgeReport report = { 0 };
        const bool ok = prepared && refit_report(prepared, &base, settings, &report, &err);
        add_report(work, ok, report, &err);
    }
}

static void gather_pairs(const PanelWork *work)
{
    add_pairs_under(work, &work->rerun->settings.analysis);
}

/* Eigenvalues need a matrix of one group's correlations. */
static void gather_correlations(const PanelWork *work)
{
    AnalysisSettings *settings = &work->rerun->settings.analysis;
    if (settings->measure->scale != SCALE_FISHER || settings->measure->is_graphical)
        *settings = with_measure(*settings, &pearson_measure);
    settings->group = settings->along = NULL;
    add_pairs_under(work, settings);
}

static void gather_universes(const PanelWork *work)
{
    const Cohort *cohort = work->base->analysis->cohort;
    const Names *names = cohort->dataset->names;
    const size_t *ends = work->base->variables;
    g_autoptr(GString) features = g_string_new(NULL);
    g_string_printf(features, "%s,%s", names_at(names, ends[0]), names_at(names, ends[1]));
    AnalysisSettings settings = work->rerun->settings.analysis;
    settings.top_variance = 0;
    settings.features = g_intern_string(features->str);
    add_edge_under(work, &settings);
    for (size_t f = 0; f < cohort_features(cohort); f++) {
        const size_t variable = indices_at(cohort->scope->features, f);
        if (variable == ends[0] || variable == ends[1])
            continue;
        g_string_append_printf(features, ",%s", names_at(names, variable));
        settings.features = g_intern_string(features->str);
        add_edge_under(work, &settings);
    }
}

/* The gap stands for the difference of the groups' own edges, so that is its truth. */
static double true_gap(const Analysis *analysis, const Edge *edge)
{
    const Design design = design_of(analysis->cohort);
    double truths[MOST_GROUPS] = { 0 };
    for (size_t g = 0; g < MIN(design.parts, MOST_GROUPS); g++)
        truths[g] = truth_group_edge(analysis->truth, g, edge->from, edge->to);
    return design_combine(design, SCALE_LINEAR, truths);
}

static void gather_pseudo(const PanelWork *work)
{
    const Listing *listing = work->query->listing;
    Error err;
    g_autoptr(Analysis) prepared = NULL;
    if (design_compares(design_of(listing->analysis->cohort)))
        prepared = prepare_case(work, &work->rerun->settings.analysis, &err);
    else
        fail(&err, "it takes two groups to have a gap; name them with --group");
    g_autoptr(PseudoValues) pseudo =
        prepared && analysis_run(prepared, STAGE_FIT, NULL, &err)
            ? pseudo_values_of_edge(prepared, &work->rerun->settings.view, &work->query->edge, &err)
            : NULL;
    EdgeReport report = pair_no_report();
    if (pseudo) {
        report.edge.estimate = pseudo_gap(pseudo, prepared->cohort);
        report.truth = true_gap(listing->analysis, &work->query->edge);
    }
    add_report(work, pseudo != NULL, report, &err);
}

static const struct {
    void (*gather)(const PanelWork *work); /* NULL if the panel needs no rerun */
    size_t most_cases;
    bool counts_edges;
} needs[PANEL_KINDS] = {
    [PANEL_CASES] = { .gather = gather_edge, .most_cases = SIZE_MAX },
    [PANEL_PSEUDO_VALUES] = { .gather = gather_pseudo, .most_cases = SIZE_MAX },
    [PANEL_UNIVERSE] = { .gather = gather_universes, .most_cases = 1 },
    [PANEL_ERRORS] = { .gather = gather_pairs, .most_cases = SIZE_MAX },
    [PANEL_EIGENVALUES] = { .gather = gather_correlations, .most_cases = SIZE_MAX },
    [PANEL_RECOVERY] = { .counts_edges = true },
    [PANEL_GROUP_GRAPHS] = { .counts_edges = true },
};

static bool add_cases(DemoResults *results, const BaseEdge *base, Error *err)
{
    CaseResults *reruns = results->reruns;
    Settings present = settings_around(&base->settings);
    present.view = results->inquiry.query.listing->view;
    bool has_present = false;
    for (const Case *row = base->settings.demo->figure_plan.cases; row->label; row++) {
        CaseResults *rerun = &reruns[results->count++];
        g_auto(GStrv) words = g_strsplit(row->settings, " ", -1);
        Settings settings = present;
        if (!settings_parse(&settings, words, err))
            return false;
        *rerun = (CaseResults){ .label = row->label, .settings = settings };
        rerun->is_present = settings_equal(&settings, &present);
        has_present |= rerun->is_present;
    }
    if (has_present)
        return true;
    results->count = MIN(results->count + 1, MOST_CASES);
    for (size_t c = results->count - 1; c > 0; c--)
        reruns[c] = reruns[c - 1];
    reruns[0] = (CaseResults){ .label = "as set", .is_present = true, .settings = present };
    return true;
}

static void demo_results_clear(Answer *inquiry)
{
    DemoResults *results = (DemoResults *)inquiry;
    for (size_t c = 0; c < results->count; c++) {
        g_free(results->reruns[c].obstacle);
        for (size_t panel = 0; panel < DEMO_PANELS; panel++)
            g_clear_pointer(&results->reruns[c].reports[panel], g_array_unref);
    }
    recovery_free(results->recovery);
}

static bool prepare_panel(DemoResults *results, const DemoResults *earlier, const BaseEdge *base,
                          size_t panel, Progress *progress, Error *err)
{
    const DemoPanel kind = base->settings.demo->figure_plan.panels[panel];
    for (size_t c = 0; c < MIN(results->count, needs[kind].most_cases); c++) {
        CaseResults *rerun = &results->reruns[c];
        rerun->reports[panel] = g_array_new(FALSE, FALSE, sizeof(EdgeReport));
        needs[kind].gather(
            &(PanelWork){ &results->inquiry.query, base, rerun, rerun->reports[panel], progress });
    }
    if (!needs[kind].counts_edges || results->recovery)
        return progress_check(progress, err);
    results->recovery =
        recovery_new(base->analysis, earlier ? earlier->recovery : NULL, progress, err);
    return results->recovery != NULL;
}

static Answer *run(const Query *query, const Answer *earlier, Progress *progress, Error *err)
{
    const Analysis *analysis = query->listing->analysis;
    if (!analysis->settings.demo) {
        fail_usage(err, "only a demo has this figure; choose one with --demo");
        return NULL;
    }
    DemoResults *results = NEW_ANSWER(DemoResults, query, demo_results_clear);
    g_autoptr(Answer) answer = &results->inquiry;
    const BaseEdge base = base_edge_of(analysis, &query->edge);
    progress_begin(progress, "comparing", 0);
    bool ok = add_cases(results, &base, err);
    for (size_t panel = 0; ok && panel < DEMO_PANELS; panel++)
        ok = prepare_panel(results, (const DemoResults *)earlier, &base, panel, progress, err);
    return ok ? g_steal_pointer(&answer) : NULL;
}

const InquiryKind demo_results_inquiry = { .run = run, .of_edge = true };

char *demo_results_note(const DemoResults *results)
{
    const char *look_for = results->inquiry.query.listing->analysis->settings.demo->look_for;
    for (size_t c = 0; c < results->count; c++)
        if (results->reruns[c].obstacle)
            return g_strdup_printf("%s\nSome numbers are missing: %s.", look_for,
                                   results->reruns[c].obstacle);
    return g_strdup(look_for);
}
