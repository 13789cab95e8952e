#include "demo/demo.h"

#include <math.h>
#include <string.h>

const Demo *const demos[] = {
    &shared_driver_demo,     &outlier_demo,          &parabola_demo,
    &cancellation_demo,      &mean_shift_demo,       &collider_demo,
    &mediator_demo,          &selection_demo,        &noisy_proxy_demo,
    &universe_demo,          &sparse_graph_demo,     &unequal_n_demo,
    &pairwise_deletion_demo, &significance_gap_demo, &covariate_shift_demo,
    &lioness_artifact_demo,  &case_study_demo,       NULL
};

Numeral knob_text(const Knob *knob, double value)
{
    Numeral numeral = text_exact(value);
    g_auto(GStrv) names = g_strsplit(knob->names ? knob->names : "", " ", -1);
    if (value >= 0 && value < g_strv_length(names))
        g_strlcpy(numeral.text, names[(size_t)value], sizeof numeral.text);
    return numeral;
}

size_t demo_find_knob(const Demo *demo, const char *name)
{
    for (size_t k = 0; demo->knobs[k].name; k++)
        if (g_ascii_strcasecmp(demo->knobs[k].name, name) == 0)
            return k;
    return NOT_FOUND;
}

bool demo_set_knob(const Demo *demo, const char *assignment, double *knobs, Error *err)
{
    g_autoptr(Names) names = names_new();
    for (const Knob *knob = demo->knobs; knob->name; knob++)
        names_add(names, knob->name);
    g_auto(GStrv) parts = g_strsplit(assignment, "=", 2);
    if (g_strv_length(parts) != 2)
        return fail_usage(err, "write a knob as NAME=VALUE, such as n=100");
    size_t k = 0;
    if (!names_require(names, parts[0], "knob", &k, err)) {
        if (err)
            err->kind = ERROR_USAGE;
        return false;
    }
    const Knob *knob = &demo->knobs[k];
    for (size_t i = 0; knob->names && (double)i <= knob->most; i++) {
        knobs[k] = (double)i;
        if (text_among(parts[1], knob_text(knob, knobs[k]).text))
            return true;
    }
    double value = 0;
    if (knob->names && !(text_to_number(parts[1], &value) && value >= 0 && value <= knob->most))
        return fail_usage(err, "%s is one of: %s", knob->name, knob->names);
    if (!text_to_number(parts[1], &value) || value < knob->least || value > knob->most ||
        (knob->whole && value != floor(value)))
        return fail_usage(err, "%s takes a %snumber from %.10g to %.10g", knob->name,
                          knob->whole ? "whole " : "", knob->least, knob->most);
    knobs[k] = value;
    return true;
}

size_t demo_size(const Demo *demo, const double *knobs)
{
    double n = 0;
    for (size_t k = 0; demo->knobs[k].name; k++)
        n += demo->knobs[k].step == 0 ? knobs[k] : 0;
    return (size_t)n;
}

bool demo_set_size(const Demo *demo, size_t n, double *knobs, Error *err)
{
    const double scale = (double)n / (double)demo_size(demo, knobs);
    double before = 0;
    for (size_t k = 0; demo->knobs[k].name; k++) {
        const Knob *knob = &demo->knobs[k];
        if (knob->step > 0)
            continue;
        const double size = round((before + knobs[k]) * scale) - round(before * scale);
        if (size < knob->least || size > knob->most)
            return fail_usage(err, "a size of %zu needs %s=%.0f, and %s goes from %.0f to %.0f", n,
                              knob->name, size, knob->name, knob->least, knob->most);
        before += knobs[k];
        knobs[k] = size;
    }
    return true;
}

Model *demo_model(const Demo *demo, const double *knobs)
{
    Model *model = model_new(knobs, demo_size(demo, knobs));
    demo->describe(model);
    return model;
}

static void add_equation(GPtrArray *formulas, const char *line, const Demo *demo,
                         const double *knobs)
{
    const bool is_optional = *line == '?';
    g_auto(GStrv) pieces = g_strsplit_set(line + is_optional, "{}", -1);
    g_autoptr(GString) text = g_string_new(pieces[0]);
    for (size_t i = 1; pieces[i]; i += 2) {
        const size_t k = demo_find_knob(demo, pieces[i]);
        if (is_optional && i == 1 && knobs[k] == 0)
            return;
        g_string_append_printf(text, "%s%s%s", knobs[k] < 0 ? "−" : "",
                               knob_text(&demo->knobs[k], fabs(knobs[k])).text, pieces[i + 1]);
    }
    g_string_replace(text, "+ −", "− ", 0);
    strings_add(formulas, "%s", text->str);
}

static void add_shape(GPtrArray *formulas, const Model *model)
{
    if (model->tails != 0)
        strings_add(formulas, "then %g%% of the samples × %g", 100 * WILD_SHARE, model->tails);
    if (model->skew == 1)
        strings_add(formulas, "then each x ↦ exp(x) − 1");
    else if (model->skew != 0)
        strings_add(formulas, "then each x ↦ (exp(%g x) − 1)/%g", model->skew, model->skew);
}

char *demo_formulas(const Demo *demo, const double *knobs)
{
    g_autoptr(GPtrArray) formulas = strings_new();
    g_auto(GStrv) lines = g_strsplit(demo->equations, "\n", -1);
    g_autoptr(Model) model = demo_model(demo, knobs);
    strings_add(formulas, "%s", demo->arrows);
    for (char **line = lines; *line; line++)
        add_equation(formulas, *line, demo, knobs);
    add_shape(formulas, model);
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < formulas->len; i++) {
        g_string_append(text, i ? "\u00a0\u00a0 " : "");
        text_append_formula(text, "%s", (const char *)formulas->pdata[i]);
    }
    return g_string_free(text, FALSE);
}

Dataset *demo_dataset(const Names *variables, size_t features, size_t n, Error *err)
{
    Names *names = names_new();
    for (size_t v = 0; v < names_count(variables); v++)
        names_add(names, names_at(variables, v));
    Dataset *dataset = dataset_new(names_numbered("person_", n), names, err);
    for (size_t v = 0; dataset && v < features; v++)
        dataset->variables[v].is_feature = true;
    return dataset;
}

Dataset *demo_generate(const Demo *demo, const double *knobs, Error *err)
{
    if (demo->check && !demo->check(knobs, err))
        return NULL;
    g_autoptr(Model) model = demo_model(demo, knobs);
    Dataset *dataset = demo_dataset(model->names, model->features, model_samples(model), err);
    if (dataset)
        (demo->draw ? demo->draw : model_draw)(model, (uint32_t)knobs[KNOB_SEED], dataset->values);
    return dataset;
}
