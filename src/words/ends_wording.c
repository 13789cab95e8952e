#include "words/ends_wording.h"

enum { MOST_NAMED = 3 };

static char *describe_end(const Analysis *analysis, size_t first, size_t count)
{
    const Cohort *cohort = analysis->cohort;
    g_autoptr(GPtrArray) names = strings_new();
    size_t columns = 0;
    for (size_t f = first; f < first + count; f++) {
        columns += !cohort->dataset->variables[indices_at(cohort->scope->features, f)].is_feature;
        if (count <= MOST_NAMED)
            strings_add(names, "%s", cohort_feature_name(cohort, f));
    }
    if (count <= MOST_NAMED)
        return text_list(names, MOST_NAMED);
    if (columns == count)
        return g_strdup_printf("%s traits", text_count(count).text);
    return g_strdup_printf("%s %s%s", text_count(count).text,
                           analysis->settings.collapses ? "modules" : "features",
                           columns > 0 ? " and traits" : "");
}

char *wording_ends(const Analysis *analysis)
{
    const Family family = family_of(analysis->cohort);
    if (family_is_all(family))
        return NULL;
    g_autofree char *from = describe_end(analysis, 0, family.from_end);
    /* A lone feature is no partner of its own. */
    const size_t first_to = family.from_end == 1 ? 1 : family.to_start;
    g_autofree char *to = describe_end(analysis, first_to, family.features - first_to);
    return g_strdup_printf("%s against %s", from, to);
}

char *wording_family(const Analysis *analysis)
{
    g_autofree char *ends = wording_ends(analysis);
    if (!ends)
        return NULL;
    const bool was_named = analysis->settings.ends.from || analysis->settings.ends.to;
    return g_strdup_printf("The family is the pairs of %s.%s", ends,
                           was_named ? " If it was chosen after looking at these data, this is "
                                       "exploration, and its p-values overstate the evidence."
                                     : "");
}

static size_t count_gone(const Cohort *cohort, const char *why)
{
    size_t count = 0;
    for (size_t v = 0; v < dataset_variables(cohort->dataset); v++)
        count += cohort_why_gone(cohort, v) && (cohort->ends[v] & (END_FROM | END_TO)) &&
                 text_contains(cohort_why_gone(cohort, v), why);
    return count;
}

size_t wording_count_traits(const Cohort *cohort)
{
    size_t count = 0;
    for (size_t f = 0; cohort->ends && f < cohort_features(cohort); f++)
        count += (cohort->ends[indices_at(cohort->scope->features, f)] & END_COLUMN) != 0;
    return count;
}

char *wording_ends_method(const Analysis *analysis)
{
    const Cohort *cohort = analysis->cohort;
    g_autofree char *family = wording_family(analysis);
    if (!family)
        return NULL;
    GString *text = g_string_new(NULL);
    if (cohort->second_transform)
        g_string_append_printf(
            text, "A second table was joined by ID and prepared on its own (transform: %s). ",
            cohort->second_transform->name);
    if (cohort->transform->apply && wording_count_traits(cohort) > 0)
        g_string_append(text, "Of the transform, only any normal scores were applied to traits. ");
    const size_t dropped = count_gone(cohort, "dropped");
    if (dropped > 0)
        g_string_append_printf(text,
                               "Features dropped as incomplete, rare or unusable numbered %s. ",
                               text_count(dropped).text);
    if (count_gone(cohort, "--top-variance") > 0)
        g_string_append_printf(
            text, "Besides any that were asked about, the %s most variable features%s were taken. ",
            text_count(analysis->settings.top_variance).text,
            cohort->second_transform ? " of each table" : "");
    g_string_append(text, family);
    return g_string_free(text, FALSE);
}
