/* From a dataset to a cohort: what is dropped, in what order, and what is chosen on the way. */
#include "prepare/auto_transform.h"
#include "prepare/cohort_ends.h"
#include "prepare/cohort_values.h"
#include "prepare/groups.h"
#include "prepare/low_values.h"
#include "prepare/people.h"
#include "prepare/rare.h"

#include <math.h>

enum { FEWEST_SAMPLES = 3, LEAST_COUNT = 10 };

/* Under --min-present auto, the shares of the samples that must have a value, and a count. */
static const double usual_presence = 0.5, usual_prevalence = 0.25;
static const double dominant_share = 0.1;

typedef struct {
    Cohort *cohort;
    const CohortOptions *options;
    Losses losses;  /* its dataset has the values to use: the cohort's, or `filled` */
    Dataset filled; /* a shallow copy that owns its values; those are NULL until it is needed */
} Build;

static void build_clear(Build *build)
{
    gsl_matrix_free(build->filled.values);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Build, build_clear)

static bool drop_lacking(Build *build, Error *err)
{
    const Scope *scope = build->cohort->scope;
    missing_drop_lacking(&build->losses, scope->group);
    if (scope->group != NOT_FOUND && !scope->is_along &&
        !groups_choose(build->cohort, build->options->scope.group, err))
        return false;
    missing_drop_lacking(&build->losses, scope->cluster);
    for (size_t c = 0; c < scope->covariates->len; c++)
        missing_drop_lacking(&build->losses, indices_at(scope->covariates, c));
    return scope->features->len >= 2 ||
           fail(err, "a network needs two numeric features, and there %s",
                scope->features->len ? "is only one" : "are none");
}

static bool check_enough(const Scope *scope, Error *err)
{
    return (scope->features->len >= 2 && scope->samples->len >= FEWEST_SAMPLES) ||
           fail(err,
                "too little to work on: %u complete sample%s of %u feature%s; see what is "
                "missing with 'corrlens describe', or change --missing",
                scope->samples->len, text_plural(scope->samples->len), scope->features->len,
                text_plural(scope->features->len));
}

static void drop_scarce(Build *build, MissingRule rule)
{
    Cohort *cohort = build->cohort;
    const MinPresent asked = build->options->min_present;
    const double usual = rule == MISSING_AUTO || rule == MISSING_HALF_MINIMUM ? usual_presence : 0;
    if (missing_drop_scarce(&build->losses, asked.is_given ? asked.share : usual) &&
        !asked.is_given) {
        cohort->choices.min_present = usual;
        cohort->choices.min_present_reason = "some features are mostly missing";
    }
}

static bool fill_low_values(Build *build, bool all, Error *err)
{
    Cohort *cohort = build->cohort;
    if (!all && !cohort->dataset->below_limit)
        return true;
    build->filled = *cohort->dataset;
    build->filled.values = low_values_fill(cohort->dataset, all, err);
    if (!build->filled.values)
        return false;
    build->losses.dataset = &build->filled;
    const size_t count = missing_count(cohort->dataset, cohort->scope) -
                         missing_count(&build->filled, cohort->scope);
    if (count > 0)
        strings_add(cohort->notes, "%s value%s %s set to half of the feature's least value%s.",
                    text_count(count).text, text_plural(count),
                    all ? "that the file does not give" : "below a limit of detection",
                    all ? "" : " (but at most one SD below that value)");
    return true;
}

static void choose_missing_rule(Build *build)
{
    const Scope *scope = build->cohort->scope;
    CohortChoices *choices = &build->cohort->choices;
    const size_t top = build->options->top_variance;
    choices->missing = MISSING_COMMON;
    if (missing_count(build->losses.dataset, scope) == 0)
        return;
    choices->missing = missing_cheap_rule(build->losses.dataset, scope);
    if (choices->missing == MISSING_DROP_FEATURES &&
        ends_would_lose(&build->losses, build->cohort->ends, CHEAP_FEATURES))
        choices->missing = MISSING_PAIRWISE;
    if (choices->missing != MISSING_PAIRWISE) {
        choices->missing_reason = choices->missing == MISSING_DROP_SAMPLES
                                      ? "few samples are incomplete"
                                      : "few features are incomplete";
        return;
    }
    choices->features_with_gaps = ends_as_features(
        scope, build->cohort->ends, top ? MIN(top, scope->features->len) : scope->features->len);
    choices->missing_reason = "dropping the gaps would lose too much";
    if (choices->features_with_gaps > build->options->most_with_gaps) {
        choices->missing = MISSING_COMMON;
        choices->missing_reason = build->options->why_no_gaps;
    }
}

