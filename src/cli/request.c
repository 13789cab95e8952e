#include "cli/request.h"

#include "analysis/chosen.h"
#include "analysis/cost.h"
#include "analysis/stages.h"
#include "cli/console.h"
#include "draw/script.h"
#include "report/methods.h"
#include "report/report.h"
#include "settings/saved.h"
#include "table/output.h"
#include "table/record.h"
#include "words/data_wording.h"
#include "words/wording.h"

static void summarise(const Analysis *analysis, GString *text)
{
    g_autofree char *estimand = wording_estimand(analysis);
    g_autofree char *samples = wording_samples(analysis);
    g_autofree char *method = wording_method(analysis);
    g_string_append_printf(text, "%s\n%s\n%s, p = %s", estimand, method, samples,
                           text_count(cohort_features(analysis->cohort)).text);
    if (!analysis->verdict) {
        g_string_append(text, ".\n");
        return;
    }
    g_autofree char *kept = wording_kept(analysis);
    g_autofree char *rule = threshold_label(analysis->verdict->threshold);
    const size_t family = analysis_family_size(analysis);
    g_string_append_printf(text, ", a family of %s %s%s", text_count(family).text,
                           test_has_p(analysis->network->test) ? "test" : "edge",
                           text_plural(family));
    if (analysis->verdict->decision.decides)
        g_string_append_printf(text, "; %s %s %s", kept,
                               g_str_has_prefix(rule, "nonzero") ? "as" : "by", rule);
    else if (!isnan(analysis->verdict->decision.power))
        g_string_append_printf(text, "; soft power %g", analysis->verdict->decision.power);
    g_string_append(text, ".\n");
    g_autoptr(GPtrArray) results = methods_other_results(analysis);
    for (size_t i = 0; i < results->len; i++)
        g_string_append_printf(text, "%s\n", (const char *)results->pdata[i]);
}

static bool announce_cost(const Analysis *analysis, Stages wanted, Error *err)
{
    Cost cost;
    if (!cost_of_stages(analysis, wanted, &cost, err))
        return false;
    if (cost_is_worth_a_word(&cost))
        console_print(stderr, "%s.\n", cost.text);
    return true;
}

/* The command that writes files with such a name, if they are no tables. */
static const char *verb_for(const char *path)
{
    if (saved_is_named(path))
        return "save";
    return report_is_named(path) ? "report" : NULL;
}

static bool check_name(const Request *request, bool is_table, Error *err)
{
    const char *path = request->settings.view.output;
    if (path && is_table == (file_format_of(path) != NULL))
        return fail_usage(err,
                          is_table ? "%s: a table is no picture; 'corrlens plot' draws those"
                                   : "%s: a figure's name must end in .svg, .png or .pdf, or in "
                                     ".gp for its script",
                          path);
    if (!output_check(path, &request->analysis->settings, err))
        return false;
    if (verb_for(path))
        return fail_usage(err, "%s is no name for a table; 'corrlens %s' writes such files", path,
                          verb_for(path));
    return output_check_place(path, err);
}

bool request_check_edges_output(const Request *request, Error *err)
{
    return check_name(request, true, err);
}

bool request_check_output(const Request *request, bool is_table, Error *err)
{
    const Settings *settings = &request->settings;
    if (is_table && record_format(settings->view.format, settings->view.output) > FORMAT_CSV)
        return fail_usage(
            err,
            "this command writes tsv or csv; only 'corrlens edges' writes a matrix or a graph");
    return check_name(request, is_table, err);
}

void request_pass_on(const Request *request, const GPtrArray *notes)
{
    for (size_t i = 0; i < notes->len; i++)
        g_string_append_printf(request->remarks, "%s\n", (const char *)notes->pdata[i]);
}

void request_remark(const Request *request, char *note)
{
    if (note)
        g_string_append_printf(request->remarks, "%s\n", note);
    g_free(note);
}

Listing *request_view(const Request *request)
{
    return listing_new(request->analysis, &request->settings, 0, NULL, NULL);
}

bool request_write_table(const Request *request, const ViewTable *table, Error *err)
{
    g_autoptr(Listing) listing = request_view(request);
    return table->write(&(FigureInput){ .listing = listing }, listing->view.output,
                        request->progress, err);
}

bool request_say_first(const Request *request, Error *err)
{
    if (!analysis_run(request->analysis, STAGE_FINDINGS, request->progress, err))
        return false;
    g_autoptr(GPtrArray) warnings = wording_findings(request->analysis);
    g_autoptr(GPtrArray) choices = wording_choices(request->analysis);
    request_pass_on(request, warnings);
    request_pass_on(request, choices);
    return true;
}

bool request_analyse(const Request *request, Stages wanted, Error *err)
{
    Analysis *analysis = request->analysis;
    const ViewSettings *view = &request->settings.view;
    analysis->demand.is_shown = true;
    analysis->demand.listed = view->show == SHOW_TOP ? view->show_count : 0;
    const bool ok = analysis_run(analysis, STAGE_FIT, request->progress, err) &&
                    announce_cost(analysis, wanted, err) && request_say_first(request, err) &&
                    analysis_run(analysis, wanted, request->progress, err);
    if (ok)
        summarise(analysis, request->remarks);
    const Chosen orientation = analysis_chosen(analysis, SET_SAMPLES_IN);
    if (orientation.reason && analysis->dataset->orientation_is_inferred)
        g_string_append_printf(
            request->remarks,
            "The samples are the table's %s, because %s; --samples-in overrules that.\n",
            orientation.value, orientation.reason);
    g_autoptr(GPtrArray) notes = wording_notes(analysis);
    request_pass_on(request, notes);
    return ok;
}

Listing *request_list(const Request *request, Stages wanted, size_t most, Error *err)
{
    return request_analyse(request, wanted, err)
               ? listing_new(request->analysis, &request->settings, most, request->progress, err)
               : NULL;
}

Listing *request_whole(const Request *request, Stages wanted, Error *err)
{
    request->analysis->demand.draws_every_edge = true;
    return request_list(request, wanted, 1, err);
}

Listing *request_edge(const Request *request, Edge *edge, Error *err)
{
    Analysis *analysis = request->analysis;
    const bool stands_alone =
        request->settings.view.pair && !settings_use_resampling(&analysis->settings);
    g_autoptr(Listing) listing =
        request_list(request, stands_alone ? STAGES_OF_ONE_EDGE : STAGES_SHOWN, !stands_alone, err);
    return listing && listing_chosen_edge(listing, edge, err) ? g_steal_pointer(&listing) : NULL;
}
