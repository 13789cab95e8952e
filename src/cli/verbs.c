#include "cli/verbs.h"

#include "analysis/stages.h"
#include "cli/console.h"
#include "report/bundle.h"
#include "settings/pin.h"
#include "table/record.h"
#include "topic/data/describe.h"
#include "topic/edges/edge_table.h"
#include "topic/edges/table_cost.h"
#include "topic/lioness/lioness_table.h"
#include "topic/network/node_table.h"
#include "words/rewiring_wording.h"
#include "words/wording.h"

/* If only the strongest edges are listed, or only those that p-values keep, the other edges need no
 * exact p-values. */
static Reads verb_reads(const Verb *verb, const Settings *settings)
{
    const ViewSettings *view = &settings->view;
    if (verb->lists_edges && view->show == SHOW_TOP && view->sort != SORT_SIZE && !view->filter)
        return READS_LISTED_P;
    const bool only_kept = view->show == SHOW_KEPT && !settings->analysis.threshold.rule->decide;
    return verb->lists_edges && only_kept ? READS_DECISIONS : verb->reads;
}

bool is_taken(const SettingId *takes, SettingId id)
{
    for (; takes && *takes != SETTING_COUNT; takes++)
        if (*takes == id)
            return true;
    return false;
}

/* Refuses a --pair that is not in the data, for a verb that may never look it up. If the cohort
 * cannot be made, this passes, so that the verb can give the reason with its notes. */
static bool check_pair(const Request *request, Error *err)
{
    Analysis *analysis = request->analysis;
    size_t from = 0;
    size_t to = 0;
    return analysis_run(analysis, STAGE_COHORT, request->progress, err)
               ? analysis_find_pair(analysis, request->settings.view.pair, &from, &to, err)
               : analysis->dataset != NULL;
}

bool verb_run(const Verb *verb, Request request, Error *err)
{
    const Settings *settings = &request.settings;
    const Demand demand = { .reads = verb_reads(verb, settings), .filter = settings->view.filter };
    g_autoptr(Analysis) analysis = analysis_new(&settings->analysis, demand);
    request.analysis = analysis;
    const bool leaves_pair = settings->view.pair && !is_taken(verb->takes, SET_PAIR);
    return (!leaves_pair || check_pair(&request, err)) && verb->run(&request, err);
}

/* Says first how large a large table will be. `path` is as for edge_table_write_all. */
static bool analyse_for_edges(const Request *request, const Listing *listing, const char *path,
                              Error *err)
{
    if (!request_analyse(request, STAGES_SHOWN, err))
        return false;
    request_remark(request, wording_other_questions(request->analysis));
    const Cost cost = edge_table_cost(listing, path);
    if (cost_is_worth_a_word(&cost))
        console_print(stderr, "%s.\n", cost.text);
    return true;
}

/* The row that the table of all edges has for --pair, with p adjusted for the whole family. */
static bool run_one_edge(const Request *request, Error *err)
{
    const ViewSettings *view = &request->settings.view;
    if (record_format(view->format, view->output) > FORMAT_CSV)
        return fail_usage(err, "--pair gives one row of a table, and no matrix or graph");
    g_autoptr(Listing) listing = request_view(request);
    listing->list = (EdgeList){ .edges = NEW(Edge, 1), .count = 1 };
    return request_check_output(request, true, err) &&
           request_analyse(request, STAGES_SHOWN, err) &&
           listing_chosen_edge(listing, listing->list.edges, err) &&
           edge_table_write_listing(listing, view->output, request->progress, err);
}

static bool run_edges(const Request *request, Error *err)
{
    if (request->settings.view.pair)
        return run_one_edge(request, err);
    g_autoptr(Listing) listing = request_view(request);
    return request_check_edges_output(request, err) &&
           analyse_for_edges(request, listing, listing->view.output, err) &&
           edge_table_write_all(listing, listing->view.output, request->progress, err);
}

static bool analyse_for_table(const Request *request, Stages more, Error *err)
{
    return request_check_output(request, true, err) &&
           request_analyse(request, STAGES_SHOWN | more, err);
}

