#include "state/selection.h"

#include "analysis/absence.h"
#include "state/search.h"

/* After a change, a selection that the user never moved follows its edge only within this many
 * rows, so that the strongest edges stay on screen. */
enum { FIRST_SCREEN = 15 };

static void place(Session *session, size_t row)
{
    const EdgeList *list = &session->shown->list;
    session->has_edge = row < list->count;
    session->row = session->has_edge ? row : NOT_FOUND;
    /* An earlier edge may be of features that are gone. */
    session->edge = session->has_edge ? list->edges[row] : (Edge){ 0 };
}

static void remember(Session *session)
{
    const Cohort *cohort = session->shown->analysis->cohort;
    if (!session->has_edge)
        return;
    session->chosen[0] = g_intern_string(cohort_feature_name(cohort, session->edge.from));
    session->chosen[1] = g_intern_string(cohort_feature_name(cohort, session->edge.to));
}

void selection_reset(Session *session)
{
    session->has_moved = false;
    session->chosen[0] = session->chosen[1] = "";
    place(session, 0);
    remember(session);
}

/* Selects a pair even if it is not listed. */
static void place_pair(Session *session, size_t from, size_t to)
{
    place(session, listing_find(session->shown, from, to));
    if (!session->has_edge)
        session->edge = source_edge(analysis_source(session->shown->analysis), from, to);
    session->has_edge = true;
}

void selection_follow(Session *session)
{
    const Analysis *analysis = session->shown->analysis;
    size_t ends[2];
    for (size_t i = 0; i < 2; i++)
        ends[i] = cohort_feature_of(analysis->cohort,
                                    names_exact(analysis->dataset->names, session->chosen[i]));
    if (!family_joins(family_of(analysis->cohort), ends[0], ends[1])) {
        place(session, 0);
        return;
    }
    place_pair(session, MIN(ends[0], ends[1]), MAX(ends[0], ends[1]));
    const bool in_sight =
        session->row < FIRST_SCREEN || (session->has_moved && session->row != NOT_FOUND);
    if (!session_is_about_edge(session) && !in_sight)
        place(session, 0);
}

void selection_move(Session *session, long rows)
{
    const long count = (long)session->shown->list.count;
    const long target = session->row == NOT_FOUND ? 0 : (long)session->row + rows;
    if (count > 0)
        place(session, (size_t)CLAMP(target, 0, count - 1));
    session->has_moved = session->row > 0;
    remember(session);
}

void selection_choose(Session *session, size_t a, size_t b)
{
    if (!family_joins(family_of(session->shown->analysis->cohort), a, b))
        return;
    place_pair(session, MIN(a, b), MAX(a, b));
    session->has_moved = true;
    remember(session);
}

bool selection_choose_pair(Session *session, const char *pair, Error *err)
{
    size_t from = 0;
    size_t to = 0;
    if (!analysis_find_pair(session->shown->analysis, pair, &from, &to, err))
        return false;
    selection_choose(session, from, to);
    return true;
}

bool selection_find(Session *session, int direction, Error *err)
{
    if (!session->search)
        return fail(err, "nothing to find yet; type / and part of a name");
    const Cohort *cohort = session->shown->analysis->cohort;
    const EdgeList *list = &session->shown->list;
    g_auto(Search) search = search_start(session->search, direction);
    /* IL1 may be gone while IL10 is there. */
    const size_t named = names_find(cohort->dataset->names, session->search);
    if (named != NOT_FOUND && cohort_why_gone(cohort, named))
        return absence_check(session->shown->analysis, session->search, err);
    while (search_next(&search, session->row, list->count)) {
        const Edge *edge = &list->edges[search.row];
        if (search_matches(&search, cohort_feature_name(cohort, edge->from),
                           cohort_feature_name(cohort, edge->to))) {
            selection_choose(session, edge->from, edge->to);
            return true;
        }
    }
    for (char *const *word = search.words; *word; word++)
        if (!absence_check(session->shown->analysis, *word, err))
            return false;
    return fail(err, "no listed edge has '%s'%s", session->search,
                session->shown->cut_short ? "; \\ filters all edges, listed or not" : "");
}
