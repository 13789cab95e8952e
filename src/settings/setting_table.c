#include "settings/setting_table.h"

#include "prepare/condition.h"

#include <math.h>
#include <string.h>

enum { MOST_THREADS = 1024 };

SettingId setting_find(const char *name)
{
    SettingId id = 0;
    while (id < SETTING_COUNT && g_ascii_strcasecmp(setting_table[id].name, name) != 0)
        id++;
    return id;
}

bool setting_check_count(double number, double least, double most, Error *err)
{
    return (number >= least && number <= most && number == floor(number)) ||
           fail_usage(err, "needs a whole number from %.0f to %.0f", least, most);
}

static bool check_proportion(double number, Error *err)
{
    return (number > 0 && number < 1) || fail_usage(err, "needs a number between 0 and 1");
}

static bool reset_knobs(Settings *settings, const Settings *before G_GNUC_UNUSED,
                        Error *err G_GNUC_UNUSED)
{
    for (size_t k = 0; k < MOST_KNOBS; k++)
        settings->analysis.knobs[k] = settings->analysis.demo->knobs[k].initial;
    return true;
}

static bool check_where(Settings *settings, const Settings *before G_GNUC_UNUSED, Error *err)
{
    const char *all = settings->analysis.where;
    const char *last = all && strrchr(all, '\n') ? strrchr(all, '\n') + 1 : all;
    return !last || last[condition_head(last)] ||
           fail_usage(err, "write it as COL=VALUE, COL=V1,V2 or, in quotes, 'COL>X'");
}

static gconstpointer find_transform(const char *text, Error *err)
{
    return transform_find(text, err);
}

static const char *transform_text(gconstpointer item)
{
    return ((const Transform *)item)->name;
}

static bool check_min_present(Settings *settings, const Settings *before G_GNUC_UNUSED, Error *err)
{
    const double share = settings->analysis.min_present.share;
    return (share >= 0 && share <= 1) || fail_usage(err, "needs a share from 0 to 1, such as 0.8");
}

static bool check_min_count(Settings *settings, const Settings *before G_GNUC_UNUSED, Error *err)
{
    return settings->analysis.min_count.count >= 0 || fail_usage(err, "needs a count of 0 or more");
}

static bool check_adjust(Settings *settings, const Settings *before G_GNUC_UNUSED, Error *err)
{
    const double components = adjust_components(settings->analysis.adjust);
    return components == 0 || setting_check_count(components, 1, MOST_COMPONENTS, err);
}

static bool check_mean(Settings *settings, const Settings *before G_GNUC_UNUSED, Error *err)
{
    return !settings->analysis.true_means || settings->analysis.demo ||
           fail_usage(err, "only a demo knows its true means");
}

static bool follow_edge(Settings *settings, const Settings *before G_GNUC_UNUSED,
                        Error *err G_GNUC_UNUSED)
{
    settings_choose_measure(&settings->analysis, settings->analysis.measure);
    return true;
}

static bool follow_penalty(Settings *settings, const Settings *before, Error *err G_GNUC_UNUSED)
{
    const Penalty *penalty = settings->analysis.penalty;
    settings->analysis = before->analysis;
    settings_choose_penalty(&settings->analysis, penalty);
    return true;
}

static bool check_lambda(Settings *settings, const Settings *before G_GNUC_UNUSED, Error *err)
{
    const Tuning *tuning = &settings->analysis.tuning;
    return tuning->rule != LAMBDA_GIVEN || (tuning->lambda > 0 && tuning->lambda <= 2) ||
           fail_usage(err, "needs a number above 0 and up to 1, or 2 for difference; for no "
                           "penalty, use --penalty none");
}

static bool check_gamma(Settings *settings, const Settings *before G_GNUC_UNUSED, Error *err)
{
    return (settings->analysis.gamma >= 0 && settings->analysis.gamma <= 1) ||
           fail_usage(err, "needs a number from 0 to 1");
}

