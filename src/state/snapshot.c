/* What a session has in sight: as a figure, and as settings. */
#include "state/session.h"

const FigureKind *session_figure(const Session *session)
{
    return figure_shown(session->view, &session_analysis(session)->settings);
}

bool session_is_about_edge(const Session *session)
{
    return session_figure(session) && session_figure(session)->of_edge;
}

void session_inquire(Session *session)
{
    const FigureKind *kind = session->shown ? session_figure(session) : NULL;
    const bool asks = kind && (session->has_edge || !kind->of_edge);
    const Query query = { session->shown, session->edge, session->window, session->cells,
                          session->cursor };
    inquirer_ask(session->inquirer, asks ? kind->inquiry : NULL, &query);
}

FigureInput session_subject(const Session *session)
{
    Inquiry *inquiry = inquirer_answer(session->inquirer);
    const size_t listed = session->shown->list.count;
    const size_t first = MIN(session->first_row, listed);
    return (FigureInput){ .listing = session->shown,
                          .first = inquiry ? session->first : first,
                          .count = inquiry ? session->visible
                                           : MIN(MAX(session->visible_rows, 1), listed - first),
                          .edge = session->edge,
                          .inquiry = inquiry,
                          .cursor = session->cursor };
}

bool session_find_figure(const Session *session, const FigureKind **kind, FigureInput *subject,
                         Error *err)
{
    const Analysis *analysis = session_analysis(session);
    *kind = session_figure(session);
    *subject = session_subject(session);
    if (!*kind || ((*kind)->of_edge && !session->has_edge))
        return fail(err, "there is no figure here");
    if (((*kind)->needs == STAGE_PATH && !analysis->tuning_path) ||
        ((*kind)->needs == STAGE_SHUFFLE && !analysis->shuffle_check) ||
        ((*kind)->inquiry && !subject->inquiry))
        return fail(err, "there is no figure here yet");
    return true;
}

Settings session_settings(const Session *session)
{
    const Analysis *analysis = session_analysis(session);
    Settings settings = analysis->settings;
    Error unused;
    settings_set(&settings, SET_VIEW, setting_table[SET_VIEW].choice(session->view).name, &unused);
    const FigureKind *kind = session_figure(session);
    g_autofree char *pair =
        session->has_edge && (session->row != 0 || session_is_about_edge(session))
            ? g_strconcat(cohort_feature_name(analysis->cohort, session->edge.from), ",",
                          cohort_feature_name(analysis->cohort, session->edge.to), NULL)
            : g_strdup("");
    if (session_has_selection(session))
        settings_set(&settings, SET_PAIR, pair, &unused);
    if (kind && kind->inquiry && kind->inquiry->of_window && session->window.rows > 0)
        settings_set(&settings, SET_ZOOM, text_exact((double)session->window.rows).text, &unused);
    return settings;
}

char *session_command_line(const Session *session)
{
    Settings settings = session_settings(session);
    settings.text[SET_CHECKSUM] = NULL;
    g_autofree char *arguments = settings_command_line(&settings);
    g_autofree char *line = g_strconcat("corrlens ", arguments, NULL);
    return text_clean(line);
}
