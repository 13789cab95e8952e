/* A report's table of modules, which says what M1, M2, ... stand for. */
#include "module/module_wording.h"
#include "report/report_parts.h"
#include "table/markup.h"
#include "topic/modules/module_table.h"

enum { MOST_ROWS = 200, LISTED_HUBS = 8 };

static const Modules *modules_of(const Snapshot *snapshot)
{
    return analysis_of_files(snapshot->input.listing->analysis)->modules;
}

bool report_has_modules(const Snapshot *snapshot)
{
    return modules_of(snapshot) &&
           (snapshot->settings.analysis.collapses || snapshot->shown == &modules_kind);
}

static void add_module(GString *page, const Columns *columns, const Modules *modules, size_t k)
{
    const Module *module = &modules->list[k];
    g_autofree char *name = g_strdup_printf("M%zu", k + 1);
    g_autofree char *hubs = modules_hubs(modules, module, LISTED_HUBS);
    columns_html(columns, &(ModuleRow){ module->members->len, module->explained, name, hubs }, NULL,
                 page);
}

bool report_add_modules(GString *page, const Snapshot *snapshot, Progress *progress G_GNUC_UNUSED,
                        Error *err G_GNUC_UNUSED)
{
    const Modules *modules = modules_of(snapshot);
    g_autofree char *summary = modules_summary(modules);
    markup_append(page,
                  "<p>%s %s A minus marks a reversed feature.%s <code>corrlens modules</code> "
                  "writes every feature’s module.</p>\n",
                  summary, modules_terms,
                  modules->count > MOST_ROWS ? " Only the largest modules are listed." : "");
    g_auto(Columns) columns = module_columns(MEDIUM_REPORT);
    g_string_append(page, "<div class=\"wide\"><table>\n<thead>");
    columns_html(&columns, NULL, NULL, page);
    g_string_append(page, "</thead>\n<tbody>\n");
    for (size_t k = 0; k < MIN(modules->count, MOST_ROWS); k++)
        add_module(page, &columns, modules, k);
    g_string_append(page, "</tbody>\n</table></div>\n");
    return true;
}