static bool run_nodes(const Request *request, Error *err)
{
    g_autoptr(Listing) listing = request_view(request);
    const Stages wanted = (STAGES_SHOWN & ~(unsigned)STAGE_BOOTSTRAP) | STAGE_STABILITY;
    if (!request_check_output(request, true, err) || !request_analyse(request, wanted, err) ||
        !node_table_write(listing, listing->view.output, request->remarks, request->progress, err))
        return false;
    if (rewiring_applies(request->analysis))
        request_remark(request, wording_rewiring(request->analysis));
    return true;
}

static bool run_shuffle(const Request *request, Error *err)
{
    return analyse_for_table(request, STAGE_SHUFFLE, err) &&
           request_write_table(request, &shuffle_table, err);
}

static void pass_on_pinned_notes(const Request *request)
{
    g_autoptr(GPtrArray) own = wording_notes(request->analysis);
    g_autoptr(GPtrArray) pinned = wording_notes(request->analysis->pinned);
    for (size_t i = 0; i < pinned->len; i++)
        if (!g_ptr_array_find_with_equal_func(own, pinned->pdata[i], g_str_equal, NULL))
            g_string_append_printf(request->remarks, "In the pinned analysis: %s\n",
                                   (const char *)pinned->pdata[i]);
}

static bool run_compare(const Request *request, Error *err)
{
    AnalysisSettings pinned;
    if (!pin_settings(&request->analysis->settings, &pinned, err) ||
        !analyse_for_table(request, 0, err))
        return false;
    pass_on_pinned_notes(request);
    return request_write_table(request, &comparison_table, err);
}

static bool run_lioness(const Request *request, Error *err)
{
    Analysis *analysis = request->analysis;
    if (!request_check_output(request, true, err) ||
        !pseudo_check(&analysis->settings, &request->settings.view, err))
        return false;
    const bool fitted = request_say_first(request, err);
    g_autoptr(PseudoValues) pseudo =
        fitted ? pseudo_values_new(analysis, &request->settings.view, err) : NULL;
    g_autoptr(GPtrArray) notes = wording_notes(analysis);
    if (pseudo) {
        g_ptr_array_insert(notes, 0, lioness_summary(analysis, &request->settings.view));
        pseudo_add_notes(notes, pseudo, analysis->cohort);
        g_ptr_array_add(notes, lioness_caution(analysis, &request->settings.view));
    }
    request_pass_on(request, notes);
    g_autoptr(Listing) listing = request_view(request);
    return pseudo && lioness_table_write(listing, pseudo, request->settings.view.output,
                                         request->progress, err);
}

static bool run_describe(const Request *request, Error *err)
{
    Analysis *analysis = request->analysis;
    Error obstacle;
    const bool usable = analysis_run(analysis, STAGE_FIT, request->progress, &obstacle);
    if (!analysis->dataset) {
        *err = obstacle;
        return false;
    }
    g_autoptr(DataReview) review = data_review_new(analysis, request->progress, err);
    if (!review)
        return false;
    g_autofree char *description = describe_data(review);
    g_autofree char *fitted = console_fit(description);
    g_autoptr(GString) text = g_string_new(request->settings.view.output ? description : fitted);
    if (!usable)
        g_string_append_printf(text, "\nNo network can be made with these settings\n  %s\n",
                               obstacle.message);
    return output_save(request->settings.view.output, &analysis->settings, text, err);
}

static void remark_on_files(const Request *request, const GPtrArray *paths, const char *before,
                            const char *after)
{
    for (size_t i = 0; i < paths->len; i++) {
        g_autofree char *path = text_clean(paths->pdata[i]);
        g_string_append_printf(request->remarks, "%s %s%s\n", before, path, after);
    }
}

static bool run_export(const Request *request, Error *err)
{
    const char *folder = request->settings.view.output;
    if (!folder)
        return fail_usage(err, "export needs a folder to write to: -o DIR");

    g_autoptr(GPtrArray) written = strings_new();
    g_autoptr(GPtrArray) removed = strings_new();
    g_autoptr(Listing) listing = request_view(request);
    const bool ok = analyse_for_edges(request, listing, NULL, err) &&
                    bundle_write(listing, folder, written, removed, request->progress, err);
    remark_on_files(request, written, "Wrote", "");
    remark_on_files(request, removed, "Removed", ", which was of an earlier export");
    return ok;
}

