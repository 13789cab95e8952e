/* corrlens simulate */
#include "cli/verbs.h"
#include "topic/simulate/simulation_table.h"
#include "topic/simulate/simulation_wording.h"

static void summarise(const Simulation *simulation, GString *text)
{
    g_autoptr(Names) estimands = names_new();
    for (size_t r = 0; r < simulation->row_count; r++) {
        const char *estimand = simulation->rows[r].estimand;
        if (estimand && names_exact(estimands, estimand) == NOT_FOUND) {
            names_add(estimands, estimand);
            g_string_append_printf(text, "The edge: %s.\n", estimand);
        }
    }
    g_autofree char *plan = simulation_describe(simulation);
    g_autofree char *bias = simulation_define(simulation, METRIC_BIAS);
    g_autofree char *seeds = simulation_seeds(simulation);
    g_string_append_printf(text, "%s\nThe bias is %s.\n%s\n", plan, bias, seeds);
    const Settings *settings = &simulation->experiment.settings;
    if (settings->analysis.knobs[KNOB_SEED] != settings->analysis.demo->knobs[KNOB_SEED].initial)
        g_string_append(text, "The knob seed has no effect here; --seed draws the datasets.\n");
}

static Simulation *simulate_on_record(const Request *request, const Listing *listing,
                                      GPtrArray *written, Error *err)
{
    const Settings *settings = &request->settings;
    Experiment experiment;
    if (!experiment_read(settings, &experiment, err))
        return NULL;
    g_autoptr(Simulation) simulation = simulation_new(&experiment);
    return simulation_record(simulation, listing, settings->simulation.records, written,
                             request->progress, err)
               ? g_steal_pointer(&simulation)
               : NULL;
}

bool verb_simulate(const Request *request, Error *err)
{
    const Settings *settings = &request->settings;
    if (!request_check_output(request, true, err))
        return false;
    g_autoptr(Listing) listing = listing_new(request->analysis, settings, 0, NULL, NULL);
    g_autoptr(GPtrArray) written = strings_new();
    g_autoptr(Simulation) simulation = settings->simulation.records
                                           ? simulate_on_record(request, listing, written, err)
                                           : simulation_run(settings, request->progress, err);
    if (!simulation)
        return false;
    summarise(simulation, request->remarks);
    g_autoptr(GPtrArray) notes = simulation_notes(simulation);
    for (size_t i = 0; i < written->len; i++) {
        g_autofree char *path = text_clean(written->pdata[i]);
        strings_add(notes, "Wrote %s", path);
    }
    if (written->len == 0 && simulation_failures(simulation) > 0)
        strings_add(notes, "--records DIR writes each attempt with its seeds and its error.");
    request_pass_on(request, notes);
    return simulation_table_write(simulation, listing, settings->view.output, err);
}
