/* The settings: their names, their choices, and what each does to a Settings. */
#include "settings/pin.h"
#include "settings/saved.h"
#include "settings/settings.h"

#include <math.h>

enum { MOST_THREADS = 1024 };

static bool whole_number(double number, double least, double most, size_t *out, Error *err)
{
    if (!(number >= least && number <= most) || number != floor(number))
        return fail_usage(err, "needs a whole number from %.0f to %.0f", least, most);
    *out = (size_t)number;
    return true;
}

static bool proportion(double number, double *out, Error *err)
{
    *out = number;
    return (number > 0 && number < 1) || fail_usage(err, "needs a number between 0 and 1");
}

static bool apply_preset(Settings *settings, const char *line, Error *err)
{
    g_auto(GStrv) arguments = g_strsplit(line, " ", -1);
    return settings_parse(settings, arguments, err);
}

static bool apply_file(Settings *settings, const Value *value, Error *err)
{
    return !saved_is_named(value->text) || saved_read(value->text, settings, err);
}

static Choice example_choice(size_t i)
{
    return (Choice){ .name = examples[i].name, .means = examples[i].means };
}

static bool apply_example(Settings *settings, const Value *value, Error *err)
{
    settings->example = &examples[value->choice];
    return apply_preset(settings, settings->example->settings, err);
}

static Choice demo_choice(size_t i)
{
    return demos[i] ? (Choice){ .name = demos[i]->name, .means = demos[i]->means } : (Choice){ 0 };
}

static bool apply_demo(Settings *settings, const Value *value, Error *err)
{
    settings->demo = demos[value->choice];
    for (size_t k = 0; k < MOST_KNOBS; k++)
        settings->knobs[k] = settings->demo->knobs[k].initial;
    return apply_preset(settings, settings->demo->settings, err);
}

static bool apply_knob(Settings *settings, const Value *value, Error *err)
{
    const Demo *demo = settings->demo;
    if (!demo)
        return fail_usage(err, "only a demo has knobs");
    if (!demo_set_knob(demo, value->text, settings->knobs, err))
        return false;
    g_autoptr(GString) turned = g_string_new(NULL);
    for (size_t k = 0; demo->knobs[k].name; k++)
        if (settings->knobs[k] != demo->knobs[k].initial)
            g_string_append_printf(turned, "%s%s=%s", turned->len ? "\n" : "", demo->knobs[k].name,
                                   knob_text(&demo->knobs[k], settings->knobs[k]).text);
    settings->text[SET_KNOB] = turned->len ? g_intern_string(turned->str) : NULL;
    return true;
}

static Choice orientation_choice(size_t i)
{
    static const Choice choices[] = {
        [SAMPLES_AUTO] = { .name = "auto",
                           .means = "as the sheet's IDs or the table's names show" },
        [SAMPLES_IN_ROWS] = { .name = "rows", .means = "each row is a sample" },
        [SAMPLES_IN_COLUMNS] = { .name = "columns", .means = "each column is a sample" },
        { 0 },
    };
    return choices[i];
}

static bool apply_orientation(Settings *settings, const Value *value, Error *err G_GNUC_UNUSED)
{
    settings->orientation = (Orientation)value->choice;
    return true;
}

static bool apply_where(Settings *settings G_GNUC_UNUSED, const Value *value, Error *err)
{
    if (!value->text)
        return true;
    const char *equals = g_strrstr(value->text, "=");
    return (equals && equals[1]) || fail_usage(err, "write it as COL=VALUE or COL=V1,V2");
}

static Choice top_variance_choice(size_t i)
{
    static const Choice choices[] = {
        { .name = "all", .means = "every feature" },
        { "", "N", "the N most variable features", 100 },
        { 0 },
    };
    return choices[i];
}

static bool apply_top_variance(Settings *settings, const Value *value, Error *err)
{
    settings->top_variance = 0;
    return value->choice == 0 || whole_number(value->number, 2, 1e9, &settings->top_variance, err);
}

static Choice transform_choice(size_t i)
{
    return (Choice){ .name = transforms[i].name, .means = transforms[i].means };
}

static bool apply_transform(Settings *settings, const Value *value, Error *err G_GNUC_UNUSED)
{
    settings->transform = &transforms[value->choice];
    return true;
}

