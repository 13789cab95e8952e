#include "topic/demo/demo_results.h"

#include "settings/command_line.h"
#include "topic/lioness/pseudo.h"
#include "topic/pair/pair.h"
#include "topic/pair/variant.h"

/* One panel's work on one case. */
typedef struct {
    const Origin *origin;
    CaseResults *showing;
    GArray *reports;
    Progress *progress;
} Job;

static void add_report(const Job *job, bool ok, EdgeReport report, const Error *err)
{
    if (!ok) {
        report = pair_no_report();
        g_free(job->showing->obstacle);
        job->showing->obstacle = g_strdup(err->message);
    }
    g_array_append_val(job->reports, report);
    progress_advance(job->progress, 1);
}

static Analysis *variant_of(const Job *job, const AnalysisSettings *settings, Error *err)
{
    Progress quiet = { .parent = job->progress };
    return progress_check(job->progress, err) ? variant_new(job->origin, settings, &quiet, err)
                                              : NULL;
}

static void add_edge_under(const Job *job, const AnalysisSettings *settings)
{
    Error err;
    EdgeReport report = { 0 };
    g_autoptr(Analysis) variant = variant_of(job, settings, &err);
    const bool ok = variant && variant_report(variant, job->origin, settings, &report, &err);
    add_report(job, ok, report, &err);
}

static void gather_edge(const Job *job)
{
    add_edge_under(job, &job->showing->settings);
}

static AnalysisSettings with_measure(AnalysisSettings settings, const Measure *measure)
{
    settings_choose_measure(&settings, measure);
    settings.margin = NAN;
    return settings;
}

static void gather_measures(const Job *job)
{
    for (size_t m = 0; measures[m]; m++) {
        const AnalysisSettings settings = with_measure(job->showing->settings, measures[m]);
        if (!measures[m]->is_graphical)
            add_edge_under(job, &settings);
    }
}

static void add_pairs_under(const Job *job, const AnalysisSettings *settings)
{
    const Analysis *analysis = job->origin->analysis;
    Error err;
    g_autoptr(Analysis) variant = variant_of(job, settings, &err);
    for (Edge edge = { 0 }; edge.from < cohort_features(analysis->cohort); edge.from++) {
        for (edge.to = edge.from + 1; edge.to < cohort_features(analysis->cohort); edge.to++) {
            const Origin origin = origin_of(analysis, &edge);
            EdgeReport report = { 0 };
            const bool ok = variant && variant_report(variant, &origin, settings, &report, &err);
            add_report(job, ok, report, &err);
        }
    }
}

static void gather_pairs(const Job *job)
{
    add_pairs_under(job, &job->showing->settings);
}

/* Eigenvalues need a matrix of one group's correlations. */
static void gather_correlations(const Job *job)
{
    AnalysisSettings *settings = &job->showing->settings;
    if (settings->measure->scale != SCALE_FISHER || settings->measure->is_graphical)
        *settings = with_measure(*settings, &pearson_measure);
    settings->group = NULL;
    add_pairs_under(job, settings);
}

static void gather_universes(const Job *job)
{
    const Cohort *cohort = job->origin->analysis->cohort;
    const Names *names = cohort->dataset->names;
    const size_t *ends = job->origin->variables;
    g_autoptr(GString) features = g_string_new(NULL);
    g_string_printf(features, "%s,%s", names_at(names, ends[0]), names_at(names, ends[1]));
    AnalysisSettings settings = job->showing->settings;
    settings.top_variance = 0;
    settings.features = g_intern_string(features->str);
    add_edge_under(job, &settings);
    for (size_t f = 0; f < cohort_features(cohort); f++) {
        const size_t variable = indices_at(cohort->scope->features, f);
        if (variable == ends[0] || variable == ends[1])
            continue;
        g_string_append_printf(features, ",%s", names_at(names, variable));
        settings.features = g_intern_string(features->str);
        add_edge_under(job, &settings);
    }
}

/* The gap stands for the difference of the groups' own edges, so that is its truth. */
static EdgeReport pseudo_gap(const Pseudo *pseudo, const Analysis *analysis, const Edge *edge)
{
    EdgeReport report = pair_no_report();
    report.edge.estimate = pseudo_of_group(pseudo, 1).mean - pseudo_of_group(pseudo, 0).mean;
    report.truth = truth_group_edge(analysis->truth, 1, edge->from, edge->to) -
                   truth_group_edge(analysis->truth, 0, edge->from, edge->to);
    return report;
}

static void gather_pseudo(const Job *job)
{
    const Analysis *analysis = job->origin->analysis;
    const Edge edge = {
        .from = (uint32_t)cohort_feature_of(analysis->cohort, job->origin->variables[0]),
        .to = (uint32_t)cohort_feature_of(analysis->cohort, job->origin->variables[1])
    };
    Error err;
    g_autoptr(Analysis) variant = NULL;
    if (analysis->cohort->group_count > 1)
        variant = variant_of(job, &job->showing->settings, &err);
    else
        fail(&err, "it takes two groups to have a gap; name them with --group");
    g_autoptr(Pseudo) pseudo = variant ? pseudo_of_pair(variant, edge.from, edge.to, &err) : NULL;
    add_report(job, pseudo != NULL, pseudo ? pseudo_gap(pseudo, analysis, &edge) : pair_no_report(),
               &err);
}

