#include "topic/pair/pair_table.h"

#include "table/grid.h"
#include "topic/pair/pair.h"
#include "topic/pair/strata_edges.h"
#include "topic/view_table.h"

typedef struct {
    EdgeReport report;
    Alternative alternative;
    const char *from, *to, *part;
    double contribution;
    /* For the screen's formats. */
    const AlternativesKind *kind;
    const Answer *answer;
    double usual_samples;
} PairRow;

/* On the screen a cell with no number is empty, so that the grid can drop a column of them. */
static const Numeral empty;

static Numeral as_signed(double value, const void *row)
{
    return isnan(value) ? empty : report_number(&((const PairRow *)row)->report, value, true);
}

static Numeral as_change(double value, const void *context)
{
    const PairRow *row = context;
    return isnan(value) ? empty : alternatives_number(row->kind, row->answer, value);
}

static Numeral as_estimate(double value, const void *context)
{
    const PairRow *row = context;
    const Numeral number = (row->kind->shows_change ? as_change : as_signed)(value, row);
    Numeral text;
    g_snprintf(text.text, sizeof text.text, "%s%s",
               row->alternative.is_guess && !isnan(row->alternative.change) ? "~" : "",
               isnan(value) ? "–" : number.text);
    return text;
}

static Numeral as_interval(double lower, const void *row)
{
    const EdgeReport *report = &((const PairRow *)row)->report;
    Numeral text = empty;
    if (!isnan(lower))
        g_snprintf(text.text, sizeof text.text, "%s to %s",
                   report_number(report, lower, false).text,
                   report_number(report, report->uncertainty.upper, false).text);
    return text;
}

static Numeral as_contribution(double value, const void *row G_GNUC_UNUSED)
{
    return isnan(value) ? empty : text_estimate(value, NAN, true);
}

static Numeral as_p(double p, const void *row G_GNUC_UNUSED)
{
    return isnan(p) ? empty : text_probability(p);
}

static Numeral as_samples(double n, const void *row)
{
    return isnan(n) || n == ((const PairRow *)row)->usual_samples ? empty : text_count((size_t)n);
}

#define OF(member) MEMBER(PairRow, member)

/* `kind` bears only on the screen. */
static Columns pair_columns(const Analysis *analysis, const AlternativesKind *kind, Medium medium)
{
    g_autofree char *level = g_strdup_printf("%.10g%% interval", 100 * analysis->settings.level);
    const Column first[] = {
        { "from", .value = OF(from) },
        { "to", .value = OF(to) },
        { "part", .value = OF(part) },
        { "name", OF(alternative.name), .screen = { 0, kind->name_heading } },
        { "kind", OF(alternative.kind), .screen = { 1, kind->kind_heading } },
        { "estimate", OF(report.edge.estimate), .screen = { 2, "edge", as_estimate } },
        { "se", .value = OF(report.uncertainty.se) },
        { "lower", OF(report.uncertainty.lower), .screen = { 5, level, as_interval },
          .rank = kind->shows_change ? 4 : 2 },
        { "upper", .value = OF(report.uncertainty.upper) },
        { "p", OF(report.uncertainty.p), .screen = { 6, kind->shows_p ? "plain p" : NULL, as_p },
          .rank = 3 },
        { "change", OF(alternative.change),
          .screen = { 3, kind->shows_change ? "change" : NULL, as_change } },
        { "n", OF(report.samples), .screen = { 8, kind->kind_heading ? "n" : NULL, as_samples } },
    };
    const Column last[] = {
        { "truth", OF(report.truth), .is_absent = !analysis->settings.demo,
          .screen = { 7, kind->shows_change ? NULL : "truth", as_signed }, .rank = 1 },
        { "note", .value = OF(alternative.obstacle) },
        { "contribution", OF(contribution),
          .screen = { 4, kind == &influence_alternatives ? "D" : NULL, as_contribution },
          .rank = 1 },
    };
    Columns columns = { .medium = medium };
    COLUMNS_ADD(&columns, first);
    const Design design = design_of(analysis->cohort);
    for (size_t g = 0; design_compares(design) && g < design.parts; g++) {
        g_autofree char *name = g_strdup_printf("estimate_%zu", g);
        const Column part = { name, .value = MEMBER_AT(PairRow, report.edge.part[0],
                                                       g * sizeof(double)) };
        columns_add(&columns, &part, 1);
    }
    COLUMNS_ADD(&columns, last);
    return columns;
}

