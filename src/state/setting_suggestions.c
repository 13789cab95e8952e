#include "state/setting_suggestions.h"

#include "settings/command_line.h"
#include "state/contrast_suggestions.h"
#include "topic/annotation.h"
#include "topic/data/describe.h"

#include <string.h>

enum { MOST_LEVELS_OFFERED = 30, COMPONENTS_OFFERED = 3, FEW_FEATURES = 12 };
enum { FEW_LEVELS = 5, SMALLEST_USEFUL_GROUP = 4 };

/* How likely a column is to be of use. Lists go in this order, and within it in the file's. */
typedef enum { USE_LIKELY, USE_UNLIKELY, USE_NONE, USE_COUNT } Use;

static size_t count_samples(const Dataset *dataset, size_t variable, double level)
{
    const double *values = matrix_row(dataset->values, variable);
    size_t count = 0;
    for (size_t i = 0; i < dataset_samples(dataset); i++)
        count += values[i] == level || (isnan(level) && isnan(values[i]));
    return count;
}

/* A constant is of no use, nor a factor that mostly names single samples. */
static Use use_as_covariate(const Dataset *dataset, size_t variable)
{
    const Variable *about = &dataset->variables[variable];
    if (about->fault || about->is_feature)
        return about->fault ? USE_NONE : USE_LIKELY;
    g_autoptr(Levels) levels = levels_new(dataset, variable, NULL);
    const size_t half = dataset_samples(dataset) / 2;
    if (levels->count < 2 || (about->type == TYPE_FACTOR && levels->count > half))
        return USE_NONE;
    return count_samples(dataset, variable, NAN) > half ? USE_UNLIKELY : USE_LIKELY;
}

static Use use_as_groups(const Dataset *dataset, size_t variable)
{
    g_autoptr(Levels) levels = levels_new(dataset, variable, NULL);
    size_t large = 0;
    for (size_t l = 0; levels->count <= MOST_LEVELS_OFFERED && l < levels->count; l++)
        large += count_samples(dataset, variable, levels->values[l]) >= SMALLEST_USEFUL_GROUP;
    if (large < 2)
        return USE_NONE;
    return levels->count > FEW_LEVELS ? USE_UNLIKELY : use_as_covariate(dataset, variable);
}

/* Takes over indices of variables, and gives them in the order of their use. */
static GArray *order_by_use(GArray *variables, const Dataset *dataset,
                            Use (*use_of)(const Dataset *dataset, size_t variable))
{
    g_autoptr(GArray) given = variables;
    g_autofree Use *uses = NEW(Use, given->len);
    for (size_t i = 0; i < given->len; i++)
        uses[i] = use_of(dataset, indices_at(given, i));
    GArray *ordered = indices_new();
    for (Use use = 0; use < USE_COUNT; use++)
        for (size_t i = 0; i < given->len; i++)
            if (uses[i] == use)
                g_array_append_vals(ordered, &g_array_index(given, size_t, i), 1);
    return ordered;
}

static char *choice_obstacle(SettingId id, const Settings *settings, const char *value)
{
    Settings changed = *settings;
    Error err;
    const bool is_set = settings_set(&changed, id, value, &err);
    if (id != SET_THRESHOLD)
        settings_reset_threshold(&changed.analysis);
    if (!is_set || !settings_check(&changed.analysis, &err))
        return g_strdup(err.message);
    if ((id == SET_BASIS || id == SET_FOLDS) && !settings->analysis.adjust)
        return g_strdup("no covariate is adjusted for yet");
    return NULL;
}

