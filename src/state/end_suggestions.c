#include "state/end_suggestions.h"

/* Modules are most often tested against a trait, so there the covariates stay first. */
static bool is_selected(const Session *session, size_t variable)
{
    const Cohort *cohort = session_analysis(session)->cohort;
    const GArray *features = cohort->scope->features;
    const bool from_is_named = session_analysis(session)->settings.ends.from != NULL;
    return session->has_edge && !session->wanted.analysis.collapses &&
           (variable == indices_at(features, session->edge.to) ||
            (variable == indices_at(features, session->edge.from) && !from_is_named));
}

/* While a collapse is under way, the features on screen are about to go. */
static bool can_be_end(const Session *session, size_t variable)
{
    const Analysis *analysis = session_analysis(session);
    const Variable *about = &analysis->dataset->variables[variable];
    return about->type != TYPE_FACTOR && !analysis->cohort->scope->reserved[variable] &&
           (!about->is_feature ||
            session->wanted.analysis.collapses == analysis->settings.collapses);
}

GPtrArray *suggestions_of_ends(const Session *session)
{
    const Analysis *analysis = session_analysis(session);
    const Dataset *dataset = analysis->dataset;
    g_autoptr(GPtrArray) all = suggestions_for(SET_FROM, &session->wanted, dataset, analysis);
    GPtrArray *usable = suggestions_new();
    gint selected = 0;
    for (guint i = 0; i < all->len; i++) {
        const Suggestion *suggestion = all->pdata[i];
        const size_t v = i > 0 ? names_exact(dataset->names, suggestion->label) : NOT_FOUND;
        if (v != NOT_FOUND && (suggestion->obstacle || !can_be_end(session, v)))
            continue;
        const bool leads = is_selected(session, v);
        suggestions_add(usable, "from", suggestion->label, suggestion->means)->heading =
            leads ? "Of the selected edge" : suggestion->heading;
        if (leads)
            g_ptr_array_insert(usable, ++selected,
                               g_ptr_array_steal_index(usable, usable->len - 1));
    }
    return usable;
}