static Choice missing_choice(size_t i)
{
    static const Choice choices[] = {
        [MISSING_COMMON] = { .name = "common",
                             .means = "drop incomplete samples or features, whichever loses less" },
        [MISSING_DROP_SAMPLES] = { .name = "drop-samples", .means = "drop incomplete samples" },
        [MISSING_DROP_FEATURES] = { .name = "drop-features", .means = "drop incomplete features" },
        [MISSING_PAIRWISE] = { .name = "pairwise",
                               .means =
                                   "each marginal edge from the samples that have both features" },
        { 0 },
    };
    return choices[i];
}

static bool apply_missing(Settings *settings, const Value *value, Error *err G_GNUC_UNUSED)
{
    settings->missing = (MissingRule)value->choice;
    return true;
}

static bool apply_adjust(Settings *settings, const Value *value, Error *err)
{
    g_auto(GStrv) pieces = g_strsplit(value->text ? value->text : "", ",", -1);
    g_autoptr(GString) columns = g_string_new(NULL);
    settings->components = 0;
    for (char **piece = pieces; *piece; piece++) {
        double count = NAN;
        if (g_ascii_strncasecmp(*piece, "pc:", 3) != 0)
            g_string_append_printf(columns, "%s%s", columns->len ? "," : "", *piece);
        else if (!whole_number(text_to_number(*piece + 3, &count) ? count : NAN, 1, 100,
                               &settings->components, err))
            return false;
    }
    settings->covariates = columns->len ? g_intern_string(columns->str) : NULL;
    return true;
}

static Choice basis_choice(size_t i)
{
    return (Choice){ bases[i].name, bases[i].argument, bases[i].means, (double)bases[i].terms };
}

static bool apply_basis(Settings *settings, const Value *value, Error *err)
{
    settings->fit.basis = &bases[value->choice];
    return whole_number(value->number, settings->fit.basis->argument ? 1 : 0, MOST_SPLINE_DF,
                        &settings->fit.terms, err);
}

static Choice folds_choice(size_t i)
{
    static const Choice choices[] = {
        [FOLDS_LEAVE_ONE_OUT] = { .name = "loo",
                                  .means = "predict each sample from all the others" },
        [FOLDS_NONE] = { .name = "none", .means = "in-sample: a sample helps to predict itself" },
        [FOLDS_RANDOM] = { "", "K", "K random folds; the result depends on the seed", 5 },
        { 0 },
    };
    return choices[i];
}

static bool apply_folds(Settings *settings, const Value *value, Error *err)
{
    Folds *folds = &settings->fit.folds;
    *folds = (Folds){ (FoldScheme)value->choice, 0 };
    return folds->scheme != FOLDS_RANDOM ||
           whole_number(value->number, 2, 1000, &folds->count, err);
}

static bool apply_seed(Settings *settings, const Value *value, Error *err)
{
    return whole_number(value->number, 0, INT32_MAX, &settings->fit.seed, err);
}

static Choice mean_choice(size_t i)
{
    static const Choice choices[] = {
        { .name = "fitted", .means = "estimate it from the data, as one must in practice" },
        { .name = "true", .means = "take it from the demo's generator" },
        { 0 },
    };
    return choices[i];
}

static bool apply_mean(Settings *settings, const Value *value, Error *err)
{
    settings->true_means = value->choice == 1;
    return !settings->true_means || settings->demo ||
           fail_usage(err, "only a demo knows its true means");
}

static Choice edge_choice(size_t i)
{
    const Measure *measure = measures[i];
    return measure ? (Choice){ .name = measure->name, .means = measure->means } : (Choice){ 0 };
}

static bool apply_edge(Settings *settings, const Value *value, Error *err)
{
    settings->measure = measures[value->choice];
    return settings->measure->is_graphical || settings_set(settings, SET_PENALTY, "auto", err);
}

static Choice bins_choice(size_t i)
{
    static const Choice choices[] = {
        { .name = "auto", .means = "the cube root of n" },
        { "", "N", "N bins, equally full", 4 },
        { 0 },
    };
    return choices[i];
}

static bool apply_bins(Settings *settings, const Value *value, Error *err)
{
    settings->bins = 0;
    return value->choice == 0 || whole_number(value->number, 2, MOST_BINS, &settings->bins, err);
}

static Choice penalty_choice(size_t i)
{
    if (i == 0)
        return (Choice){ .name = "auto",
                         .means = "none with twice as many samples as features, else shrinkage, or "
                                  "debiased for a contrast" };
    const Penalty *penalty = penalties[i - 1];
    return penalty ? (Choice){ .name = penalty->name, .means = penalty->means } : (Choice){ 0 };
}

