/* corrlens save */
#include "cli/verbs.h"
#include "settings/inputs.h"
#include "settings/saved.h"
#include "table/output.h"

/* The analysis is run first, so that what is saved will open. */
bool verb_save(const Request *request, Error *err)
{
    const Analysis *analysis = request->analysis;
    const Settings *settings = &request->settings;
    const char *path = settings->view.output;
    if (!path || !saved_is_named(path))
        return fail_usage(err, "save needs a name that ends in .corrlens: -o FILE.corrlens");
    if (!saved_check(settings, err) || !output_check_analysis(path, &settings->analysis, err) ||
        !request_analyse(request, STAGES_SHOWN, err))
        return false;
    Settings summed = *settings;
    inputs_record_sums(&summed.analysis, analysis->dataset, analysis->list_stamps);
    return output_save_analysis(path, &summed, err);
}
