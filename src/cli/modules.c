/* corrlens modules: each feature's module, with a summary of the modules on standard error. */
#include "cli/verbs.h"
#include "module/module_wording.h"
#include "topic/modules/module_table.h"

static void summarise(const Modules *modules, GString *text)
{
    g_autofree char *summary = modules_summary(modules);
    g_string_append_printf(text, "%s\n", summary);
    for (size_t k = 0; k < modules->count; k++) {
        const Module *module = &modules->list[k];
        g_autofree char *hubs = modules_hubs(modules, module, USUAL_HUBS);
        g_string_append_printf(text, "M%zu: %s features, %.0f%% explained; hubs %s\n", k + 1,
                               text_count(module->members->len).text, 100 * module->explained,
                               hubs);
    }
}

bool verb_modules(const Request *request, Error *err)
{
    if (!request_check_output(request, true, err) || !request_analyse(request, STAGE_MODULES, err))
        return false;
    summarise(request->analysis->modules, request->remarks);
    return request_write_table(request, &modules_table, err);
}