/* A penalty implies partial correlations, and one penalty's lambda means nothing to another. */
static bool apply_penalty(Settings *settings, const Value *value, Error *err)
{
    const Penalty *penalty = value->choice ? penalties[value->choice - 1] : NULL;
    const bool keeps_lambda = penalty && penalty == settings->penalty;
    settings->penalty = penalty;
    return (!penalty || settings_set(settings, SET_EDGE, partial_measure.name, err)) &&
           (keeps_lambda || settings_set(settings, SET_LAMBDA, "auto", err));
}

static Choice lambda_choice(size_t i)
{
    static const Choice choices[] = {
        [LAMBDA_AUTO] = { .name = "auto",
                          .means = "ebic for glasso and nodewise; for the others, a formula" },
        [LAMBDA_EBIC] = { .name = "ebic", .means = "the best fit for the number of edges" },
        [LAMBDA_STARS] = { .name = "stars",
                           .means = "the least that gives the same edges in subsamples" },
        [LAMBDA_GIVEN] = { "", "X", "X, from 0 to 1; for difference, to 2", 0.3 },
        { 0 },
    };
    return choices[i];
}

static bool apply_lambda(Settings *settings, const Value *value, Error *err)
{
    settings->tuning.rule = (LambdaRule)value->choice;
    settings->tuning.lambda = value->number;
    return value->choice != LAMBDA_GIVEN || (value->number > 0 && value->number <= 2) ||
           fail_usage(err, "needs a number above 0 and up to 1, or 2 for difference; for no "
                           "penalty, use --penalty none");
}

static Choice rule_choice(size_t i)
{
    static const Choice choices[] = {
        { .name = "or", .means = "either feature's regression selects it" },
        { .name = "and", .means = "both do" },
        { 0 },
    };
    return choices[i];
}

static bool apply_rule(Settings *settings, const Value *value, Error *err G_GNUC_UNUSED)
{
    settings->tuning.and_rule = value->choice == 1;
    return true;
}

static Choice signed_choice(size_t i)
{
    static const Choice choices[] = {
        { .name = "no", .means = "a power of |w|" },
        { .name = "yes", .means = "a power of (1 + w)/2" },
        { 0 },
    };
    return choices[i];
}

static bool apply_signed(Settings *settings, const Value *value, Error *err G_GNUC_UNUSED)
{
    settings->threshold.is_signed = value->choice == 1;
    return true;
}

static Choice inference_choice(size_t i)
{
    static const Choice choices[] = {
        [INFERENCE_CALIBRATED] = { .name = "calibrated",
                                   .means = "allows for small groups, heavy tails and fitted "
                                            "means; assumes independent people" },
        [INFERENCE_CLASSICAL] = { .name = "classical",
                                  .means =
                                      "the textbook test; assumes normal data or large groups" },
        [INFERENCE_CLASSICAL +
            RESAMPLING_BOOTSTRAP] = { .name = "bootstrap",
                                      .means = "intervals, and how often each edge is kept; "
                                               "assumes the people stand for their population" },
        [INFERENCE_CLASSICAL +
            RESAMPLING_PERMUTATION] = { .name = "permutation",
                                        .means = "p-values by shuffling; assumes exchangeable "
                                                 "labels, or in one group no association" },
        { 0 },
    };
    return choices[i];
}

static bool apply_inference(Settings *settings, const Value *value, Error *err G_GNUC_UNUSED)
{
    const bool resamples = value->choice > INFERENCE_CLASSICAL;
    settings->inference = resamples ? INFERENCE_CALIBRATED : (Inference)value->choice;
    settings->resampling =
        resamples ? (Resampling)(value->choice - INFERENCE_CLASSICAL) : RESAMPLING_NONE;
    return true;
}

static Choice resamples_choice(size_t i)
{
    static const Choice choices[] = {
        { .name = "auto", .means = "1,000; for the shuffle check 100, or 20 past a million edges" },
        { "", "B", "B of them", 5000 },
        { 0 },
    };
    return choices[i];
}

static bool apply_resamples(Settings *settings, const Value *value, Error *err)
{
    settings->resamples = 0;
    return value->choice == 0 ||
           whole_number(value->number, 5, MOST_RESAMPLES, &settings->resamples, err);
}

static Choice margin_choice(size_t i)
{
    static const Choice choices[] = {
        { .name = "none", .means = "no test of equivalence" },
        { "", "M", "test each edge, on its own, for lying within M of zero", 0.2 },
        { 0 },
    };
    return choices[i];
}

static bool apply_margin(Settings *settings, const Value *value, Error *err)
{
    settings->margin = value->choice ? value->number : NAN;
    return !(settings->margin <= 0) || fail_usage(err, "needs a size above 0");
}