static void add_choices(GPtrArray *suggestions, SettingId id, const Settings *settings)
{
    const Setting *setting = &setting_table[id];
    const char *now = setting_text(settings, id) ? setting_text(settings, id) : "?";
    const size_t name_length = g_ascii_isdigit(*now) ? 0 : strcspn(now, ":");
    for (size_t i = 0; setting->choice(i).name; i++) {
        const Choice choice = setting->choice(i);
        const bool current =
            strlen(choice.name) == name_length && g_str_has_prefix(now, choice.name);
        g_autofree char *value = current ? g_strdup(now) : choice_text(&choice, true);
        Suggestion *suggestion = suggestions_add(suggestions, setting->name, value, choice.means);
        suggestion->current = current;
        suggestion->obstacle = choice_obstacle(id, settings, value);
    }
}

static void add_variables(GPtrArray *suggestions, const char *name, const Dataset *dataset,
                          const Cohort *adjusted, bool features)
{
    g_autoptr(GArray) variables = indices_new();
    for (size_t v = 0; v < dataset_variables(dataset); v++)
        if (dataset->variables[v].is_feature == features)
            g_array_append_val(variables, v);
    variables = order_by_use(variables, dataset, use_as_covariate);
    for (size_t i = 0; i < variables->len; i++) {
        const size_t v = indices_at(variables, i);
        g_autofree char *summary = describe_variable(dataset, v, NULL);
        const bool coded = adjusted && !features && covariate_is_batch_number(adjusted, v);
        g_autofree char *means = g_strconcat(summary, coded ? "; fitted as a factor" : "", NULL);
        Suggestion *suggestion =
            suggestions_add(suggestions, name, names_at(dataset->names, v), means);
        suggestion->heading = features ? "Features" : "Covariates";
        suggestion->obstacle = g_strdup(dataset->variables[v].fault);
    }
}

/* A feature can define groups only if it is a 0/1 column or the like; most fail at once. */
static bool may_define_groups(const Dataset *dataset, size_t variable)
{
    const double *values = matrix_row(dataset->values, variable);
    double seen[2] = { NAN, NAN };
    for (size_t i = 0; dataset->variables[variable].is_feature && i < dataset_samples(dataset);
         i++) {
        if (isnan(values[i]) || values[i] == seen[0] || values[i] == seen[1])
            continue;
        if (!isnan(seen[1]))
            return false;
        seen[!isnan(seen[0])] = values[i];
    }
    return !dataset->variables[variable].fault;
}

static void add_conditions(GPtrArray *suggestions, const Dataset *dataset, size_t variable)
{
    const char *name = names_at(dataset->names, variable);
    g_autoptr(Levels) levels = levels_new(dataset, variable, NULL);
    for (size_t i = 0; levels->count <= MOST_LEVELS_OFFERED && i < levels->count; i++) {
        g_autofree char *value = g_strconcat(name, "=", names_at(levels->labels, i), NULL);
        suggestions_add(suggestions, "where", value, "only these samples");
    }
}

static gint usable_first(gconstpointer a, gconstpointer b)
{
    return !!(*(Suggestion *const *)a)->obstacle - !!(*(Suggestion *const *)b)->obstacle;
}

static void add_by_levels(GPtrArray *suggestions, SettingId id, const AnalysisSettings *now,
                          const Dataset *dataset)
{
    g_autoptr(GArray) variables = indices_new();
    for (size_t v = 0; v < dataset_variables(dataset); v++)
        if (may_define_groups(dataset, v))
            g_array_append_val(variables, v);
    variables = order_by_use(variables, dataset, use_as_groups);
    for (size_t i = 0; i < variables->len; i++) {
        const size_t v = indices_at(variables, i);
        if (id == SET_GROUP)
            contrast_suggestions_add(suggestions, dataset, v, now);
        else
            add_conditions(suggestions, dataset, v);
    }
    g_ptr_array_sort(suggestions, usable_first);
}

static void add_knobs(GPtrArray *suggestions, const Settings *settings)
{
    for (size_t k = 0; settings->analysis.demo && settings->analysis.demo->knobs[k].name; k++) {
        const Knob *knob = &settings->analysis.demo->knobs[k];
        g_autofree char *value =
            g_strdup_printf("%s=%.10g", knob->name, settings->analysis.knobs[k]);
        suggestions_add(suggestions, "knob", value, knob->means);
    }
}

