#include "settings/setting_text.h"

#include <math.h>
#include <pthread.h>
#include <string.h>

/* A value on its way between text and the members of Settings. */
typedef struct {
    const char *text;
    size_t choice;
    double number; /* the text as a number, or the choice's argument */
} Value;

static Numeral argument_text(double number)
{
    return isnan(number) ? (Numeral){ "auto" } : text_exact(number);
}

static char *join_choice(const Choice *choice, const char *argument)
{
    if (!choice->argument)
        return g_strdup(choice->name);
    return g_strconcat(choice->name, *choice->name ? ":" : "", argument, NULL);
}

char *choice_text(const Choice *choice, bool with_value)
{
    return join_choice(choice, with_value ? argument_text(choice->usual).text : choice->argument);
}

char *knob_assignment(const AnalysisSettings *settings, size_t knob)
{
    const Knob *own = &settings->demo->knobs[knob];
    return g_strconcat(own->name, "=", knob_text(own, settings->knobs[knob]).text, NULL);
}

#define MEMBER_OF(type, settings, member) G_STRUCT_MEMBER(type, settings, (member).offset)

static double load_number(const Settings *settings, SettingMember member)
{
    if (member.type == MEMBER_COUNT)
        return (double)MEMBER_OF(const size_t, settings, member);
    return member.type == MEMBER_REAL ? MEMBER_OF(const double, settings, member) : 0;
}

static Choice load_choice(const Settings *settings, const Setting *setting)
{
    if (setting->chosen.type == MEMBER_NONE)
        return setting->choice(load_number(settings, setting->value) > 0);
    if (setting->chosen.type == MEMBER_FLAG)
        return setting->choice(MEMBER_OF(const bool, settings, setting->chosen));
    if (setting->chosen.type == MEMBER_INDEX)
        return setting->choice(MEMBER_OF(const unsigned, settings, setting->chosen));
    size_t i = 0;
    while (setting->choice(i).name &&
           setting->choice(i).item != MEMBER_OF(const gconstpointer, settings, setting->chosen))
        i++;
    return setting->choice(i);
}

static char *turned_knobs(const AnalysisSettings *settings)
{
    GString *lines = g_string_new(NULL);
    for (size_t k = 0; settings->demo && settings->demo->knobs[k].name; k++) {
        g_autofree char *line = knob_assignment(settings, k);
        if (settings->knobs[k] != settings->demo->knobs[k].initial)
            g_string_append_printf(lines, "%s%s", lines->len ? "\n" : "", line);
    }
    return g_string_free(lines, lines->len == 0);
}

/* Whether its default is a word, such as "auto", which is held as the count 0. */
static bool starts_as_word(const Setting *setting)
{
    return setting->initial && g_ascii_isalpha(*setting->initial);
}

static char *spell(const Settings *settings, const Setting *setting)
{
    if (setting->value.type == MEMBER_KNOBS)
        return turned_knobs(&settings->analysis);
    if (setting->item_text)
        return g_strdup(
            setting->item_text(MEMBER_OF(const gconstpointer, settings, setting->chosen)));
    const double number = load_number(settings, setting->value);
    if (setting->choice) {
        const Choice choice = load_choice(settings, setting);
        return choice.name ? join_choice(&choice, argument_text(number).text) : NULL;
    }
    if (number == 0 && starts_as_word(setting))
        return text_equal(setting->initial, "none") ? NULL : g_strdup(setting->initial);
    return g_strdup(text_exact(number).text);
}

const char *setting_text(const Settings *settings, SettingId id)
{
    const Setting *setting = &setting_table[id];
    if (setting->value.type == MEMBER_TEXT)
        return MEMBER_OF(const char *const, settings, setting->value);
    g_autofree char *text = spell(settings, setting);
    return g_intern_string(text);
}

const char *analysis_setting_text(const AnalysisSettings *settings, SettingId id)
{
    g_assert(setting_table[id].kind <= SETTING_OF_EXTRAS);
    return setting_text(&(Settings){ .analysis = *settings }, id);
}

const char *view_setting_text(const ViewSettings *view, SettingId id)
{
    g_assert(setting_table[id].kind == SETTING_OF_VIEW);
    return setting_text(&(Settings){ .view = *view }, id);
}

static bool fail_choice(const Setting *setting, Error *err)
{
    g_autoptr(GPtrArray) names = strings_new();
    for (size_t i = 0; setting->choice(i).name; i++) {
        const Choice choice = setting->choice(i);
        g_ptr_array_add(names, choice_text(&choice, false));
    }
    g_autofree char *list = text_list(names, names->len);
    return fail_usage(err, "choose from %s", list);
}

