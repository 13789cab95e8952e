#include "words/design_wording.h"

static char *second_minus_first(char *const *terms, const char *minus)
{
    return g_strdup_printf("%s %s %s", terms[1], minus, terms[0]);
}

static const DesignWords words[] = {
    { &one_group_design, "edge", "", "zero", NULL },
    { &two_groups_design, "difference", "difference in ", "the same in both groups",
      second_minus_first },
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
    return g_strconcat(names_at(cohort->dataset->names, cohort->scope->group), "=", label, NULL);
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
    g_autoptr(GPtrArray) terms = strings_new();
    for (size_t g = 0; g < design.parts; g++) {
        g_autofree char *group = wording_group(cohort, g);
        strings_add(terms, "%s%s%s", edges ? (const char *)edges->pdata[g] : "",
                    edges ? " in " : "", group);
    }
    return design_words(cohort)->formula((char *const *)terms->pdata, minus);
}

char *wording_comparison(const Cohort *cohort, const char *minus)
{
    return wording_comparison_of(cohort, NULL, minus);
}
