#include "resample/topics.h"

#include "analysis/wording.h"
#include "resample/definitions.h"
#include "resample/drivers.h"
#include "resample/influence.h"

void alternative_clear(Alternative *alternative)
{
    g_free(alternative->name);
    g_free(alternative->kind);
}

static const Analysis *analysis_of(const Inquiry *answer)
{
    return answer->query.listing->analysis;
}

Numeral topic_number(const Inquiry *answer, double number)
{
    const Analysis *analysis = analysis_of(answer);
    const EdgeReport present =
        analysis_report(analysis, analysis->verdict->correction, &answer->query.edge);
    const bool is_unitless = analysis->settings.measure->within_one;
    return text_estimate(number, is_unitless ? fmax(present.uncertainty.se, 0.1)
                                             : present.uncertainty.se, true);
}

/* "A–B is +0.412 (correlation given age)." */
static char *title_with(const Inquiry *answer, const char *question)
{
    g_autofree char *edge = wording_edge(analysis_of(answer)->cohort, &answer->query.edge);
    g_autofree char *axis = wording_axis(analysis_of(answer));
    return g_strdup_printf("%s %s? It is %s, as the %s.", question, edge,
                           topic_number(answer, answer->query.edge.estimate).text, axis);
}

static void append_resampling(GString *text, const Inquiry *answer)
{
    if (analysis_of(answer)->settings.resampling != RESAMPLING_NONE)
        g_string_append(text, " These intervals and p-values are calibrated, not resampled.");
}

static size_t count_definitions(const Inquiry *answer)
{
    return ((const Definitions *)answer)->rows->len;
}

static Alternative definition_at(const Inquiry *answer, size_t row)
{
    const Definitions *definitions = (const Definitions *)answer;
    const Definition *own = definitions_at(definitions, row);
    const Measure *present = analysis_of(answer)->settings.measure;
    const Measure *named = own->given == GIVEN_ALL ? &pearson_measure : own->measure;
    return (Alternative){ g_strdup(named->name), g_strdup(given_names[own->given]), &own->report,
                          own->measure == present
                              ? own->report.edge.estimate - answer->query.edge.estimate
                              : NAN,
                          .obstacle = own->is_pending ? "it is being computed" : own->obstacle };
}

static char *definitions_title(const Inquiry *answer)
{
    const Cohort *cohort = analysis_of(answer)->cohort;
    const char *adjustment = ((const Definitions *)answer)->adjustment;
    g_autofree char *edge = wording_edge(cohort, &answer->query.edge);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s under every definition", edge);
    if (cohort->group_count > 1) {
        g_autofree char *reference = wording_group(cohort, 0);
        g_autofree char *other = wording_group(cohort, 1);
        g_string_append_printf(text, ": %s minus %s, correlations as Δz", other, reference);
    }
    g_autofree char *given = adjustment ? text_clean(adjustment) : NULL;
    if (given)
        g_string_append_printf(text, ". Residual is given %s.", given);
    else
        g_string_append(text, ". A residual one needs covariates.");
    return g_string_free(text, FALSE);
}

static char *definitions_caution(const Inquiry *answer)
{
    GString *text = g_string_new("Each asks another question: do not choose one by its p-value.");
    append_resampling(text, answer);
    return g_string_free(text, FALSE);
}

static char *describe_definition(const Inquiry *answer, size_t row)
{
    const Definition *own = definitions_at((const Definitions *)answer, row);
    if (own->obstacle || own->is_pending)
        return g_strdup_printf("No number: %s.", own->obstacle ? own->obstacle : "not yet");
    GString *text = g_string_new(own->measure->noun);
    text->str[0] = g_ascii_toupper(text->str[0]);
    if (own->penalty && own->penalty != &plain_penalty)
        g_string_append_printf(text, " (%s)", own->penalty->name);
    g_string_append_printf(text, ": %s.", own->measure->means);
    return g_string_free(text, FALSE);
}

const Topic definitions_topic = { "definition",
                                  &definitions_inquiry,
                                  "measure",
                                  "kind",
                                  "estimate",
                                  false,
                                  count_definitions,
                                  definition_at,
                                  definitions_title,
                                  definitions_caution,
                                  describe_definition };

static size_t count_drivers(const Inquiry *answer)
{
    return ((const Drivers *)answer)->rows->len;
}