/* Finds which choice the text is, and its argument. */
static bool read_choice(const Setting *setting, Value *value, Error *err)
{
    g_auto(GStrv) parts = g_strsplit(value->text, ":", 2);
    const bool is_number = !isnan(value->number);
    for (value->choice = 0; setting->choice(value->choice).name; value->choice++) {
        const Choice choice = setting->choice(value->choice);
        if (g_ascii_strcasecmp(choice.name, is_number ? "" : g_strstrip(parts[0])) != 0)
            continue;
        if (!is_number)
            value->number = choice.usual;
        if (!parts[1] ||
            (choice.argument && ((isnan(choice.usual) && text_among(parts[1], "auto")) ||
                                 text_to_number(parts[1], &value->number))))
            return true;
        break;
    }
    return fail_choice(setting, err);
}

static void store_choice(Settings *settings, const Setting *setting, size_t choice)
{
    if (setting->chosen.type == MEMBER_FLAG)
        MEMBER_OF(bool, settings, setting->chosen) = choice == 1;
    else if (setting->chosen.type == MEMBER_INDEX)
        MEMBER_OF(unsigned, settings, setting->chosen) = (unsigned)choice;
    else if (setting->chosen.type == MEMBER_ITEM && setting->choice)
        MEMBER_OF(gconstpointer, settings, setting->chosen) = setting->choice(choice).item;
}

static void store_text(Settings *settings, const Setting *setting, const char *text)
{
    const char **held = &MEMBER_OF(const char *, settings, setting->value);
    g_autofree char *lines =
        text && setting->repeats && *held ? g_strconcat(*held, "\n", text, NULL) : g_strdup(text);
    *held = g_intern_string(lines);
}

static bool store_count(Settings *settings, const Setting *setting, const Value *value, Error *err)
{
    const bool is_word = !setting->choice && starts_as_word(setting) &&
                         (!value->text || text_among(value->text, setting->initial));
    const bool is_given =
        setting->choice ? setting->choice(value->choice).argument != NULL : !is_word;
    if (is_given && !setting_check_count(value->number, setting->least, setting->most, err))
        return false;
    MEMBER_OF(size_t, settings, setting->value) = is_word ? 0 : (size_t)value->number;
    return true;
}

static bool store(Settings *settings, const Setting *setting, const Value *value, Error *err)
{
    AnalysisSettings *analysis = &settings->analysis;
    store_choice(settings, setting, value->choice);
    if (setting->value.type == MEMBER_KNOBS)
        return analysis->demo ? demo_set_knob(analysis->demo, value->text, analysis->knobs, err)
                              : fail_usage(err, "only a demo has knobs");
    if (setting->value.type == MEMBER_TEXT)
        store_text(settings, setting, value->text);
    if (setting->value.type == MEMBER_REAL)
        MEMBER_OF(double, settings, setting->value) = value->number;
    return setting->value.type != MEMBER_COUNT || store_count(settings, setting, value, err);
}

static bool read_value(Settings *settings, const Setting *setting, const char *text, Error *err)
{
    if (!*text && setting->initial)
        text = setting->initial;
    if (setting->find_item)
        return (MEMBER_OF(gconstpointer, settings, setting->chosen) =
                    setting->find_item(text, err)) != NULL;
    const bool clears = !*text || (!setting->choice && text_equal(setting->initial, "none") &&
                                   text_among(text, "none"));
    if (clears && (setting->kind == SETTING_OF_SOURCE || setting->value.type == MEMBER_KNOBS))
        return fail_usage(err, "needs a value");
    Value value = { .text = clears ? NULL : text };
    if (!text_to_number(text, &value.number))
        value.number = NAN;
    return (!setting->choice || read_choice(setting, &value, err)) &&
           store(settings, setting, &value, err);
}

bool setting_blame(SettingId id, const char *text, Error *err)
{
    g_autofree char *context = g_strdup_printf("--%s %s", setting_table[id].name, text);
    error_prefix(err, context);
    return false;
}

bool setting_read(Settings *settings, SettingId id, const char *text, Error *err)
{
    const Setting *setting = &setting_table[id];
    Settings next = *settings;
    const bool ok = setting->kind == SETTING_OF_READING && id != SET_KNOB && next.analysis.demo
                        ? fail_usage(err, "a demo reads no files")
                        : read_value(&next, setting, text, err) &&
                              (!setting->follow || setting->follow(&next, settings, err));
    if (ok)
        *settings = next;
    return ok || setting_blame(id, text, err);
}

static Settings initial;

static void read_initial(void)
{
    for (const Setting *setting = setting_table; setting < setting_table + SETTING_COUNT; setting++)
        if (setting->initial)
            read_value(&initial, setting, setting->initial, NULL);
}

Settings settings_initial(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_initial);
    return initial;
}

Settings settings_around(const AnalysisSettings *analysis)
{
    Settings settings = settings_initial();
    settings.analysis = *analysis;
    return settings;
}
