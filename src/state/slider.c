#include "state/slider.h"

#include "settings/command_line.h"

/* The next of ..., 1, 2, 5, 10, 20, ... */
static double next_round(double value, int direction)
{
    static const double rungs[] = { 0.5, 1, 2, 5, 10, 20 };
    if (value <= 0)
        return direction > 0 ? 0.01 : NAN;
    const double power = pow(10, floor(log10(value)));
    for (size_t i = 0; i < G_N_ELEMENTS(rungs); i++) {
        const double rung = power * rungs[direction > 0 ? i : G_N_ELEMENTS(rungs) - 1 - i];
        if (direction * (rung - value) > 1e-9 * value)
            return rung;
    }
    return NAN;
}

/* The next multiple of `step`. */
static double next_multiple(double value, double step, int direction)
{
    return step * (direction > 0 ? floor(value / step + 1e-9) + 1 : ceil(value / step - 1e-9) - 1);
}

typedef struct {
    const Settings *settings;
    SettingId id;
    size_t knob;
    int direction;
    const Analysis *shown;
} SliderMove;

static char *step_threshold(const SliderMove *move)
{
    /* What "auto" stood for is known only from the result. */
    Threshold threshold = move->settings->analysis.threshold;
    if (threshold.rule->takes == TAKES_NOTHING || isnan(threshold.value))
        threshold = move->shown->verdict->threshold;
    const ThresholdArgument takes = threshold.rule->takes;
    const double pairs = (double)family_size(family_of(move->shown->cohort));
    if (takes == TAKES_NOTHING ||
        (takes == TAKES_COUNT && move->direction > 0 && threshold.value >= pairs))
        return NULL;
    double value = next_round(threshold.value, move->direction);
    if (takes == TAKES_SIZE && move->settings->analysis.measure->within_one)
        value = next_multiple(threshold.value, 0.05, move->direction);
    if (takes == TAKES_POWER)
        value = isnan(threshold.value) ? 6 : next_multiple(threshold.value, 1, move->direction);
    return g_strdup_printf("%s:%.10g", threshold.rule->name, value);
}

static char *step_lambda(const SliderMove *move)
{
    const Network *network = move->shown->network;
    if (!penalty_has_lambda(network->penalty))
        return NULL;
    const Tuning *tuning = &move->settings->analysis.tuning;
    const double lambda =
        tuning->rule == LAMBDA_GIVEN ? tuning->lambda : network_lambda(network, 0);
    /* Steps of 0.02 above 0.1, of 0.002 below it, and so on. */
    const double step = pow(10, floor(log10(lambda * (1 + 1e-6 * move->direction)))) / 5;
    return g_strdup_printf("%.10g", next_multiple(lambda, step, move->direction));
}

static char *step_knob(const SliderMove *move)
{
    if (!move->settings->analysis.demo)
        return NULL;
    const Knob *knob = &move->settings->analysis.demo->knobs[move->knob];
    const double value = move->settings->analysis.knobs[move->knob];
    const double next = knob->step > 0 ? next_multiple(value, knob->step, move->direction) + 0.0
                                       : next_round(value, move->direction);
    /* The last step may be a short one, to the end of the range. */
    const double within = CLAMP(next, knob->least, knob->most);
    return g_strdup_printf("%s=%.10g", knob->name, within == value ? next : within);
}

static char *step_basis(const SliderMove *move)
{
    const size_t terms = move->settings->analysis.basis_terms + (size_t)move->direction;
    for (const Basis *basis = bases; basis->name; basis++) {
        if (basis->argument)
            return g_strdup_printf("%s:%zu", basis->name, terms);
        if (basis->terms == terms)
            return g_strdup(basis->name);
    }
    return NULL;
}

static char *step_top_variance(const SliderMove *move)
{
    const size_t p = cohort_features(move->shown->cohort);
    const size_t asked = move->settings->analysis.top_variance;
    if (move->direction > 0 && (asked == 0 || asked > p))
        return asked ? g_strdup("all") : NULL;
    return g_strdup_printf("%.10g", next_round((double)(asked ? asked : p), move->direction));
}

