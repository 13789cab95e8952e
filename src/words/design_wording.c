#include "words/design_wording.h"

static const char *column_of(const Cohort *cohort)
{
    return names_at(cohort->dataset->names, cohort->scope->group);
}

char *wording_list(const GPtrArray *terms)
{
    GString *text = g_string_new(NULL);
    for (size_t g = 0; g < terms->len; g++)
        g_string_append_printf(text, "%s%s", g == 0 ? "" : (g + 1 < terms->len ? ", " : " and "),
                               (const char *)terms->pdata[g]);
    return g_string_free(text, FALSE);
}

static char *second_minus_first(const Cohort *cohort G_GNUC_UNUSED, const GPtrArray *terms,
                                const char *minus)
{
    return g_strjoin(" ", terms->pdata[1], minus, terms->pdata[0], NULL);
}

static char *largest_minus_smallest(const Cohort *cohort G_GNUC_UNUSED, const GPtrArray *terms,
                                    const char *minus)
{
    g_autofree char *list = wording_list(terms);
    return g_strdup_printf("the largest %s the smallest of %s", minus, list);
}

static char *slope_through(const Cohort *cohort, const GPtrArray *terms,
                           const char *minus G_GNUC_UNUSED)
{
    g_autofree char *list = wording_list(terms);
    return g_strdup_printf("the slope per unit of %s through %s", column_of(cohort), list);
}

static const DesignWords words[] = {
    { &one_group_design, "edge", "", "zero", "", NULL },
    { &two_groups_design, "difference", "difference in ", "the same in both groups",
      " (Δz, on Fisher’s scale)", second_minus_first },
    { &several_groups_design, "range", "range of ", "the same in all groups",
      " (on Fisher’s scale)", largest_minus_smallest },
    { &slope_design, "slope", "slope of ", "the same all along the covariate",
      " (on Fisher’s scale)", slope_through },
};

const DesignWords *design_words(const Cohort *cohort)
{
    for (size_t k = 0; k < G_N_ELEMENTS(words); k++)
        if (words[k].kind == design_of(cohort).kind)
            return &words[k];
    g_assert_not_reached();
}

char *wording_group(const Cohort *cohort, size_t group)
{
    const char *label = cohort->groups[group].label;
    double number = 0;
    if (!text_to_number(label, &number))
        return g_strdup(label);
    return g_strconcat(column_of(cohort), "=", label, NULL);
}

char *wording_legend(const Cohort *cohort, size_t group)
{
    return design_of(cohort).parts > 1 ? wording_group(cohort, group) : NULL;
}

char *wording_comparison_of(const Cohort *cohort, const GPtrArray *edges, const char *minus)
{
    const Design design = design_of(cohort);
    if (!design_compares(design))
        return NULL;
    if (!edges && cohort->scope->is_along)
        return g_strconcat("slope per unit of ", column_of(cohort), NULL);
    g_autoptr(GPtrArray) terms = strings_new();
    for (size_t g = 0; g < design.parts; g++) {
        g_autofree char *group = wording_group(cohort, g);
        strings_add(terms, "%s%s%s", edges ? (const char *)edges->pdata[g] : "",
                    edges ? " in " : "", group);
    }
    return design_words(cohort)->formula(cohort, terms, minus);
}

char *wording_comparison(const Cohort *cohort, const char *minus)
{
    return wording_comparison_of(cohort, NULL, minus);
}

char *wording_direction(const Cohort *cohort, bool negative)
{
    const Design design = design_of(cohort);
    if (!design_compares(design))
        return g_strdup(negative ? "negative" : "positive");
    if (design.kind->is_omnibus)
        return g_strconcat("differs by ", column_of(cohort), NULL);
    if (cohort->scope->is_along)
        return g_strconcat(negative ? "falls with " : "rises with ", column_of(cohort), NULL);
    g_autofree char *other = wording_group(cohort, 1);
    return g_strconcat(negative ? "lower in " : "higher in ", other, NULL);
}
