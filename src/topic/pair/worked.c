#include "topic/pair/worked.h"

#include "base/numeric.h"
#include "topic/pair/steps.h"
#include "words/wording.h"

#include <gsl/gsl_linalg.h>
#include <gsl/gsl_statistics_double.h>

enum { WIDTH = 74, LONGEST_NAME = 10, LONGEST_EDGE = 28, MOST_INVERTED = 100, MOST_SHOWN = 5 };

typedef struct {
    GString *text;
    const Analysis *analysis;
    const EdgeReport *report;
    Design design;
    const Steps *steps; /* NULL unless the edge is a mean of its samples' products */
} Board;

/* A formula on a line of its own. If it is too long, its sides get a line each. */
G_GNUC_PRINTF(2, 3) static void display(const Board *board, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_autofree char *formula = g_strdup_vprintf(format, args);
    va_end(args);
    g_auto(GStrv) sides = g_strsplit(formula, " = ", -1);
    int column = 0;
    for (size_t s = 0; sides[s]; s++) {
        const bool breaks = s > 0 && column + text_width(sides[s]) + 3 > WIDTH;
        g_string_append(board->text, s == 0 ? "  " : (breaks ? "\n    = " : " = "));
        text_append_formula(board->text, "%s", sides[s]);
        column = (breaks ? 2 : column) + text_width(sides[s]) + 3;
    }
    g_string_append_c(board->text, '\n');
}

static Numeral plain(double number)
{
    return text_estimate(number, NAN, false);
}

/* To follow an operator: a negative number is put in parentheses. */
static Numeral operand(double number)
{
    Numeral numeral;
    g_snprintf(numeral.text, sizeof numeral.text, number < 0 ? "(%s)" : "%s", plain(number).text);
    return numeral;
}

static Numeral subscript(size_t number)
{
    Numeral digits;
    Numeral numeral = { "" };
    g_snprintf(digits.text, sizeof digits.text, "%zu", number);
    for (size_t i = 0; digits.text[i] && 3 * i + 3 < sizeof numeral.text; i++)
        g_unichar_to_utf8(0x2080 + (gunichar)(digits.text[i] - '0'), numeral.text + 3 * i);
    return numeral;
}

/* The subscript that names a group, if there are several. */
static Numeral of_group(const Board *board, size_t group)
{
    return design_compares(board->design) ? subscript(group) : (Numeral){ "" };
}

static double group_edge(const Board *board, size_t group)
{
    return design_part_edge(board->design, &board->report->edge, group);
}

/* Σ and Ω of one group, with the edge's two features first. */
typedef struct {
    gsl_matrix *matrices[2];
    size_t *order;
} Inverse;

static void inverse_clear(Inverse *inverse)
{
    gsl_matrix_free(inverse->matrices[0]);
    gsl_matrix_free(inverse->matrices[1]);
    g_free(inverse->order);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Inverse, inverse_clear)

static bool invert(const Board *board, size_t group, Inverse *out)
{
    const Edge *edge = &board->report->edge;
    g_autoptr(gsl_matrix) values = residuals_weighted(
        &board->analysis->fit->groups[group], settings_inference(&board->analysis->settings), NULL);
    if (!values)
        return false;
    const size_t p = values->size1;
    *out = (Inverse){ { gsl_matrix_alloc(p, p), gsl_matrix_alloc(p, p) }, NEW(size_t, p) };
    out->order[0] = edge->from;
    out->order[1] = edge->to;
    for (size_t f = 0, place = 2; f < p; f++)
        if (f != edge->from && f != edge->to)
            out->order[place++] = f;
    for (size_t j = 0; j < p; j++)
        for (size_t k = 0; k < p; k++)
            matrix_row(out->matrices[0], j)[k] =
                vector_dot(matrix_row(values, out->order[j]), matrix_row(values, out->order[k]),
                           values->size2) /
                (double)values->size2;
    gsl_matrix_memcpy(out->matrices[1], out->matrices[0]);
    return gsl_linalg_cholesky_decomp1(out->matrices[1]) == 0 &&
           gsl_linalg_cholesky_invert(out->matrices[1]) == 0;
}