static bool settle_missing(Build *build, Error *err)
{
    Cohort *cohort = build->cohort;
    CohortChoices *choices = &cohort->choices;
    const size_t features = cohort_features(cohort);
    MissingRule rule = build->options->missing;
    if (rule == MISSING_AUTO) {
        choices->follow_inference |= missing_count(cohort->dataset, cohort->scope) > 0;
        rule = build->options->is_classical ? MISSING_COMMON : rule;
    }
    drop_scarce(build, rule);
    const bool fills_all = rule == MISSING_HALF_MINIMUM;
    if (!fill_low_values(build, fills_all, err))
        return false;
    choices->missing = rule;
    if (rule == MISSING_AUTO)
        choose_missing_rule(build);
    if (choices->missing == MISSING_COMMON)
        ends_complete(&build->losses, cohort->ends);
    /* A trait is not filled in. */
    missing_drop(&build->losses, fills_all ? MISSING_DROP_SAMPLES : choices->missing);
    cohort->features_lost = features - cohort_features(cohort);
    return (!cohort->ends ||
            ends_check(&build->losses, cohort->ends, cohort->scope->features, err)) &&
           check_enough(cohort->scope, err);
}

static void choose_transform(Build *build, const Assay *assay)
{
    Cohort *cohort = build->cohort;
    const char *reason = NULL;
    const Transform *suited = auto_transform(assay, cohort->scope, &reason);
    cohort->choices.follow_inference |= suited->apply != NULL;
    cohort->transform = build->options->is_classical ? &transforms[TRANSFORM_NONE] : suited;
    cohort->choices.transform_reason = build->options->is_classical ? NULL : reason;
}

/* A sample with no counts has no library size. */
static void drop_empty_samples(Build *build, const Assay *assay)
{
    g_autofree double *totals = assay_totals(assay);
    g_autofree bool *goes = NEW(bool, assay->samples->len);
    for (size_t i = 0; i < assay->samples->len; i++)
        goes[i] = totals[i] == 0;
    losses_drop_samples(&build->losses, goes, "dropped with only zeros");
}

static void note_traits(const Cohort *cohort)
{
    g_autoptr(GPtrArray) traits = strings_new();
    for (size_t f = 0; f < cohort_features(cohort); f++)
        if (!cohort->in_assay[indices_at(cohort->scope->features, f)])
            strings_add(traits, "%s", cohort_feature_name(cohort, f));
    notes_add_names(cohort->notes, traits, "feature", "taken as a trait, and so not normalised");
}

/* A part that is a large share of the plain total moves every other part's share with it. */
static void note_dominance(const Cohort *cohort, const Assay *assay)
{
    const size_t n = assay->samples->len;
    g_autoptr(GPtrArray) names = strings_new();
    for (size_t k = 0; k < assay->parts->len; k++) {
        double share = 0;
        for (size_t i = 0; i < n; i++)
            share += fmax(assay_value(assay, k, i), 0) / cohort->sizes.of_sample[i] / (double)n;
        if (share > dominant_share)
            strings_add(names, "%s", names_at(assay->dataset->names, indices_at(assay->parts, k)));
    }
    notes_add_names(cohort->notes, names, "feature",
                    "with over a tenth of the counts, which under logcpm makes the others "
                    "correlate (--transform tmm does not)");
}

static double prevalence(const CohortOptions *options)
{
    return options->min_present.is_given ? options->min_present.share : usual_prevalence;
}

static bool normalise(Build *build, const Assay *assay, Error *err)
{
    Cohort *cohort = build->cohort;
    if (assay->parts->len < 2)
        return fail(err,
                    "%s compares the features of one assay, and these are traits; use "
                    "--transform none",
                    cohort->transform->name);
    if (!values_check(cohort, assay->dataset, err))
        return false;
    drop_empty_samples(build, assay);
    if (!check_enough(cohort->scope, err))
        return false;
    cohort->sizes = cohort->transform->find_sizes(assay, prevalence(build->options));
    cohort->closure = cohort->sizes.closure;
    note_traits(cohort);
    if (cohort->transform->find_sizes == sizes_total)
        note_dominance(cohort, assay);
    return true;
}

static double least_count(const Cohort *cohort, const CohortOptions *options)
{
    if (options->min_count.is_given)
        return options->min_count.count;
    return cohort->transform->keeps == KEEPS_COUNTED && prevalence(options) > 0 ? LEAST_COUNT : 0;
}

/* Whether a share given in --min-present is asked of the counts too. */
static bool has_counts(const Cohort *cohort, const CohortOptions *options)
{
    return cohort->transform->keeps != KEEPS_ALL || cohort->choices.assay != ASSAY_OTHER ||
           least_count(cohort, options) > 0;
}

static bool drop_rare(Build *build, Error *err)
{
    Cohort *cohort = build->cohort;
    const bool is_given = build->options->min_present.is_given;
    const Keeps keeps = cohort->transform->keeps;
    const double least = least_count(cohort, build->options);
    if (is_given ? !has_counts(cohort, build->options) : keeps == KEEPS_ALL && least == 0)
        return true;
    const GArray *members[MOST_GROUPS];
    for (size_t g = 0; g < MOST_GROUPS; g++)
        members[g] = cohort->groups[g].members;
    const RareRule rule = { .share = prevalence(build->options),
                            .least_count = least,
                            .sizes = keeps == KEEPS_COUNTED ? cohort->sizes.of_sample : NULL,
                            .members = members,
                            .groups = cohort->group_count,
                            .applies = cohort->in_assay };
    const size_t before = cohort_features(cohort);
    if (!rare_drop(&build->losses, &rule, err))
        return false;
    if (!is_given && cohort_features(cohort) < before) {
        cohort->choices.min_present = rule.share;
        cohort->choices.min_present_reason = "features that are mostly zero would all correlate";
    }
    return true;
}

