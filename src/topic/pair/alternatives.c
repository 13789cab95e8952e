#include "topic/pair/alternatives.h"

#include "topic/pair/definitions.h"
#include "topic/pair/drivers.h"
#include "topic/pair/influence.h"
#include "words/wording.h"

#include <string.h>

enum { TITLE_COLUMNS = 80, TITLE_LINES = 2 };
static const double small_change = 0.01;

void alternative_clear(Alternative *alternative)
{
    g_free(alternative->name);
    g_free(alternative->kind);
}

static const Analysis *analysis_of(const Answer *answer)
{
    return answer->query.listing->analysis;
}

Numeral alternatives_number(const AlternativesKind *alternatives, const Answer *answer,
                            double number)
{
    g_auto(Alternative) first = alternatives->at(answer, 0);
    const double largest = fabs(first.change);
    const double scale = fmax(fabs(answer->query.edge.estimate), largest);
    const bool is_unitless = analysis_of(answer)->settings.measure->within_one;
    if (isnan(number) || !is_unitless || !(largest < small_change))
        return text_estimate(number, is_unitless ? 1 : scale, true);
    return text_fixed(number, largest < small_change / 10 ? 5 : 4, true);
}

/* "Who made A–B? It is +0.412, the covariance given age." */
static char *title_with(const AlternativesKind *alternatives, const Answer *answer,
                        const char *question)
{
    g_autofree char *edge = wording_edge(analysis_of(answer)->cohort, &answer->query.edge);
    g_autofree char *axis = wording_axis(analysis_of(answer));
    return g_strdup_printf(
        "%s %s? It is %s, the %s.", question, edge,
        alternatives_number(alternatives, answer, answer->query.edge.estimate).text, axis);
}

static void append_resampling(GString *text, const Answer *answer)
{
    if (settings_use_resampling(&analysis_of(answer)->settings))
        g_string_append(text, " These intervals and p-values are calibrated, not resampled.");
}

static size_t count_definitions(const Answer *answer)
{
    return ((const Definitions *)answer)->rows->len;
}

static Alternative definition_at(const Answer *answer, size_t row)
{
    const Definitions *definitions = (const Definitions *)answer;
    const Definition *own = definitions_at(definitions, row);
    const Measure *present = analysis_of(answer)->settings.measure;
    const Measure *named = own->measure->marginal ? own->measure->marginal : own->measure;
    return (Alternative){
        g_strdup(penalty_has_lambda(own->penalty) ? own->penalty->name : named->name),
        g_strdup(conditioning_names[own->given]), &own->report,
        own->measure == present ? own->report.edge.estimate - answer->query.edge.estimate : NAN,
        .obstacle = own->is_pending ? "it is being computed" : own->obstacle
    };
}

static char *definitions_title(const Answer *answer)
{
    const Cohort *cohort = analysis_of(answer)->cohort;
    const char *adjustment = ((const Definitions *)answer)->adjustment;
    g_autofree char *edge = wording_edge(cohort, &answer->query.edge);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s under every definition", edge);
    g_autofree char *comparison = wording_comparison(cohort, "minus");
    if (comparison)
        g_string_append_printf(text, ": %s, correlations as %s", comparison,
                               design_of(cohort).kind->symbols[SCALE_FISHER]);
    g_autofree char *given = adjustment ? text_clean(adjustment) : NULL;
    if (given)
        g_string_append_printf(text, ". Residuals are given %s.", given);
    else
        g_string_append(text, ". Residual ones need covariates.");
    return g_string_free(text, FALSE);
}

static char *definitions_caution(const Answer *answer)
{
    GString *text =
        g_string_new("Each asks a different question: do not choose one by its p-value.");
    append_resampling(text, answer);
    return g_string_free(text, FALSE);
}