static char *step_level(const SliderMove *move)
{
    return g_strdup_printf("%.10g",
                           1 - next_round(1 - move->settings->analysis.level, -move->direction));
}

static char *step_seed(const SliderMove *move)
{
    return g_strdup_printf("%ld", (long)move->settings->analysis.seed + move->direction);
}

static char *step_resamples(const SliderMove *move)
{
    return g_strdup_printf(
        "%.10g", next_round((double)settings_resamples(&move->settings->analysis, USUAL_RESAMPLES),
                            move->direction));
}

static char *step_at_least(const SliderMove *move)
{
    const double size = move->settings->analysis.threshold.at_least;
    const bool has_units = move->settings->analysis.measure->in_units;
    if (size == 0 && move->direction < 0)
        return NULL;
    return g_strdup_printf("%.10g", has_units && size > 0
                                        ? next_round(size, move->direction)
                                        : next_multiple(size, 0.05, move->direction));
}

static char *step_margin(const SliderMove *move)
{
    const double margin = move->settings->analysis.margin;
    return g_strdup_printf("%.10g",
                           margin > 0.05 && margin < 1
                               ? next_multiple(margin, 0.05, move->direction)
                               : next_round(isnan(margin) ? 0.1 : margin, move->direction));
}

static char *step_bins(const SliderMove *move)
{
    const double usual = (double)mi_usual_bins(move->shown->fit->groups[0].members->len);
    return g_strdup_printf(
        "%.0f", (move->settings->analysis.bins ? (double)move->settings->analysis.bins : usual) +
                    move->direction);
}

static char *step_to_next_choice(const SliderMove *move)
{
    const Setting *setting = &setting_table[move->id];
    size_t count = 0;
    size_t current = NOT_FOUND;
    for (; setting->choice(count).name; count++)
        if (current == NOT_FOUND &&
            g_str_has_prefix(setting_text(move->settings, move->id), setting->choice(count).name))
            current = count;
    const Choice next =
        setting->choice(move->direction > 0 ? (current + 1 < count ? current + 1 : 0)
                                            : (current > 0 ? current : count) - 1);
    return choice_text(&next, true);
}

/* The next value, which the caller frees, or NULL. Any other setting goes through its choices. */
static char *(*const steps[SETTING_COUNT])(const SliderMove *move) = {
    [SET_KNOB] = step_knob,           [SET_TOP_VARIANCE] = step_top_variance,
    [SET_BASIS] = step_basis,         [SET_SEED] = step_seed,
    [SET_BINS] = step_bins,           [SET_LAMBDA] = step_lambda,
    [SET_LEVEL] = step_level,         [SET_THRESHOLD] = step_threshold,
    [SET_RESAMPLES] = step_resamples, [SET_MARGIN] = step_margin,
    [SET_AT_LEAST] = step_at_least,
};

bool slider_can_move(SettingId id)
{
    /* After a collapse, - and + should still step the threshold. */
    if (id == SETTING_COUNT || id == SET_COLLAPSE)
        return false;
    const Setting *setting = &setting_table[id];
    return steps[id] || (setting->choice && setting->kind == SETTING_OF_EDGES);
}

bool slider_step(Settings *settings, SettingId id, size_t knob, int direction,
                 const Analysis *shown, Error *err)
{
    g_autofree char *value = (steps[id] ? steps[id] : step_to_next_choice)(
        &(SliderMove){ settings, id, knob, direction, shown });
    if (value && settings_set(settings, id, value, err))
        return true;
    return fail(err, value ? "%s goes no %s" : "%s has nothing to step here, so it goes no %s",
                id == SET_KNOB && settings->analysis.demo
                    ? settings->analysis.demo->knobs[knob].name
                    : setting_table[id].name,
                direction > 0 ? "higher" : "lower");
}