static const struct {
    void (*gather)(const Job *job); /* NULL if the panel needs no rerun */
    size_t most_cases;
    bool counts_edges;
} needs[PANEL_KINDS] = {
    [PANEL_CASES] = { .gather = gather_edge, .most_cases = SIZE_MAX },
    [PANEL_MEASURES] = { .gather = gather_measures, .most_cases = MEASURED_CASES },
    [PANEL_PSEUDO_VALUES] = { .gather = gather_pseudo, .most_cases = SIZE_MAX },
    [PANEL_UNIVERSE] = { .gather = gather_universes, .most_cases = 1 },
    [PANEL_ERRORS] = { .gather = gather_pairs, .most_cases = SIZE_MAX },
    [PANEL_EIGENVALUES] = { .gather = gather_correlations, .most_cases = SIZE_MAX },
    [PANEL_RECOVERY] = { .counts_edges = true },
    [PANEL_GROUP_GRAPHS] = { .counts_edges = true },
};

static bool add_cases(DemoResults *results, const Origin *origin, Error *err)
{
    CaseResults *showings = results->showings;
    bool has_present = false;
    for (const Case *row = origin->settings.demo->figure_plan.cases; row->label; row++) {
        CaseResults *showing = &showings[results->count++];
        g_auto(GStrv) words = g_strsplit(row->settings, " ", -1);
        Settings settings = settings_around(&origin->settings);
        if (!settings_parse(&settings, words, err))
            return false;
        *showing = (CaseResults){ .label = row->label, .settings = settings.analysis };
        showing->is_present = analysis_settings_equal(&showing->settings, &origin->settings);
        has_present |= showing->is_present;
    }
    if (has_present)
        return true;
    for (size_t c = results->count++; c > 0; c--)
        showings[c] = showings[c - 1];
    showings[0] =
        (CaseResults){ .label = "as set", .is_present = true, .settings = origin->settings };
    return true;
}

static void demo_results_clear(Inquiry *inquiry)
{
    DemoResults *results = (DemoResults *)inquiry;
    for (size_t c = 0; c < results->count; c++) {
        g_free(results->showings[c].obstacle);
        for (size_t panel = 0; panel < DEMO_PANELS; panel++)
            g_clear_pointer(&results->showings[c].reports[panel], g_array_unref);
    }
    recovery_free(results->recovery);
}

static bool prepare_panel(DemoResults *results, const DemoResults *earlier, const Origin *origin,
                          size_t panel, Progress *progress, Error *err)
{
    const DemoPanel kind = origin->settings.demo->figure_plan.panels[panel];
    for (size_t c = 0; c < MIN(results->count, needs[kind].most_cases); c++) {
        CaseResults *showing = &results->showings[c];
        showing->reports[panel] = g_array_new(FALSE, FALSE, sizeof(EdgeReport));
        needs[kind].gather(&(Job){ origin, showing, showing->reports[panel], progress });
    }
    if (!needs[kind].counts_edges || results->recovery)
        return progress_check(progress, err);
    results->recovery =
        recovery_new(origin->analysis, earlier ? earlier->recovery : NULL, progress, err);
    return results->recovery != NULL;
}

static Inquiry *run(const Query *query, const Inquiry *earlier, Progress *progress, Error *err)
{
    const Analysis *analysis = query->listing->analysis;
    if (!analysis->settings.demo) {
        fail_usage(err, "only a demo has this figure; choose one with --demo");
        return NULL;
    }
    DemoResults *results = NEW_INQUIRY(DemoResults, query, demo_results_clear);
    g_autoptr(Inquiry) answer = &results->inquiry;
    const Origin origin = origin_of(analysis, &query->edge);
    progress_begin(progress, "comparing", 0);
    bool ok = add_cases(results, &origin, err);
    for (size_t panel = 0; ok && panel < DEMO_PANELS; panel++)
        ok = prepare_panel(results, (const DemoResults *)earlier, &origin, panel, progress, err);
    return ok ? g_steal_pointer(&answer) : NULL;
}

const InquiryKind demo_results_inquiry = { .run = run, .of_edge = true };

char *demo_results_note(const DemoResults *results)
{
    const char *look_for = results->inquiry.query.listing->analysis->settings.demo->look_for;
    for (size_t c = 0; c < results->count; c++)
        if (results->showings[c].obstacle)
            return g_strdup_printf("%s\nSome numbers are missing: %s.", look_for,
                                   results->showings[c].obstacle);
    return g_strdup(look_for);
}