bool verb_read_options(char *const *arguments, const GOptionEntry *options, const char *takes,
                       Error *err)
{
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_add_main_entries(context, options, NULL);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, "corrlens");
    for (; *arguments; arguments++)
        g_strv_builder_add(builder, *arguments);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    g_autoptr(GError) error = NULL;
    return g_option_context_parse_strv(context, &words, &error) ||
           fail_usage(err, "%s; %s", error->message, takes);
}

#define OF_A_TABLE_OF_EDGES SET_SHOW, SET_FILTER, SET_SORT, SET_FORMAT, SET_ISOLATED

const Verb verbs[] = {
    { "edges", "SOURCE [SETTINGS]", "the table of edges", .lists_edges = true,
      .lists_one_edge = true, .takes = TAKES(OF_A_TABLE_OF_EDGES, SET_PAIR), .run = run_edges },
    { "nodes", "SOURCE [SETTINGS]", "each feature's degree and strength", .reads = READS_DECISIONS,
      .takes = TAKES(SET_SHOW, SET_FILTER, SET_SORT_NODES, SET_RESAMPLES, SET_FORMAT),
      .run = run_nodes },
    { "modules", "SOURCE [SETTINGS]", "sets of features that vary together",
      .stages = STAGE_MODULES, .takes = TAKES(SET_SIGNED, SET_FORMAT), .run = verb_modules },
    /* It says whether a network can be made, which any setting of the analysis may decide. */
    { "describe", "SOURCE [SETTINGS]", "how the files were read; what looks wrong",
      .run = run_describe },
    { "pair", "SOURCE --pair A,B", "one edge: definitions, drivers, influence",
      .takes = TAKES(SET_PAIR, SET_FILTER, SET_SORT, SET_FORMAT, SET_COLOUR, SET_BASIS, SET_FOLDS,
                     SET_BINS),
      .run = verb_pair },
    { "plot", "KIND SOURCE [-o FILE]", "a figure, as a file or in the terminal",
      .takes_figure = true, .run = verb_plot },
    { "shuffle", "SOURCE [SETTINGS]", "the same analysis on shuffled data", .reads = READS_EVERY_P,
      .takes = TAKES(SET_RESAMPLES, SET_FORMAT), .run = run_shuffle },
    { "lioness", "SOURCE [SETTINGS]", "each sample's own edges or node strengths",
      .stages = STAGE_FIT,
      .takes = TAKES(SET_EDGE, SET_PENALTY, SET_PAIR, SET_SAMPLE, SET_WITHIN_GROUPS, SET_SHOW,
                     SET_FILTER, SET_FORMAT),
      .run = run_lioness },
    { "export", "SOURCE -o DIR", "data, folds, residuals, truth and edges", .lists_edges = true,
      .takes = TAKES(OF_A_TABLE_OF_EDGES), .run = run_export },
    { "compare", "SOURCE --pin S=V", "the edges that a choice gains and loses",
      .reads = READS_DECISIONS, .takes = TAKES(SET_SHOW, SET_FILTER, SET_FORMAT),
      .run = run_compare },
    { "simulate", "--demo NAME", "bias, coverage, FDR and power", .stages = STAGE_VERDICT,
      .takes = TAKES(SET_REPLICATES, SET_SIZES, SET_COMPARE, SET_RECORDS, SET_PAIR, SET_FORMAT),
      .run = verb_simulate },
    { "report", "SOURCE -o X.html", "one page: methods, figures and edges", .keeps_view = true,
      .run = verb_report },
    { "save", "SOURCE -o X.corrlens", "the settings, to open again as a source", .keeps_view = true,
      .keeps_analysis = true, .run = verb_save },
    { "lesson", "[NAME|FILE]", "take a lesson, or list them", .run_alone = verb_lesson },
    { "mark", "LESSON FILE...", "mark the transcripts that a class handed in",
      .run_alone = verb_mark },
    { "completion", "", "the script for bash's completion", .run_alone = verb_completion },
    { .name = NULL },
};