static char *describe_definition(const Answer *answer, size_t row)
{
    const Definition *own = definitions_at((const Definitions *)answer, row);
    if (own->obstacle || own->is_pending)
        return g_strdup_printf("No number: %s.", own->obstacle ? own->obstacle : "not yet");
    const char *means = own->measure->means;
    const bool of_bins = own->measure->takes_bins && !isnan(own->report.truth);
    return g_strdup_printf("%c%s.%s", g_ascii_toupper(means[0]), means + 1,
                           of_bins ? " Its truth is that of the bins." : "");
}

const AlternativesKind definitions_alternatives = {
    .name = "definition",
    .inquiry = &definitions_inquiry,
    .name_heading = "measure",
    .kind_heading = "kind",
    .shows_p = true,
    .count = count_definitions,
    .at = definition_at,
    .title = definitions_title,
    .caution = definitions_caution,
    .describe = describe_definition,
};

static size_t count_drivers(const Answer *answer)
{
    return ((const Drivers *)answer)->rows->len;
}

static const char *driver_kind(const Driver *driver)
{
    if (driver->is_adjusted)
        return "if dropped";
    return driver->is_overall ? "overall size" : driver_kind_names[driver->kind];
}

static Alternative driver_at(const Answer *answer, size_t row)
{
    const Driver *own = drivers_at((const Drivers *)answer, row);
    return (Alternative){ g_strdup(own->name), g_strdup(driver_kind(own)), &own->report,
                          own->change, .obstacle = own->obstacle };
}

/* Names the strongest that is adjusted for, or the strongest with a meaning that is not: a
 * covariate, or overall size. It is left out if the title would then be cut short. */
static void append_strongest(GString *text, const Drivers *drivers, bool adjusted)
{
    for (size_t row = 0; row < drivers->rows->len; row++) {
        const Driver *own = drivers_at(drivers, row);
        if (own->is_adjusted != adjusted || own->obstacle || own->is_costly ||
            (!adjusted && own->kind != DRIVER_COVARIATE && !own->is_overall))
            continue;
        const size_t before = text->len;
        g_string_append_printf(
            text, own->is_overall ? " %s overall size (%s), %s." : " %s %s, %s.",
            adjusted ? "Without" : "Given", own->name,
            alternatives_number(&drivers_alternatives, &drivers->inquiry, own->report.edge.estimate)
                .text);
        g_autoptr(GPtrArray) lines = text_wrap(text->str, TITLE_COLUMNS);
        if (lines->len > TITLE_LINES)
            g_string_truncate(text, before);
        return;
    }
}

static char *drivers_title(const Answer *answer)
{
    g_autofree char *title = title_with(&drivers_alternatives, answer, "What drives");
    GString *text = g_string_new(title);
    append_strongest(text, (const Drivers *)answer, true);
    append_strongest(text, (const Drivers *)answer, false);
    return g_string_free(text, FALSE);
}

static char *drivers_caution(const Answer *answer)
{
    const Drivers *drivers = (const Drivers *)answer;
    GString *text = g_string_new("This is exploration, not proof of a cause: a collider or a "
                                 "mediator moves an edge too.");
    if (drivers->features < drivers->screened)
        g_string_append_printf(text,
                               " Of %s features, these %zu move it most; some will by chance.",
                               text_count(drivers->screened).text, drivers->features);
    if (analysis_of(answer)->settings.measure->is_graphical)
        g_string_append(text, " The other features are held fixed already.");
    append_resampling(text, answer);
    return g_string_free(text, FALSE);
}

