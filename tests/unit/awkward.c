#include "awkward.h"

#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LARGEST_KNOB = 100, OPEN_FOLDERS = 8 };

typedef enum {
    TIED,
    CONSTANT,
    HUGE_VALUES,
    TINY_VALUES,
    FAR_OFFSET,
    COPIED,
    ONE_SPIKE,
    CONSTANT_IN_A_GROUP,
    GAPPY,
    MISSING_IN_A_GROUP,
    POSITIVE,
    ORDINARY
} Flaw;

bool one_in(Random *random, size_t times)
{
    return random_index(random, times) == 0;
}

char *one_of(Random *random, const char *words)
{
    g_auto(GStrv) each = g_strsplit(words, " ", -1);
    return g_strdup(each[random_index(random, g_strv_length(each))]);
}

static double flawed_value(Random *random, const Awkward *data, Flaw flaw, size_t sample)
{
    const double x = random_normal(random) + (double)(sample % 3);
    const double values[] = {
        [TIED] = x > 1,
        [CONSTANT] = 0.1,
        [HUGE_VALUES] = x * 1e150,
        [TINY_VALUES] = x * 1e-150,
        [FAR_OFFSET] = x + 1e6,
        [COPIED] = data->values[0][sample],
        [ONE_SPIKE] = sample == 1,
        [CONSTANT_IN_A_GROUP] = data->group[sample] ? 2 : x,
        [GAPPY] = one_in(random, 4) ? NAN : x,
        [MISSING_IN_A_GROUP] = data->group[sample] ? NAN : x,
        [POSITIVE] = round(exp(x + 2)),
        [ORDINARY] = x,
    };
    return values[flaw];
}

Awkward awkward_data(Random *random)
{
    static const size_t sizes[] = { 3, 4, 5, 8, 9, 12, 12, 20, 20, 30, 30, MOST_AWKWARD_SAMPLES };
    Awkward data = { .samples = sizes[random_index(random, G_N_ELEMENTS(sizes))] };
    data.features = 2 + random_index(random, MOST_AWKWARD_FEATURES - 1);
    const size_t in_second = one_in(random, 4) ? random_index(random, 4) : data.samples / 2;
    data.is_paired = one_in(random, 7);
    const bool has_lone_site = one_in(random, 3);
    for (size_t i = 0; i < data.samples; i++) {
        data.group[i] = i < in_second;
        data.site[i] = has_lone_site && i == 2 ? 2 : i % 2;
    }
    const Flaw common = one_in(random, 3) ? (Flaw)random_index(random, ORDINARY) : ORDINARY;
    for (size_t v = 0; v <= data.features; v++) {
        const Flaw flaw = one_in(random, 3) ? (Flaw)random_index(random, ORDINARY) : common;
        data.has_copy |= flaw == COPIED;
        for (size_t i = 0; i < data.samples; i++)
            data.values[v][i] = flawed_value(random, &data, flaw, i);
    }
    return data;
}

static size_t variable_at(const Awkward *data, Disguise disguise, size_t column)
{
    return disguise == COLUMNS_REVERSED && column < data->features ? data->features - 1 - column
                                                                   : column;
}

static void append_sample(GString *text, const Awkward *data, Disguise disguise, size_t i)
{
    g_string_append_printf(text, "s%zu,%c,%c,p%zu", i, 'u' + (int)data->group[i],
                           'a' + (int)data->site[i], data->is_paired ? i / 2 : i);
    for (size_t column = 0; column <= data->features; column++) {
        const size_t v = variable_at(data, disguise, column);
        /* A power of two changes no digit, so ties stay ties. */
        const double x = ldexp(data->values[v][i], disguise == OTHER_UNITS ? 7 - 3 * (int)v : 0);
        g_string_append_printf(text, ",%s", isnan(x) ? "NA" : text_exact(x).text);
    }
    g_string_append_c(text, '\n');
}