static Alternative driver_at(const Inquiry *answer, size_t row)
{
    const Driver *own = drivers_at((const Drivers *)answer, row);
    return (Alternative){ g_strdup(own->name),
                          g_strdup(own->is_adjusted ? "no longer" : driver_kind_names[own->kind]),
                          &own->report, own->change, .obstacle = own->obstacle };
}

static char *drivers_title(const Inquiry *answer)
{
    return title_with(answer, "What drives");
}

static char *drivers_caution(const Inquiry *answer)
{
    const Drivers *drivers = (const Drivers *)answer;
    GString *text = g_string_new("This is exploration, not proof of a cause: a collider or a "
                                 "mediator moves an edge too.");
    if (drivers->features < drivers->screened)
        g_string_append_printf(text, " Of %s features, these %zu move it most; some will by chance.",
                               text_count(drivers->screened).text, drivers->features);
    if (analysis_of(answer)->settings.measure->is_graphical)
        g_string_append(text, " The other features are held fixed already.");
    append_resampling(text, answer);
    return g_string_free(text, FALSE);
}

static char *describe_driver(const Inquiry *answer, size_t row)
{
    const Driver *own = drivers_at((const Drivers *)answer, row);
    if (own->obstacle)
        return g_strdup_printf("No number for %s: %s.", own->name, own->obstacle);
    GString *text = g_string_new(NULL);
    const Numeral estimate = topic_number(answer, own->report.edge.estimate);
    if (own->is_adjusted)
        g_string_printf(text, "%s is adjusted for already. Without that, the edge is %s.", own->name,
                        estimate.text);
    else
        g_string_printf(text, "Adjusted for %s%s, the edge is %s.", own->name,
                        cohort_covariates(analysis_of(answer)->cohort) ? " as well" : "",
                        estimate.text);
    if (own->lost > 0)
        g_string_append_printf(text, " That drops %s sample%s, which itself moves it%s.",
                               text_count(own->lost).text, text_plural(own->lost),
                               own->is_costly ? ", so it is ranked last" : "");
    if (own->kind == DRIVER_COMPONENTS && !own->is_adjusted)
        g_string_append(text, " Removing components makes correlations of its own.");
    return g_string_free(text, FALSE);
}

const Topic drivers_topic = { "driver",      &drivers_inquiry, "adjust for",   "kind",
                              "edge",        true,             count_drivers,  driver_at,
                              drivers_title, drivers_caution,  describe_driver };

static size_t count_contributors(const Inquiry *answer)
{
    return ((const Influence *)answer)->rows->len;
}

static Alternative contributor_at(const Inquiry *answer, size_t row)
{
    const Influence *influence = (const Influence *)answer;
    const Contributor *own = influence_at(influence, row);
    return (Alternative){ influence_name(influence, row),
                          g_strdup(analysis_of(answer)->cohort->people ? "person" : "sample"),
                          &own->report,
                          own->change,
                          !own->is_refitted,
                          own->obstacle };
}

static char *influence_title(const Inquiry *answer)
{
    return title_with(answer, "Who made");
}

static char *influence_caution(const Inquiry *answer)
{
    const Analysis *analysis = analysis_of(answer);
    GString *text = g_string_new("Influence is no fault: leave out only what you know is wrong.");
    if (analysis->fit->groups[0].adjusted && analysis->settings.fit.folds.scheme == FOLDS_RANDOM)
        g_string_append(text, " Each change includes a fresh deal of the folds.");
    append_resampling(text, answer);
    return g_string_free(text, FALSE);
}

static char *describe_contributor(const Inquiry *answer, size_t row)
{
    g_auto(Alternative) own = contributor_at(answer, row);
    const size_t count = influence_at((const Influence *)answer, row)->count;
    g_autofree char *whom =
        analysis_of(answer)->cohort->people
            ? g_strdup_printf("person %s (%zu sample%s)", own.name, count, text_plural(count))
            : g_strconcat("sample ", own.name, NULL);
    if (own.obstacle)
        return g_strdup_printf("Without %s, %s.", whom, own.obstacle);
    if (isnan(own.change))
        return g_strdup_printf("This is %s, which a screen put too low to be refitted.", whom);
    return g_strdup_printf("Without %s the edge is %s%s.", whom, own.is_guess ? "about " : "",
                           topic_number(answer, own.report->edge.estimate).text);
}

const Topic influence_topic = { "influence",
                                &influence_inquiry,
                                "without",
                                NULL,
                                "edge",
                                true,
                                count_contributors,
                                contributor_at,
                                influence_title,
                                influence_caution,
                                describe_contributor };
