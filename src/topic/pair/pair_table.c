#include "topic/pair/pair_table.h"

#include "table/grid.h"
#include "table/output.h"
#include "table/record.h"
#include "topic/pair/pair.h"
#include "topic/pair/strata_edges.h"

typedef struct {
    Record record;
    const Analysis *analysis;
    const Edge *edge;
} Sheet;

static void write_row(const Sheet *sheet, const char *part, const Alternative *row)
{
    const Record *record = &sheet->record;
    const EdgeReport *report = row->report;
    const Uncertainty *spread = &report->uncertainty;
    record_text(record, cohort_feature_name(sheet->analysis->cohort, sheet->edge->from));
    record_text(record, cohort_feature_name(sheet->analysis->cohort, sheet->edge->to));
    record_text(record, part);
    record_text(record, row->name);
    record_text(record, row->kind);
    const double numbers[] = { report->edge.estimate, spread->se, spread->lower,
                               spread->upper,         spread->p,  row->change,
                               report->samples };
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        record_number(record, numbers[i]);
    for (size_t g = 0; sheet->analysis->cohort->group_count > 1 && g < MOST_GROUPS; g++)
        record_number(record, report->edge.part[g]);
    if (sheet->analysis->settings.demo)
        record_number(record, report->truth);
    record_text(record, row->obstacle ? row->obstacle : "NA");
    record_end(record);
}

static void write_present(const Sheet *sheet)
{
    const Analysis *analysis = sheet->analysis;
    const EdgeReport report = pair_present(analysis, sheet->edge);
    record_words(&sheet->record, "from to part name kind estimate se lower upper p change n");
    if (analysis->cohort->group_count > 1)
        record_words(&sheet->record, "estimate_0 estimate_1");
    record_words(&sheet->record, analysis->settings.demo ? "truth note" : "note");
    record_end(&sheet->record);
    g_auto(Alternative) row = { g_strdup(analysis->settings.measure->name), g_strdup("present"),
                                .report = &report };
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
    g_autoptr(GString) text = g_string_new(NULL);
    const Sheet sheet = { { text, record_separator(analysis->view.format, path) },
                          analysis,
                          &query->edge };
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
    return output_save(path, &analysis->settings, text, err);
}

static bool write_page(const AlternativesKind *alternative_kind, const Inquiry *answer,
                       const char *path, Error *err)
{
    return pair_table_write(&answer, &alternative_kind, 1, path, err);
}

bool definitions_table_write(const FigureInput *subject, const char *path,
                             Progress *progress G_GNUC_UNUSED, Error *err)
{
    return write_page(&definitions_alternatives, subject->inquiry, path, err);
}

bool drivers_table_write(const FigureInput *subject, const char *path,
                         Progress *progress G_GNUC_UNUSED, Error *err)
{
    return write_page(&drivers_alternatives, subject->inquiry, path, err);
}

bool influence_table_write(const FigureInput *subject, const char *path,
                           Progress *progress G_GNUC_UNUSED, Error *err)
{
    return write_page(&influence_alternatives, subject->inquiry, path, err);
}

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
