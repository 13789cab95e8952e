#include "words/resampled_wording.h"

#include "words/design_wording.h"

#include <gsl/gsl_cdf.h>

const char *wording_null(const Analysis *analysis)
{
    if (design_compares(design_of(analysis->cohort)))
        return analysis->settings.measure->in_units ? "the groups differ only in their means"
                                                    : "the groups differ only in means and SDs";
    return analysis->fit->groups[0].adjusted ? "no residuals are associated"
                                             : "no features are associated";
}

char *wording_resampling(const Analysis *analysis)
{
    if (!analysis->network)
        return NULL;
    const Permutations *permutations = analysis->network->permutations;
    if (analysis->bootstrap)
        return g_strdup_printf(
            "Intervals are the middle %.10g%% of %s bootstrap resamples%s.",
            100 * analysis->settings.level,
            text_count(replicates_succeeded(&analysis->bootstrap->replicates)).text,
            analysis->network->penalty && !test_has_p(analysis->network->test)
                ? ", which show how a penalised edge varies, not where the truth lies"
            : test_has_intervals(analysis->network->test) ? ", widened to hold the calibrated ones"
                                                          : "");
    if (!permutations)
        return NULL;
    const char *edge = design_words(analysis->cohort)->estimate;
    return g_strdup_printf(
        "Whole network, against %s permutations under the null that %s: largest %s p = %s, "
        "summed squares p = %s.",
        text_count(replicates_succeeded(&permutations->replicates)).text, wording_null(analysis),
        edge, text_probability(permutations->largest_p).text,
        text_probability(permutations->squares_p).text);
}

typedef struct {
    size_t runs, with_any;
    double least, most, below;
} Totals;

static Totals total_of(const ShuffleCheck *check, RunKind kind)
{
    Totals totals = { .least = NAN, .most = NAN };
    double below = 0;
    double tested = 0; /* runs that have any p-value */
    for (size_t i = 0; i < check->runs->len; i++) {
        const RunSummary *run = &g_array_index(check->runs, RunSummary, i);
        if (run->kind != kind)
            continue;
        totals.runs++;
        totals.with_any += run->kept > 0;
        totals.least = fmin(totals.least, run->kept);
        totals.most = fmax(totals.most, run->kept);
        if (!isnan(run->shares[0])) {
            below += run->shares[0];
            tested++;
        }
    }
    totals.below = tested > 0 ? below / tested : NAN;
    return totals;
}

char *wording_shuffle_check(const Analysis *analysis)
{
    const Totals real = total_of(analysis->shuffle_check, RUN_REAL);
    const Totals shuffled = total_of(analysis->shuffle_check, RUN_SHUFFLED);
    const Totals reseeded = total_of(analysis->shuffle_check, RUN_RESEEDED);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "Shuffled %zu times so that %s.", shuffled.runs, wording_null(analysis));
    if (!isnan(real.most))
        g_string_append_printf(text, " Your data keep %s edge%s. Shuffles that kept any: %zu",
                               text_count((size_t)real.most).text, text_plural((size_t)real.most),
                               shuffled.with_any);
    if (!isnan(real.most) && shuffled.with_any > 0)
        g_string_append_printf(text, " (at most %s edge%s)", text_count((size_t)shuffled.most).text,
                               text_plural((size_t)shuffled.most));
    g_string_append(text, isnan(real.most) ? "" : ".");
    if (!isnan(real.below + shuffled.below))
        g_string_append_printf(text,
                               " Below p = 0.05: %.1f%% of your edges, %.1f%% of shuffled ones.",
                               100 * real.below, 100 * shuffled.below);
    if (!isnan(reseeded.most))
        g_string_append_printf(
            text, " %zu other seeds for the folds keep %s%s%s.", reseeded.runs,
            text_count((size_t)reseeded.least).text, reseeded.most > reseeded.least ? " to " : "",
            reseeded.most > reseeded.least ? text_count((size_t)reseeded.most).text : " each");
    return g_string_free(text, FALSE);
}

static void note_failures(GPtrArray *notes, const ReplicateCounts *replicates)
{
    if (replicates->failed > 0)
        strings_add(notes, WARNING "%zu of %zu resamples failed and are left out; the first: %s.",
                    replicates->failed, replicates->asked, replicates->first_failure);
}

static void note_resolution(GPtrArray *notes, const Analysis *analysis, size_t done)
{
    const Threshold *threshold = &analysis->verdict->threshold;
    const Procedure *procedure = threshold->rule->procedure;
    if (!procedure || analysis->verdict->decision.kept > 0)
        return;
    const double family = threshold->rule->permutes ? 1 : (double)analysis_family_size(analysis);
    const double needed = ceil(family * procedure_factor(procedure, family) / threshold->value) - 1;
    if (needed > (double)done)
        strings_add(notes,
                    WARNING
                    "%zu permutations are too few for %s to keep a lone edge, which takes %s; %s.",
                    done, procedure->label, text_count((size_t)needed).text,
                    threshold->rule->permutes ? "raise --resamples" : "use --threshold max");
}

static void note_excess(GPtrArray *notes, const Analysis *analysis)
{
    const Threshold *threshold = &analysis->verdict->threshold;
    const Totals shuffled = total_of(analysis->shuffle_check, RUN_SHUFFLED);
    if (threshold->rule->procedure && shuffled.with_any > 0 &&
        gsl_cdf_binomial_Q((unsigned)shuffled.with_any - 1, threshold->value,
                           (unsigned)shuffled.runs) < 0.01)
        strings_add(notes,
                    WARNING "%zu of %zu shuffles kept edges, where about %.10g%% should, so this "
                            "test finds false edges in these data.",
                    shuffled.with_any, shuffled.runs, 100 * threshold->value);
}

void wording_add_resampling_notes(GPtrArray *notes, const Analysis *analysis)
{
    const Permutations *permutations = analysis->network ? analysis->network->permutations : NULL;
    if (permutations)
        note_failures(notes, &permutations->replicates);
    if (permutations && analysis->verdict)
        note_resolution(notes, analysis, replicates_succeeded(&permutations->replicates));
    if (analysis->pooled_null)
        note_failures(notes, &analysis->pooled_null->replicates);
    if (analysis->bootstrap)
        note_failures(notes, &analysis->bootstrap->replicates);
    if (analysis->shuffle_check)
        note_failures(notes, &analysis->shuffle_check->replicates);
    if (analysis->shuffle_check && analysis->verdict)
        note_excess(notes, analysis);
}
