#include "topic/simulate/lab.h"

#include "settings/command_line.h"

typedef struct {
    Answer inquiry;
    Simulation *simulation;
} Lab;

const Simulation *lab_simulation(const Answer *answer)
{
    return ((const Lab *)answer)->simulation;
}

static char *usual_sizes(const AnalysisSettings *settings)
{
    const size_t n = demo_size(settings->demo, settings->knobs);
    size_t sizes[] = { n / 2, n + n / 2 };
    for (size_t s = 0; s < G_N_ELEMENTS(sizes); s++) {
        AnalysisSettings sized = *settings;
        if (!demo_set_size(sized.demo, sizes[s], sized.knobs, NULL))
            sizes[s] = n;
    }
    return sizes[0] == sizes[1] ? NULL : g_strdup_printf("%zu,%zu", sizes[0], sizes[1]);
}

static char *usual_comparison(const Analysis *analysis)
{
    const AnalysisSettings *settings = &analysis->settings;
    const Removal removal = analysis_removal(analysis);
    if (removal == REMOVES_FITTED_MEAN && !settings->demo->adjusting_harms)
        return g_strdup_printf("basis=%s,intercept", analysis_setting_text(settings, SET_BASIS));
    if (removal == REMOVES_CONSTANT && settings->basis_terms == 0)
        return g_strdup("basis=quadratic,intercept");
    if (removal == REMOVES_TRUE_MEAN)
        return g_strdup("mean=true,fitted");
    const bool plain = test_has_p(analysis->network->test) && !settings_use_resampling(settings);
    return g_strdup(plain ? "inference=calibrated,classical" : "none");
}

Settings lab_settings(const Listing *listing)
{
    Settings settings = listing_settings(listing);
    if (!settings.analysis.demo)
        return settings;
    g_autofree char *sizes = usual_sizes(&settings.analysis);
    g_autofree char *comparison = usual_comparison(listing->analysis);
    if (!settings.simulation.sizes)
        settings.simulation.sizes = g_intern_string(sizes);
    if (!settings.simulation.compare)
        settings.simulation.compare = g_intern_string(comparison);
    return settings;
}

static void lab_clear(Answer *inquiry)
{
    simulation_free(((Lab *)inquiry)->simulation);
}

static Answer *run(const Query *query, const Answer *earlier, Progress *progress, Error *err)
{
    const Simulation *before = earlier ? lab_simulation(earlier) : NULL;
    const Settings settings = lab_settings(query->listing);
    Experiment experiment;
    if (before && settings_equal(&settings, &before->experiment.settings))
        experiment = before->experiment;
    else if (!experiment_read(&settings, &experiment, err))
        return NULL;
    experiment.finds_remainder = true;
    g_autoptr(Simulation) simulation = simulation_resume(&experiment, before);
    if (!simulation_finished(simulation) && !simulation_step(simulation, NULL, progress, err))
        return NULL;
    Lab *lab = NEW_ANSWER(Lab, query, lab_clear);
    lab->inquiry.unfinished = !simulation_finished(simulation);
    lab->simulation = g_steal_pointer(&simulation);
    return &lab->inquiry;
}

const InquiryKind lab_inquiry = { .run = run };
