#include "prepare/groups.h"

enum { LEVELS_SHOWN = 8 };

static bool fail_levels(const char *name, const Levels *levels, Error *err)
{
    g_autoptr(GPtrArray) labels = strings_new();
    for (size_t i = 0; i < levels->count; i++)
        strings_add(labels, "%s", names_at(levels->labels, i));
    g_autofree char *list = text_list(labels, LEVELS_SHOWN);
    if (levels->count < 2)
        return fail(err, "a contrast needs two groups, but %s has %zu in these samples (%s)", name,
                    levels->count, list);
    return fail_asking(err, "group",
                       "%s has %zu levels (%s); name two, as in --group %s=REFERENCE,OTHER", name,
                       levels->count, list, name);
}

/* The group of one of the scope's samples, or NOT_FOUND if its level was not chosen. */
static size_t group_of(const Cohort *cohort, size_t sample)
{
    const size_t variable = cohort->scope->group;
    for (size_t g = 0; g < cohort->group_count; g++)
        if (variable == NOT_FOUND ||
            cohort_covariate(cohort, variable, sample) == cohort->groups[g].level)
            return g;
    return NOT_FOUND;
}

bool groups_choose(Cohort *cohort, const char *text, Error *err)
{
    Scope *scope = cohort->scope;
    const char *list = NULL;
    if (!scope_split(cohort->dataset, text, &scope->group, &list, err))
        return false;
    const char *name = names_at(cohort->dataset->names, scope->group);
    g_autoptr(Levels) levels = levels_new(cohort->dataset, scope->group, scope->samples);
    g_autofree char *noun = g_strdup_printf("level of %s", name);
    g_autoptr(GArray) chosen = names_select(levels->labels, list ? list : "*", noun, err);
    if (!chosen)
        return false;
    if (chosen->len < 2 || chosen->len > MOST_GROUPS)
        return fail_levels(name, levels, err);
    cohort->group_count = chosen->len;
    for (size_t g = 0; g < chosen->len; g++) {
        cohort->groups[g].level = levels->values[indices_at(chosen, g)];
        cohort->groups[g].label = g_strdup(names_at(levels->labels, indices_at(chosen, g)));
    }
    guint kept = 0;
    for (size_t i = 0; i < scope->samples->len; i++)
        if (group_of(cohort, i) != NOT_FOUND)
            g_array_index(scope->samples, size_t, kept++) = indices_at(scope->samples, i);
    if (kept < scope->samples->len)
        strings_add(cohort->notes, "Left out the other levels of %s: %s of %s samples.", name,
                    text_count(scope->samples->len - kept).text,
                    text_count(scope->samples->len).text);
    g_array_set_size(scope->samples, kept);
    return true;
}

void groups_assign_members(Cohort *cohort)
{
    for (size_t i = 0; i < cohort->scope->samples->len; i++)
        g_array_append_val(cohort->groups[group_of(cohort, i)].members, i);
}
