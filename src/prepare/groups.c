#include "prepare/groups.h"

#include "base/shell_word.h"
#include "prepare/bands.h"

#include <math.h>
#include <string.h>

enum { LEVELS_SHOWN = 8 };

/* The sharing out of a column's levels. */
typedef struct {
    const char *name, *noun; /* of the column, and of one of its levels */
    const Levels *levels;
    GPtrArray *labels; /* of the groups so far */
    size_t *group_of;  /* each level's; NOT_FOUND if it has none */
    size_t rest;       /* the group that takes the other levels, or NOT_FOUND */
} Grouping;

static bool fail_count(const Grouping *grouping, Error *err)
{
    const char *name = grouping->name;
    const size_t count = grouping->levels->count;
    g_autoptr(GPtrArray) labels = strings_new();
    for (size_t i = 0; i < count; i++)
        strings_add(labels, "%s", names_at(grouping->levels->labels, i));
    g_autofree char *list = text_list(labels, LEVELS_SHOWN);
    if (count < 2)
        return fail(err, "a contrast needs two groups, but %s has %zu in these samples (%s)", name,
                    count, list);
    g_autofree char *word = shell_word(name);
    return fail_asking(err, "group",
                       "%s has %zu levels (%s); name two to %d groups, as in --group "
                       "%s=REFERENCE,OTHER, or pool levels, as in A+B,C or rest,A",
                       name, count, list, MOST_GROUPS, word);
}

static bool give_level(Grouping *grouping, size_t level, Error *err)
{
    if (grouping->group_of[level] != NOT_FOUND)
        return fail_usage(err, "--group names the level %s of %s twice",
                          names_at(grouping->levels->labels, level), grouping->name);
    grouping->group_of[level] = grouping->labels->len;
    return true;
}

/* Makes a group of each level that `list` names. */
static bool add_each(Grouping *grouping, const char *list, Error *err)
{
    g_autoptr(GArray) chosen = names_select(grouping->levels->labels, list, grouping->noun, err);
    for (size_t i = 0; chosen && i < chosen->len; i++) {
        if (!give_level(grouping, indices_at(chosen, i), err))
            return false;
        strings_add(grouping->labels, "%s",
                    names_at(grouping->levels->labels, indices_at(chosen, i)));
    }
    return chosen != NULL;
}

/* The number of leading pieces that are one level's name when joined by `joint`, as "ER+" is two
 * pieces between plus signs; 1 if none are. */
static size_t longest_name(const Names *labels, char **pieces, const char *joint, char **name)
{
    g_autoptr(GString) joined = g_string_new(NULL);
    size_t taken = 1;
    *name = g_strdup(pieces[0]);
    for (size_t k = 0; pieces[k]; k++) {
        g_string_append_printf(joined, "%s%s", k ? joint : "", pieces[k]);
        if (names_find(labels, joined->str) != NOT_FOUND) {
            g_free(*name);
            *name = g_strdup(joined->str);
            taken = k + 1;
        }
    }
    return taken;
}

/* Makes one group of the levels in "A+B". */
static bool add_pool(Grouping *grouping, const char *item, Error *err)
{
    const Names *labels = grouping->levels->labels;
    g_auto(GStrv) pieces = g_strsplit(item, "+", -1);
    for (char **piece = pieces; *piece;) {
        g_autofree char *name = NULL;
        size_t level = 0;
        piece += longest_name(labels, piece, "+", &name);
        if (!names_require(labels, name, grouping->noun, &level, err) ||
            !give_level(grouping, level, err))
            return false;
    }
    strings_add(grouping->labels, "%s", item);
    return true;
}

