#include "cli/typed.h"

#include "analysis/stages.h"
#include "report/figures.h"
#include "settings/command_line.h"
#include "settings/relevance.h"

/* The settings that each figure uses, as Verb.takes has them for a verb. A figure of one edge also
 * uses those that select the edge. */
static const struct {
    const FigureKind *kind;
    const SettingId *takes;
} figures[] = {
    { &forest_kind, TAKES(SET_SHOW, SET_FILTER, SET_SORT) },
    { &groups_kind, TAKES(SET_SHOW, SET_FILTER, SET_SORT, SET_PAIR) },
    { &pair_kind, TAKES(SET_COLOUR) },
    { &lioness_kind, TAKES(SET_WITHIN_GROUPS) },
    { &definitions_kind, TAKES(SET_BINS) },
    { &influence_kind, TAKES(SET_COLOUR) },
    { &drivers_kind, TAKES(SET_BASIS, SET_FOLDS) },
    { &means_kind, TAKES(SET_AGAINST, SET_COLOUR, SET_BASIS) },
    { &steps_kind, TAKES(SET_AGAINST, SET_STEP) },
    { &heatmap_kind, TAKES(SET_MATRIX, SET_ZOOM, SET_PAIR) },
    { &network_kind, TAKES(SET_AROUND, SET_NODES, SET_FILTER, SET_COLOUR) },
    { &nodes_kind, TAKES(SET_SHOW, SET_FILTER, SET_SORT_NODES) },
    { &modules_kind, TAKES(SET_SIGNED) },
    { &shuffle_kind, TAKES(SET_RESAMPLES) },
    { &demo_kind, TAKES(SET_PAIR, SET_FILTER, SET_SORT, SET_COLOUR, SET_WITHIN_GROUPS, SET_BASIS,
                        SET_FOLDS, SET_BINS) },
    { &lab_kind, TAKES(SET_REPLICATES, SET_SIZES, SET_COMPARE, SET_PAIR) },
};

static bool figure_takes(const FigureKind *kind, SettingId id)
{
    if (kind->about == ABOUT_EDGE && is_taken(TAKES(SET_PAIR, SET_FILTER, SET_SORT), id))
        return true;
    for (size_t i = 0; i < G_N_ELEMENTS(figures); i++)
        if (figures[i].kind == kind)
            return is_taken(figures[i].takes, id);
    return false;
}

static bool is_of_analysis(SettingId id)
{
    return setting_table[id].kind <= SETTING_OF_EXTRAS;
}

/* The commands that take a setting of the view or of a simulation, as words. */
static char *takers_of(SettingId id)
{
    g_autoptr(GPtrArray) names = strings_new();
    for (const Verb *verb = verbs; verb->name; verb++)
        if (is_taken(verb->takes, id))
            strings_add(names, "'%s'", verb->name);
    for (const FigureKind *const *kind = figure_kinds; *kind; kind++)
        if (figure_takes(*kind, id))
            strings_add(names, "'plot %s'", (*kind)->name);
    return names->len ? text_list(names, 4) : g_strdup("the explorer and 'report'");
}

static bool request_takes(const Verb *verb, const Request *request, SettingId id)
{
    const Settings *settings = &request->settings;
    const FigureKind *figure =
        verb->keeps_view ? figure_shown(settings->view.view, settings) : request->figure;
    return is_taken(verb->takes, id) || (figure && figure_takes(figure, id)) ||
           (verb->keeps_view && !is_of_analysis(id)) || verb->keeps_analysis;
}

/* Whether the stages that the verb runs would come out otherwise without the setting. */
static bool reaches(const Verb *verb, const AnalysisSettings *settings, SettingId id)
{
    if (setting_table[id].kind <= SETTING_OF_READING)
        return true;
    const Settings initial = settings_initial();
    AnalysisSettings without = *settings;
    setting_copy(&without, &initial.analysis, id);
    const Stages stale = stages_stale(settings, &without);
    /* No stage reads the margin, which is applied to their verdict. */
    return (stale ? stale : STAGE_VERDICT) & (verb->stages ? verb->stages : STAGES_SHOWN);
}

/* Why a setting has no effect, or NULL if it may have one. The caller frees it. */
static char *why_unused(const Verb *verb, const Request *request, SettingId id)
{
    const Settings *settings = &request->settings;
    const char *option = setting_table[id].name;
    g_autofree char *command =
        g_strjoin(" ", verb->name, request->figure ? request->figure->name : NULL, NULL);
    if (request_takes(verb, request, id))
        return NULL;
    if (!is_of_analysis(id)) {
        g_autofree char *takers = takers_of(id);
        return g_strdup_printf("--%s has no effect on '%s'; it is for %s", option, command, takers);
    }
    if (!reaches(verb, &settings->analysis, id))
        return g_strdup_printf(
            "--%s has no effect on '%s', which does not run the step that uses it", option,
            command);
    const char *compare = settings->simulation.compare;
    const bool has_variants =
        request_takes(verb, request, SET_COMPARE) && compare && !text_among(compare, "none");
    const char *lack = has_variants ? NULL : setting_lacks(&settings->analysis, id);
    return lack ? g_strdup_printf("--%s has no effect without %s", option, lack) : NULL;
}

