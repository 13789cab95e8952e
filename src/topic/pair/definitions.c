#include "topic/pair/definitions.h"

#include "topic/pair/pair.h"
#include "topic/pair/refit.h"

enum { QUICK_PARTIAL_FEATURES = 50 };
static const double most_bytes_unasked = 2e8;

const char *const conditioning_names[] = { "marginal", "residual", "partial" };

static void definitions_clear(Answer *inquiry)
{
    Definitions *definitions = (Definitions *)inquiry;
    for (size_t i = 0; i < definitions->rows->len; i++)
        g_free(definitions_at(definitions, i)->obstacle);
    g_array_unref(definitions->rows);
    for (size_t i = 0; i <= GIVEN_ALL; i++)
        g_clear_pointer(&definitions->prepared[i], analysis_unref);
}

static void add_row(Definitions *definitions, const Measure *measure, Conditioning given)
{
    const AnalysisSettings *present = &definitions->inquiry.query.listing->analysis->settings;
    const char *const adjustments[] = { NULL, definitions->adjustment, present->adjust };
    const Definition row = { .given = given,
                             .measure = measure,
                             .adjustment = adjustments[given],
                             .is_present = measure == present->measure &&
                                           adjustments[given] == present->adjust,
                             .report = pair_no_report() };
    if (given != GIVEN_COVARIATES || row.adjustment)
        g_array_append_val(definitions->rows, row);
}

static void add_rows(Definitions *definitions, bool within_one)
{
    for (const Measure *const *measure = measures; *measure; measure++) {
        if ((*measure)->within_one != within_one || (*measure)->is_graphical)
            continue;
        add_row(definitions, *measure, GIVEN_NOTHING);
        add_row(definitions, *measure, GIVEN_COVARIATES);
        for (const Measure *const *graphical = measures; *graphical; graphical++)
            if ((*graphical)->marginal == *measure)
                add_row(definitions, *graphical, GIVEN_ALL);
    }
}

static bool settings_of(const BaseEdge *base, const Definition *row, AnalysisSettings *settings,
                        Error *err)
{
    *settings = base->settings;
    settings->adjust = row->adjustment;
    settings->margin = NAN;
    settings_choose_measure(settings, row->measure);
    return settings_check(settings, err);
}

/* A glance at one edge should not set off a fit that takes minutes and gigabytes. */
static bool check_cost(const Analysis *analysis, const AnalysisSettings *settings, Definition *row,
                       Error *err)
{
    if (row->given != GIVEN_ALL || row->is_present)
        return true;
    const Penalty *penalty = network_choose_penalty(analysis->fit, settings, err);
    const double bytes = penalty ? network_memory(analysis->fit, penalty) : 0;
    g_autofree char *size = g_format_size((guint64)bytes);
    row->is_costly = bytes > most_bytes_unasked;
    return penalty && (!row->is_costly ||
                       fail(err, "it needs %s, so it is fitted only if you choose it", size));
}

/* Rows with the same conditioning share one prepared analysis. */
static bool prepare_row(Definitions *definitions, const BaseEdge *base, Definition *row,
                        Progress *progress, Error *err)
{
    AnalysisSettings settings;
    if (!settings_of(base, row, &settings, err) || !check_cost(base->analysis, &settings, row, err))
        return false;
    Analysis **kept = &definitions->prepared[row->given];
    if (!*kept)
        *kept = refit_prepare(base, &settings, progress, err);
    if (*kept && row->given == GIVEN_ALL)
        row->penalty = (*kept)->network->penalty;
    return *kept != NULL;
}

static void measure_row(const RefitLoop *loop, size_t index, Progress *progress G_GNUC_UNUSED)
{
    const Definitions *definitions = (const Definitions *)loop->answer;
    Definition *row = &g_array_index(definitions->rows, Definition, index);
    if (row->is_pending || row->obstacle)
        return;
    AnalysisSettings settings;
    Error err;
    if (!settings_of(loop->base, row, &settings, &err) ||
        !refit_report(definitions->prepared[row->given], loop->base, &settings, &row->report, &err))
        row->obstacle = g_strdup(err.message);
}

static void inherit(Definitions *definitions, const Definitions *earlier)
{
    const Analysis *now = definitions->inquiry.query.listing->analysis;
    const Analysis *then = earlier->inquiry.query.listing->analysis;
    if (!definitions->adjustment && now->dataset == then->dataset)
        definitions->adjustment = earlier->adjustment;
    for (size_t i = 0; now == then && i <= GIVEN_ALL; i++)
        definitions->prepared[i] = earlier->prepared[i] ? analysis_ref(earlier->prepared[i]) : NULL;
}

static Answer *run(const Query *query, const Answer *earlier, Progress *progress, Error *err)
{
    const Analysis *analysis = query->listing->analysis;
    Definitions *definitions = NEW_ANSWER(Definitions, query, definitions_clear);
    g_autoptr(Answer) answer = &definitions->inquiry;
    definitions->rows = g_array_new(FALSE, FALSE, sizeof(Definition));
    definitions->adjustment = analysis->settings.adjust;
    if (earlier)
        inherit(definitions, (const Definitions *)earlier);
    add_rows(definitions, true);
    add_rows(definitions, false);
    answer->unfinished = !(earlier && earlier->query.listing->analysis == analysis) &&
                         !analysis->settings.measure->is_graphical &&
                         cohort_features(analysis->cohort) > QUICK_PARTIAL_FEATURES;
    const BaseEdge base = base_edge_of(analysis, &query->edge);
    for (size_t i = 0; i < definitions->rows->len; i++) {
        Definition *row = &g_array_index(definitions->rows, Definition, i);
        row->is_pending = answer->unfinished && row->given == GIVEN_ALL;
        Error obstacle;
        if (!row->is_pending && !prepare_row(definitions, &base, row, progress, &obstacle))
            row->obstacle = g_strdup(obstacle.message);
        if (!progress_check(progress, err))
            return NULL;
    }
    const RefitLoop loop = {
        "trying definitions", definitions->rows->len, true, measure_row, &base, answer, NULL
    };
    return refit_each(&loop, progress, err) ? g_steal_pointer(&answer) : NULL;
}

const InquiryKind definitions_inquiry = { run, .of_edge = true };

const char *definitions_scale(const Definitions *definitions, const Definition *row)
{
    const bool contrast =
        design_compares(design_of(definitions->inquiry.query.listing->analysis->cohort));
    if (row->penalty && row->penalty->is_difference)
        return "precision entry";
    if (contrast ? row->measure->scale == SCALE_FISHER : row->measure->within_one)
        return contrast ? "correlation, on Fisher’s scale" : "correlation";
    return row->measure->noun;
}

size_t definitions_present(const Definitions *definitions)
{
    size_t row = definitions->rows->len - 1;
    while (row > 0 && !definitions_at(definitions, row)->is_present)
        row--;
    return row;
}