static bool apply_level(Settings *settings, const Value *value, Error *err)
{
    return proportion(value->number, &settings->level, err);
}

static Choice threshold_choice(size_t i)
{
    return (Choice){ rules[i].name, rules[i].argument, rules[i].means, rules[i].usual };
}

static bool apply_threshold(Settings *settings, const Value *value, Error *err)
{
    const Rule *rule = &rules[value->choice];
    settings->threshold = (Threshold){ rule, value->number, settings->threshold.is_signed };
    if (rule->permutes && settings->resampling == RESAMPLING_NONE &&
        !settings_set(settings, SET_INFERENCE, "permutation", err))
        return false;
    if (rule->takes == TAKES_POWER)
        return !(value->number < 1 || value->number > 50) ||
               fail_usage(err, "needs a power from 1 to 50, or auto");
    size_t count = 0;
    if (rule->takes == TAKES_LEVEL)
        return proportion(value->number, &settings->threshold.value, err);
    if (rule->takes == TAKES_COUNT)
        return whole_number(value->number, 1, 1e10, &count, err);
    return value->number >= 0 || fail_usage(err, "needs a size of 0 or more");
}

static Choice show_choice(size_t i)
{
    static const Choice choices[] = {
        [SHOW_ALL] = { .name = "all", .means = "every edge" },
        [SHOW_KEPT] = { .name = "kept", .means = "the kept edges, strongest first" },
        [SHOW_TOP] = { "top", "N", "the N strongest edges", 20 },
        { 0 },
    };
    return choices[i];
}

static bool apply_show(Settings *settings, const Value *value, Error *err)
{
    settings->show = (Show)value->choice;
    return settings->show != SHOW_TOP ||
           whole_number(value->number, 1, 1e10, &settings->show_count, err);
}

static Choice sort_choice(size_t i)
{
    static const Choice choices[] = {
        [SORT_P] = { .name = "p", .means = "the strongest evidence first" },
        [SORT_SIZE] = { .name = "size", .means = "the largest estimates first, of either sign" },
        [SORT_ESTIMATE] = { .name = "estimate", .means = "the listed edges, positive to negative" },
        [SORT_PAIR] = { .name = "pair", .means = "the listed edges, in the file's order" },
        { 0 },
    };
    return choices[i];
}

static bool apply_sort(Settings *settings, const Value *value, Error *err G_GNUC_UNUSED)
{
    settings->sort = (Sort)value->choice;
    return true;
}

static Choice format_choice(size_t i)
{
    static const Choice choices[] = {
        [FORMAT_AUTO] = { .name = "auto", .means = "csv or graphml for a file named so, else tsv" },
        [FORMAT_TSV] = { .name = "tsv", .means = "separated by tabs" },
        [FORMAT_CSV] = { .name = "csv", .means = "separated by commas, safe in a spreadsheet" },
        [FORMAT_MATRIX] = { .name = "matrix", .means = "the estimates, features by features" },
        [FORMAT_GRAPHML] = { .name = "graphml", .means = "a graph, for igraph or Cytoscape" },
        { 0 },
    };
    return choices[i];
}

static bool apply_format(Settings *settings, const Value *value, Error *err G_GNUC_UNUSED)
{
    settings->format = (TableFormat)value->choice;
    return true;
}

static Choice view_choice(size_t i)
{
    static const Choice choices[VIEW_COUNT + 1] = {
        [VIEW_EDGES] = { .name = "edges", .means = "the table, with a forest plot" },
        [VIEW_PAIR] = { .name = "pair", .means = "one edge's raw and residual scatterplots" },
        [VIEW_PATH] = { .name = "path",
                        .means = "the network along lambda, the soft power or the cut-off" },
        [VIEW_DATA] = { .name = "data",
                        .means =
                            "how the files were read, the columns' roles, and what looks wrong" },
        [VIEW_SHUFFLE] = { .name = "shuffle", .means = "the same analysis on shuffled data" },
        [VIEW_MATRIX] = { .name = "matrix", .means = "all edges as a clustered heatmap" },
        [VIEW_GRAPH] = { .name = "graph", .means = "the kept edges, or one feature's neighbours" },
        [VIEW_NODES] = { .name = "nodes", .means = "each feature's degree and strength" },
        [VIEW_COMPARE] = { .name = "compare",
                           .means = "what has changed since the pinned analysis" },
        [VIEW_DEFINITIONS] = { .name = "definitions", .means = "one edge under every definition" },
        [VIEW_DRIVERS] = { .name = "drivers",
                           .means = "what would move one edge, if adjusted for" },
        [VIEW_INFLUENCE] = { .name = "influence", .means = "the samples that make one edge" },
        [VIEW_MEANS] = { .name = "means", .means = "one edge's features against a covariate" },
        [VIEW_STEPS] = { .name = "steps", .means = "one edge's cross-fitting, step by step" },
        [VIEW_DEMO] = { .name = "demo", .means = "the figure that makes a demo's point" },
        [VIEW_LAB] = { .name = "lab", .means = "the analysis repeated on a demo's fresh samples" },
    };
    return choices[i];
}