static bool is_typed(const GArray *typed, SettingId id)
{
    for (size_t i = 0; i < typed->len; i++)
        if (g_array_index(typed, Assignment, i).id == id)
            return true;
    return false;
}

static bool asks_for_one_edge(const Verb *verb, const GArray *typed)
{
    return verb->lists_one_edge && is_typed(typed, SET_PAIR) && !is_typed(typed, SET_VIEW);
}

/* Refuses the line, or if it describes a screen remarks on it. */
static bool object(const GArray *typed, const char *reason, GString *remarks, Error *err)
{
    if (!is_typed(typed, SET_VIEW))
        return fail_usage(err, "%s", reason);
    if (remarks)
        g_string_append_printf(remarks, "%s.\n", reason);
    return true;
}

static bool is_unset(const Assignment *use)
{
    const char *initial = setting_table[use->id].initial;
    return !*use->text || text_among(use->text, initial ? initial : "none");
}

/* A later choice or number plainly overrides an earlier one, but names could be meant to add up. */
bool typed_check_repeats(const GArray *typed, GString *remarks, Error *err)
{
    for (size_t i = 1; i < typed->len; i++) {
        const Assignment *use = &g_array_index(typed, Assignment, i);
        const Setting *setting = &setting_table[use->id];
        const bool holds_names = setting->value.type == MEMBER_TEXT || setting->find_item;
        if (use[-1].id != use->id || !holds_names || setting->repeats || is_unset(use) ||
            is_unset(use - 1) || text_equal(use[-1].text, use->text))
            continue;
        g_autofree char *reason = g_strdup_printf(
            "--%s is given twice, so '%s' has no effect; give it once, with %s", setting->name,
            use[-1].text,
            text_equal(setting->argument, "FILE") ? "one file" : "commas in any list");
        g_autofree char *clean = text_clean(reason);
        if (!object(typed, clean, remarks, err))
            return false;
    }
    return true;
}

/* Whether the value is the default, or the one that takes data as they are, or the source's own. */
static bool is_default(const Settings *settings, const GArray *typed, SettingId id)
{
    const char *text = setting_text(settings, id);
    const Assignment *source = &g_array_index(typed, Assignment, 0);
    Settings usual = settings_initial();
    if (text == setting_text(&usual, id))
        return true;
    settings_take_data_as_given(&usual.analysis);
    return text == setting_text(&usual, id) ||
           (settings_set(&usual, source->id, source->text, NULL) &&
            text == setting_text(&usual, id));
}

bool typed_check(const Verb *verb, const Request *request, const GArray *typed, Error *err)
{
    const SettingId *for_any_verb =
        TAKES(SET_SEED, SET_THREADS, SET_GRAPHICS, SET_CHECKSUM, SET_OUTPUT, SET_VIEW);
    for (SettingId id = SET_KNOB + 1; id < SETTING_COUNT; id++) {
        if (!is_typed(typed, id) || is_taken(for_any_verb, id))
            continue;
        const bool chooses_rows = is_taken(TAKES(SET_SHOW, SET_FILTER, SET_SORT), id);
        g_autofree char *reason =
            chooses_rows && asks_for_one_edge(verb, typed)
                ? g_strdup_printf("--%s has no effect beside --pair, which lists one edge",
                                  setting_table[id].name)
                : why_unused(verb, request, id);
        if (reason && !is_default(&request->settings, typed, id) &&
            !object(typed, reason, request->remarks, err))
            return false;
    }
    return typed_check_repeats(typed, request->remarks, err);
}

void typed_settle(const Verb *verb, const GArray *typed, ViewSettings *view)
{
    const bool uses_any_pair =
        is_taken(verb->takes, SET_PAIR) || verb->takes_figure || verb->keeps_view;
    if (asks_for_one_edge(verb, typed)) {
        view->show = SHOW_ALL;
        view->filter = NULL;
    } else if (verb->lists_one_edge || (!is_typed(typed, SET_PAIR) && !uses_any_pair)) {
        view->pair = NULL;
    }
    if (!is_taken(verb->takes, SET_SORT_NODES))
        return;
    /* A table of nodes is whole, and in the file's order, unless the line itself says otherwise. */
    view->show = is_typed(typed, SET_SHOW) ? view->show : SHOW_ALL;
    view->sort = is_typed(typed, SET_SORT_NODES) || view->show != SHOW_ALL ? SORT_SIZE : SORT_PAIR;
}
