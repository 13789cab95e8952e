#include "cli/verbs.h"

#include "analysis/describe.h"
#include "analysis/resampled_wording.h"
#include "analysis/wording.h"
#include "cli/console.h"
#include "export/bundle.h"
#include "export/edge_table.h"
#include "export/lioness_table.h"
#include "export/node_table.h"
#include "export/output.h"
#include "export/picture.h"
#include "export/shuffle_table.h"
#include "resample/resample.h"

#include <unistd.h>

enum { FEW_EDGES = 2000, FOREST_ROWS = 30, MOST_FOREST_ROWS = 500, WIDEST_PLOT = 120 };

static void summarise(const Analysis *analysis, GString *text)
{
    g_autofree char *estimand = wording_estimand(analysis);
    g_autofree char *samples = wording_samples(analysis);
    g_autofree char *method = wording_method(analysis);
    g_autofree char *kept = wording_kept(analysis);
    g_autofree char *rule = threshold_label(analysis->verdict->threshold);
    const size_t family = census_family(analysis->network->census);
    g_string_append_printf(
        text, "%s\n%s\n%s, p = %s, a family of %s %s%s", estimand, method, samples,
        text_count(cohort_features(analysis->cohort)).text, text_count(family).text,
        test_has_p(analysis->network->test) ? "test" : "edge", text_plural(family));
    if (analysis->verdict->decision.decides)
        g_string_append_printf(text, "; %s by %s", kept, rule);
    else if (!isnan(analysis->verdict->decision.power))
        g_string_append_printf(text, "; soft power %g", analysis->verdict->decision.power);
    g_autofree char *check = analysis->shuffle_check ? wording_shuffle_check(analysis) : NULL;
    g_string_append_printf(text, ".\n%s%s", check ? check : "", check ? "\n" : "");
}

static bool announce_cost(const Analysis *analysis, Error *err)
{
    if (!analysis->settings.measure->is_graphical)
        return true;
    const Penalty *penalty = network_choose_penalty(analysis->fit, &analysis->settings, err);
    const double bytes = penalty ? network_memory(analysis->fit, penalty) : 0;
    g_autofree char *size = g_format_size((guint64)bytes);
    if (penalty && bytes > WORTH_A_WORD_BYTES)
        console_print(stderr, "With %s features, --penalty %s will need up to %s of memory.\n",
                      text_count(cohort_features(analysis->cohort)).text, penalty->name, size);
    return penalty != NULL;
}

/* What can be said against the output's name is said before the work, not after it. */
static bool check_output(const Request *request, bool is_table, Error *err)
{
    const char *path = request->analysis->settings.text[SET_OUTPUT];
    if (path && is_table == (file_format_of(path) != NULL))
        return fail_usage(err,
                          is_table ? "%s: a table is no picture; 'corrlens plot' draws those"
                                   : "%s: a figure's name must end in .svg, .png or .pdf",
                          path);
    return output_check(path, request->analysis, err);
}

static void pass_on(const Request *request, const GPtrArray *notes)
{
    for (size_t i = 0; i < notes->len; i++)
        g_string_append_printf(request->remarks, "%s\n", (const char *)notes->pdata[i]);
}

/* Runs the whole analysis. Its notes are passed on even when it fails: they may be the cause. */
static bool analyse(const Request *request, Stage last, Error *err)
{
    Analysis *analysis = request->analysis;
    const Settings *settings = &analysis->settings;
    const size_t hold = MAX(settings->show == SHOW_TOP ? settings->show_count : 0, FEW_EDGES);
    const bool ok = analysis_run(analysis, STAGE_FIT, hold, request->progress, err) &&
                    announce_cost(analysis, err) &&
                    resample_run(analysis, last, hold, request->progress, err);
    if (ok)
        summarise(analysis, request->remarks);
    g_autoptr(GPtrArray) notes = wording_notes(analysis);
    pass_on(request, notes);
    return ok;
}

static bool run_edges(const Request *request, Error *err)
{
    Analysis *analysis = request->analysis;
    return check_output(request, true, err) && analyse(request, STAGE_VERDICT, err) &&
           edge_table_write(analysis, analysis->settings.text[SET_OUTPUT], request->progress, err);
}

static bool run_nodes(const Request *request, Error *err)
{
    const Analysis *analysis = request->analysis;
    return check_output(request, true, err) && analyse(request, STAGE_VERDICT, err) &&
           node_table_write(analysis, analysis->settings.text[SET_OUTPUT], request->progress, err);
}

static bool run_shuffle(const Request *request, Error *err)
{
    const Analysis *analysis = request->analysis;
    return check_output(request, true, err) && analyse(request, STAGE_SHUFFLE, err) &&
           shuffle_table_write(analysis, analysis->settings.text[SET_OUTPUT], err);
}

static bool run_lioness(const Request *request, Error *err)
{
    Analysis *analysis = request->analysis;
    if (!check_output(request, true, err) || !pseudo_check(&analysis->settings, err))
        return false;
    const bool fitted = analysis_run(analysis, STAGE_FIT, 0, request->progress, err);
    g_autoptr(Pseudo) pseudo = fitted ? pseudo_new(analysis, err) : NULL;
    g_autoptr(GPtrArray) notes = wording_notes(analysis);
    if (pseudo) {
        g_ptr_array_insert(notes, 0, pseudo_summary(analysis));
        pseudo_add_notes(notes, pseudo, analysis->cohort);
        g_ptr_array_add(notes, pseudo_caution(analysis));
    }
    pass_on(request, notes);
    return pseudo && lioness_table_write(analysis, pseudo, analysis->settings.text[SET_OUTPUT],
                                         request->progress, err);
}