static Numeral entry(const gsl_matrix *matrix, size_t j, size_t k)
{
    const double scale = sqrt(gsl_matrix_get(matrix, j, j) * gsl_matrix_get(matrix, k, k));
    return text_estimate(gsl_matrix_get(matrix, j, k), scale, false);
}

static void append_padded(GString *line, const char *text, int width)
{
    g_string_append_printf(line, "%*s%s", MAX(width - text_width(text), 0), "", text);
}

/* The top left corners of both matrices, side by side. */
static GPtrArray *matrix_lines(const Board *board, const Inverse *inverse, size_t shown)
{
    GPtrArray *lines = strings_new();
    int cell = 0;
    for (size_t i = 0; i < 2 * shown * shown; i++)
        cell =
            MAX(cell,
                text_width(entry(inverse->matrices[i % 2], i / 2 % shown, i / 2 / shown).text) + 1);
    strings_add(lines, "%*s   Σ%*s     Ω = Σ⁻¹", LONGEST_NAME + 2, "", (int)shown * cell - 2, "");
    for (size_t j = 0; j < shown; j++) {
        g_autoptr(GString) line = g_string_new(NULL);
        g_autofree char *name = text_shorten(
            cohort_feature_name(board->analysis->cohort, inverse->order[j]), LONGEST_NAME);
        append_padded(line, name, LONGEST_NAME + 2);
        for (size_t m = 0; m < 2; m++) {
            g_string_append(line, " │");
            for (size_t k = 0; k < shown; k++)
                append_padded(line, entry(inverse->matrices[m], j, k).text, cell);
            g_string_append(line, " │");
        }
        strings_add(lines, "%s", line->str);
    }
    return lines;
}

static void show_matrices(const Board *board, const Inverse *inverse)
{
    const size_t p = inverse->matrices[0]->size1;
    size_t shown = MIN(p, MOST_SHOWN);
    g_autoptr(GPtrArray) lines = matrix_lines(board, inverse, shown);
    while (shown > 2 && text_widest(lines) > WIDTH) {
        g_ptr_array_unref(lines);
        lines = matrix_lines(board, inverse, --shown);
    }
    for (size_t i = 0; i < lines->len; i++)
        g_string_append_printf(board->text, "%s\n", (const char *)lines->pdata[i]);
    if (shown < p)
        g_string_append_printf(board->text, "These are the corners of two %zu × %zu matrices.\n", p,
                               p);
}

/* False if the inverse does not give the edge, as after a penalty. */
static bool work_partial(const Board *board, size_t group)
{
    g_auto(Inverse) inverse = { 0 };
    if (cohort_features(board->analysis->cohort) > MOST_INVERTED || !invert(board, group, &inverse))
        return false;
    const gsl_matrix *omega = inverse.matrices[1];
    const double rho = -gsl_matrix_get(omega, 0, 1) /
                       sqrt(gsl_matrix_get(omega, 0, 0) * gsl_matrix_get(omega, 1, 1));
    if (!(fabs(rho - group_edge(board, group)) < 1e-8))
        return false;
    show_matrices(board, &inverse);
    display(board, "r%s = −Ω₁₂/√(Ω₁₁ Ω₂₂) = −(%s)/√(%s × %s) = %s", of_group(board, group).text,
            entry(omega, 0, 1).text, entry(omega, 0, 0).text, entry(omega, 1, 1).text,
            report_number(board->report, rho, false).text);
    return true;
}

