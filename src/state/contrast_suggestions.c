#include "state/contrast_suggestions.h"

enum { MOST_LEVELS_PAIRED = 4, MOST_NUMBERS_AS_LEVELS = 30 };

static bool comes_in_steps(const Dataset *dataset, size_t variable, const Levels *levels)
{
    return levels->count > MOST_LEVELS_PAIRED && (levels->count <= MOST_NUMBERS_AS_LEVELS ||
                                                  dataset->variables[variable].type == TYPE_FACTOR);
}

/* Each other level against `reference`; or, with `only_current`, just the contrast in use. */
static void add_against(GPtrArray *suggestions, const char *name, const Levels *levels,
                        size_t reference, const char *now, bool only_current)
{
    const char *first = names_at(levels->labels, reference);
    for (size_t other = 0; other < levels->count; other++) {
        const char *second = names_at(levels->labels, other);
        g_autofree char *value = g_strdup_printf("%s=%s,%s", name, first, second);
        const bool current = text_equal(now, value);
        if (other == reference || (only_current && !current))
            continue;
        const bool is_default = levels->count == 2 && reference == 0 && !current;
        g_autofree char *means = g_strconcat(second, " minus ", first, NULL);
        Suggestion *suggestion =
            suggestions_add(suggestions, "group", is_default ? name : value, means);
        suggestion->current = text_equal(now, suggestion->label);
    }
}

static void add_slope(GPtrArray *suggestions, const char *name, const char *along)
{
    g_autofree char *label = g_strconcat("along ", name, NULL);
    g_autofree char *means = g_strconcat("the slope of each edge as ", name, " rises", NULL);
    suggestions_add_lines(suggestions, g_strdup(label), label, means)->current =
        text_equal(along, name);
}

static void add_all_levels(GPtrArray *suggestions, const char *name, const char *now)
{
    suggestions_add(suggestions, "group", name, "whether all its levels agree")->current =
        text_equal(now, name);
}

static void add_levels(GPtrArray *suggestions, const char *name, const Levels *levels,
                       bool in_steps, const char *now)
{
    for (size_t reference = 0; reference < levels->count; reference++) {
        g_autofree char *start =
            g_strconcat(name, "=", names_at(levels->labels, reference), ",", NULL);
        if (!in_steps || (now && g_str_has_prefix(now, start)))
            add_against(suggestions, name, levels, reference, now, in_steps);
    }
    if (!in_steps && levels->count > 2)
        add_all_levels(suggestions, name, now);
    g_autofree char *means =
        g_strdup_printf("%zu levels; Enter to choose among them", levels->count);
    if (in_steps)
        suggestions_add(suggestions, "group", name, means)->leads_on = true;
}

void contrast_suggestions_add(GPtrArray *suggestions, const Dataset *dataset, size_t variable,
                              const AnalysisSettings *now)
{
    const char *name = names_at(dataset->names, variable);
    g_autoptr(Levels) levels = levels_new(dataset, variable, NULL);
    const bool in_steps = comes_in_steps(dataset, variable, levels);
    if (levels->count < 2)
        suggestions_add(suggestions, "group", name, "")->obstacle =
            g_strdup_printf("has %zu value%s; a contrast needs two groups", levels->count,
                            text_plural(levels->count));
    else if (in_steps || levels->count <= MOST_LEVELS_PAIRED)
        add_levels(suggestions, name, levels, in_steps, now->group);
    if (levels->count > 2 && dataset->variables[variable].type != TYPE_FACTOR)
        add_slope(suggestions, name, now->along);
}

/* A level that is called "rest" would be taken in place of the others. */
static void add_rest(GPtrArray *suggestions, const char *name, const Levels *levels,
                     size_t reference)
{
    const char *first = names_at(levels->labels, reference);
    g_autofree char *value = g_strconcat(name, "=", first, ",rest", NULL);
    g_autofree char *means = g_strconcat("all the other levels together, minus ", first, NULL);
    if (names_find(levels->labels, "rest") == NOT_FOUND)
        suggestions_add(suggestions, "group", value, means);
}

bool contrast_suggestions_continue(GPtrArray *suggestions, const Dataset *dataset, const char *now)
{
    size_t variable = 0;
    const char *chosen = NULL;
    if (!now || !scope_split(dataset, now, &variable, &chosen, NULL))
        return false;
    const char *name = names_at(dataset->names, variable);
    g_autoptr(Levels) levels = levels_new(dataset, variable, NULL);
    const size_t reference = chosen ? names_find(levels->labels, chosen) : NOT_FOUND;
    if (!comes_in_steps(dataset, variable, levels) || (chosen && reference == NOT_FOUND))
        return false;
    if (chosen) {
        add_against(suggestions, name, levels, reference, now, false);
        add_rest(suggestions, name, levels, reference);
    }
    for (size_t l = 0; !chosen && l < levels->count; l++) {
        g_autofree char *value = g_strconcat(name, "=", names_at(levels->labels, l), NULL);
        suggestions_add(suggestions, "group", value, "as the reference; the other comes next")
            ->leads_on = true;
    }
    if (!chosen && levels->count <= MOST_GROUPS)
        add_all_levels(suggestions, name, NULL);
    return true;
}
