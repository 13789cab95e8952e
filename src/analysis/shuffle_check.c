#include "analysis/shuffle_check.h"

#include "analysis/replicates.h"
#include "base/numeric.h"

#include <string.h>

enum { SHUFFLES = 100, SHUFFLES_OF_MANY = 20, MANY_EDGES = 1000000, SEEDS = 20 };
enum { KEPT, LEAST_P, SHARES, MEASURES = SHARES + P_BINS };

static const Demand every_p = { .reads = READS_EVERY_P, .listed = 1, .is_resample = true };

typedef struct {
    Replication replication;
    RunKind kind;
    GArray *runs;
} ShuffleRuns;

static void summarise(const Network *network, const Scan *scan, const Verdict *verdict, double *out)
{
    const KeyHistogram *histogram = scan->histogram;
    const Decision *decision = &verdict->decision;
    vector_fill(out, MEASURES, NAN);
    if (decision->decides)
        out[KEPT] = (double)decision->kept;
    if (!test_has_p(network->test) || scan->strongest.count == 0)
        return;
    out[LEAST_P] = key_probability(network->test->null_distribution, scan->strongest.edges[0].key);
    for (size_t share = 0, bin = KEY_BINS; share < P_BINS; share++) {
        size_t count = 0;
        for (const size_t end =
                 key_bin_reaching(network->test->null_distribution, (double)(share + 1) / P_BINS);
             bin > end;)
            count += key_histogram_count(histogram, --bin);
        out[SHARES + share] = (double)count / (double)key_histogram_total(histogram);
    }
}

static bool measure(const Replication *replication G_GNUC_UNUSED, Analysis *replicate, double *out,
                    Progress *progress, Error *err)
{
    if (!analysis_run(replicate, STAGE_VERDICT, progress, err))
        return false;
    summarise(replicate->network, replicate->scan, replicate->verdict, out);
    return true;
}

static bool measure_real(const Analysis *analysis, double *out, Progress *progress, Error *err)
{
    const ScanRequest request = { analysis->network, analysis->settings.threshold, every_p };
    g_autoptr(Scan) scan = scan_extend(analysis->scan, &request, progress, err);
    if (scan)
        summarise(analysis->network, scan, analysis->verdict, out);
    return scan != NULL;
}

static void merge(Replication *replication, const ReplicateValues *batch, size_t count)
{
    const ShuffleRuns *self = (const ShuffleRuns *)replication;
    for (const ReplicateValues *one = batch; one < batch + count; one++) {
        RunSummary run = {
            self->kind, one->number, one->values[KEPT], one->values[LEAST_P], { 0 }
        };
        memcpy(run.shares, one->values + SHARES, sizeof run.shares);
        g_array_append_val(self->runs, run);
    }
}

static bool can_shuffle(const Analysis *analysis, Error *err)
{
    if (analysis->settings.method == METHOD_PERMUTATION)
        return fail_usage(
            err, "a permutation test is a shuffle already; choose another --inference to check");
    if (!analysis->verdict->decision.decides && !test_has_p(analysis->network->test))
        return fail_usage(
            err,
            "with no p-values and no kept edges there is nothing to compare; choose a --threshold");
    return settings_check_shuffling(&analysis->settings, err);
}

ShuffleCheck *shuffle_check_new(const Analysis *analysis, Progress *progress, Error *err)
{
    if (!can_shuffle(analysis, err))
        return NULL;
    g_autoptr(ShuffleCheck) check = g_atomic_rc_box_new0(ShuffleCheck);
    check->runs = g_array_new(FALSE, FALSE, sizeof(RunSummary));
    ShuffleRuns self = { { analysis, "shuffling", DRAW_UNDER_NULL, every_p, MEASURES, measure,
                           merge, .least_batch = 0 },
                         RUN_REAL,
                         check->runs };
    double real[MEASURES];
    if (!measure_real(analysis, real, progress, err))
        return NULL;
    merge(&self.replication, &(ReplicateValues){ 0, real }, 1);

    self.kind = RUN_SHUFFLED;
    const bool many = family_size(analysis_source(analysis)->family) > MANY_EDGES;
    const size_t count =
        settings_resamples(&analysis->settings, many ? SHUFFLES_OF_MANY : SHUFFLES);
    if (!replicates_run(&self.replication, count, &check->replicates, progress, err))
        return NULL;

    self.kind = RUN_RESEEDED;
    self.replication.draw_kind = DRAW_SAME_COHORT;
    self.replication.phase = "dealing other folds";
    ReplicateCounts seeds;
    if (analysis->fit->groups[0].adjusted && analysis->settings.folds.scheme == FOLDS_RANDOM &&
        !replicates_run(&self.replication, SEEDS, &seeds, progress, err))
        return NULL;
    return g_steal_pointer(&check);
}