static void work_products(const Board *board, size_t g)
{
    const StepsGroup *group = &board->steps->groups[g];
    const double n = (double)group->samples;
    if (board->analysis->settings.measure->scale == SCALE_LINEAR) {
        display(board, "ψ%s = (R₁ + … + Rₙ)/n = %s/%zu = %s", of_group(board, g).text,
                plain(group->mean * n).text, group->samples, plain(group->mean).text);
        return;
    }
    const double *variances = group->variances;
    display(board, "r%s = Cov/√(Var₁ Var₂) = %s/√(%s × %s) = %s", of_group(board, g).text,
            plain(group->mean * sqrt(variances[0] * variances[1])).text, plain(variances[0]).text,
            plain(variances[1]).text, plain(group->mean).text);
}

static void work_contrast(const Board *board)
{
    const Numeral estimate = plain(board->report->edge.estimate);
    if (analysis_is_fisher_contrast(board->analysis))
        display(board, "Δz = atanh r₁ − atanh r₀ = %s − %s = %s",
                plain(atanh(group_edge(board, 1))).text, operand(atanh(group_edge(board, 0))).text,
                estimate.text);
    else
        display(board, "Δ = ψ₁ − ψ₀ = %s − %s = %s", plain(group_edge(board, 1)).text,
                operand(group_edge(board, 0)).text, estimate.text);
}

static void work_remainder(const Board *board)
{
    const Edge *edge = &board->report->edge;
    const Analysis *analysis = board->analysis;
    const double remainder =
        truth_remainder(&analysis->settings, analysis->fit, edge->from, edge->to);
    if (isnan(remainder))
        return;
    const Numeral value = report_number(board->report, remainder, true);
    g_string_append(board->text, "The errors e of the two fitted means add a remainder to it:\n");
    if (board->design.kind == &two_groups_design)
        display(board, "E₁[eⱼeₖ] − E₀[eⱼeₖ] = %s", value.text);
    else
        display(board, "E[eⱼeₖ] = %s", value.text);
}

static void name_groups(const Board *board)
{
    for (size_t g = 0; design_compares(board->design) && g < board->design.parts; g++) {
        g_autofree char *label = wording_group(board->analysis->cohort, g);
        g_string_append_printf(board->text, "%s%zu is %s", g ? ", " : "; group ", g, label);
    }
}

static bool work_estimate(const Board *board)
{
    const bool is_partial = board->analysis->settings.measure == &partial_measure;
    if (!is_partial && !board->steps)
        return false;
    g_string_append(board->text, "# The estimate");
    name_groups(board);
    g_string_append_c(board->text, '\n');
    if (board->analysis->settings.measure == &covariance_measure)
        g_string_append(board->text, "R is the product of a sample’s two residuals.\n");
    for (size_t g = 0; g < board->design.parts; g++) {
        if (!is_partial)
            work_products(board, g);
        else if (!work_partial(board, g))
            return false;
    }
    if (board->design.kind == &two_groups_design)
        work_contrast(board);
    work_remainder(board);
    return true;
}

/* The samples that a group's correlation has lost to fitted terms and to other features. */
static size_t given(const Board *board, size_t group)
{
    const Analysis *analysis = board->analysis;
    const Residuals *residuals = &analysis->fit->groups[group];
    const size_t others =
        analysis->settings.measure->is_graphical ? residuals->values->size1 - 2 : 0;
    return others + residuals->members->len - 1 -
           (size_t)estimator_effective(residuals, INFERENCE_CLASSICAL);
}

static size_t samples(const Board *board, size_t group)
{
    return board->analysis->fit->groups[group].members->len;
}

static double finish_normal_test(const Board *board, const char *symbol, double se)
{
    const double estimate = board->report->edge.estimate;
    const double t = estimate / se;
    display(board, "T = %s/SE = %s/%s = %s%.2f", symbol, plain(estimate).text, plain(se).text,
            t < 0 ? "−" : "", fabs(t));
    display(board, "p = 2 Φ(−|T|) = %s", text_probability(erfc(fabs(t) * M_SQRT1_2)).text);
    return t;
}

