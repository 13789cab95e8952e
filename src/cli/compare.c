/* corrlens compare */
#include "cli/verbs.h"
#include "settings/pin.h"
#include "topic/compare/comparison_table.h"
#include "words/wording.h"

static void pass_on_pinned_notes(const Request *request)
{
    g_autoptr(GPtrArray) own = wording_notes(request->analysis);
    g_autoptr(GPtrArray) pinned = wording_notes(request->analysis->pinned);
    for (size_t i = 0; i < pinned->len; i++)
        if (!g_ptr_array_find_with_equal_func(own, pinned->pdata[i], g_str_equal, NULL))
            g_string_append_printf(request->remarks, "In the pinned analysis: %s\n",
                                   (const char *)pinned->pdata[i]);
}

bool verb_compare(const Request *request, Error *err)
{
    const Analysis *analysis = request->analysis;
    AnalysisSettings pinned;
    if (!pin_settings(&analysis->settings, &pinned, err) ||
        !request_check_output(request, true, err) || !request_analyse(request, STAGES_SHOWN, err))
        return false;
    pass_on_pinned_notes(request);
    return comparison_table_write(analysis, request->settings.view.output, request->progress, err);
}
