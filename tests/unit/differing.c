#include "differing.h"

#include "analysis/edges.h"
#include "analysis/rewiring.h"

/* NOT_FOUND unless the feature is in a block that differs. The study must give its blocks' size. */
static size_t changed_block(const Synthetic *study, const Analysis *analysis, size_t feature)
{
    if (!study || study->correlation[0] == study->correlation[1])
        return NOT_FOUND;
    const size_t block =
        names_find(analysis->dataset->names, cohort_feature_name(analysis->cohort, feature)) /
        study->block;
    return block < study->blocks ? block : NOT_FOUND;
}

static void add_run(Discoveries *sums, size_t kept, size_t real_kept)
{
    sums->with_false += kept > real_kept;
    sums->false_share += kept ? (double)(kept - real_kept) / (double)kept : 0;
    sums->real_kept += real_kept;
}

static void add_features(Differing *sums, const Analysis *analysis, const Synthetic *study)
{
    const Rewiring *rewiring = rewiring_known(analysis);
    size_t real_kept = 0;
    for (size_t f = 0; f < cohort_features(analysis->cohort); f++) {
        const bool real = changed_block(study, analysis, f) != NOT_FOUND;
        *(real ? &sums->features.real : &sums->nulls) += rewiring->p[f] >= 0;
        real_kept += real && rewiring->p_adjusted[f] <= 0.05;
        sums->below_5 += !real && rewiring->p[f] < 0.05;
        sums->below_01 += !real && rewiring->p[f] < 0.001;
    }
    sums->differing += rewiring->whole_p <= 0.05;
    add_run(&sums->features, rewiring_kept(analysis, rewiring), real_kept);
}

static void add_edges(Discoveries *sums, const Analysis *analysis, const Synthetic *study)
{
    const Selection selection = { .ranking = BY_KEY,
                                  .most = family_size(family_of(analysis->cohort)),
                                  .cut = &analysis->verdict->decision.cut };
    EdgeList kept = { 0 };
    require(analysis_select(analysis, &selection, &kept, NULL, NULL));
    require(kept.count == analysis->verdict->decision.kept);
    size_t real_kept = 0;
    for (size_t i = 0; i < kept.count; i++) {
        const size_t block = changed_block(study, analysis, kept.edges[i].from);
        real_kept +=
            block != NOT_FOUND && block == changed_block(study, analysis, kept.edges[i].to);
    }
    if (changed_block(study, analysis, 0) != NOT_FOUND)
        sums->real += study->blocks * family_size(family_all(study->block));
    add_run(sums, kept.count, real_kept);
    g_free(kept.edges);
}

void differing_add(Differing *sums, Analysis *analysis, const Synthetic *study)
{
    if (!analysis_run(analysis, STAGE_VERDICT, NULL, NULL) || !rewiring_test(analysis, NULL, NULL))
        return;
    sums->runs++;
    add_features(sums, analysis, study);
    if (analysis->verdict->threshold.rule->pools)
        add_edges(&sums->edges, analysis, study);
}

Differing differing_run(const Synthetic *study, size_t runs, uint32_t seed)
{
    g_autofree char *line = g_strconcat("--group g ", study->options, NULL);
    g_autoptr(Analysis) blank = analysis_of_line(line);
    Differing sums = { 0 };
    for (uint32_t run = 0; run < runs; run++) {
        g_autoptr(Analysis) analysis = analysis_derive(blank, &blank->settings, blank->demand);
        analysis->dataset = synthetic_dataset(study, seed + run);
        differing_add(&sums, analysis, study);
    }
    return sums;
}
