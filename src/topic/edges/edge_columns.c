#include "topic/edges/edge_columns.h"

#include "topic/edges/explain.h"
#include "words/score_wording.h"
#include "words/wording.h"

#define OF(member) MEMBER(EdgeRow, report.member)
#define EXPLAIN(explainer)                                                                         \
    .explain = (void (*)(void))(Explainer *)                                                       \
    {                                                                                              \
        explainer                                                                                  \
    }

/* On the screen, the parts' edges take the places from PARTS_PLACE on, and the tests follow them.
 */
enum { PARTS_PLACE = 7, TESTS_PLACE = PARTS_PLACE + MOST_GROUPS, LONGEST_HEADING = 9 };

EdgeRow edge_row(const Analysis *analysis, const Correction *correction, const Edge *edge)
{
    const Design design = analysis->network->test->design;
    const EdgeReport report = analysis_report(analysis, correction, edge);
    const double p = report.p_equivalent;
    return (EdgeRow){ report, cohort_feature_name(analysis->cohort, edge->from),
                      cohort_feature_name(analysis->cohort, edge->to),
                      design_compares(design) ? design_combine(design, SCALE_LINEAR, edge->part)
                                              : NAN,
                      isnan(p) ? NAN : (double)(p <= 1 - analysis->settings.level) };
}

/* In these formats, a row's first member is its report. */
static Numeral as_signed(double value, const void *row)
{
    return report_number(row, value, true);
}

static Numeral as_plain(double value, const void *row)
{
    return report_number(row, value, false);
}

static Numeral as_interval(double lower, const void *row)
{
    const EdgeReport *report = row;
    Numeral text = { "NA" };
    if (!isnan(lower))
        g_snprintf(text.text, sizeof text.text, "%s to %s", as_signed(lower, row).text,
                   as_signed(report->uncertainty.upper, row).text);
    return text;
}

static Numeral as_score(double value G_GNUC_UNUSED, const void *row)
{
    Numeral text;
    g_strlcpy(text.text, score_mark(row), sizeof text.text);
    return text;
}

static Numeral as_weight(double value, const void *row G_GNUC_UNUSED)
{
    return text_estimate(value, 1, false);
}

static const char *when(bool condition, const char *heading)
{
    return condition ? heading : NULL;
}

/* clang-format off */
static void add_estimate(Columns *columns, const Analysis *analysis, Design design)
{
    const bool has_intervals = analysis_has_intervals(analysis);
    const char *in_report =
        analysis_has_group_edges(analysis) ? wording_difference(analysis) : "estimate";
    const char *on_screen = analysis_is_fisher_contrast(analysis) || !design_compares(design)
                                ? design.kind->symbols[SCALE_FISHER] : design.kind->noun;
    g_autofree char *interval = g_strdup_printf("%.10g%% interval", 100 * analysis->settings.level);
    const Column list[] = {
        { "from", MEMBER(EdgeRow, from), .report = { 0, "from" } },
        { "to", MEMBER(EdgeRow, to), .report = { 0, "to" } },
        { "estimate", OF(edge.estimate), EXPLAIN(explain_estimate),
          .report = { 2, in_report, as_signed },
          .screen = { 0, on_screen, as_signed } },
        { "se", OF(uncertainty.se), EXPLAIN(explain_uncertainty),
          .screen = { 6, when(has_intervals, "SE"), as_plain }, .rank = 2 },
        { "lower", OF(uncertainty.lower),
          .report = { 3, when(has_intervals, interval), as_interval } },
        { "upper", .value = OF(uncertainty.upper) },
        { NULL, OF(truth), EXPLAIN(explain_truth), .is_absent = !analysis->truth,
          .report = { 4, "truth", as_signed },
          .screen = { 1, "truth", as_plain }, .rank = 1 },
    };
    COLUMNS_ADD(columns, list);
}

