#include "words/ends_wording.h"

enum { MOST_NAMED = 3 };

static char *describe_end(const Cohort *cohort, size_t first, size_t count)
{
    g_autoptr(GPtrArray) names = strings_new();
    size_t columns = 0;
    for (size_t f = first; f < first + count; f++) {
        columns += !cohort->dataset->variables[indices_at(cohort->scope->features, f)].is_feature;
        if (count <= MOST_NAMED)
            strings_add(names, "%s", cohort_feature_name(cohort, f));
    }
    if (count <= MOST_NAMED)
        return text_list(names, MOST_NAMED);
    const char *some = columns > 0 ? "features and traits" : "features";
    return g_strdup_printf("%s %s", text_count(count).text, columns == count ? "traits" : some);
}

char *wording_ends(const Analysis *analysis)
{
    const Family family = family_of(analysis->cohort);
    if (family_is_all(family))
        return NULL;
    g_autofree char *from = describe_end(analysis->cohort, 0, family.from_end);
    g_autofree char *to = describe_end(analysis->cohort, family.to_start, family_to_count(family));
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
