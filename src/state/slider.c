#include "state/slider.h"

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

static char *step_threshold(const Settings *settings, int direction, const Analysis *shown)
{
    const Threshold threshold = threshold_resolve(settings->threshold);
    if (threshold.rule->takes == TAKES_NOTHING)
        return NULL;
    double value = next_round(threshold.value, direction);
    if (threshold.rule->takes == TAKES_SIZE && settings->measure->scale == SCALE_FISHER)
        value = next_multiple(threshold.value, 0.05, direction);
    const double pairs = (double)pair_count(cohort_features(shown->cohort));
    if (threshold.rule->takes == TAKES_COUNT && direction > 0 && threshold.value >= pairs)
        return NULL;
    return g_strdup_printf("%s:%.10g", threshold.rule->name, value);
}

static char *step_knob(const Settings *settings, size_t index, int direction)
{
    const Knob *knob = &settings->demo->knobs[index];
    const double value = settings->knobs[index];
    return g_strdup_printf("%s=%.10g", knob->name,
                           knob->step > 0 ? next_multiple(value, knob->step, direction) + 0.0
                                          : next_round(value, direction));
}

static char *step_basis(const Settings *settings, int direction)
{
    const size_t terms = settings->fit.terms + (size_t)direction;
    for (const Basis *basis = bases; basis->name; basis++) {
        if (basis->argument)
            return g_strdup_printf("%s:%zu", basis->name, terms);
        if (basis->terms == terms)
            return g_strdup(basis->name);
    }
    return NULL;
}

static char *step_top_variance(const Settings *settings, int direction, const Analysis *shown)
{
    const size_t p = cohort_features(shown->cohort);
    if (direction > 0 && (settings->top_variance == 0 || settings->top_variance > p))
        return settings->top_variance ? g_strdup("all") : NULL;
    const size_t now = settings->top_variance ? settings->top_variance : p;
    return g_strdup_printf("%.10g", next_round((double)now, direction));
}

static char *step_level(const Settings *settings, int direction)
{
    return g_strdup_printf("%.10g", 1 - next_round(1 - settings->level, -direction));
}

static char *step_choice(const Settings *settings, SettingId id, int direction)
{
    const Setting *setting = &setting_table[id];
    size_t count = 0;
    size_t current = NOT_FOUND;
    for (; setting->choice(count).name; count++)
        if (current == NOT_FOUND &&
            g_str_has_prefix(settings->text[id], setting->choice(count).name))
            current = count;
    const Choice next = setting->choice(direction > 0 ? (current + 1 < count ? current + 1 : 0)
                                                      : (current > 0 ? current : count) - 1);
    return choice_text(&next, true);
}

bool slider_can_move(SettingId id)
{
    const Setting *setting = &setting_table[id];
    return id == SET_KNOB || id == SET_SEED || id == SET_LEVEL ||
           (setting->choice && setting->stage > STAGE_READ && setting->stage < STAGE_OUTPUT);
}

static char *next_value(const Settings *settings, SettingId id, size_t knob, int direction,
                        const Analysis *shown)
{
    switch (id) {
    case SET_KNOB:
        return settings->demo ? step_knob(settings, knob, direction) : NULL;
    case SET_THRESHOLD:
        return step_threshold(settings, direction, shown);
    case SET_BASIS:
        return step_basis(settings, direction);
    case SET_TOP_VARIANCE:
        return step_top_variance(settings, direction, shown);
    case SET_LEVEL:
        return step_level(settings, direction);
    case SET_SEED:
        return g_strdup_printf("%ld", (long)settings->fit.seed + direction);
    default:
        return step_choice(settings, id, direction);
    }
}

bool slider_step(Settings *settings, SettingId id, size_t knob, int direction,
                 const Analysis *shown, Error *err)
{
    g_autofree char *value = next_value(settings, id, knob, direction, shown);
    if (value && settings_set(settings, id, value, err))
        return true;
    return fail(err, "%s goes no %s",
                id == SET_KNOB && settings->demo ? settings->demo->knobs[knob].name
                                                 : setting_table[id].name,
                direction > 0 ? "higher" : "lower");
}