/* Each of these returns its statistic. */
static double work_fisher(const Board *board)
{
    const size_t lost[] = { 3 + given(board, 0), 3 + given(board, 1) };
    const double df[] = { (double)samples(board, 0) - (double)lost[0],
                          (double)samples(board, 1) - (double)lost[1] };
    const double se = sqrt(1 / df[1] + 1 / df[0]);
    g_string_append(board->text, "# Fisher’s test, for normal data\n");
    display(board, "SE = √(1/(n₁ − %zu) + 1/(n₀ − %zu)) = √(1/%.0f + 1/%.0f) = %s", lost[1],
            lost[0], df[1], df[0], plain(se).text);
    return finish_normal_test(board, "Δz", se);
}

static double work_student(const Board *board)
{
    const size_t lost = 2 + given(board, 0);
    const double df = (double)samples(board, 0) - (double)lost;
    const double r = board->report->edge.estimate;
    const double t = r * sqrt(df / (1 - r * r));
    g_string_append(board->text, "# The t test, for normal data\n");
    display(board, "t = r √((n − %zu)/(1 − r²)) = %s × √(%.0f/%s) = %s%.2f", lost, plain(r).text,
            df, plain(1 - r * r).text, t < 0 ? "−" : "", fabs(t));
    display(
        board, "p = %s, on %.0f degrees of freedom",
        text_probability(key_probability((NullDistribution){ KEY_IS_T, .df = df }, fabs(t))).text,
        df);
    return t;
}

static double work_influence(const Board *board)
{
    const bool compares = design_compares(board->design);
    g_autoptr(GString) terms = g_string_new(NULL);
    double variance = 0;
    for (size_t g = board->design.parts; g-- > 0;) {
        const GArray *products = board->steps->groups[g].products;
        const double own =
            gsl_stats_variance(&g_array_index(products, double, 0), 1, products->len);
        g_string_append_printf(terms, "%s/%u%s", plain(own).text, products->len, g ? " + " : "");
        variance += own / products->len;
    }
    g_string_append(board->text, "# The influence-based test, for large samples\n");
    display(board, "SE = √(%s) = √(%s) = %s", compares ? "Var₁(R)/n₁ + Var₀(R)/n₀" : "Var(R)/n",
            terms->str, plain(sqrt(variance)).text);
    return finish_normal_test(board, compares ? "Δ" : "ψ", sqrt(variance));
}

/* Calibrated inference weighs adjusted residuals, so its estimate is not quite the textbook's. */
static bool has_textbook_test(const Board *board)
{
    const Analysis *analysis = board->analysis;
    const Penalty *penalty = analysis->network->penalty;
    return (board->steps ||
            (analysis->settings.measure == &partial_measure && penalty == &plain_penalty)) &&
           (!design_compares(board->design) || board->design.kind == &two_groups_design) &&
           !analysis->cohort->has_gaps && !analysis->cohort->people &&
           !analysis->fit->groups[0].balance.roots && !isnan(board->report->uncertainty.p) &&
           (settings_inference(&analysis->settings) == INFERENCE_CLASSICAL ||
            analysis_removal(analysis) == REMOVES_NOTHING);
}

static bool work_test(const Board *board)
{
    if (!has_textbook_test(board))
        return false;
    const Analysis *analysis = board->analysis;
    const Uncertainty *own = &board->report->uncertainty;
    const double statistic = analysis->settings.measure->scale == SCALE_LINEAR
                                 ? work_influence(board)
                             : design_compares(board->design) ? work_fisher(board)
                                                              : work_student(board);
    if (settings_inference(&analysis->settings) == INFERENCE_CLASSICAL)
        return fabs(statistic - own->statistic) <= 1e-6 * (1 + fabs(statistic));
    g_string_append_printf(board->text, "The %s test is in force instead, and its p-value is %s.\n",
                           analysis->network->permutations ? "permutation" : "calibrated",
                           text_probability(own->p).text);
    return isfinite(statistic);
}