static void add_annotations(GPtrArray *suggestions, const Dataset *dataset)
{
    g_autoptr(Names) titles = annotation_titles(dataset);
    for (size_t i = 0; i < names_count(titles); i++)
        suggestions_add(suggestions, "colour", names_at(titles, i), "colours the graph's features")
            ->heading = "Annotations of the features";
}

static void add_columns(GPtrArray *suggestions, SettingId id, const Settings *settings,
                        const Dataset *dataset)
{
    const char *name = setting_table[id].name;
    const size_t first = suggestions->len;
    add_variables(suggestions, name, dataset, NULL, false);
    for (size_t k = 1; id == SET_AGAINST && k <= settings_components(&settings->analysis); k++) {
        g_autofree char *value = g_strdup_printf("PC%zu", k);
        suggestions_add(suggestions, name, value, "a principal component that is adjusted for")
            ->heading = "Covariates";
    }
    if (id == SET_COLOUR)
        add_annotations(suggestions, dataset);
    add_variables(suggestions, name, dataset, NULL, true);
    for (size_t i = first; i < suggestions->len; i++) {
        Suggestion *suggestion = suggestions->pdata[i];
        suggestion->current = text_equal(suggestion->label, setting_text(settings, id));
    }
}

static void add_components(GPtrArray *suggestions)
{
    for (size_t k = 1; k <= COMPONENTS_OFFERED; k++) {
        g_autofree char *value = g_strdup_printf("pc:%zu", k);
        suggestions_add(suggestions, "adjust", value, "hidden drivers; leaves no p-values")
            ->heading = "Leading principal components";
    }
}

static size_t count_features(const Dataset *dataset)
{
    size_t count = 0;
    for (size_t v = 0; v < dataset_variables(dataset); v++)
        count += dataset->variables[v].is_feature;
    return count;
}

static const char *meaning_of_none(SettingId id)
{
    if (id == SET_ADJUST)
        return "adjust for nothing";
    if (id == SET_FROM || id == SET_TO)
        return "all features";
    return id == SET_AROUND ? "the whole graph" : "all samples as one group";
}

GPtrArray *suggestions_for(SettingId id, const Settings *settings, const Dataset *dataset,
                           const Analysis *shown)
{
    const Setting *setting = &setting_table[id];
    GPtrArray *suggestions = suggestions_new();
    if (setting->choice) {
        add_choices(suggestions, id, settings);
        return suggestions;
    }
    if (id == SET_GROUP && dataset &&
        contrast_suggestions_continue(suggestions, dataset, setting_text(settings, id)))
        return suggestions;
    if (id == SET_KNOB)
        add_knobs(suggestions, settings);
    if (text_equal(setting->initial, "none"))
        suggestions_add(suggestions, setting->name, "none", meaning_of_none(id))->current =
            !setting_text(settings, id) && !(id == SET_GROUP && settings->analysis.along);
    if (!dataset)
        return suggestions;
    if (id == SET_GROUP || id == SET_WHERE) {
        add_by_levels(suggestions, id, &settings->analysis, dataset);
    } else if (id == SET_EXCLUDE) {
        for (size_t i = 0; i < dataset_samples(dataset); i++)
            suggestions_add(suggestions, setting->name, names_at(dataset->samples, i), "");
    } else if (id == SET_COLOUR || id == SET_AGAINST) {
        add_columns(suggestions, id, settings, dataset);
    } else if (id == SET_AROUND || setting->names_columns || id == SET_PAIR || id == SET_IGNORE ||
               id == SET_FILTER) {
        const Cohort *adjusted =
            id == SET_ADJUST && shown && shown->dataset == dataset ? shown->cohort : NULL;
        if (id != SET_FEATURES && setting_changes_edges(id))
            add_variables(suggestions, setting->name, dataset, adjusted, false);
        const bool has_few = count_features(dataset) <= FEW_FEATURES;
        if (id == SET_ADJUST && !has_few)
            add_components(suggestions);
        add_variables(suggestions, setting->name, dataset, NULL, true);
        if (id == SET_ADJUST && has_few)
            add_components(suggestions);
    }
    return suggestions;
}