static void write_row(const TableFile *file, const Query *query, const char *part,
                      const Alternative *row)
{
    const Cohort *cohort = query->listing->analysis->cohort;
    table_file_add(file,
                   &(PairRow){ *row->report, *row, cohort_feature_name(cohort, query->edge.from),
                               cohort_feature_name(cohort, query->edge.to), .part = part,
                               row->has_contribution ? row->contribution : NAN });
}

static void write_present(const TableFile *file, const Query *query)
{
    const EdgeReport report = pair_present(query->listing->analysis, &query->edge);
    g_auto(Alternative) row = { g_strdup(query->listing->analysis->settings.measure->name),
                                g_strdup("present"), .report = &report };
    write_row(file, query, "edge", &row);
}

static bool write_strata(const TableFile *file, const Query *query, Error *err)
{
    g_autoptr(Strata) strata = strata_for_edge(query->listing, &query->edge, err);
    if (!strata)
        return false;
    const StrataEdges edges = strata_edges(query->listing->analysis, &query->edge, strata, NULL);
    for (size_t k = 0; k < strata->count * (pair_has_residuals(query->listing->analysis) ? 2 : 1);
         k++) {
        const size_t s = k % strata->count;
        g_auto(Alternative) row = { g_strdup(strata->labels[s]),
                                    g_strdup(k == s ? "marginal" : "residual"),
                                    k == s ? &edges.raw[s] : &edges.residual[s], .change = NAN };
        write_row(file, query, "stratum", &row);
    }
    return true;
}

bool pair_table_write(const Answer *const *answers, const AlternativesKind *const *kinds,
                      size_t count, const char *path, Error *err)
{
    const Query *query = &answers[0]->query;
    const Analysis *analysis = query->listing->analysis;
    g_auto(TableFile) file = { .columns = pair_columns(analysis, kinds[0], MEDIUM_FILE) };
    if (!view_table_open(&file, query->listing, path, NULL, err))
        return false;
    table_file_add(&file, NULL);
    write_present(&file, query);
    if (strata_column(query->listing) && !write_strata(&file, query, err))
        return false;
    for (size_t t = 0; t < count; t++) {
        for (size_t i = 0; i < kinds[t]->count(answers[t]); i++) {
            g_auto(Alternative) row = kinds[t]->at(answers[t], i);
            if (!row.is_guess)
                write_row(&file, query, kinds[t]->name, &row);
        }
    }
    return table_file_commit(&file, err);
}

static bool write_page(const FigureInput *input, const AlternativesKind *kind, const char *path,
                       Error *err)
{
    const Answer *answer = input->inquiry;
    return pair_table_write(&answer, &kind, 1, path, err);
}

static bool write_definitions(const FigureInput *input, const char *path,
                              Progress *progress G_GNUC_UNUSED, Error *err)
{
    return write_page(input, &definitions_alternatives, path, err);
}

const ViewTable definitions_table = { "definitions", "the edge under every definition",
                                      write_definitions, true };

static bool write_drivers(const FigureInput *input, const char *path,
                          Progress *progress G_GNUC_UNUSED, Error *err)
{
    return write_page(input, &drivers_alternatives, path, err);
}

const ViewTable drivers_table = { "drivers", "the edge’s drivers", write_drivers, true };

static bool write_influence(const FigureInput *input, const char *path,
                            Progress *progress G_GNUC_UNUSED, Error *err)
{
    return write_page(input, &influence_alternatives, path, err);
}

const ViewTable influence_table = { "influence", "the edge without each sample", write_influence,
                                    true };

GPtrArray *pair_table_lines(const AlternativesKind *kind, const Answer *answer, size_t first,
                            size_t count, int room)
{
    const Analysis *analysis = answer->query.listing->analysis;
    const double usual_samples = pair_present(analysis, &answer->query.edge).samples;
    g_auto(Columns) columns = pair_columns(analysis, kind, MEDIUM_SCREEN);
    g_autoptr(GPtrArray) cells = strings_new();
    for (size_t i = first; i < first + count; i++) {
        g_auto(Alternative) alternative = kind->at(answer, i);
        const PairRow row = { *alternative.report,
                              alternative,
                              .contribution =
                                  alternative.has_contribution ? alternative.contribution : NAN,
                              kind,
                              answer,
                              usual_samples };
        for (size_t c = 0; c < columns.count; c++)
            g_ptr_array_add(cells, column_cell(&columns.at[c], &row));
    }
    GridColumn grid[MOST_GRID_COLUMNS];
    for (size_t c = 0; c < columns.count; c++)
        grid[c] = (GridColumn){ columns.at[c].shown.heading, columns.at[c].value.type == VALUE_TEXT,
                                columns.at[c].rank };
    return grid_lines(grid, columns.count, cells, room);
}