static void show_rank(const Board *board, const Edge *edge, size_t rank, double step)
{
    const EdgeReport report = analysis_report(board->analysis, NULL, edge);
    const bool is_own =
        edge->from == board->report->edge.from && edge->to == board->report->edge.to;
    const double limit = (double)rank * step;
    g_autofree char *whole = wording_edge(board->analysis->cohort, edge);
    g_autofree char *name = text_shorten(whole, LONGEST_EDGE);
    g_string_append_printf(board->text, "  %s k = %-4zu %9s %s %-9s  %-8s  %s\n",
                           is_own ? "›" : " ", rank, text_rounded(report.uncertainty.p, 3).text,
                           report.uncertainty.p <= limit ? "≤" : ">", text_rounded(limit, 3).text,
                           report.kept > 0 ? "kept" : "not kept", name);
}

/* The first rank, those on each side of the cut, and the edge's own. */
static void show_ranks(const Board *board, double step)
{
    const Decision *decision = &board->analysis->verdict->decision;
    const EdgeList *list = analysis_edges_at_hand(board->analysis, decision);
    const Edge *own = &board->report->edge;
    for (size_t i = 0; list && i < list->count && !isnan(list->edges[i].key); i++) {
        const Edge *edge = &list->edges[i];
        if (i == 0 || i + 1 == decision->kept || i == decision->kept ||
            (edge->from == own->from && edge->to == own->to))
            show_rank(board, edge, i + 1, step);
    }
}

static bool work_correction(const Board *board)
{
    const Threshold *threshold = &board->analysis->verdict->threshold;
    const Procedure *procedure = threshold->rule->procedure;
    const size_t m = analysis_family_size(board->analysis);
    if ((procedure != &by_procedure && procedure != &bh_procedure) || m < 2)
        return false;
    const double harmonic = procedure_factor(procedure, (double)m);
    const double step = threshold->value / ((double)m * harmonic);
    const Numeral tests = text_count(m);
    g_string_append_printf(board->text,
                           "# The %s step-up\nRank the %s p-values. Keep all up to the last rank k "
                           "that is within its limit.\n",
                           procedure->label, tests.text);
    if (procedure->any_dependence) {
        display(board, "H%s = 1 + %s1/%s = %.2f", subscript(m).text,
                m > 3 ? "1/2 + … + " : (m == 3 ? "1/2 + " : ""), tests.text, harmonic);
        display(board, "limit = k × %.10g/(%s × %.2f) = k × %s", threshold->value, tests.text,
                harmonic, text_rounded(step, 3).text);
    } else {
        display(board, "limit = k × %.10g/%s = k × %s", threshold->value, tests.text,
                text_rounded(step, 3).text);
    }
    show_ranks(board, step);
    return true;
}

/* Each part returns false to have what it wrote taken back. */
static const struct {
    const char *columns;
    bool (*work)(const Board *board);
} parts[] = {
    { "estimate estimate_0 estimate_1", work_estimate },
    { "se p", work_test },
    { "p_adjusted", work_correction },
};

char *worked_formulas(const Analysis *analysis, const EdgeReport *report, const char *column)
{
    const bool has_products = analysis->settings.measure->by_moments && !analysis->cohort->people;
    g_autoptr(Steps) steps = has_products ? steps_new(analysis, &report->edge, 0, NULL) : NULL;
    const Board board = { g_string_new(NULL), analysis, report, design_of(analysis->cohort),
                          steps };
    bool has_begun = false;
    for (size_t i = 0; column && !isnan(report->edge.estimate) && i < G_N_ELEMENTS(parts); i++) {
        const size_t length = board.text->len;
        has_begun |= text_among(column, parts[i].columns);
        if (has_begun && !parts[i].work(&board))
            g_string_truncate(board.text, length);
    }
    return g_string_free(board.text, FALSE);
}
