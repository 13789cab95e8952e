#include "differing.h"

#include "analysis/rewiring.h"

static bool is_rewired(const Synthetic *study, const Analysis *analysis, size_t feature)
{
    if (!study || study->correlation[0] == study->correlation[1])
        return false;
    const size_t original =
        names_find(analysis->dataset->names, cohort_feature_name(analysis->cohort, feature));
    return !study->blocks || original < study->blocks * (study->block ? study->block : 10);
}

void rewiring_outcome_add(RewiringOutcome *outcome, Analysis *analysis, const Synthetic *study)
{
    const Rewiring *rewiring = analysis_run(analysis, STAGE_NETWORK, NULL, NULL)
                                   ? rewiring_test(analysis, NULL, NULL)
                                   : NULL;
    if (!rewiring)
        return;
    size_t false_kept = 0;
    for (size_t f = 0; f < cohort_features(analysis->cohort); f++) {
        const bool real = is_rewired(study, analysis, f);
        *(real ? &outcome->real : &outcome->nulls) += rewiring->p[f] >= 0;
        *(real ? &outcome->real_kept : &false_kept) += rewiring->p_adjusted[f] <= 0.05;
        outcome->below_5 += !real && rewiring->p[f] < 0.05;
        outcome->below_01 += !real && rewiring->p[f] < 0.001;
    }
    outcome->runs++;
    outcome->differing += rewiring->whole_p <= 0.05;
    outcome->with_false += false_kept > 0;
}

RewiringOutcome rewiring_run(const Synthetic *study, size_t runs, uint32_t seed)
{
    g_autofree char *line = g_strconcat("--group g ", study->options, NULL);
    g_autoptr(Analysis) blank = analysis_of_line(line);
    RewiringOutcome outcome = { 0 };
    for (uint32_t run = 0; run < runs; run++) {
        g_autoptr(Analysis) analysis = analysis_derive(blank, &blank->settings, blank->demand);
        analysis->dataset = synthetic_dataset(study, seed + run);
        rewiring_outcome_add(&outcome, analysis, study);
    }
    return outcome;
}
