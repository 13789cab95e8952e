#include "topic/simulate/experiment.h"

#include "analysis/stages.h"
#include "settings/command_line.h"
#include "words/wording.h"

#include <string.h>

static bool add_size(Experiment *experiment, const char *text, Error *err)
{
    double size = 0;
    if (!text_to_number(text, &size) || size < 1 || size > INT32_MAX || size != floor(size))
        return fail_usage(err, "'%s' is no sample size; write whole numbers, as in 100,300", text);
    if (experiment->size_count == MOST_SIZES)
        return fail_usage(err, "give at most %d sizes", MOST_SIZES);
    experiment->sizes[experiment->size_count++] = (size_t)size;
    return true;
}

static bool read_sizes(Experiment *experiment, Error *err)
{
    const char *text = experiment->settings.simulation.sizes;
    const AnalysisSettings *analysis = &experiment->settings.analysis;
    if (!text)
        experiment->sizes[experiment->size_count++] =
            analysis->subsample ? analysis->subsample : demo_size(analysis->demo, analysis->knobs);
    g_auto(GStrv) each = g_strsplit(text ? text : "", ",", -1);
    for (size_t i = 0; each[i]; i++) {
        if (!add_size(experiment, g_strstrip(each[i]), err)) {
            error_prefix(err, "--sizes");
            return false;
        }
    }
    return true;
}

static bool add_variant(Experiment *experiment, SettingId id, const char *value, Error *err)
{
    if (!*value || experiment->variant_count == MOST_VARIANTS)
        return fail_usage(err, "give from 1 to %d values, none of them empty", MOST_VARIANTS);
    Variant *variant = &experiment->variants[experiment->variant_count++];
    *variant = (Variant){ g_intern_string(value), experiment->settings, { 0 } };
    g_autofree char *text =
        id == SET_KNOB ? g_strconcat(experiment->compared, "=", value, NULL) : g_strdup(value);
    if (!settings_set(&variant->settings, id, text, err))
        return false;
    for (const Variant *other = experiment->variants; other < variant; other++)
        if (settings_equal(&other->settings, &variant->settings))
            return fail_usage(err, "%s and %s are the same", other->label, value);
    return true;
}

/* A demo's knob hides a setting of the same name. The knob seed does not, as data_seed sets it. */
static bool find_compared(const Experiment *experiment, SettingId *id, Error *err)
{
    const char *name = experiment->compared;
    const size_t knob = demo_find_knob(experiment->settings.analysis.demo, name);
    if (text_among(name, "n"))
        return fail_usage(err, "sample sizes go in --sizes");
    *id = knob != NOT_FOUND && knob != KNOB_SEED ? SET_KNOB : setting_find(name);
    if (*id == SETTING_COUNT)
        return fail_usage(err, "'%s' is neither a setting nor one of the demo's knobs", name);
    const bool bears = setting_table[*id].kind == SETTING_OF_EDGES && *id != SET_REFERENCE;
    return bears || knob != NOT_FOUND ||
           fail_usage(err, "%s is no choice of the analysis; compare one such as basis, or a knob",
                      name);
}

static bool read_comparison(Experiment *experiment, const char *text, Error *err)
{
    g_auto(GStrv) parts = g_strsplit(text, "=", 2);
    if (g_strv_length(parts) != 2 || !*parts[1])
        return fail_usage(err, "write it as SETTING=V1,V2, such as basis=quadratic,intercept");
    experiment->compared = g_intern_string(g_strstrip(parts[0]));
    SettingId id = SET_KNOB;
    if (!find_compared(experiment, &id, err))
        return false;
    g_auto(GStrv) values = g_strsplit(parts[1], strchr(parts[1], ';') ? ";" : ",", -1);
    for (size_t i = 0; values[i]; i++)
        if (!add_variant(experiment, id, g_strstrip(values[i]), err))
            return false;
    return true;
}

static bool read_variants(Experiment *experiment, Error *err)
{
    const char *text = experiment->settings.simulation.compare;
    if (!text || text_among(text, "none")) {
        experiment->variants[experiment->variant_count++] =
            (Variant){ "default", experiment->settings, { 0 } };
        return true;
    }
    const bool ok = read_comparison(experiment, text, err);
    if (!ok)
        error_prefix(err, "--compare");
    return ok;
}

static size_t data_seed(const Experiment *experiment, size_t size, size_t replicate)
{
    return experiment->settings.analysis.seed + SEEDS_PER_SAMPLE * experiment->sizes[size] +
           replicate;
}

static bool check_apart(size_t size, size_t other, size_t replicates, Error *err)
{
    const size_t room = SEEDS_PER_SAMPLE * (MAX(size, other) - MIN(size, other));
    if (room == 0)
        return fail_usage(err, "--sizes has %zu twice", size);
    return replicates <= room ||
           fail_usage(err, "at size %zu, more than %s replicates would reuse the seeds of %s", size,
                      text_count(room).text, other ? "another size" : "the folds");
}