static void write_text(const char *path, const char *text)
{
    require(g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
}

void awkward_write(const Awkward *data, Disguise disguise, const char *path)
{
    g_autoptr(GString) text = g_string_new("id,g,site,person");
    for (size_t column = 0; column < data->features; column++)
        g_string_append_printf(text, ",f%zu", variable_at(data, disguise, column));
    g_string_append(text, ",z\n");
    for (size_t row = 0; row < data->samples; row++)
        append_sample(text, data, disguise,
                      disguise == ROWS_REVERSED ? data->samples - 1 - row : row);
    write_text(path, text->str);
}

SettingId awkward_setting(Random *random)
{
    static const SettingId central[] = { SET_EDGE,    SET_EDGE,    SET_GROUP,     SET_GROUP,
                                         SET_ADJUST,  SET_ADJUST,  SET_INFERENCE, SET_THRESHOLD,
                                         SET_PENALTY, SET_MISSING, SET_BASIS,     SET_PIN,
                                         SET_FROM,    SET_FROM,    SET_TO,        SET_WITH };
    if (one_in(random, 2))
        return central[random_index(random, G_N_ELEMENTS(central))];
    for (;;) {
        const SettingId id = (SettingId)random_index(random, SETTING_COUNT);
        if (id > SET_DEMO && id != SET_OUTPUT &&
            (setting_table[id].kind > SETTING_OF_READING || one_in(random, 4)))
            return id;
    }
}

static const char numbers[] = "0 1 2 2 3 3 5 12 0.001 0.05 0.5 0.999 1e-300";
static const char junk[] = "-1 0 NaN 1e999 1e300 , = : * @ %s%n \" ' 名 f0,f0 nobody none auto";

static char *choice_value(Random *random, const Setting *setting)
{
    size_t count = 1;
    while (setting->choice(count).name)
        count++;
    Choice choice = setting->choice(random_index(random, count));
    if (one_in(random, 2) || choice.usual > LARGEST_KNOB) {
        g_autofree char *number = one_of(random, numbers);
        choice.usual = g_ascii_strtod(number, NULL);
    }
    return choice_text(&choice, true);
}

/* By the word that stands for the value in the help. */
static const char *words_for(const char *argument)
{
    static const char *const pools[][2] = {
        { "COL", "z g site person person id f0" },
        { "COLS", "z z z site g z,site f0 pc:1 pc:2,z person" },
        { "COL[=REF,OTHER]", "g g g g g g=v,u site=a,b site=a,c site z none" },
        { "COL=V1,V2", "g=u g=v site=a,b site=c g=w z=0.1" },
        { "FILE", "known.csv known.csv data.csv absent.csv" },
        { "DIR", "records" },
        { "ID", "s0 s2" },
        { "IDS", "s0 s1,s2" },
        { "NAMES", "f0,f1 f* f1,f2,z f0" },
        { "FEATURE", "f0 f1 z" },
        { "FEATURE=K", "f0=10 f1=-1 f0=0 f1=1e150 f0=1e-150" },
        { "A,B", "f0,f1 f1,f0 f1,f2" },
        { "TEXT", "f0 f 1" },
        { "L", "0.5 0.9 0.999999 1e-9" },
        { "N1,N2", "10 10,20 3,12" },
        { "NAME=VALUE", "seed=2 n=10 n=25" },
        { "SETTING=V1,V2", "edge=pearson,kendall basis=linear,cubic inference=classical" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(pools); i++)
        if (strcmp(pools[i][0], argument) == 0)
            return pools[i][1];
    return numbers;
}

static char *plain_value(Random *random, SettingId id)
{
    const Setting *setting = &setting_table[id];
    if (one_in(random, 25))
        return one_of(random, junk);
    return setting->choice ? choice_value(random, setting)
                           : one_of(random, words_for(setting->argument));
}

char *awkward_value(Random *random, SettingId id)
{
    if (id != SET_PIN)
        return plain_value(random, id);
    const SettingId other = awkward_setting(random);
    g_autofree char *value = plain_value(random, other);
    return g_strconcat(setting_table[other].name, "=", value, NULL);
}

char *awkward_demo(Random *random)
{
    size_t count = 1;
    while (demos[count])
        count++;
    const Demo *demo = demos[random_index(random, count)];
    GString *line = g_string_new("--demo ");
    g_string_append(line, demo->name);
    for (const Knob *knob = demo->knobs; knob->name; knob++) {
        const double ends[] = { knob->least, knob->most, knob->initial };
        double value = ends[random_index(random, G_N_ELEMENTS(ends))];
        if (knob != &demo->knobs[KNOB_SEED] && knob->whole && value > LARGEST_KNOB)
            value = MAX(knob->least, MOST_AWKWARD_SAMPLES);
        g_string_append_printf(line, " --knob %s=%s", knob->name, knob_text(knob, value).text);
    }
    return g_string_free(line, FALSE);
}

uint32_t number_from(const char *variable, uint32_t usual)
{
    const char *text = g_getenv(variable);
    return text ? (uint32_t)g_ascii_strtoull(text, NULL, 10) : usual;
}

static char *scratch;

void scratch_enter(void)
{
    g_free(scratch);
    scratch = g_dir_make_tmp("corrlens-XXXXXX", NULL);
    require(scratch && chdir(scratch) == 0);
    write_text("known.csv", "from,to\nf0,f1\nf1,f2\n");
}

static int remove_entry(const char *path, const struct stat *status G_GNUC_UNUSED,
                        int kind G_GNUC_UNUSED, struct FTW *place G_GNUC_UNUSED)
{
    return remove(path);
}

void scratch_remove(void)
{
    require(chdir("/") == 0 &&
            nftw(scratch, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS) == 0);
    g_clear_pointer(&scratch, g_free);
}
