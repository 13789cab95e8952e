#include "topic/pair/pair_table.h"

#include "table/grid.h"
#include "topic/pair/pair.h"
#include "topic/pair/strata_edges.h"
#include "topic/view_table.h"

typedef struct {
    EdgeReport report;
    const char *from, *to, *part, *name, *kind, *note;
    double change;
} PairRow;

typedef struct {
    TableFile *file;
    const Analysis *analysis;
    const Edge *edge;
} Sheet;

static void write_header(const Sheet *sheet)
{
    static const Column first[] = {
        { "from", .value = MEMBER(PairRow, from) },
        { "to", .value = MEMBER(PairRow, to) },
        { "part", .value = MEMBER(PairRow, part) },
        { "name", .value = MEMBER(PairRow, name) },
        { "kind", .value = MEMBER(PairRow, kind) },
        { "estimate", .value = MEMBER(PairRow, report.edge.estimate) },
        { "se", .value = MEMBER(PairRow, report.uncertainty.se) },
        { "lower", .value = MEMBER(PairRow, report.uncertainty.lower) },
        { "upper", .value = MEMBER(PairRow, report.uncertainty.upper) },
        { "p", .value = MEMBER(PairRow, report.uncertainty.p) },
        { "change", .value = MEMBER(PairRow, change) },
        { "n", .value = MEMBER(PairRow, report.samples) },
    };
    const Column last[] = {
        { "truth", MEMBER(PairRow, report.truth), .is_absent = !sheet->analysis->settings.demo },
        { "note", .value = MEMBER(PairRow, note) },
    };
    COLUMNS_ADD(&sheet->file->columns, first);
    const Design design = design_of(sheet->analysis->cohort);
    for (size_t g = 0; design_compares(design) && g < design.parts; g++) {
        g_autofree char *name = g_strdup_printf("estimate_%zu", g);
        const Column part = { name, .value = MEMBER_AT(PairRow, report.edge.part[0],
                                                       g * sizeof(double)) };
        columns_add(&sheet->file->columns, &part, 1);
    }
    table_file_begin(sheet->file, last, G_N_ELEMENTS(last));
}

static void write_row(const Sheet *sheet, const char *part, const Alternative *row)
{
    const Cohort *cohort = sheet->analysis->cohort;
    table_file_add(sheet->file,
                   &(PairRow){ *row->report, cohort_feature_name(cohort, sheet->edge->from),
                               cohort_feature_name(cohort, sheet->edge->to), part, row->name,
                               row->kind, row->obstacle, row->change });
}

static void write_present(const Sheet *sheet)
{
    const EdgeReport report = pair_present(sheet->analysis, sheet->edge);
    g_auto(Alternative) row = { g_strdup(sheet->analysis->settings.measure->name),
                                g_strdup("present"), .report = &report };
    write_row(sheet, "edge", &row);
}

static bool write_strata(const Sheet *sheet, Error *err)
{
    g_autoptr(Strata) strata = strata_of_edge(sheet->analysis, sheet->edge, err);
    if (!strata)
        return false;
    const StrataEdges edges = strata_edges(sheet->analysis, sheet->edge, strata, NULL);
    for (size_t k = 0; k < strata->count * (pair_has_residuals(sheet->analysis) ? 2 : 1); k++) {
        const size_t s = k % strata->count;
        g_auto(Alternative) row = { g_strdup(strata->labels[s]),
                                    g_strdup(k == s ? "marginal" : "residual"),
                                    k == s ? &edges.raw[s] : &edges.residual[s], .change = NAN };
        write_row(sheet, "stratum", &row);
    }
    return true;
}

bool pair_table_write(const Inquiry *const *answers,
                      const AlternativesKind *const *alternative_kinds, size_t count,
                      const char *path, Error *err)
{
    const Query *query = &answers[0]->query;
    const Analysis *analysis = query->listing->analysis;
    g_auto(TableFile) file = { 0 };
    if (!view_table_open(&file, query->listing, path, NULL, err))
        return false;
    const Sheet sheet = { &file, analysis, &query->edge };
    write_header(&sheet);
    write_present(&sheet);
    if (strata_are_asked(analysis) && !write_strata(&sheet, err))
        return false;
    for (size_t t = 0; t < count; t++) {
        for (size_t i = 0; i < alternative_kinds[t]->count(answers[t]); i++) {
            g_auto(Alternative) row = alternative_kinds[t]->at(answers[t], i);
            if (!row.is_guess)
                write_row(&sheet, alternative_kinds[t]->name, &row);
        }
    }
    return table_file_commit(&file, err);
}