static bool check_seeds(const Experiment *experiment, Error *err)
{
    const size_t replicates = experiment->settings.simulation.replicates;
    for (size_t s = 0; s < experiment->size_count; s++) {
        if (data_seed(experiment, s, replicates) > INT32_MAX)
            return fail_usage(err,
                              "a dataset's seed is --seed + 10,000 n + its number, and at n = %s "
                              "that passes the greatest, %d; lower --seed or the size",
                              text_count(experiment->sizes[s]).text, INT32_MAX);
        for (size_t other = 0; other <= s; other++)
            if (!check_apart(experiment->sizes[s], other < s ? experiment->sizes[other] : 0,
                             replicates, err))
                return false;
    }
    for (size_t v = 0; v < experiment->variant_count; v++)
        if (experiment->variants[v].settings.analysis.seed + replicates > INT32_MAX)
            return fail_usage(err, "the folds' seeds would pass the greatest, %d", INT32_MAX);
    const size_t attempts = replicates * experiment->size_count * experiment->variant_count;
    return attempts <= MOST_ATTEMPTS ||
           fail_usage(err, "%s attempts are more than the limit of %s; ask for fewer --replicates",
                      text_count(attempts).text, text_count(MOST_ATTEMPTS).text);
}

Settings experiment_attempt(const Experiment *experiment, size_t size, size_t variant,
                            size_t replicate)
{
    Settings settings = experiment->variants[variant].settings;
    settings.analysis.knobs[KNOB_SEED] = (double)data_seed(experiment, size, replicate);
    if (settings.simulation.sizes)
        demo_set_size(settings.analysis.demo, experiment->sizes[size], settings.analysis.knobs,
                      NULL);
    /* Sizes that are given stand in for that of a subsample. */
    if (settings.simulation.sizes)
        settings.analysis.subsample = 0;
    settings.analysis.seed += replicate;
    settings.analysis.reference = NULL;
    return settings;
}

static bool check_sizes(const Experiment *experiment, const Variant *variant, Error *err)
{
    for (size_t s = 0; experiment->settings.simulation.sizes && s < experiment->size_count; s++) {
        Settings sized = variant->settings;
        if (!demo_set_size(sized.analysis.demo, experiment->sizes[s], sized.analysis.knobs, err)) {
            error_prefix(err, "--sizes");
            return false;
        }
    }
    return true;
}

/* Names that are wrong would fail every attempt, so they are tried once, on the largest sample. */
static bool try_variant(Experiment *experiment, size_t index, Error *err)
{
    size_t largest = 0;
    for (size_t s = 0; s < experiment->size_count; s++)
        largest = experiment->sizes[s] > experiment->sizes[largest] ? s : largest;
    Settings settings = experiment_attempt(experiment, largest, index, 1);
    settings.analysis.top_variance = 0;
    g_autoptr(Analysis) trial = analysis_new(&settings.analysis, (Demand){ 0 });
    if (!analysis_run(trial, STAGE_COHORT, NULL, err))
        return false;
    const char *pair = settings.view.pair ? settings.view.pair : settings.analysis.demo->sentinel;
    size_t ends[] = { 0, 1 };
    if (pair && !analysis_find_pair(trial, pair, &ends[0], &ends[1], err) && settings.view.pair)
        return false;
    g_autofree char *name =
        wording_edge(trial->cohort, &(Edge){ .from = (uint32_t)ends[0], .to = (uint32_t)ends[1] });
    if (experiment->sentinel && !text_equal(experiment->sentinel, name))
        return fail_usage(err, "the variants must share the edge whose bias is measured; name one "
                               "with --pair");
    experiment->sentinel = g_intern_string(name);
    for (size_t end = 0; end < 2; end++)
        experiment->variants[index].sentinel[end] =
            indices_at(trial->cohort->scope->features, ends[end]);
    return true;
}

bool experiment_read(const Settings *settings, Experiment *out, Error *err)
{
    if (!settings->analysis.demo)
        return fail_usage(err, "a simulation needs a demo, whose truth is known; your own data "
                               "have the shuffle check, and --inference bootstrap");
    *out = (Experiment){ .settings = *settings };
    if (!read_sizes(out, err) || !read_variants(out, err) || !check_seeds(out, err))
        return false;
    for (size_t v = 0; v < out->variant_count; v++) {
        if (!check_sizes(out, &out->variants[v], err))
            return false;
        if (try_variant(out, v, err))
            continue;
        if (out->compared) {
            g_autofree char *context =
                g_strdup_printf("with %s %s", out->compared, out->variants[v].label);
            error_prefix(err, context);
        }
        return false;
    }
    return true;
}

bool experiment_same(const Experiment *a, const Experiment *b)
{
    return !(stages_stale(&a->settings.analysis, &b->settings.analysis) & STAGE_SCORE) &&
           a->sentinel == b->sentinel && memcmp(a->sizes, b->sizes, sizeof a->sizes) == 0 &&
           !a->settings.simulation.sizes == !b->settings.simulation.sizes &&
           a->settings.simulation.compare == b->settings.simulation.compare;
}
