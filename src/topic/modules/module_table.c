#include "topic/modules/module_table.h"

MemberRow member_row(const Modules *modules, size_t variable)
{
    return (MemberRow){ names_at(modules->fit->cohort->dataset->names, variable),
                        modules->number[variable], modules->membership[variable] };
}

Columns member_columns(Medium medium)
{
    static const Column list[] = {
        { "feature", .value = MEMBER(MemberRow, name) },
        { "module", .value = MEMBER(MemberRow, module) },
        { "membership", MEMBER(MemberRow, membership),
          .screen = { 0, "membership", column_as_estimate, 12 } },
    };
    Columns columns = { .medium = medium };
    COLUMNS_ADD(&columns, list);
    return columns;
}

Columns module_columns(Medium medium)
{
    static const Column list[] = {
        { .value = MEMBER(ModuleRow, name), .report = { 0, "module" } },
        { .value = MEMBER(ModuleRow, hubs), .report = { 0, "hubs" } },
        { .value = MEMBER(ModuleRow, size),
          .report = { 1, "size", column_as_count },
          .screen = { 0, "size", column_as_count, 6 } },
        { .value = MEMBER(ModuleRow, explained),
          .report = { 1, "explained", column_as_percent },
          .screen = { 1, "explained", column_as_percent, 10 } },
    };
    Columns columns = { .medium = medium };
    COLUMNS_ADD(&columns, list);
    return columns;
}

static bool write_members(const FigureInput *input, const char *path, Progress *progress,
                          Error *err)
{
    const Modules *modules = input->listing->analysis->modules;
    const GArray *variables = modules->fit->cohort->scope->features;
    g_auto(TableFile) file = { .columns = member_columns(MEDIUM_FILE) };
    if (!view_table_open(&file, input->listing, path, progress, err))
        return false;
    table_file_add(&file, NULL);
    for (size_t f = 0; f < variables->len; f++) {
        const MemberRow row = member_row(modules, indices_at(variables, f));
        table_file_add(&file, &row);
    }
    return table_file_commit(&file, err);
}

const ViewTable modules_table = { "modules", "each feature's module and membership", write_members,
                                  true };
