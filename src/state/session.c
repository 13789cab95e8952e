#include "state/session.h"

#include "analysis/stages.h"
#include "analysis/tuning_path.h"
#include "settings/command_line.h"
#include "settings/pin.h"
#include "state/analysis_job.h"
#include "state/selection.h"
#include "topic/network/rewired.h"
#include "words/rewiring_wording.h"

#include <string.h>

Session *session_new(const Settings *settings, int wake_fd)
{
    Session *session = NEW(Session, 1);
    session->wanted = *settings;
    session->history = g_array_new(FALSE, FALSE, sizeof(Settings));
    session->changes = g_array_new(FALSE, FALSE, sizeof(PendingChange));
    session->slider = SET_THRESHOLD;
    session->worker = worker_new(wake_fd);
    session->writer = worker_new(wake_fd);
    session->inquirer = inquirer_new(wake_fd);
    session->numbers = inquirer_new(wake_fd);
    session->whole = inquirer_new(wake_fd);
    if (settings_have_source(&settings->analysis))
        session_request(session, settings, REQUEST_REREAD);
    return session;
}

void session_free(Session *session)
{
    worker_free(session->worker);
    worker_free(session->writer);
    inquirer_free(session->inquirer);
    inquirer_free(session->numbers);
    inquirer_free(session->whole);
    g_clear_pointer(&session->shown, listing_unref);
    g_clear_pointer(&session->committed, listing_unref);
    g_clear_pointer(&session->failed, analysis_unref);
    data_review_free(session->review);
    g_array_unref(session->history);
    g_array_unref(session->changes);
    g_free(session->message);
    g_free(session);
}

static Stages stages_for(View view)
{
    const FigureKind *kind = figure_shown(view, NULL);
    return kind ? kind->needs : 0;
}

/* A view with no figure is about the data themselves. */
static bool shows_review(View view)
{
    return !figure_shown(view, NULL);
}

static void start_job(Session *session, const Settings *settings, RequestKind request_kind)
{
    session->preview = request_kind == REQUEST_PREVIEW ? PREVIEW_RUNS : PREVIEW_NONE;
    session->previewed = *settings;
    session->request_kind = request_kind;
    const bool goes_on =
        request_kind != REQUEST_WHOLE_SCREEN && session->committed &&
        settings_same_source(&settings->analysis, &session->committed->analysis->settings);
    const View view = goes_on ? session->view : settings->view.view;
    AnalysisJob *job =
        analysis_job_new(settings, stages_for(view), goes_on ? session->committed : NULL);
    job->allowed = session->allowed_bytes;
    job->reviews = shows_review(view);
    job->may_glimpse = !session->shown && request_kind != REQUEST_PREVIEW;
    job->compares = request_kind != REQUEST_PREVIEW;
    if (request_kind != REQUEST_REREAD) {
        analysis_job_may_reuse(job, session_analysis(session));
        analysis_job_may_reuse(job, session->committed ? session->committed->analysis : NULL);
        analysis_job_may_reuse(job,
                               session->failure.ask || !session->shown ? session->failed : NULL);
    }
    if (request_kind != REQUEST_PREVIEW)
        session->wanted = *settings;
    worker_submit(session->worker, &job->job);
}

static void start_last_change(Session *session)
{
    const PendingChange *change =
        &g_array_index(session->changes, PendingChange, session->changes->len - 1);
    session->destination = change->destination;
    start_job(session, &change->settings, change->kind);
}

void session_request(Session *session, const Settings *asked, RequestKind request_kind)
{
    PendingChange change = { *asked, request_kind, session->destination };
    AnalysisSettings *analysis = &change.settings.analysis;
    if (request_kind != REQUEST_UNDO_OR_REDO && request_kind != REQUEST_WHOLE_SCREEN &&
        settings_same_source(analysis, &session->wanted.analysis) &&
        analysis->pin == session->wanted.analysis.pin)
        pin_hold(analysis, &session->wanted.analysis);
    if (request_kind == REQUEST_PREVIEW) {
        g_array_set_size(session->changes, 0);
        session->destination = session->position;
        start_job(session, &change.settings, request_kind);
        return;
    }
    g_array_append_val(session->changes, change);
    if (request_kind == REQUEST_COMMIT && session->preview != PREVIEW_NONE &&
        settings_equal(&change.settings, &session->previewed)) {
        session->preview = PREVIEW_KEPT;
        session->wanted = change.settings;
    } else {
        start_last_change(session);
    }
}

void session_accept_cost(Session *session)
{
    session->allowed_bytes = session->refused_bytes;
    const bool is_whole = session->request_kind == REQUEST_WHOLE_SCREEN;
    session_request(session, &session->failed_settings,
                    is_whole ? REQUEST_WHOLE_SCREEN : REQUEST_COMMIT);
}

bool session_is_changing(const Session *session)
{
    return session->changes->len > 0;
}

static void start_work_of_view(Session *session)
{
    session->view_awaits_work = false;
    const bool is_reviewed =
        session->review && session->review->analysis == session_analysis(session);
    if (stages_for(session->view) || (shows_review(session->view) && !is_reviewed))
        start_job(session, &session->wanted, REQUEST_COMMIT);
}

