#include "topic/edges/edge_fields.h"

static void add(EdgeFields *fields, const char *name, double value)
{
    fields->names[fields->count] = name;
    fields->values[fields->count++] = value;
}

void edge_fields(const Analysis *analysis, const EdgeReport *report, EdgeFields *fields)
{
    const Edge *edge = &report->edge;
    fields->count = 0;
    add(fields, "estimate", edge->estimate);
    add(fields, "se", report->uncertainty.se);
    add(fields, "lower", report->uncertainty.lower);
    add(fields, "upper", report->uncertainty.upper);
    add(fields, "p", report->uncertainty.p);
    add(fields, "p_adjusted", report->p_adjusted);
    add(fields, "kept", report->kept);
    if (analysis_source(analysis)->is_contrast) {
        add(fields, "estimate_0", edge->part[0]);
        add(fields, "estimate_1", edge->part[1]);
        add(fields, "difference", edge->part[1] - edge->part[0]);
    }
    add(fields, "statistic", report->uncertainty.statistic);
    add(fields, "n", report->samples);
    if (analysis->verdict->threshold.rule->takes == TAKES_POWER)
        add(fields, "weight", report->weight);
    if (analysis->bootstrap)
        add(fields, "frequency", report->frequency);
    if (!isnan(analysis->settings.margin)) {
        const double p = report->p_equivalent;
        add(fields, "p_equivalent", p);
        add(fields, "equivalent", isnan(p) ? NAN : (double)(p <= 1 - analysis->settings.level));
    }
    if (analysis->reference)
        add(fields, "reference", report->is_known);
}
