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

char *modules_explain(const Modules *modules, const Module *module)
{
    size_t reversed = 0;
    for (size_t i = 0; i < module->members->len; i++)
        reversed += modules->membership[modules_variable(modules, module, i)] < 0;
    g_autofree char *hubs = modules_hubs(modules, module, USUAL_HUBS);
    GString *text = g_string_new(NULL);
    g_string_printf(text,
                    "Its %s features vary together. One number for each sample, the eigengene, "
                    "explains %.0f%% of their variance. The hubs follow it most closely: %s.",
                    text_count(module->members->len).text, 100 * module->explained, hubs);
    if (reversed > 0)
        g_string_append_printf(
            text, " %s feature%s reversed, and fall%s as the eigengene rises; a minus marks those.",
            text_count(reversed).text, reversed == 1 ? " is" : "s are", reversed == 1 ? "s" : "");
    return g_string_free(text, FALSE);
}

char *modules_explain_member(const Modules *modules, size_t variable)
{
    const double membership = modules->membership[variable];
    return g_strdup_printf("Its membership, %s, is its correlation with the eigengene of M%zu.%s",
                           text_estimate(membership, NAN, false).text, modules->number[variable],
                           membership < 0 ? " It is reversed: it falls as the module rises." : "");
}