static bool write_page(const FigureInput *subject, const AlternativesKind *kind, const char *path,
                       Error *err)
{
    const Inquiry *answer = subject->inquiry;
    return pair_table_write(&answer, &kind, 1, path, err);
}

static bool write_definitions(const FigureInput *subject, const char *path,
                              Progress *progress G_GNUC_UNUSED, Error *err)
{
    return write_page(subject, &definitions_alternatives, path, err);
}

const ViewTable definitions_table = { "definitions", "the edge under every definition",
                                      write_definitions, true };

static bool write_drivers(const FigureInput *subject, const char *path,
                          Progress *progress G_GNUC_UNUSED, Error *err)
{
    return write_page(subject, &drivers_alternatives, path, err);
}

const ViewTable drivers_table = { "drivers", "the edge’s drivers", write_drivers, true };

static bool write_influence(const FigureInput *subject, const char *path,
                            Progress *progress G_GNUC_UNUSED, Error *err)
{
    return write_page(subject, &influence_alternatives, path, err);
}

const ViewTable influence_table = { "influence", "the edge without each sample", write_influence,
                                    true };

/* Left empty where there is no number. */
static void add_cell(GPtrArray *cells, double number, const char *text)
{
    strings_add(cells, "%s", isnan(number) ? "" : text);
}

static void add_cells(GPtrArray *cells, const AlternativesKind *alternative_kind,
                      const Inquiry *answer, size_t index, double usual_samples)
{
    g_auto(Alternative) row = alternative_kind->at(answer, index);
    const EdgeReport *report = row.report;
    const Uncertainty *spread = &report->uncertainty;
    const Numeral estimate =
        alternative_kind->shows_change
            ? alternatives_number(alternative_kind, answer, report->edge.estimate)
            : report_number(report, report->edge.estimate, true);
    g_autofree char *interval =
        g_strconcat(report_number(report, spread->lower, false).text, " to ",
                    report_number(report, spread->upper, false).text, NULL);
    strings_add(cells, "%s", row.name);
    strings_add(cells, "%s", row.kind);
    strings_add(cells, "%s%s", row.is_guess && !isnan(row.change) ? "~" : "",
                isnan(report->edge.estimate) ? "–" : estimate.text);
    add_cell(cells, row.change, alternatives_number(alternative_kind, answer, row.change).text);
    add_cell(cells, spread->lower, interval);
    add_cell(cells, spread->p, text_probability(spread->p).text);
    add_cell(cells, report->truth, report_number(report, report->truth, true).text);
    add_cell(cells, report->samples == usual_samples ? NAN : report->samples,
             text_count((size_t)fmax(report->samples, 0)).text);
}

GPtrArray *pair_table_lines(const AlternativesKind *alternative_kind, const Inquiry *answer,
                            size_t first, size_t count, int room)
{
    const Analysis *analysis = answer->query.listing->analysis;
    const EdgeReport present = pair_present(analysis, &answer->query.edge);
    g_autofree char *level = g_strdup_printf("%.10g%% interval", 100 * analysis->settings.level);
    const GridColumn columns[] = {
        { alternative_kind->name_heading, .is_text = true },
        { alternative_kind->kind_heading, .is_text = true },
        { .heading = "edge" },
        { .heading = alternative_kind->shows_change ? "change" : NULL },
        { level, .rank = alternative_kind->shows_change ? 4 : 2 },
        { alternative_kind->shows_p ? "plain p" : NULL, .rank = 3 },
        { alternative_kind->shows_change ? NULL : "truth", .rank = 1 },
        { .heading = alternative_kind->kind_heading ? "n" : NULL },
    };
    g_autoptr(GPtrArray) cells = strings_new();
    for (size_t i = first; i < first + count; i++)
        add_cells(cells, alternative_kind, answer, i, present.samples);
    return grid_lines(columns, G_N_ELEMENTS(columns), cells, room);
}
