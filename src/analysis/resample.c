#include "analysis/resample.h"

#include "analysis/score.h"

enum { MOST_BOOTSTRAP_FEATURES = 1000, MOST_PERMUTED_FEATURES = 5000 };

static bool check_size(const Analysis *analysis, Error *err)
{
    const bool permutes = analysis->settings.resampling == RESAMPLING_PERMUTATION;
    const size_t most = permutes ? MOST_PERMUTED_FEATURES : MOST_BOOTSTRAP_FEATURES;
    return analysis->settings.resampling == RESAMPLING_NONE ||
           cohort_features(analysis->cohort) <= most ||
           fail(
               err,
               "--inference %s keeps numbers for every edge, and takes at most %s features; choose "
               "some with --top-variance",
               analysis->settings.text[SET_INFERENCE], text_count(most).text);
}

bool resample_run(Analysis *analysis, Stage last, size_t hold, Progress *progress, Error *err)
{
    const Resampling resampling = analysis->settings.resampling;
    if (!analysis_run(analysis, MIN(last, STAGE_FIT), hold, progress, err))
        return false;
    if (last <= STAGE_FIT)
        return true;
    if (!check_size(analysis, err))
        return false;
    if (resampling == RESAMPLING_PERMUTATION && !analysis->network) {
        analysis->network = permutation_network(analysis, hold, progress, err);
        if (!analysis->network)
            return false;
    }
    if (!analysis_run(analysis, last == STAGE_SHUFFLE ? STAGE_VERDICT : last, hold, progress, err))
        return false;
    if (last >= STAGE_VERDICT && !score_analysis(analysis, progress, err))
        return false;
    if (resampling == RESAMPLING_BOOTSTRAP && !analysis->bootstrap && last >= STAGE_VERDICT) {
        analysis->bootstrap = bootstrap_new(analysis, progress, err);
        if (!analysis->bootstrap)
            return false;
    }
    if (last == STAGE_SHUFFLE && !analysis->shuffle_check)
        analysis->shuffle_check = shuffle_check_new(analysis, progress, err);
    return last != STAGE_SHUFFLE || analysis->shuffle_check;
}