static void add_test(Columns *columns, const Analysis *analysis)
{
    const Verdict *verdict = analysis->verdict;
    const bool has_p = test_has_p(analysis->network->test);
    const Procedure *own = verdict->threshold.rule->procedure;
    g_autofree char *on_screen = has_p ? g_strconcat(verdict->procedure->label, " p", NULL) : NULL;
    g_autofree char *in_report = has_p && own ? g_strconcat(own->label, " p", NULL) : NULL;
    const Column list[] = {
        { "p", OF(uncertainty.p), EXPLAIN(explain_p),
          .report = { 6, when(has_p, "p"), column_as_probability },
          .screen = { TESTS_PLACE, when(has_p, "p"), column_as_probability }, .rank = 4 },
        { "p_adjusted", OF(p_adjusted), EXPLAIN(explain_adjusted),
          .report = { 7, own ? in_report : on_screen, column_as_probability },
          .screen = { TESTS_PLACE + 1, on_screen, column_as_probability } },
        { "kept", OF(kept),
          .report = { 12, when(verdict->decision.decides, "kept"), column_as_yes_or_no } },
    };
    COLUMNS_ADD(columns, list);
}

static void add_part(Columns *columns, const Analysis *analysis, size_t part)
{
    g_autofree char *name = g_strdup_printf("estimate_%zu", part);
    g_autofree char *label =
        analysis_has_group_edges(analysis) ? wording_group(analysis->cohort, part) : NULL;
    g_autofree char *brief = label ? text_shorten(label, LONGEST_HEADING) : NULL;
    const Column column = {
        name, MEMBER_AT(EdgeRow, report.edge.part[0], part * sizeof(double)),
        .report = { 1, label, as_signed },
        .screen = { PARTS_PLACE + (int)part, brief, as_plain }, .rank = 3, EXPLAIN(explain_groups)
    };
    columns_add(columns, &column, 1);
}

static void add_details(Columns *columns, const Analysis *analysis, Design design)
{
    const bool decides = analysis->verdict->decision.decides;
    const bool is_pairwise = analysis->network->test->is_pairwise;
    const bool has_power = !isnan(analysis->verdict->decision.power);
    const bool has_margin = !isnan(analysis->settings.margin);
    /* Until a threshold decides, a demo's column of truths says all that its score would. */
    const bool has_score = analysis->score && (analysis->reference || analysis->score->decides);
    const Column list[] = {
        { "difference", MEMBER(EdgeRow, difference), .is_absent = !design_compares(design) },
        { "statistic", .value = OF(uncertainty.statistic) },
        { "n", OF(samples), EXPLAIN(explain_samples),
          .report = { 5, when(is_pairwise, "n"), column_as_count },
          .screen = { 3, when(is_pairwise, "n"), column_as_count }, .rank = 1 },
        { "weight", OF(weight), EXPLAIN(explain_weight),
          .is_absent = analysis->verdict->threshold.rule->takes != TAKES_POWER,
          .report = { 9, when(has_power, "weight"), column_as_probability },
          .screen = { 2, when(has_power, "weight"), as_weight }, .rank = 1 },
        { "frequency", OF(frequency), EXPLAIN(explain_frequency), .is_absent = !analysis->bootstrap,
          .report = { 11, when(decides, "kept in resamples"), column_as_estimate },
          .screen = { 4, when(decides, "kept in"), column_as_percent }, .rank = 1 },
        { "p_equivalent", OF(p_equivalent), EXPLAIN(explain_equivalence), .is_absent = !has_margin,
          .report = { 8, "equivalence p", column_as_probability },
          .screen = { 5, "equiv p", column_as_probability } },
        { "equivalent", MEMBER(EdgeRow, equivalent), .is_absent = !has_margin },
        { when(analysis->reference, "reference"), OF(is_known), EXPLAIN(score_explain),
          .report = { 10, when(analysis->reference, "in reference"), column_as_yes_or_no },
          .screen = { TESTS_PLACE + 2, when(has_score, "score"), as_score } },
    };
    COLUMNS_ADD(columns, list);
}
/* clang-format on */

Columns edge_columns(const Analysis *analysis, Medium medium)
{
    const Design design = analysis->network->test->design;
    Columns columns = { .medium = medium };
    add_estimate(&columns, analysis, design);
    add_test(&columns, analysis);
    for (size_t part = 0; design_compares(design) && part < design.parts; part++)
        add_part(&columns, analysis, part);
    add_details(&columns, analysis, design);
    return columns;
}

Column edge_screen_column(const Analysis *analysis, size_t place)
{
    g_auto(Columns) columns = edge_columns(analysis, MEDIUM_SCREEN);
    size_t c = columns.count - 1;
    while (c > 0 && columns.at[c].shown.place != (int)place)
        c--;
    return columns.at[c];
}

char *edge_column_explain(const Column *column, const Analysis *analysis, const EdgeReport *report)
{
    return ((Explainer *)column->explain)(analysis, report);
}