static bool apply_view(Settings *settings, const Value *value, Error *err G_GNUC_UNUSED)
{
    settings->view = (View)value->choice;
    return true;
}

static Choice forest_choice(size_t i)
{
    static const Choice choices[] = {
        { .name = "difference", .means = "a row for each edge" },
        { .name = "groups", .means = "each group's edge as well, with its own interval" },
        { 0 },
    };
    return choices[i];
}

static Choice pair_plot_choice(size_t i)
{
    static const Choice choices[] = {
        { .name = "scatter", .means = "one feature against the other" },
        { .name = "lioness", .means = "the edge's pseudo-value in each sample" },
        { 0 },
    };
    return choices[i];
}

static Choice within_choice(size_t i)
{
    static const Choice choices[] = {
        [WITHIN_NONE] = { .name = "none", .means = "pool them; assumes equal means and spreads" },
        [WITHIN_CENTRE] = { .name = "centre",
                            .means = "remove each group's means; assumes equal spreads" },
        [WITHIN_SCALE] = { .name = "scale", .means = "also divide by each group's SDs" },
        { 0 },
    };
    return choices[i];
}

static bool apply_within(Settings *settings, const Value *value, Error *err G_GNUC_UNUSED)
{
    settings->within = (Within)value->choice;
    return true;
}

static bool apply_replicates(Settings *settings, const Value *value, Error *err)
{
    return whole_number(value->number, 2, MOST_RESAMPLES, &settings->replicates, err);
}

static bool apply_nodes(Settings *settings, const Value *value, Error *err)
{
    settings->nodes = 0;
    return text_among(value->text, "auto") ||
           whole_number(value->number, 2, 500, &settings->nodes, err);
}

static Choice sort_nodes_choice(size_t i)
{
    static const Choice choices[] = {
        { .name = "degree", .means = "most kept edges first" },
        { .name = "strength", .means = "largest sum of their sizes first" },
        { .name = "component", .means = "largest connected component first" },
        { .name = "name", .means = "by name" },
        { 0 },
    };
    return choices[i];
}

static Choice matrix_choice(size_t i)
{
    static const Choice choices[] = {
        { .name = "groups", .means = "one group in each triangle, if there are groups" },
        { .name = "edges", .means = "the edges, or the contrast" },
        { .name = "kept", .means = "only the kept ones" },
        { 0 },
    };
    return choices[i];
}

static bool apply_zoom(Settings *settings, const Value *value, Error *err)
{
    settings->zoom = 0;
    return !value->text || whole_number(value->number, 2, MOST_FEATURES, &settings->zoom, err);
}

static Choice step_choice(size_t i)
{
    static const Choice choices[STEP_COUNT + 1] = {
        [STEP_FOLDS] = { .name = "folds", .means = "who is held out together" },
        [STEP_CURVES] = { .name = "curves", .means = "the means fitted without each fold" },
        [STEP_RESIDUALS] = { .name = "residuals",
                             .means = "what those leave of the held-out values" },
        [STEP_PRODUCTS] = { .name = "products",
                            .means = "each sample's two residuals, multiplied" },
        [STEP_MEANS] = { .name = "means", .means = "the products' mean in each group" },
        [STEP_DIFFERENCE] = { .name = "difference", .means = "the edge, with its standard error" },
    };
    return choices[i];
}

static bool apply_step(Settings *settings, const Value *value, Error *err G_GNUC_UNUSED)
{
    settings->step = (Step)value->choice;
    return true;
}

static Choice graphics_choice(size_t i)
{
    static const Choice choices[] = {
        [GRAPHICS_AUTO] = { .name = "auto",
                            .means = "sixel where the terminal has it, else cells" },
        [GRAPHICS_CELLS] = { .name = "cells", .means = "characters, which any terminal shows" },
        [GRAPHICS_SIXEL] = { .name = "sixel", .means = "true pixels" },
        { 0 },
    };
    return choices[i];
}