static bool needs_assay(const Cohort *cohort, const CohortOptions *options)
{
    const Transform *transform = cohort->transform;
    return !options->is_never_checked || transform == &transforms[TRANSFORM_AUTO] ||
           transform->find_sizes || transform->keeps != KEEPS_ALL ||
           options->min_present.is_given || options->min_count.is_given;
}

static bool settle_transform(Build *build, Error *err)
{
    Cohort *cohort = build->cohort;
    cohort->in_assay = NEW(bool, dataset_variables(cohort->dataset));
    if (!needs_assay(cohort, build->options))
        return true;
    g_autoptr(Assay) assay = cohort_assay(cohort, build->losses.dataset);
    cohort->choices.assay = assay->kind;
    for (size_t k = 0; k < assay->parts->len; k++)
        cohort->in_assay[indices_at(assay->parts, k)] = true;
    if (cohort->transform == &transforms[TRANSFORM_AUTO])
        choose_transform(build, assay);
    return !cohort->transform->find_sizes || normalise(build, assay, err);
}

static bool find_people(Cohort *cohort, const CohortOptions *options, Error *err)
{
    if (!people_find(cohort->dataset, cohort->scope, options->scope.cluster, &cohort->people, err))
        return false;
    cohort->units = g_memdup2(cohort->people, cohort->scope->samples->len * sizeof(size_t));
    return true;
}

/* It goes first, so that the first table is prepared on the samples that stay. */
static bool prepare_second(const Build *first, Cohort *second, Error *err)
{
    CohortOptions options = *first->options;
    options.components = 0;
    const Dataset *source = first->losses.dataset;
    Build build = { second, &options,
                    .losses = { source, second->scope, second->notes, second->why_gone } };
    if (!settle_transform(&build, err) || !groups_assign_members(second, err) ||
        !drop_rare(&build, err) || !values_gather(second, source, &options, err)) {
        error_prefix(err, "--with");
        return false;
    }
    cohort_follow_second(first->cohort, second);
    return true;
}

static bool build_cohort(Build *build, Error *err)
{
    Cohort *cohort = build->cohort;
    if (!ends_choose(&build->losses, &build->options->ends, &cohort->ends, err) ||
        !drop_lacking(build, err) || !settle_missing(build, err))
        return false;
    g_autoptr(GArray) columns = cohort_set_aside(cohort, END_COLUMN);
    g_autoptr(Cohort) second = cohort_split_second(cohort);
    if ((second && !prepare_second(build, second, err)) || !settle_transform(build, err) ||
        !find_people(cohort, build->options, err))
        return false;
    const bool dropped_scarce = cohort->choices.min_present_reason;
    if (!groups_assign_members(cohort, err) || !drop_rare(build, err))
        return false;
    /* No one share stands for both of auto's, so the notes alone give them. */
    if (dropped_scarce &&
        (has_counts(cohort, build->options) || (second && has_counts(second, build->options))))
        cohort->choices.min_present_reason = NULL;
    if (!values_gather(cohort, build->losses.dataset, build->options, err) ||
        (!build->options->scope.cluster && !people_check_values(cohort, err)) ||
        !cohort_arrange_ends(cohort, &build->losses, columns, second, err))
        return false;
    cohort->has_gaps = cohort->choices.missing == MISSING_PAIRWISE &&
                       missing_count(build->losses.dataset, cohort->scope) > 0;
    return values_finish(cohort, build->options, err);
}

Cohort *cohort_new(Dataset *dataset, const CohortOptions *options, Error *err)
{
    g_autoptr(Cohort) cohort = cohort_begin(dataset, options->transform);
    cohort->scope = scope_new(dataset, &options->scope, err);
    if (!cohort->scope)
        return NULL;
    if (options->scope.subsample)
        g_ptr_array_add(cohort->notes,
                        scope_describe_subsample(cohort->scope, dataset, &options->scope));
    notes_add_names(cohort->notes, cohort->scope->unknown_features, "name",
                    "in --features skipped, for not being in the data");
    cohort->why_gone = NEW(const char *, dataset_variables(dataset));
    g_auto(Build) build = { cohort, options,
                            .losses = { dataset, cohort->scope, cohort->notes, cohort->why_gone } };
    return build_cohort(&build, err) ? g_steal_pointer(&cohort) : NULL;
}

bool cohort_serves(const Cohort *cohort, const CohortOptions *own, const CohortOptions *other)
{
    const size_t p = cohort->choices.features_with_gaps;
    return (own->is_classical == other->is_classical || !cohort->choices.follow_inference) &&
           (p > own->most_with_gaps) == (p > other->most_with_gaps) &&
           (p <= own->most_with_gaps || own->why_no_gaps == other->why_no_gaps);
}