GPtrArray *suggestions_of_answers(const Error *err)
{
    GPtrArray *suggestions = suggestions_new();
    g_auto(GStrv) answers = g_strsplit(err->answers, "\n", -1);
    for (char **answer = answers; *answer; answer++) {
        if (g_str_has_prefix(*answer, "--"))
            suggestions_add_lines(suggestions, g_strdup(*answer + strlen("--")), *answer, "");
        else
            suggestions_add(suggestions, err->ask, *answer, "");
    }
    return suggestions;
}

/* Says what a penalty will cost, or why it cannot be had. */
static void price_penalty(Suggestion *suggestion, const Analysis *analysis,
                          const Settings *settings)
{
    Error err;
    const Penalty *penalty = network_choose_penalty(analysis->fit, &settings->analysis, &err);
    g_autofree char *means = suggestion->means;
    const double bytes = penalty ? network_memory(analysis->fit, penalty) : 0;
    g_autofree char *size = g_format_size((guint64)bytes);
    suggestion->means =
        bytes > WORTH_A_WORD_BYTES ? g_strdup_printf("needs %s; %s", size, means) : g_strdup(means);
    if (!penalty && !suggestion->obstacle)
        suggestion->obstacle = g_strdup(err.message);
}

GPtrArray *suggestions_of_penalties(const Session *session)
{
    GPtrArray *suggestions = suggestions_for(SET_PENALTY, &session->wanted, NULL, NULL);
    for (size_t i = 0; i < suggestions->len; i++) {
        Suggestion *suggestion = suggestions->pdata[i];
        Settings settings = session->wanted;
        settings_set(&settings, SET_PENALTY, suggestion->label, NULL);
        if (settings.analysis.measure->is_graphical)
            price_penalty(suggestion, session_analysis(session), &settings);
    }
    return suggestions;
}

static void add_edge(GPtrArray *suggestions, const Session *session, const Measure *measure,
                     const char *heading, const char *adjustment)
{
    Settings settings = session->wanted;
    char *lines =
        g_strdup_printf("adjust %s\nedge %s", adjustment ? adjustment : "none", measure->name);
    Suggestion *suggestion =
        suggestions_add_lines(suggestions, lines, measure->name, measure->means);
    suggestion->heading = heading;
    suggestion->current =
        measure == settings.analysis.measure && text_equal(adjustment, settings.analysis.adjust);
    settings.analysis.adjust = adjustment;
    suggestion->obstacle = choice_obstacle(SET_EDGE, &settings, measure->name);
    if (measure->is_graphical)
        price_penalty(suggestion, session_analysis(session), &settings);
}

GPtrArray *suggestions_of_edges(const Session *session)
{
    const char *adjustment = session->last_adjustment;
    GPtrArray *suggestions = suggestions_new();
    for (size_t m = 0; measure_at(m); m++)
        if (!measure_at(m)->is_graphical)
            add_edge(suggestions, session, measure_at(m), "Marginal: the features as they are",
                     NULL);
    static const char residual[] = "Residual: with the covariates' part removed";
    for (size_t m = 0; adjustment && measure_at(m); m++)
        if (!measure_at(m)->is_graphical)
            add_edge(suggestions, session, measure_at(m), residual, adjustment);
    if (!adjustment) {
        Suggestion *suggestion = suggestions_add(suggestions, "edge", "any of these", "");
        suggestion->heading = residual;
        suggestion->obstacle = g_strdup("choose covariates first, with a");
    }
    for (size_t m = 0; measure_at(m); m++)
        if (measure_at(m)->is_graphical)
            add_edge(suggestions, session, measure_at(m), "Graphical: given all the other features",
                     session->wanted.analysis.adjust);
    return suggestions;
}