static bool add_item(Grouping *grouping, const char *item, Error *err)
{
    const bool is_level = names_find(grouping->levels->labels, item) != NOT_FOUND;
    if (!is_level && item[0] != '@' && strchr(item, '+'))
        return add_pool(grouping, item, err);
    if (is_level || !text_among(item, "rest"))
        return add_each(grouping, item, err);
    if (grouping->rest != NOT_FOUND)
        return fail_usage(err, "only one group can be the rest");
    grouping->rest = grouping->labels->len;
    strings_add(grouping->labels, "rest");
    return true;
}

static bool give_rest(Grouping *grouping, Error *err)
{
    bool found = grouping->rest == NOT_FOUND;
    for (size_t level = 0; level < grouping->levels->count; level++) {
        if (grouping->group_of[level] == NOT_FOUND) {
            grouping->group_of[level] = grouping->rest;
            found = true;
        }
    }
    return found || fail(err, "no level of %s is left for the rest", grouping->name);
}

static bool share_levels(Grouping *grouping, const char *list, Error *err)
{
    for (size_t level = 0; level < grouping->levels->count; level++)
        grouping->group_of[level] = NOT_FOUND;
    g_auto(GStrv) pieces = g_strsplit(list, ",", -1);
    for (char **piece = pieces; *piece;) {
        g_autofree char *item = NULL;
        piece += longest_name(grouping->levels->labels, piece, ",", &item);
        if (*item && !add_item(grouping, item, err))
            return false;
    }
    const size_t count = grouping->labels->len;
    return count >= 2 && count <= MOST_GROUPS ? give_rest(grouping, err)
                                              : fail_count(grouping, err);
}

static void name_groups(Cohort *cohort, const Grouping *grouping)
{
    cohort->group_count = grouping->labels->len;
    for (size_t g = 0; g < cohort->group_count; g++)
        cohort->groups[g].label = g_strdup(grouping->labels->pdata[g]);
    const size_t n = dataset_samples(cohort->dataset);
    const double *values = matrix_row(cohort->dataset->values, cohort->scope->group);
    cohort->group_of = NEW(size_t, n);
    for (size_t i = 0; i < n; i++) {
        cohort->group_of[i] = NOT_FOUND;
        for (size_t level = 0; level < grouping->levels->count; level++)
            if (values[i] == grouping->levels->values[level])
                cohort->group_of[i] = grouping->group_of[level];
    }
}

static void drop_other_levels(Cohort *cohort, const char *name)
{
    GArray *samples = cohort->scope->samples;
    guint kept = 0;
    for (size_t i = 0; i < samples->len; i++)
        if (!groups_leave_out(cohort, indices_at(samples, i)))
            g_array_index(samples, size_t, kept++) = indices_at(samples, i);
    if (kept < samples->len)
        strings_add(cohort->notes, "Left out the other levels of %s: %s of %s samples.", name,
                    text_count(samples->len - kept).text, text_count(samples->len).text);
    g_array_set_size(samples, kept);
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
    g_autoptr(GPtrArray) labels = strings_new();
    g_autofree size_t *group_of = NEW(size_t, levels->count);
    Grouping grouping = { name, noun, levels, labels, group_of, NOT_FOUND };
    if (!share_levels(&grouping, list ? list : "*", err))
        return false;
    name_groups(cohort, &grouping);
    drop_other_levels(cohort, name);
    return true;
}

bool groups_assign_members(Cohort *cohort, Error *err)
{
    if (cohort->scope->is_along)
        return bands_form(cohort, err);
    const GArray *samples = cohort->scope->samples;
    if (!cohort->group_of) {
        g_array_unref(cohort->groups[0].members);
        cohort->groups[0].members = indices_below(samples->len);
        return true;
    }
    for (size_t i = 0; i < samples->len; i++)
        g_array_append_val(cohort->groups[cohort->group_of[indices_at(samples, i)]].members, i);
    return true;
}

bool groups_leave_out(const Cohort *cohort, size_t sample)
{
    return cohort->group_of && cohort->group_of[sample] == NOT_FOUND &&
           !isnan(matrix_row(cohort->dataset->values, cohort->scope->group)[sample]);
}
