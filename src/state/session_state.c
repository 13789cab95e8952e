#include "state/session_state.h"

#include "settings/command_line.h"

#include <stdarg.h>

const FigureKind *session_figure(const Session *session)
{
    const Settings settings = listing_settings(session->shown);
    return figure_shown(session->view, &settings);
}

bool session_is_about_edge(const Session *session)
{
    return session_figure(session) && session_figure(session)->of_edge;
}

FigureInput session_figure_input(const Session *session)
{
    Answer *inquiry = inquirer_answer(session->inquirer);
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

bool session_find_figure(const Session *session, const FigureKind **kind, FigureInput *input,
                         Error *err)
{
    const Analysis *analysis = session_analysis(session);
    *kind = session_figure(session);
    *input = session_figure_input(session);
    if (!*kind || ((*kind)->of_edge && !session->has_edge))
        return fail(err, "there is no figure here");
    if (((*kind)->needs & ~analysis->done) || ((*kind)->inquiry && !input->inquiry))
        return fail(err, "there is no figure here yet");
    return true;
}

Settings session_settings(const Session *session)
{
    const Analysis *analysis = session_analysis(session);
    Settings settings = listing_settings(session->shown);
    settings.view.view = session->view;
    const FigureKind *kind = session_figure(session);
    g_autofree char *pair =
        session->has_edge && (session->row != 0 || session_is_about_edge(session))
            ? g_strconcat(cohort_feature_name(analysis->cohort, session->edge.from), ",",
                          cohort_feature_name(analysis->cohort, session->edge.to), NULL)
            : NULL;
    if (session_has_selection(session))
        settings.view.pair = g_intern_string(pair);
    if (kind && kind->inquiry && kind->inquiry->of_window && session->window.rows > 1)
        settings.view.zoom = session->window.rows;
    return settings;
}

char *session_command_line(const Session *session)
{
    Settings settings = session_settings(session);
    settings.analysis.checksum = NULL;
    g_autofree char *arguments = settings_command_line(&settings);
    g_autofree char *line = g_strconcat("corrlens ", arguments, NULL);
    return text_clean(line);
}

void session_say(Session *session, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_autofree char *text = g_strdup_vprintf(format, args);
    va_end(args);
    session_clear_message(session);
    session->message = text_clean(text);
}

void session_say_error(Session *session, const Error *err)
{
    session_say(session, "%s", err->message);
    session->tone = MESSAGE_ERROR;
}

void session_clear_message(Session *session)
{
    g_clear_pointer(&session->message, g_free);
    session->tone = MESSAGE_PLAIN;
}

const Dataset *session_dataset(const Session *session)
{
    const Analysis *analysis =
        session->review && !session->shown ? session->review->analysis : session_analysis(session);
    return analysis ? analysis->dataset : NULL;
}