static bool run_describe(const Request *request, Error *err)
{
    Analysis *analysis = request->analysis;
    Error obstacle;
    const bool usable = analysis_run(analysis, STAGE_FIT, 0, request->progress, &obstacle);
    if (!analysis->dataset) {
        *err = obstacle;
        return false;
    }
    g_autoptr(Survey) survey = survey_new(analysis, request->progress, err);
    if (!survey)
        return false;
    g_autofree char *description = describe_survey(survey);
    g_autofree char *fitted = console_fit(description);
    g_autoptr(GString) text =
        g_string_new(analysis->settings.text[SET_OUTPUT] ? description : fitted);
    if (!usable)
        g_string_append_printf(text, "\nNo network can be made with these settings\n  %s\n",
                               obstacle.message);
    return output_save(analysis->settings.text[SET_OUTPUT], analysis, text, err);
}

static bool run_export(const Request *request, Error *err)
{
    const char *folder = request->analysis->settings.text[SET_OUTPUT];
    if (!folder)
        return fail_usage(err, "export needs a folder to write to: -o DIR");
    g_autoptr(GPtrArray) written = strings_new();
    const bool ok = analyse(request, STAGE_VERDICT, err) &&
                    bundle_write(request->analysis, folder, written, request->progress, err);
    for (size_t i = 0; i < written->len; i++) {
        g_autofree char *path = text_clean(written->pdata[i]);
        g_string_append_printf(request->remarks, "Wrote %s\n", path);
    }
    return ok;
}

static bool choose_edge(const Listing *listing, Edge *edge, Error *err)
{
    const Analysis *analysis = listing->analysis;
    const char *pair = analysis->settings.text[SET_PAIR];
    size_t from = 0;
    size_t to = 0;
    if (pair ? !analysis_find_pair(analysis, pair, &from, &to, err)
             : listing->list.count == 0 && !fail(err, "there are no edges to plot"))
        return false;
    *edge = pair ? source_edge(analysis_source(analysis), from, to) : listing->list.edges[0];
    return true;
}

static bool print_figure(const Figure *figure, Progress *progress, Error *err)
{
    const char *no_colour = g_getenv("NO_COLOR");
    const Pane pane = { .columns = CLAMP(console_columns(), 40, WIDEST_PLOT),
                        .rows = script_natural_rows(figure),
                        .monochrome = !isatty(STDOUT_FILENO) || (no_colour && *no_colour) };
    g_autofree char *text = picture_as_text(figure, &pane, progress, err);
    if (!text)
        return false;
    console_print(stdout, "%s", text);
    g_autoptr(GPtrArray) note =
        figure->note ? text_wrap(figure->note, pane.columns) : strings_new();
    for (size_t i = 0; i < note->len; i++)
        console_print(stdout, "%s\n", (const char *)note->pdata[i]);
    return fflush(stdout) == 0 || fail(err, "cannot write to standard output");
}

static bool run_plot(const Request *request, Error *err)
{
    Analysis *analysis = request->analysis;
    const Settings *settings = &analysis->settings;
    if (!check_output(request, false, err) || !analyse(request, request->figure->needs, err))
        return false;
    const bool by_group = request->figure->build == groups_figure;
    const size_t most = MOST_FOREST_ROWS / (by_group ? GROUPS_ROWS + 1U : 1U);
    const size_t limit =
        settings->show == SHOW_ALL ? FOREST_ROWS / (by_group ? GROUPS_ROWS : 1U) : most;
    g_autoptr(Listing) listing = listing_new(analysis, limit, request->progress, err);
    if (!listing)
        return false;
    const bool of_rows =
        request->figure->view == VIEW_EDGES && !(by_group && settings->text[SET_PAIR]);
    Subject subject = { .listing = listing, .count = of_rows ? listing->list.count : 0 };
    if (!of_rows && !choose_edge(listing, &subject.edge, err))
        return false;
    if (of_rows && listing->cut_short)
        g_string_append_printf(
            request->remarks,
            "The figure has the %zu strongest edges; --show top:N gives up to %zu.\n", limit, most);
    g_autoptr(Figure) figure = request->figure->build(&subject, err);
    const char *path = settings->text[SET_OUTPUT];
    return figure && (path ? picture_save(figure, path, analysis, request->progress, err)
                           : print_figure(figure, request->progress, err));
}

const Verb verbs[] = {
    { "edges", "SOURCE [SETTINGS]", "the table of edges", false, run_edges },
    { "nodes", "SOURCE [SETTINGS]", "each feature's degree, strength, component", false,
      run_nodes },
    { "describe", "SOURCE [SETTINGS]", "how the files were read; what is in them", false,
      run_describe },
    { "plot", "KIND SOURCE [-o FILE]", "a figure, as a file or in the terminal", true, run_plot },
    { "shuffle", "SOURCE [SETTINGS]", "the same analysis on shuffled data", false, run_shuffle },
    { "lioness", "SOURCE [SETTINGS]", "each sample's own edges, or node strengths", false,
      run_lioness },
    { "export", "SOURCE -o DIR", "data, folds, residuals, truth and edges", false, run_export },
    { NULL, NULL, NULL, false, NULL },
};
