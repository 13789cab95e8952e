#include "module/module_wording.h"

const char modules_terms[] =
    "A module’s eigengene is the first principal component of its features, and a feature’s "
    "membership is its correlation with that. Hubs have the largest.";

char *modules_summary(const Modules *modules)
{
    const size_t features = cohort_features(modules->fit->cohort);
    if (modules->count == 0)
        return g_strdup_printf("No modules: among the %s features, these edges join no three that "
                               "agree clearly beyond chance.",
                               text_count(features).text);
    return g_strdup_printf("%s %s %s of %s features.", text_count(modules->count).text,
                           modules->count == 1 ? "module holds" : "modules hold",
                           text_count(features - modules_left_over(modules)).text,
                           text_count(features).text);
}

char *modules_hubs(const Modules *modules, const Module *module, size_t most)
{
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < MIN(most, module->members->len); i++) {
        const size_t variable = modules_variable(modules, module, i);
        g_string_append_printf(text, "%s%s%s", i ? ", " : "",
                               modules->membership[variable] < 0 ? "−" : "",
                               names_at(modules->fit->cohort->dataset->names, variable));
    }
    return g_string_free(text, FALSE);
}