static void open_source(Session *session)
{
    const AnalysisSettings *settings = &session->shown->analysis->settings;
    const ViewSettings *view = &session->shown->view;
    session->view = view->view;
    session->last_adjustment = NULL;
    session->first_row = session->cursor = session->first = 0;
    session->list_is_new = true;
    memset(session->places, 0, sizeof session->places);
    session->window = (Block){ 0 };
    session->knob = settings->demo ? settings->demo->slider_knob : 0;
    session->slider = session->knob ? SET_KNOB : SET_THRESHOLD;
    if (penalty_has_lambda(settings->penalty))
        session->slider = SET_LAMBDA;
    selection_reset(session);
    Error err;
    if (view->pair && !selection_choose_pair(session, view->pair, &err))
        session_say_error(session, &err);
}

static void show(Session *session, Listing *listing, bool afresh)
{
    g_autoptr(Listing) before = session->shown;
    session->shown = listing_ref(listing);
    if (!afresh && before &&
        settings_same_source(&before->analysis->settings, &listing->analysis->settings))
        selection_follow(session);
    else
        open_source(session);
    if ((stages_for(session->view) & STAGE_PATH) && listing->analysis->tuning_path)
        session->slider = listing->analysis->tuning_path->setting;
}

/* Such a view's list starts afresh each time, as the selected edge may be another. */
static bool follows_edge(const Session *session, View view)
{
    const FigureKind *kind = figure_shown(view, NULL);
    return (kind && kind->of_edge) || (view == VIEW_MODULES && session->wanted.analysis.collapses);
}

void session_set_view(Session *session, View view)
{
    session->places[session->view] = (ListPlace){ session->cursor, session->first };
    const bool afresh = view != session->view && follows_edge(session, view);
    session->cursor = afresh ? 0 : session->places[view].cursor;
    session->first = afresh ? 0 : session->places[view].first;
    session->list_is_new = afresh || (session->list_is_new && view == session->view);
    session->view = view;
    session->view_awaits_work = session_is_changing(session);
    if (!session->view_awaits_work)
        start_work_of_view(session);
}

/* Turning to another step of the cross-fitting view is not a change that undo takes back. */
static bool only_step_differs(Settings before, const Settings *now)
{
    before.view.step = now->view.step;
    return settings_equal(&before, now);
}

static void remember(Session *session, const PendingChange *change)
{
    GArray *history = session->history;
    const Settings *settings = &change->settings;
    if (change->kind == REQUEST_UNDO_OR_REDO) {
        session->position = change->destination;
    } else if (history->len > 0 &&
               only_step_differs(g_array_index(history, Settings, session->position), settings)) {
        g_array_index(history, Settings, session->position) = *settings;
    } else {
        g_array_set_size(history, (guint)MIN(session->position + 1, history->len));
        g_array_append_val(history, *settings);
        session->position = history->len - 1;
    }
}

/* The last of them came to `outcome`. */
static void remember_changes(Session *session, const Settings *outcome)
{
    for (guint i = 0; i + 1 < session->changes->len; i++)
        remember(session, &g_array_index(session->changes, PendingChange, i));
    remember(session, &(PendingChange){ *outcome, session->request_kind, session->destination });
    session->destination = session->position;
    g_array_set_size(session->changes, 0);
}

static void commit(Session *session)
{
    g_clear_pointer(&session->committed, listing_unref);
    session->committed = listing_ref(session->shown);
    session->wanted = listing_settings(session->shown);
    if (session->wanted.analysis.adjust)
        session->last_adjustment = session->wanted.analysis.adjust;
    remember_changes(session, &session->wanted);
}

static void return_to_committed(Session *session)
{
    session->destination = session->position;
    if (!session->committed) {
        g_clear_pointer(&session->shown, listing_unref);
        return;
    }
    session->wanted = listing_settings(session->committed);
    if (session->shown == session->committed)
        return;
    show(session, session->committed, false);
    /* The review on screen is of the preview's data, so it must be made again. */
    if (shows_review(session->view))
        session_set_view(session, session->view);
}

void session_cancel(Session *session)
{
    session->preview = PREVIEW_NONE;
    session->view_awaits_work = false;
    g_array_set_size(session->changes, 0);
    worker_submit(session->worker, NULL);
    worker_submit(session->writer, NULL);
    inquirer_cancel(session->inquirer);
    inquirer_cancel(session->numbers);
    inquirer_cancel(session->whole);
    return_to_committed(session);
}

void session_drop_preview(Session *session)
{
    if (worker_progress(session->worker) && session->preview != PREVIEW_RUNS)
        return;
    session->preview = PREVIEW_NONE;
    worker_submit(session->worker, NULL);
    return_to_committed(session);
}