static bool check_level(Settings *settings, const Settings *before G_GNUC_UNUSED, Error *err)
{
    return check_proportion(settings->analysis.level, err);
}

static bool check_margin(Settings *settings, const Settings *before G_GNUC_UNUSED, Error *err)
{
    return !(settings->analysis.margin <= 0) || fail_usage(err, "needs a size above 0");
}

static bool check_at_least(Settings *settings, const Settings *before G_GNUC_UNUSED, Error *err)
{
    return settings->analysis.threshold.at_least >= 0 ||
           fail_usage(err, "needs a size of 0 or more");
}

static bool follow_threshold(Settings *settings, const Settings *before G_GNUC_UNUSED, Error *err)
{
    const ThresholdRule *rule = settings->analysis.threshold.rule;
    const double value = settings->analysis.threshold.value;
    if (rule->permutes && !settings_use_resampling(&settings->analysis))
        settings->analysis.method = METHOD_PERMUTATION;
    if (rule->takes == TAKES_POWER)
        return !(value < 1 || value > 50) || fail_usage(err, "needs a power from 1 to 50, or auto");
    if (rule->takes == TAKES_LEVEL)
        return check_proportion(value, err);
    if (rule->takes == TAKES_COUNT)
        return setting_check_count(value, 1, 1e10, err);
    return value >= 0 || fail_usage(err, "needs a size of 0 or more");
}

/* clang-format off */
#define MEMBER(path) {                                                                             \
    offsetof(Settings, path), sizeof(((Settings *)NULL)->path),                                    \
    _Generic(((Settings *)NULL)->path, const char *: MEMBER_TEXT, size_t: MEMBER_COUNT,            \
             double: MEMBER_REAL, double *: MEMBER_KNOBS, bool: MEMBER_FLAG,                       \
             unsigned: MEMBER_INDEX, default: MEMBER_ITEM) }
/* clang-format on */