static bool apply_graphics(Settings *settings, const Value *value, Error *err G_GNUC_UNUSED)
{
    settings->graphics = (Graphics)value->choice;
    return true;
}

static bool apply_pin(Settings *settings, const Value *value, Error *err)
{
    Settings pinned;
    return !value->text || pin_settings(settings, &pinned, err);
}

static bool apply_threads(Settings *settings, const Value *value, Error *err)
{
    return whole_number(value->number, 0, MOST_THREADS, &settings->threads, err);
}

const Setting setting_table[SETTING_COUNT] = {
    [SET_FILE] = { "file", "FILE", .section = "Source", .stage = STAGE_READ,
                   .means = "a table of data, a saved analysis, or - for standard input; --file "
                            "may be left out",
                   .apply = apply_file },
    [SET_EXAMPLE] = { "example", .means = "a bundled dataset", .stage = STAGE_READ,
                      .choice = example_choice, .apply = apply_example },
    [SET_DEMO] = { "demo", .means = "a generator whose truth is known", .stage = STAGE_READ,
                   .choice = demo_choice, .apply = apply_demo },
    [SET_KNOB] = { "knob", "NAME=VALUE", .means = "turn one of the demo's knobs",
                   .stage = STAGE_READ, .repeats = true, .apply = apply_knob },

    [SET_META] = { "meta", "FILE", .section = "Read", .stage = STAGE_READ,
                   .means = "a sheet of covariates with a row for each sample, joined by ID" },
    [SET_ID] = { "id", "COL", .means = "the column of sample IDs", .stage = STAGE_READ },
    [SET_SAMPLES_IN] = { "samples-in", .initial = "auto", .means = "which way the table lies",
                         .stage = STAGE_READ, .choice = orientation_choice,
                         .apply = apply_orientation },
    [SET_SAMPLE_COLUMNS] = { "sample-columns", "COLS", .stage = STAGE_READ,
                             .means = "the columns that are samples, where features are rows" },
    [SET_LABELS] = { "labels", "COL", .stage = STAGE_READ,
                     .means = "the annotation column that names the features" },
    [SET_NA] = { "na", "TEXT", .means = "more spellings of missing, as in -999,n.d.",
                 .stage = STAGE_READ },
    [SET_ENCODING] = { "encoding", "NAME", .means = "the files' encoding, such as latin1",
                       .stage = STAGE_READ },
    [SET_SEPARATOR] = { "separator", "C", .stage = STAGE_READ,
                        .means = "what separates the table's cells: a character, tab or space" },
    [SET_DECIMAL] = { "decimal", "MARK", .means = "the table's decimal mark: point or comma",
                      .stage = STAGE_READ },
    [SET_AS_FEATURES] = { "as-features", "COLS", .stage = STAGE_READ, .names_columns = true,
                          .means = "numeric columns that are features, whatever they look like" },
    [SET_COVARIATES] = { "covariates", "COLS", .means = "numeric columns that are not features",
                         .stage = STAGE_READ, .names_columns = true },
    [SET_IGNORE] = { "ignore", "COLS", .means = "columns to leave out", .stage = STAGE_READ },
    [SET_FACTOR] = { "factor", "COLS", .means = "covariates whose values are labels",
                     .stage = STAGE_READ, .names_columns = true },
    [SET_NUMERIC] = { "numeric", "COLS", .means = "covariates whose values are quantities",
                      .stage = STAGE_READ, .names_columns = true },
    [SET_CHECKSUM] = { "checksum", "SUM", .stage = STAGE_OUTPUT,
                       .means = "what a saved analysis recorded of its files, to tell whether they "
                                "have changed" },

    [SET_WHERE] = { "where", "COL=V1,V2", "none", "Scope", "keep the samples with these values",
                    STAGE_COHORT, .repeats = true, .names_columns = true, .apply = apply_where },
    [SET_EXCLUDE] = { "exclude", "IDS", .means = "samples to leave out", .stage = STAGE_COHORT },
    [SET_FEATURES] = { "features", "NAMES", .stage = STAGE_COHORT, .names_columns = true,
                       .means = "the features to use: names, globs such as IL*, or @FILE" },
    [SET_TOP_VARIANCE] = { "top-variance", .initial = "all", .stage = STAGE_COHORT,
                           .means = "keep only the most variable features",
                           .choice = top_variance_choice, .apply = apply_top_variance },
    [SET_TRANSFORM] = { "transform", .initial = "none",
                        .means = "what is done to each feature first", .stage = STAGE_COHORT,
                        .choice = transform_choice, .apply = apply_transform },
    [SET_RESCALE] = { "rescale", "FEATURE=K", "none", .stage = STAGE_COHORT,
                      .means = "then multiply one feature by K" },
    [SET_MISSING] = { "missing", .initial = "common", .means = "what missing values cost",
                      .stage = STAGE_COHORT, .choice = missing_choice, .apply = apply_missing },

    [SET_ADJUST] = { "adjust", "COLS", "none", "Adjust",
                     "covariates to remove from each mean; pc:K is K principal components",
                     STAGE_COHORT, .names_columns = true, .apply = apply_adjust },
    [SET_BASIS] = { "basis", .initial = "linear", .means = "the shape of that effect",
                    .stage = STAGE_FIT, .choice = basis_choice, .apply = apply_basis },
    [SET_FOLDS] = { "folds", .initial = "loo", .means = "which samples predict each sample's mean",
                    .stage = STAGE_FIT, .choice = folds_choice, .apply = apply_folds },
    [SET_SEED] = { "seed", "N", "1", .means = "draws folds and resamples, as R's set.seed would",
                   .stage = STAGE_FIT, .apply = apply_seed },
    [SET_MEAN] = { "mean", .initial = "fitted", .means = "the mean that residuals are taken from",
                   .stage = STAGE_FIT, .choice = mean_choice, .apply = apply_mean },

    [SET_EDGE] = { "edge", NULL, "pearson", "Measure and test", "what an edge measures",
                   STAGE_NETWORK, .choice = edge_choice, .apply = apply_edge },
    [SET_BINS] = { "bins", .initial = "auto", .means = "the bins of mutual information",
                   .stage = STAGE_NETWORK, .choice = bins_choice, .apply = apply_bins },
    [SET_PENALTY] = { "penalty", .initial = "auto",
                      .means = "what makes partial correlations stable; implies --edge partial",
                      .stage = STAGE_NETWORK, .choice = penalty_choice, .apply = apply_penalty },
    [SET_LAMBDA] = { "lambda", .initial = "auto", .means = "the strength of the penalty",
                     .stage = STAGE_NETWORK, .choice = lambda_choice, .apply = apply_lambda },
    [SET_RULE] = { "rule", .initial = "or", .means = "when the nodewise lasso has an edge",
                   .stage = STAGE_NETWORK, .choice = rule_choice, .apply = apply_rule },
    [SET_GROUP] = { "group", "COL[=REF,OTHER]", "none", .stage = STAGE_COHORT,
                    .means = "contrast two groups: OTHER minus REF", .names_columns = true },
    [SET_CLUSTER] = { "cluster", "COL", .stage = STAGE_COHORT, .names_columns = true,
                      .means = "the person that each specimen is from; none insists that all are "
                               "independent" },
    [SET_RESAMPLES] = { "resamples", .initial = "auto", .means = "how many resamples or shuffles",
                        .stage = STAGE_NETWORK, .choice = resamples_choice,
                        .apply = apply_resamples },
    [SET_MARGIN] = { "margin", .initial = "none",
                     .means = "the largest edge that counts as negligible", .stage = STAGE_OUTPUT,
                     .choice = margin_choice, .apply = apply_margin },
    [SET_INFERENCE] = { "inference", .initial = "calibrated", .stage = STAGE_NETWORK,
                        .means = "how intervals and p-values are found", .choice = inference_choice,
                        .apply = apply_inference },
    [SET_LEVEL] = { "level", "L", "0.95", .means = "the coverage of the intervals",
                    .stage = STAGE_VERDICT, .apply = apply_level },
    [SET_THRESHOLD] = { "threshold", .initial = "auto", .means = "which edges are kept",
                        .stage = STAGE_VERDICT, .choice = threshold_choice,
                        .apply = apply_threshold },
    [SET_SIGNED] = { "signed", .initial = "no",
                     .means = "soft weights that treat negative edges as weak",
                     .stage = STAGE_VERDICT, .is_flag = true, .choice = signed_choice,
                     .apply = apply_signed },
    [SET_REFERENCE] = { "reference", "FILE", "none", .stage = STAGE_VERDICT,
                        .means = "a list of known edges, to score the kept ones against" },

    [SET_REPLICATES] = { "replicates", "B", "200", "Simulate", "how many datasets of each size",
                         STAGE_OUTPUT, .apply = apply_replicates },
    [SET_SIZES] = { "sizes", "N1,N2", .stage = STAGE_OUTPUT,
                    .means =
                        "their sample sizes; else the demo's own, or in a figure two around it" },
    [SET_COMPARE] = { "compare", "SETTING=V1,V2", .stage = STAGE_OUTPUT,
                      .means =
                          "variants of one setting or knob, on the same data and folds; or none" },
    [SET_RECORDS] = { "records", "DIR", .stage = STAGE_OUTPUT,
                      .means = "also write every attempt, with its error, and every edge of each" },

    [SET_SHOW] = { "show", NULL, "all", "Output", "which edges are listed", STAGE_OUTPUT,
                   .choice = show_choice, .apply = apply_show },
    [SET_FILTER] = { "filter", "TEXT", .stage = STAGE_OUTPUT,
                     .means = "list only the edges of features with TEXT in their name" },
    [SET_SORT] = { "sort", .initial = "p", .means = "the order of a ranked list",
                   .stage = STAGE_OUTPUT, .choice = sort_choice, .apply = apply_sort },
    [SET_FORMAT] = { "format", .initial = "auto", .means = "how tables are written",
                     .stage = STAGE_OUTPUT, .choice = format_choice, .apply = apply_format },
    [SET_OUTPUT] = { "output", "FILE", .means = "where to write; -o for short",
                     .stage = STAGE_OUTPUT },
    [SET_VIEW] = { "view", .initial = "edges", .means = "the explorer's view",
                   .stage = STAGE_OUTPUT, .choice = view_choice, .apply = apply_view },
    [SET_PAIR] = { "pair", "A,B",
                   .means =
                       "the selected edge, or else a command takes the strongest; in a simulation, "
                       "the one whose bias is measured",
                   .stage = STAGE_OUTPUT },
    [SET_FOREST] = { "forest", .initial = "difference", .stage = STAGE_OUTPUT,
                     .means = "what the Edges view shows of a contrast", .choice = forest_choice },
    [SET_PAIR_PLOT] = { "pair-plot", .initial = "scatter", .means = "what the Pair view shows",
                        .stage = STAGE_OUTPUT, .choice = pair_plot_choice },
    [SET_SAMPLE] = { "sample", "ID", .means = "the sample whose network 'corrlens lioness' writes",
                     .stage = STAGE_OUTPUT },
    [SET_WITHIN_GROUPS] = { "within-groups", .initial = "none", .stage = STAGE_OUTPUT,
                            .means = "what LIONESS does to the groups first",
                            .choice = within_choice, .apply = apply_within },
    [SET_COLOUR] = { "colour", "COL", "none", .stage = STAGE_OUTPUT,
                     .means = "the column that colours a scatterplot, with the edge in each of its "
                              "strata" },
    [SET_AGAINST] = { "against", "COL", .stage = STAGE_OUTPUT,
                      .means = "the covariate that fitted means are drawn against" },
    [SET_STEP] = { "walk", .initial = "folds", .means = "the step of cross-fitting that is shown",
                   .stage = STAGE_OUTPUT, .choice = step_choice, .apply = apply_step },
    [SET_AROUND] = { "around", "FEATURE", "none", .stage = STAGE_OUTPUT,
                     .means = "draw only this feature's neighbourhood in the graph" },
    [SET_NODES] = { "nodes", "N", "auto", .stage = STAGE_OUTPUT, .apply = apply_nodes,
                    .means = "the most features in the graph; auto is what the screen can name, "
                             "in a file 40 (all, up to 60), and 25 in a neighbourhood" },
    [SET_SORT_NODES] = { "sort-nodes", .initial = "degree", .stage = STAGE_OUTPUT,
                         .means = "the order of the Nodes view and its plot",
                         .choice = sort_nodes_choice },
    [SET_MATRIX] = { "matrix", .initial = "groups", .means = "what the heatmap shows",
                     .stage = STAGE_OUTPUT, .choice = matrix_choice },
    [SET_ZOOM] = { "zoom", "N", "none", .stage = STAGE_OUTPUT, .apply = apply_zoom,
                   .means = "show only N features each way in the heatmap, around the pair" },
    [SET_GRAPHICS] = { "graphics", .initial = "auto", .means = "how plots are drawn in a terminal",
                       .stage = STAGE_OUTPUT, .choice = graphics_choice, .apply = apply_graphics },
    [SET_THREADS] = { "threads", "N", "0", .means = "threads to use; 0 is one for each core",
                      .stage = STAGE_OUTPUT, .apply = apply_threads },
    [SET_PIN] = { "pin", "SETTING=VALUE", "none", .stage = STAGE_OUTPUT, .repeats = true,
                  .means = "how the analysis to compare with differs from this one",
                  .apply = apply_pin },
};