static char *describe_driver(const Answer *answer, size_t row)
{
    const Driver *own = drivers_at((const Drivers *)answer, row);
    if (own->obstacle)
        return g_strdup_printf("No number for %s: %s.", own->name, own->obstacle);
    GString *text = g_string_new(NULL);
    const Numeral estimate =
        alternatives_number(&drivers_alternatives, answer, own->report.edge.estimate);
    if (own->is_adjusted)
        g_string_printf(text, "%s is adjusted for already. Without that, the edge is %s.",
                        own->name, estimate.text);
    else
        g_string_printf(text, "Adjusted for %s%s, the edge is %s.", own->name,
                        cohort_covariates(analysis_of(answer)->cohort) ? " as well" : "",
                        estimate.text);
    if (own->lost > 0)
        g_string_append_printf(text, " That drops %s sample%s, which moves it too%s.",
                               text_count(own->lost).text, text_plural(own->lost),
                               own->is_costly ? ", so it is ranked last" : "");
    if (own->share > 0)
        g_string_append_printf(text, " PC%s holds %.0f%% of the variance%s.",
                               own->name + strlen("pc:"), 100 * own->share,
                               own->is_overall ? ", and every feature rises with it" : "");
    if (own->kind == DRIVER_COMPONENTS && !own->is_adjusted)
        g_string_append(text, " Removing components can create correlations.");
    return g_string_free(text, FALSE);
}

/* It shows no p-values, as these rows were chosen by their results. */
const AlternativesKind drivers_alternatives = {
    .name = "driver",
    .inquiry = &drivers_inquiry,
    .name_heading = "candidate",
    .kind_heading = "kind",
    .shows_change = true,
    .count = count_drivers,
    .at = driver_at,
    .title = drivers_title,
    .caution = drivers_caution,
    .describe = describe_driver,
};

static size_t count_left_out(const Answer *answer)
{
    return ((const Influence *)answer)->rows->len;
}

static Alternative left_out_at(const Answer *answer, size_t row)
{
    const Influence *influence = (const Influence *)answer;
    const LeftOut *own = influence_at(influence, row);
    const double contribution = steps_contribution(influence->steps, own->group, own->place);
    return (Alternative){ influence_name(influence, row),
                          g_strdup(analysis_of(answer)->cohort->people ? "person" : "sample"),
                          &own->report,
                          own->change,
                          !own->is_refitted,
                          own->obstacle,
                          !isnan(contribution),
                          contribution };
}

static char *influence_title(const Answer *answer)
{
    return title_with(&influence_alternatives, answer, "Who made");
}

static char *influence_caution(const Answer *answer)
{
    const Analysis *analysis = analysis_of(answer);
    GString *text = g_string_new("Influence is no fault: leave out only what you know is wrong.");
    if (analysis->fit->groups[0].adjusted && analysis->settings.folds.scheme == FOLDS_RANDOM)
        g_string_append(text, " Each change includes a fresh deal of the folds.");
    append_resampling(text, answer);
    return g_string_free(text, FALSE);
}

static char *describe_left_out(const Answer *answer, size_t row)
{
    g_auto(Alternative) own = left_out_at(answer, row);
    const Influence *influence = (const Influence *)answer;
    const LeftOut *left_out = influence_at(influence, row);
    const size_t count = left_out->count;
    g_autofree char *whom =
        analysis_of(answer)->cohort->people
            ? g_strdup_printf("person %s (%zu sample%s)", own.name, count, text_plural(count))
            : g_strconcat("sample ", own.name, NULL);
    if (own.obstacle)
        return g_strdup_printf("There is no number without %s: %s.", whom, own.obstacle);
    if (isnan(own.change))
        return g_strdup_printf("This is %s, which a screen put too low to be refitted.", whom);
    g_autofree char *formula =
        steps_describe_contribution(influence->steps, left_out->group, left_out->place);
    return g_strdup_printf(
        "Without %s the edge is %s%s.%s%s%s", whom, own.is_guess ? "about " : "",
        alternatives_number(&influence_alternatives, answer, own.report->edge.estimate).text,
        formula ? " Its influence contribution is " : "", formula ? formula : "",
        formula ? "; a small change is near −D/n." : "");
}

const AlternativesKind influence_alternatives = {
    .name = "influence",
    .inquiry = &influence_inquiry,
    .name_heading = "without",
    .shows_change = true,
    .shows_p = true,
    .count = count_left_out,
    .at = left_out_at,
    .title = influence_title,
    .caution = influence_caution,
    .describe = describe_left_out,
};
