/* A row for each module, with its features' memberships and its eigengene in each sample. */
#include "module/module_wording.h"
#include "topic/figures.h"
#include "words/wording.h"

enum { USUAL_ROWS = 30 };

typedef struct {
    const Modules *modules;
    size_t first, count;
    bool is_spread; /* its points are spread up and down their row, so that fewer overlap */
} ModuleRows;

static double height_of(ModuleRows rows, size_t row, size_t point)
{
    const double golden = 0.6180339887; /* its multiples fill an interval evenly */
    return (double)row + (rows.is_spread ? 0.6 * (fmod((double)point * golden, 1) - 0.5) : 0);
}

static Panel *add_panel(Figure *figure, ModuleRows rows, const char *axis)
{
    Panel *panel = figure_add_panel(figure);
    panel->x_label = g_strdup(axis);
    panel->guide = 0;
    panel->rows = strings_new();
    for (size_t k = rows.first; k < rows.first + rows.count; k++)
        strings_add(panel->rows, "M%zu (%s)", k + 1,
                    text_count(rows.modules->list[k].members->len).text);
    return panel;
}

static void add_memberships(Figure *figure, ModuleRows rows)
{
    Panel *panel = add_panel(figure, rows, "each feature’s membership");
    Layer *layer = panel_add_layer(panel, MARK_CIRCLE, INK_BLUE, NULL);
    layer->is_cloud = true;
    panel->x = (Range){ -1, 1 };
    for (size_t row = 0; row < rows.count; row++) {
        const Module *module = &rows.modules->list[rows.first + row];
        for (size_t i = 0; i < module->members->len; i++)
            panel_add_point(panel, layer,
                            rows.modules->membership[modules_variable(rows.modules, module, i)],
                            height_of(rows, row, i));
    }
}

static void add_eigengenes(Figure *figure, ModuleRows rows)
{
    Panel *panel = add_panel(figure, rows, "each sample’s eigengene, in SDs");
    Layer *layer = panel_add_layer(panel, MARK_CIRCLE, INK_ORANGE, NULL);
    layer->is_cloud = true;
    const size_t samples = fit_samples(rows.modules->fit);
    for (size_t k = 0; k < rows.modules->count; k++)
        for (size_t j = 0; j < samples; j++) {
            const double value = rows.modules->list[k].eigengene[j];
            range_include(&panel->x, value);
            if (k >= rows.first && k < rows.first + rows.count)
                panel_add_point(panel, layer, value, height_of(rows, k - rows.first, j));
        }
}

static void add_notice(Figure *figure)
{
    Panel *panel = figure_add_panel(figure);
    panel->no_axes = true;
    panel->x = panel->y = (Range){ -1, 1 };
    panel_add_line(panel, panel_add_layer(panel, MARK_SEGMENT, INK_FAINT, NULL),
                   (Point){ -0.2, -0.2 }, (Point){ 0.2, -0.2 });
    panel_add_label(panel, (Point){ 0, 0 }, "no modules", INK_PLAIN, 0);
}

static Figure *modules_figure(const FigureInput *input, Error *err G_GNUC_UNUSED)
{
    const Modules *modules = input->listing->analysis->modules;
    g_autofree char *summary = modules_summary(modules);
    const size_t first = input->is_compact ? input->first : 0;
    const ModuleRows rows = {
        modules, first, MIN(input->is_compact ? input->count : USUAL_ROWS, modules->count - first),
        input->columns == 0
    };
    Figure *figure = figure_new();
    figure->title = wording_title(input->listing->analysis);
    figure->note = g_strdup_printf("%s %sSizes are in brackets. %s", summary,
                                   rows.count < modules->count ? "These are the largest. " : "",
                                   modules_terms);
    if (modules->count == 0)
        add_notice(figure);
    if (modules->count > 0 && !input->is_compact)
        add_memberships(figure, rows);
    if (modules->count > 0)
        add_eigengenes(figure, rows);
    return figure;
}

const FigureKind modules_kind = {
    .name = "modules",
    .means = "each module's memberships and eigengene",
    .needs = STAGE_MODULES,
    .build = modules_figure,
};
