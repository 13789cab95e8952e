#include "state/session.h"

#include "state/cache.h"
#include "state/selection.h"
#include "state/write.h"

#include <stdarg.h>

typedef struct {
    Job job;
    Intent intent;
    Analysis *analysis;
    Listing *listing;
} AnalysisJob;

static bool run_analysis(Job *job)
{
    AnalysisJob *self = (AnalysisJob *)job;
    if (analysis_run(self->analysis, STAGE_VERDICT, EDGES_HELD, &job->progress, &job->err))
        self->listing = listing_new(self->analysis, EDGES_HELD, &job->progress, &job->err);
    return self->listing != NULL;
}

static void free_analysis_job(Job *job)
{
    AnalysisJob *self = (AnalysisJob *)job;
    g_clear_pointer(&self->listing, listing_unref);
    analysis_unref(self->analysis);
    g_free(self);
}

Session *session_new(const Settings *settings, int wake_fd)
{
    Session *session = NEW(Session, 1);
    session->wanted = *settings;
    session->history = g_array_new(FALSE, FALSE, sizeof(Settings));
    session->slider = SET_THRESHOLD;
    session->worker = worker_new(wake_fd);
    session->writer = worker_new(wake_fd);
    if (settings_have_source(settings))
        session_request(session, settings, INTENT_REOPEN);
    return session;
}

void session_free(Session *session)
{
    worker_free(session->worker);
    worker_free(session->writer);
    g_clear_pointer(&session->shown, listing_unref);
    g_clear_pointer(&session->settled, listing_unref);
    g_clear_pointer(&session->failed, analysis_unref);
    g_array_unref(session->history);
    g_free(session->message);
    g_free(session);
}

void session_request(Session *session, const Settings *settings, Intent intent)
{
    AnalysisJob *job = NEW(AnalysisJob, 1);
    job->job.run = run_analysis;
    job->job.free = free_analysis_job;
    job->intent = intent;
    job->analysis = analysis_new(settings);
    if (intent != INTENT_REOPEN) {
        cache_inherit(job->analysis, session_analysis(session));
        cache_inherit(job->analysis, session->settled ? session->settled->analysis : NULL);
        cache_inherit(job->analysis, session->failure.ask ? session->failed : NULL);
    }
    if (intent != INTENT_PREVIEW)
        session->wanted = *settings;
    if (intent != INTENT_TRAVEL)
        session->destination = session->position;
    worker_submit(session->worker, &job->job);
}

static bool same_source(const Settings *a, const Settings *b)
{
    return a->text[SET_FILE] == b->text[SET_FILE] && a->example == b->example && a->demo == b->demo;
}

static void open_source(Session *session)
{
    const Settings *settings = &session->shown->analysis->settings;
    session->view = settings->view;
    session->last_adjustment = NULL;
    session->first_row = 0;
    /* A demo that opens on its pair is there to have its knobs turned. */
    session->slider = settings->demo && settings->view == VIEW_PAIR ? SET_KNOB : SET_THRESHOLD;
    session->knob = settings->demo && settings->demo->knobs[2].name ? 2 : 1;
    selection_reset(session);
    Error err;
    if (settings->text[SET_PAIR] && !selection_choose_pair(session, settings->text[SET_PAIR], &err))
        session_complain(session, &err);
}

static void show(Session *session, Listing *listing)
{
    g_autoptr(Listing) before = session->shown;
    session->shown = listing_ref(listing);
    if (before && same_source(&before->analysis->settings, &listing->analysis->settings))
        selection_follow(session);
    else
        open_source(session);
}

static void settle(Session *session, Intent intent)
{
    const Settings *settings = &session->shown->analysis->settings;
    g_clear_pointer(&session->settled, listing_unref);
    session->settled = listing_ref(session->shown);
    if (settings->text[SET_ADJUST])
        session->last_adjustment = settings->text[SET_ADJUST];
    GArray *history = session->history;
    if (intent == INTENT_TRAVEL) {
        session->position = session->destination;
    } else if (history->len == 0 ||
               !settings_equal(settings, &g_array_index(history, Settings, session->position))) {
        g_array_set_size(history, (guint)MIN(session->position + 1, history->len));
        g_array_append_val(history, *settings);
        session->position = session->destination = history->len - 1;
    }
}

static void return_to_settled(Session *session)
{
    session->destination = session->position;
    if (!session->settled) {
        g_clear_pointer(&session->shown, listing_unref);
        return;
    }
    session->wanted = session->settled->analysis->settings;
    if (session->shown != session->settled)
        show(session, session->settled);
}

void session_cancel(Session *session)
{
    worker_submit(session->worker, NULL);
    worker_submit(session->writer, NULL);
    return_to_settled(session);
}

bool session_travel(Session *session, int direction, Error *err)
{
    const size_t next = session->destination + (size_t)direction;
    if (next >= session->history->len)
        return fail(err, "nothing to %s", direction < 0 ? "undo" : "redo");
    session->destination = next;
    session_request(session, &g_array_index(session->history, Settings, next), INTENT_TRAVEL);
    return true;
}

static void take_analysis(Session *session, AnalysisJob *job)
{
    g_clear_pointer(&session->failed, analysis_unref);
    if (job->job.ok) {
        show(session, job->listing);
        if (job->intent != INTENT_PREVIEW)
            settle(session, job->intent);
        return;
    }
    session->failed = analysis_ref(job->analysis);
    session->failure = job->job.err;
    return_to_settled(session);
    session_complain(session, &job->job.err);
}

bool session_poll(Session *session)
{
    g_autoptr(Job) analysis = worker_collect(session->worker);
    g_autoptr(Job) written = worker_collect(session->writer);
    if (analysis)
        take_analysis(session, (AnalysisJob *)analysis);
    if (written && written->ok)
        session_say(session, "Wrote %s", write_outcome(written));
    else if (written)
        session_complain(session, &written->err);
    return analysis || written;
}

const Progress *session_progress(const Session *session)
{
    const Progress *progress = worker_progress(session->worker);
    return progress ? progress : worker_progress(session->writer);
}

void session_say(Session *session, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_autofree char *text = g_strdup_vprintf(format, args);
    va_end(args);
    session_hush(session);
    session->message = text_clean(text);
}

void session_complain(Session *session, const Error *err)
{
    session_say(session, "%s", err->message);
    session->message_is_error = true;
}

void session_hush(Session *session)
{
    g_clear_pointer(&session->message, g_free);
    session->message_is_error = false;
}

char *session_command_line(const Session *session)
{
    const Analysis *analysis = session_analysis(session);
    Settings settings = analysis->settings;
    Error unused;
    settings_set(&settings, SET_VIEW, setting_table[SET_VIEW].choice(session->view).name, &unused);
    g_autofree char *pair =
        session->has_edge && session->view == VIEW_PAIR
            ? g_strconcat(cohort_feature_name(analysis->cohort, session->edge.from), ",",
                          cohort_feature_name(analysis->cohort, session->edge.to), NULL)
            : g_strdup("");
    settings_set(&settings, SET_PAIR, pair, &unused);
    g_autofree char *arguments = settings_command_line(&settings);
    g_autofree char *line = g_strconcat("corrlens ", arguments, NULL);
    return text_clean(line);
}