const Setting setting_table[SETTING_COUNT] = {
    [SET_FILE] = { "file", "FILE", .section = "Source",
                   .means = "a table of data, a saved analysis, or - for standard input; --file "
                            "may be left out",
                   .kind = SETTING_OF_SOURCE, .value = MEMBER(analysis.read.path),
                   /* Not a choice: here it is compared with the path, and a new file clears it. */
                   .chosen = MEMBER(analysis.read.is_from_version_1) },
    [SET_EXAMPLE] = { "example", .means = "a bundled dataset", .choice = example_choice,
                      .kind = SETTING_OF_SOURCE, .chosen = MEMBER(analysis.example) },
    [SET_DEMO] = { "demo", .means = "a generator whose truth is known", .choice = demo_choice,
                   .kind = SETTING_OF_SOURCE, .chosen = MEMBER(analysis.demo),
                   .follow = reset_knobs },
    [SET_KNOB] = { "knob", "NAME=VALUE", .means = "turn one of the demo's knobs", .repeats = true,
                   .kind = SETTING_OF_READING, .value = MEMBER(analysis.knobs) },
    [SET_META] = { "meta", "FILE", .section = "Read",
                   .means = "a sheet of covariates with a row for each sample, joined by ID",
                   .kind = SETTING_OF_READING, .value = MEMBER(analysis.read.sheet_path) },
    [SET_WITH] = { "with", "FILE", "none",
                   .means = "a second table of features, joined by ID; the pairs across the two "
                            "are tested",
                   .kind = SETTING_OF_READING, .value = MEMBER(analysis.with) },
    [SET_SHEET] = { "sheet", "NAME|N",
                    .means =
                        "which sheet of a workbook; A,B names the table's and then that of --meta",
                    .kind = SETTING_OF_READING, .value = MEMBER(analysis.read.worksheet) },
    [SET_HEADER] = { "header", "ROW",
                     .means = "the line that has the names, a range such as 1-2, or none",
                     .kind = SETTING_OF_READING, .value = MEMBER(analysis.read.header) },
    [SET_SKIP] = { "skip", "ROWS", .means = "lines to leave out, as in 2,5-7",
                   .kind = SETTING_OF_READING, .value = MEMBER(analysis.read.skip) },
    [SET_LONG] = { "long", "ID,FEATURE,VALUE",
                   .means = "the columns of samples, features and values in a long table; or none",
                   .kind = SETTING_OF_READING, .value = MEMBER(analysis.read.long_columns) },
    [SET_CODES] = { "codes", "A,B,C",
                    .means = "answers in words, in rising order, to be read as 1, 2, 3; or none",
                    .kind = SETTING_OF_READING, .value = MEMBER(analysis.read.codes) },
    [SET_ID] = { "id", "COL", .means = "the column of sample IDs", .kind = SETTING_OF_READING,
                 .value = MEMBER(analysis.read.id) },
    [SET_SAMPLES_IN] = { "samples-in", .initial = "auto", .means = "which way the table lies",
                         .choice = orientation_choice, .kind = SETTING_OF_READING,
                         .chosen = MEMBER(analysis.read.orientation) },
    [SET_SAMPLE_COLUMNS] = { "sample-columns", "COLS",
                             .means = "the columns that are samples, where features are rows",
                             .kind = SETTING_OF_READING,
                             .value = MEMBER(analysis.read.sample_columns) },
    [SET_LABELS] = { "labels", "COL", .means = "the annotation column that names the features",
                     .kind = SETTING_OF_READING, .value = MEMBER(analysis.read.labels) },
    [SET_NA] = { "na", "TEXT", .means = "more spellings of missing, as in -999,n.d.",
                 .kind = SETTING_OF_READING, .value = MEMBER(analysis.read.na) },
    [SET_ENCODING] = { "encoding", "NAME", .means = "the files' encoding, such as latin1",
                       .kind = SETTING_OF_READING, .value = MEMBER(analysis.read.encoding) },
    [SET_SEPARATOR] = { "separator", "C",
                        .means = "what separates the table's cells: a character, tab or space",
                        .kind = SETTING_OF_READING, .value = MEMBER(analysis.read.separator) },
    [SET_DECIMAL] = { "decimal", "MARK", .means = "the table's decimal mark: point or comma",
                      .kind = SETTING_OF_READING, .value = MEMBER(analysis.read.decimal) },
    [SET_AS_FEATURES] = { "as-features", "COLS", .names_columns = true,
                          .means = "numeric columns that are features, whatever they look like",
                          .kind = SETTING_OF_READING, .value = MEMBER(analysis.read.as_features) },
    [SET_COVARIATES] = { "covariates", "COLS", .means = "numeric columns that are not features",
                         .names_columns = true, .kind = SETTING_OF_READING,
                         .value = MEMBER(analysis.read.covariates) },
    [SET_IGNORE] = { "ignore", "COLS", .means = "columns to leave out", .kind = SETTING_OF_READING,
                     .value = MEMBER(analysis.read.ignore) },
    [SET_FACTOR] = { "factor", "COLS", .means = "covariates whose values are labels",
                     .names_columns = true, .kind = SETTING_OF_READING,
                     .value = MEMBER(analysis.read.factors) },
    [SET_NUMERIC] = { "numeric", "COLS", .means = "covariates whose values are quantities",
                      .names_columns = true, .kind = SETTING_OF_READING,
                      .value = MEMBER(analysis.read.numerics) },
    [SET_CHECKSUM] = { "checksum", "SUM",
                       .means = "what a saved analysis recorded of its files, to tell whether they "
                                "have changed",
                       .kind = SETTING_OF_EXTRAS, .value = MEMBER(analysis.checksum) },
    [SET_SUBSAMPLE] = { "subsample", "N", "all", "Scope",
                        "first draw N samples from --seed; where people repeat, N people",
                        .kind = SETTING_OF_EDGES, .value = MEMBER(analysis.subsample), .least = 3,
                        .most = 1e9 },
    [SET_WHERE] = { "where", "COL=V1,V2", "none",
                    .means = "keep the samples with these values; also !=, and for numbers <, <=, "
                             "> and >=",
                    .repeats = true, .names_columns = true, .kind = SETTING_OF_EDGES,
                    .value = MEMBER(analysis.where), .follow = check_where },
    [SET_EXCLUDE] = { "exclude", "IDS", .means = "samples to leave out", .kind = SETTING_OF_EDGES,
                      .value = MEMBER(analysis.exclude) },
    [SET_FEATURES] = { "features", "NAMES", .names_columns = true,
                       .means = "the features to use: names, globs such as IL*, or @FILE",
                       .kind = SETTING_OF_EDGES, .value = MEMBER(analysis.features) },
    [SET_FROM] = { "from", "NAMES", "none", .names_columns = true,
                   .means =
                       "test only the pairs with an end among these features or numeric columns",
                   .kind = SETTING_OF_EDGES, .value = MEMBER(analysis.ends.from) },
    [SET_TO] = { "to", "NAMES", "none", .names_columns = true,
                 .means = "and the other end among these, in place of all features",
                 .kind = SETTING_OF_EDGES, .value = MEMBER(analysis.ends.to) },
    [SET_TOP_VARIANCE] = { "top-variance", .initial = "all",
                           .means = "keep only the most variable features",
                           .choice = top_variance_choice, .kind = SETTING_OF_EDGES,
                           .value = MEMBER(analysis.top_variance), .least = 2, .most = 1e9 },
    [SET_TRANSFORM] = { "transform", .initial = "auto",
                        .means = "what is done to the features first; a list runs in order",
                        .choice = transform_choice, .find_item = find_transform,
                        .item_text = transform_text, .kind = SETTING_OF_EDGES,
                        .chosen = MEMBER(analysis.transform) },
    [SET_RESCALE] = { "rescale", "FEATURE=K", "none", .means = "then multiply one feature by K",
                      .kind = SETTING_OF_EDGES, .value = MEMBER(analysis.rescale) },
    [SET_MISSING] = { "missing", .initial = "auto", .means = "what missing values cost",
                      .choice = missing_choice, .kind = SETTING_OF_EDGES,
                      .chosen = MEMBER(analysis.missing) },
    [SET_MIN_PRESENT] = { "min-present", .initial = "auto",
                          .means = "in how many samples a feature must have a value, or reach "
                                   "--min-count",
                          .choice = min_present_choice, .kind = SETTING_OF_EDGES,
                          .chosen = MEMBER(analysis.min_present.is_given),
                          .value = MEMBER(analysis.min_present.share),
                          .follow = check_min_present },
    [SET_MIN_COUNT] = { "min-count", .initial = "auto",
                        .means = "the count that makes a feature present in a sample",
                        .choice = min_count_choice, .kind = SETTING_OF_EDGES,
                        .chosen = MEMBER(analysis.min_count.is_given),
                        .value = MEMBER(analysis.min_count.count), .follow = check_min_count },
    [SET_COLLAPSE] = { "collapse", .initial = "none",
                       .means = "whether modules take the place of the features",
                       .choice = collapse_choice, .kind = SETTING_OF_EDGES,
                       .chosen = MEMBER(analysis.collapses) },
    [SET_ADJUST] = { "adjust", "COLS", "none", "Adjust",
                     "covariates to remove from each mean; pc:K is K principal components",
                     .names_columns = true, .kind = SETTING_OF_EDGES,
                     .value = MEMBER(analysis.adjust), .follow = check_adjust },
    [SET_BASIS] = { "basis", .initial = "auto", .means = "the shape of that effect",
                    .choice = basis_choice, .kind = SETTING_OF_EDGES,
                    .chosen = MEMBER(analysis.basis), .value = MEMBER(analysis.basis_terms),
                    .least = 1, .most = MOST_SPLINE_DF },
    [SET_FOLDS] = { "folds", .initial = "loo", .means = "which samples predict each sample's mean",
                    .choice = folds_choice, .kind = SETTING_OF_EDGES,
                    .chosen = MEMBER(analysis.folds.scheme), .value = MEMBER(analysis.folds.count),
                    .least = 2, .most = 1000 },
    [SET_SEED] = { "seed", "N", "1",
                   .means = "draws subsamples, folds and resamples, as R's set.seed would",
                   .kind = SETTING_OF_EDGES, .value = MEMBER(analysis.seed), .least = 0,
                   .most = INT32_MAX },
    [SET_MEAN] = { "mean", .initial = "fitted", .means = "the mean that residuals are taken from",
                   .choice = mean_choice, .kind = SETTING_OF_EDGES,
                   .chosen = MEMBER(analysis.true_means), .follow = check_mean },
    [SET_EDGE] = { "edge", NULL, "pearson", "Measure and test", "what an edge measures",
                   .choice = edge_choice, .kind = SETTING_OF_EDGES,
                   .chosen = MEMBER(analysis.measure), .follow = follow_edge },
    [SET_BINS] = { "bins", .initial = "auto", .means = "the bins of mutual information",
                   .choice = bins_choice, .kind = SETTING_OF_EDGES, .value = MEMBER(analysis.bins),
                   .least = 2, .most = MOST_BINS },
    [SET_PENALTY] = { "penalty", .initial = "auto",
                      .means = "what makes partial correlations stable; makes the edges partial",
                      .choice = penalty_choice, .kind = SETTING_OF_EDGES,
                      .chosen = MEMBER(analysis.penalty), .follow = follow_penalty },
    [SET_LAMBDA] = { "lambda", .initial = "auto", .means = "the strength of the penalty",
                     .choice = lambda_choice, .kind = SETTING_OF_EDGES,
                     .chosen = MEMBER(analysis.tuning.rule),
                     .value = MEMBER(analysis.tuning.lambda), .follow = check_lambda },
    [SET_GAMMA] = { "gamma", "G", "0.5", .means = "how much EBIC prefers few edges, from 0 to 1",
                    .kind = SETTING_OF_EDGES, .value = MEMBER(analysis.gamma),
                    .follow = check_gamma },
    [SET_RULE] = { "rule", .initial = "or", .means = "when the nodewise lasso has an edge",
                   .choice = rule_choice, .kind = SETTING_OF_EDGES,
                   .chosen = MEMBER(analysis.tuning.and_rule) },
    [SET_GROUP] = { "group", "COL[=REF,OTHER]", "none",
                    .means = "contrast two groups, OTHER minus REF, or test that up to five agree; "
                             "A+B and rest pool levels",
                    .names_columns = true, .kind = SETTING_OF_EDGES,
                    .value = MEMBER(analysis.group) },
    [SET_ALONG] = { "along", "COL", "none",
                    .means = "the slope of each edge along a numeric covariate",
                    .names_columns = true, .kind = SETTING_OF_EDGES,
                    .value = MEMBER(analysis.along) },
    [SET_POPULATION] = { "population", .initial = "own",
                         .means = "whose covariates a contrast's edges average over",
                         .choice = population_choice, .kind = SETTING_OF_EDGES,
                         .chosen = MEMBER(analysis.population_is_pooled) },
    [SET_CLUSTER] = { "cluster", "COL", .names_columns = true,
                      .means = "the person that each specimen is from; none insists that all are "
                               "independent",
                      .kind = SETTING_OF_EDGES, .value = MEMBER(analysis.cluster) },
    [SET_INFERENCE] = { "inference", .initial = "calibrated",
                        .means = "how intervals and p-values are found", .choice = inference_choice,
                        .kind = SETTING_OF_EDGES, .chosen = MEMBER(analysis.method) },
    [SET_RESAMPLES] = { "resamples", .initial = "auto", .means = "how many resamples or shuffles",
                        .choice = resamples_choice, .kind = SETTING_OF_EDGES,
                        .value = MEMBER(analysis.resamples), .least = 5, .most = MOST_RESAMPLES },
    [SET_LEVEL] = { "level", "L", "0.95", .means = "the coverage of the intervals",
                    .kind = SETTING_OF_EDGES, .value = MEMBER(analysis.level),
                    .follow = check_level },
    [SET_MARGIN] = { "margin", .initial = "none",
                     .means = "the largest edge that counts as negligible", .choice = margin_choice,
                     .kind = SETTING_OF_EXTRAS, .value = MEMBER(analysis.margin),
                     .follow = check_margin },
    [SET_THRESHOLD] = { "threshold", .initial = "auto", .means = "which edges are kept",
                        .choice = threshold_choice, .kind = SETTING_OF_EDGES,
                        .chosen = MEMBER(analysis.threshold.rule),
                        .value = MEMBER(analysis.threshold.value), .follow = follow_threshold },
    [SET_AT_LEAST] = { "at-least", "T", "0", .means = "the size that a kept edge must also have",
                       .kind = SETTING_OF_EDGES, .value = MEMBER(analysis.threshold.at_least),
                       .follow = check_at_least },
    [SET_SIGNED] = { "signed", .initial = "no",
                     .means =
                         "whether soft weights and modules treat a negative edge as a weak one",
                     .is_flag = true, .choice = signed_choice, .kind = SETTING_OF_EDGES,
                     .chosen = MEMBER(analysis.threshold.is_signed) },
    [SET_REFERENCE] = { "reference", "FILE", "none",
                        .means = "a list of known edges, to score the kept ones against",
                        .kind = SETTING_OF_EDGES, .value = MEMBER(analysis.reference) },
    [SET_REPLICATES] = { "replicates", "B", "200", "Simulate", "how many datasets of each size",
                         .kind = SETTING_OF_SIMULATION, .value = MEMBER(simulation.replicates),
                         .least = 2, .most = MOST_RESAMPLES },
    [SET_SIZES] = { "sizes", "N1,N2",
                    .means =
                        "their sample sizes; else the demo's own, or in a figure two around it",
                    .kind = SETTING_OF_SIMULATION, .value = MEMBER(simulation.sizes) },
    [SET_COMPARE] = { "compare", "SETTING=V1,V2",
                      .means =
                          "variants of one setting or knob, on the same data and folds; or none",
                      .kind = SETTING_OF_SIMULATION, .value = MEMBER(simulation.compare) },
    [SET_RECORDS] = { "records", "DIR",
                      .means = "also write every attempt, with its error, and every edge of each",
                      .kind = SETTING_OF_SIMULATION, .value = MEMBER(simulation.records) },
    [SET_SHOW] = { "show", NULL, "all", "Output", "which edges are listed", .choice = show_choice,
                   .kind = SETTING_OF_VIEW, .chosen = MEMBER(view.show),
                   .value = MEMBER(view.show_count), .least = 1, .most = 1e10 },
    [SET_FILTER] = { "filter", "TEXT",
                     .means = "list only the edges of features with TEXT in their name",
                     .kind = SETTING_OF_VIEW, .value = MEMBER(view.filter) },
    [SET_SORT] = { "sort", .initial = "p", .means = "the order of a ranked list",
                   .choice = sort_choice, .kind = SETTING_OF_VIEW, .chosen = MEMBER(view.sort) },
    [SET_FORMAT] = { "format", .initial = "auto", .means = "how tables are written",
                     .choice = format_choice, .kind = SETTING_OF_VIEW,
                     .chosen = MEMBER(view.format) },
    [SET_ISOLATED] = { "isolated", .initial = "keep", .means = "features with no edge, in GraphML",
                       .choice = isolated_choice, .kind = SETTING_OF_VIEW,
                       .chosen = MEMBER(view.drops_isolated) },
    [SET_OUTPUT] = { "output", "FILE", .means = "where to write; -o for short",
                     .kind = SETTING_OF_VIEW, .value = MEMBER(view.output) },
    [SET_VIEW] = { "view", .initial = "edges", .means = "the explorer's view",
                   .choice = view_choice, .kind = SETTING_OF_VIEW, .chosen = MEMBER(view.view) },
    [SET_PAIR] = { "pair", "A,B",
                   .means = "the selected edge, or else a command takes the strongest; in a "
                            "simulation, the one whose bias is measured",
                   .kind = SETTING_OF_VIEW, .value = MEMBER(view.pair) },
    [SET_FOREST] = { "forest", .initial = "difference",
                     .means = "what the Edges view shows of a contrast", .choice = forest_choice,
                     .kind = SETTING_OF_VIEW, .chosen = MEMBER(view.forest) },
    [SET_PAIR_PLOT] = { "pair-plot", .initial = "scatter", .means = "what the Pair view shows",
                        .choice = pair_plot_choice, .kind = SETTING_OF_VIEW,
                        .chosen = MEMBER(view.pair_plot) },
    [SET_SAMPLE] = { "sample", "ID", .means = "the sample whose network 'corrlens lioness' writes",
                     .kind = SETTING_OF_VIEW, .value = MEMBER(view.sample) },
    [SET_WITHIN_GROUPS] = { "within-groups", .initial = "none",
                            .means = "what LIONESS does to the groups first",
                            .choice = within_choice, .kind = SETTING_OF_VIEW,
                            .chosen = MEMBER(view.within) },
    [SET_COLOUR] = { "colour", "COL", "none",
                     .means = "the column that colours a scatterplot, with the edge in each of its "
                              "strata; or the features' annotation, such as prefix, that colours a "
                              "graph",
                     .kind = SETTING_OF_VIEW, .value = MEMBER(view.colour) },
    [SET_AGAINST] = { "against", "COL",
                      .means = "the covariate that fitted means are drawn against",
                      .kind = SETTING_OF_VIEW, .value = MEMBER(view.against) },
    [SET_STEP] = { "walk", .initial = "folds", .means = "the step of cross-fitting that is shown",
                   .choice = step_choice, .kind = SETTING_OF_VIEW, .chosen = MEMBER(view.step) },
    [SET_AROUND] = { "around", "FEATURE", "none",
                     .means = "draw only this feature's neighbourhood in the graph",
                     .kind = SETTING_OF_VIEW, .value = MEMBER(view.around) },
    [SET_NODES] = { "nodes", "N", "auto",
                    .means = "the most features in the graph; auto is what the screen can name, in "
                             "a file 40 (all, up to 60), and 25 in a neighbourhood",
                    .kind = SETTING_OF_VIEW, .value = MEMBER(view.nodes), .least = 2, .most = 500 },
    [SET_SORT_NODES] = { "sort-nodes", .initial = "degree",
                         .means = "the order of the Nodes view and its plot",
                         .choice = sort_nodes_choice, .kind = SETTING_OF_VIEW,
                         .chosen = MEMBER(view.sort_nodes) },
    [SET_MATRIX] = { "matrix", .initial = "groups", .means = "what the heatmap shows",
                     .choice = matrix_choice, .kind = SETTING_OF_VIEW,
                     .chosen = MEMBER(view.matrix) },
    [SET_ZOOM] = { "zoom", "N", "none",
                   .means = "show only N features each way in the heatmap, around the pair",
                   .kind = SETTING_OF_VIEW, .value = MEMBER(view.zoom), .least = 2,
                   .most = MOST_FEATURES },
    [SET_GRAPHICS] = { "graphics", .initial = "auto", .means = "how plots are drawn in a terminal",
                       .choice = graphics_choice, .kind = SETTING_OF_VIEW,
                       .chosen = MEMBER(view.graphics) },
    [SET_THREADS] = { "threads", "N", "0", .means = "threads to use; 0 is one for each core",
                      .kind = SETTING_OF_EXTRAS, .value = MEMBER(analysis.threads), .least = 0,
                      .most = MOST_THREADS },
    [SET_PIN] = { "pin", "SETTING=VALUE", "none", .repeats = true,
                  .means = "how the analysis to compare with differs from this one",
                  .kind = SETTING_OF_EXTRAS, .value = MEMBER(analysis.pin) },
};