bool session_undo_or_redo(Session *session, int direction, Error *err)
{
    const size_t next = session->destination + (size_t)direction;
    if (next >= session->history->len)
        return fail(err, "nothing to %s", direction < 0 ? "undo" : "redo");
    session->destination = next;
    session_request(session, &g_array_index(session->history, Settings, next),
                    REQUEST_UNDO_OR_REDO);
    return true;
}

static void introduce(Session *session)
{
    g_autofree char *roles = data_review_roles(session->review);
    const guint findings = session->review->findings->len;
    g_autofree char *faults = g_strdup_printf(", or to see %u thing%s that look%s wrong", findings,
                                              text_plural(findings), findings == 1 ? "s" : "");
    session_say(session, "%s Press d to change them%s.", roles, findings ? faults : "");
}

static void take_success(Session *session, const AnalysisJob *job, RequestKind request_kind)
{
    show(session, job->listing, request_kind == REQUEST_WHOLE_SCREEN);
    if (request_kind != REQUEST_PREVIEW)
        commit(session);
    if (job->opens_file && session->review && !shows_review(session->view) && !session->message &&
        !session->is_in_lesson)
        introduce(session);
    if (job->job.remark && !session->message) {
        session_say(session, "%s", job->job.remark);
        session->tone = MESSAGE_ASIDE;
    }
}

static void take_failure(Session *session, const AnalysisJob *job)
{
    session->failed = analysis_ref(job->analysis);
    session->failed_settings = job->settings;
    session->failure = job->job.err;
    session->refused_bytes = job->refused;
    session->has_new_failure = true;
    return_to_committed(session);
    if (session->shown || !session->review) {
        session_say_error(session, &job->job.err);
        return;
    }
    session->view = VIEW_DATA;
    if (session->review->analysis != job->analysis) {
        session_say_error(session, &job->job.err);
        if (!session->failure.ask)
            session->wanted.analysis = session->review->analysis->settings;
    }
}

static void take_analysis(Session *session, AnalysisJob *job)
{
    const RequestKind request_kind = session->request_kind;
    const bool only_reads = !job->job.ok && !session->committed && job->review;
    if (job->job.ok || only_reads) {
        data_review_free(session->review);
        session->review = g_steal_pointer(&job->review);
    }
    /* A change to how the data are read can be undone, even if it gives no network yet. */
    if (only_reads && request_kind != REQUEST_PREVIEW)
        remember_changes(session, &job->settings);
    g_clear_pointer(&session->failed, analysis_unref);
    if (job->job.ok)
        take_success(session, job, request_kind);
    else
        take_failure(session, job);
}

/* Starts what is left to do after a job: to finish a glimpse, to commit a preview that was kept, to
 * run the change before one that failed, or to serve a view that was opened meanwhile. */
static void take_job(Session *session, AnalysisJob *job)
{
    if (job->job.ok && job->analysis->scan->is_glimpse) {
        show(session, job->listing, true);
        const RequestKind kind = session->request_kind;
        start_job(session, &job->settings, kind == REQUEST_REREAD ? REQUEST_COMMIT : kind);
        return;
    }
    const bool was_kept = session->preview == PREVIEW_KEPT;
    session->preview = PREVIEW_NONE;
    take_analysis(session, job);
    if (session_is_changing(session) && !(was_kept && job->job.ok))
        g_array_set_size(session->changes, session->changes->len - 1);
    if (session_is_changing(session))
        start_last_change(session);
    else if (session->shown && session->view_awaits_work)
        start_work_of_view(session);
}

bool session_poll(Session *session)
{
    g_autoptr(Job) analysis = worker_collect(session->worker);
    g_autoptr(Job) written = worker_collect(session->writer);
    if (analysis)
        take_job(session, (AnalysisJob *)analysis);
    if (written && written->ok)
        session_say(session, "Wrote %s", written->remark);
    else if (written)
        session_say_error(session, &written->err);
    const bool has_numbers = inquirer_poll(session->numbers);
    const bool has_whole = inquirer_poll(session->whole);
    return inquirer_poll(session->inquirer) || has_whole || has_numbers || analysis || written;
}

const Progress *session_progress(const Session *session)
{
    const Progress *progress = worker_progress(session->worker);
    progress = progress ? progress : worker_progress(session->writer);
    progress = progress ? progress : inquirer_progress(session->inquirer);
    return progress ? progress : inquirer_progress(session->numbers);
}

/* It gives way to a change, which needs the cores. */
static bool compares_wholes(const Session *session)
{
    const Analysis *analysis = session_analysis(session);
    return analysis && session->view == VIEW_EDGES && !worker_progress(session->worker) &&
           wording_keeps_few(analysis) && rewiring_is_within(analysis, WAITS_A_WHILE);
}

void session_inquire(Session *session)
{
    const FigureKind *kind = session->shown ? session_figure(session) : NULL;
    const bool asks = kind && (session->has_edge || !kind->of_edge);
    const Query query = { session->shown, session->edge, session->window, session->cells,
                          session->cursor };
    inquirer_ask(session->inquirer, asks ? kind->inquiry : NULL, &query);
    inquirer_ask(session->whole, compares_wholes(session) ? &rewiring_inquiry : NULL, &query);
}
