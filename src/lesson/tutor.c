#include "lesson/tutor.h"

#include "lesson/transcript.h"

typedef struct {
    Job job;
    Lesson *lesson;
    size_t step;
    ComputedStep *computed;
} StepJob;

static bool run_step(Job *job)
{
    StepJob *self = (StepJob *)job;
    self->computed = computed_step_new(self->lesson, lesson_step(self->lesson, self->step), false,
                                       &job->progress, &job->err);
    return self->computed != NULL;
}

static void free_step_job(Job *job)
{
    StepJob *self = (StepJob *)job;
    g_clear_pointer(&self->computed, computed_step_free);
    lesson_unref(self->lesson);
    g_free(self);
}

typedef struct {
    Job job;
    LessonRecord *record; /* its own copy */
    char *path;
} TranscriptJob;

static bool run_transcript(Job *job)
{
    const TranscriptJob *self = (TranscriptJob *)job;
    return transcript_write(self->record, self->path, &job->progress, &job->err);
}

static void free_transcript_job(Job *job)
{
    TranscriptJob *self = (TranscriptJob *)job;
    lesson_record_free(self->record);
    g_free(self->path);
    g_free(self);
}

Tutor *tutor_new(LessonRecord *record, Session *session, int wake_fd)
{
    Tutor *tutor = NEW(Tutor, 1);
    *tutor =
        (Tutor){ record, session, .worker = worker_new(wake_fd), .writer = worker_new(wake_fd) };
    session->is_in_lesson = true;
    tutor_go(tutor, lesson_record_next(record));
    return tutor;
}

void tutor_free(Tutor *tutor)
{
    tutor->session->is_in_lesson = false;
    worker_free(tutor->worker);
    worker_free(tutor->writer);
    g_clear_pointer(&tutor->computed, computed_step_free);
    lesson_record_free(tutor->record);
    g_free(tutor->reply);
    g_free(tutor);
}

static void reply(Tutor *tutor, char *text, bool is_help)
{
    g_free(tutor->reply);
    tutor->reply = text;
    tutor->reply_is_help = is_help;
}

/* How the program runs is the student's choice, and not the lesson's. */
static void show(Tutor *tutor, Settings settings)
{
    settings.view.graphics = tutor->session->wanted.view.graphics;
    settings.analysis.threads = tutor->session->wanted.analysis.threads;
    session_request(tutor->session, &settings, REQUEST_WHOLE_SCREEN);
    tutor->awaits_screen = true;
}

void tutor_go(Tutor *tutor, size_t step)
{
    const bool is_computed = tutor->computed && step == tutor->step;
    tutor->step = step;
    reply(tutor, NULL, false);
    const bool is_open = tutor_step_progress(tutor)->outcome == OUTCOME_OPEN;
    show(tutor, is_open ? tutor_step(tutor)->settings : tutor_step(tutor)->after);
    if (is_computed)
        return;
    g_clear_pointer(&tutor->computed, computed_step_free);
    tutor->has_failed = false;
    StepJob *job = NEW(StepJob, 1);
    job->job.run = run_step;
    job->job.free = free_step_job;
    job->lesson = lesson_ref(tutor->record->lesson);
    job->step = step;
    worker_submit(tutor->worker, &job->job);
}

static void say_written(Session *session, const TranscriptJob *job)
{
    g_autofree char *score = job->record->lesson->is_copy ? lesson_record_score(job->record) : NULL;
    session_say(session, "Wrote %s%s%s", job->path, score ? ": " : "", score ? score : "");
}

void tutor_poll(Tutor *tutor)
{
    Session *session = tutor->session;
    g_autoptr(Job) finished = worker_collect(tutor->worker);
    g_autoptr(Job) written = worker_collect(tutor->writer);
    if (finished) {
        tutor->computed = g_steal_pointer(&((StepJob *)finished)->computed);
        tutor->failure = finished->err;
        tutor->has_failed = !finished->ok;
    }
    if (written && written->ok)
        say_written(session, (const TranscriptJob *)written);
    else if (written)
        session_say_error(session, &written->err);
    if (!tutor->awaits_screen || worker_progress(session->worker))
        return;
    tutor->awaits_screen = false;
    const LessonStep *step = tutor_step(tutor);
    if (step->slider != SETTING_COUNT &&
        session->wanted.analysis.demo == step->settings.analysis.demo) {
        session->slider = step->slider;
        session->knob = step->knob;
    }
}

Phase tutor_phase(const Tutor *tutor)
{
    const StepProgress *step_progress = tutor_step_progress(tutor);
    if (!tutor->computed)
        return tutor->has_failed ? PHASE_BROKEN : PHASE_WORKING;
    if (tutor->computed->task == TASK_READ)
        return PHASE_READING;
    if (step_progress->outcome != OUTCOME_OPEN)
        return PHASE_SOLVED;
    return tutor->computed->task == TASK_SELF_MARKED && step_progress->answers->len > 0
               ? PHASE_MARKING
               : PHASE_ASKING;
}

bool tutor_can_change(const Tutor *tutor)
{
    return tutor->record->lesson->is_copy && tutor_phase(tutor) == PHASE_SOLVED &&
           !tutor_step(tutor)->predicts;
}

bool tutor_has_strayed(const Tutor *tutor)
{
    const AnalysisSettings *own = &tutor_step(tutor)->settings.analysis;
    const AnalysisSettings *shown = &tutor->session->wanted.analysis;
    return !settings_same_source(own, shown) || own->subsample != shown->subsample ||
           (own->subsample && own->seed != shown->seed) ||
           (own->demo && own->knobs[KNOB_SEED] != shown->knobs[KNOB_SEED]);
}

/* Whether the screen may give away what the step hid. */
static bool is_settled(const Tutor *tutor)
{
    const Phase phase = tutor_phase(tutor);
    return (phase == PHASE_SOLVED || phase == PHASE_MARKING) && !tutor_can_change(tutor);
}

const char *tutor_veil(const Tutor *tutor)
{
    if (tutor_phase(tutor) == PHASE_WORKING)
        return tutor_step(tutor)->veil.text ? "" : NULL;
    return tutor->computed && !is_settled(tutor) ? tutor->computed->veil : NULL;
}

bool tutor_hides_source(const Tutor *tutor)
{
    const LessonStep *step = tutor_step(tutor);
    return (step->hide.text || step->veil.text) && !is_settled(tutor);
}

/* Saves how the step stands, and shows its `then` once it is finished. */
static void save_outcome(Tutor *tutor, Outcome outcome)
{
    tutor_step_progress(tutor)->outcome = outcome;
    Error err;
    const bool is_saved = lesson_record_save(tutor->record, tutor->step, &err);
    const Outcome standing = tutor_step_progress(tutor)->outcome;
    if (standing != OUTCOME_OPEN && tutor_step(tutor)->then.text)
        show(tutor, tutor_step(tutor)->after);
    if (standing != outcome) {
        reply(tutor, NULL, false);
        session_say(tutor->session, "This step was finished in another window.");
    }
    if (!is_saved)
        session_say_error(tutor->session, &err);
}

void tutor_go_on(Tutor *tutor)
{
    if (tutor_phase(tutor) == PHASE_READING)
        save_outcome(tutor, OUTCOME_READ);
    tutor->is_at_end = tutor->step + 1 == tutor->record->lesson->steps->len;
    if (!tutor->is_at_end)
        tutor_go(tutor, tutor->step + 1);
}

bool tutor_answer(Tutor *tutor, const char *typed, Error *err)
{
    const bool self_marked = tutor->computed->task == TASK_SELF_MARKED;
    Judgement judgement = { 0 };
    if (!self_marked && !computed_step_judge(tutor->computed, typed, &judgement, err))
        return false;
    char *answer = text_clean(*typed ? typed : "(on paper)");
    g_ptr_array_add(tutor_step_progress(tutor)->answers, answer);
    reply(tutor, NULL, false);
    if (tutor_can_change(tutor))
        session_say(tutor->session,
                    "Changed. If you have written a transcript, write it again with T.");
    if (tutor->record->lesson->is_copy || step_is_guess(tutor->record->lesson, tutor_step(tutor))) {
        save_outcome(tutor, OUTCOME_ANSWERED);
        return true;
    }
    if (!self_marked && tutor_step(tutor)->predicts) {
        save_outcome(tutor, judgement.is_right ? OUTCOME_FORESEEN : OUTCOME_SURPRISED);
        return true;
    }
    if (!self_marked && !judgement.is_right)
        reply(tutor,
              g_strdup_printf(
                  "Not %s%s %s", answer, tutor->computed->task == TASK_CHOICE ? ")." : ".",
                  judgement.because ? judgement.because : "Try again, or press ! for help."),
              false);
    save_outcome(tutor, judgement.is_right ? OUTCOME_RIGHT : OUTCOME_OPEN);
    return true;
}

void tutor_help(Tutor *tutor)
{
    const char *hint = tutor->computed->hint;
    if (tutor->record->lesson->is_copy) {
        reply(tutor,
              g_strdup("This copy has no hints. Your answers are recorded, and marked later."),
              true);
        return;
    }
    if (tutor->reply_is_help) {
        reply(tutor, NULL, false);
        save_outcome(tutor, OUTCOME_SHOWN);
        return;
    }
    reply(tutor, hint ? g_strconcat("Hint: ", hint, NULL) : g_strdup("This step has no hint."),
          true);
    tutor_step_progress(tutor)->hinted |= hint != NULL;
    save_outcome(tutor, OUTCOME_OPEN);
}

void tutor_mark(Tutor *tutor, bool was_right)
{
    save_outcome(tutor, was_right ? OUTCOME_MARKED_RIGHT : OUTCOME_MARKED_WRONG);
}

/* The right number, or the right choice's words, with a full stop. */
static char *answer_in_full(const ComputedStep *computed)
{
    g_autofree char *key = computed_step_key(computed);
    if (computed->task != TASK_CHOICE)
        return g_strconcat(key, ".", NULL);
    const char *text = computed->options[*key - option_letter(0)].text;
    return g_strconcat(text, g_str_has_suffix(text, ".") ? "" : ".", NULL);
}

/* What the lesson has to say to a prediction that was not borne out. */
static char *wrong_prediction_reply(const Tutor *tutor, const char *key)
{
    const GPtrArray *answers = tutor_step_progress(tutor)->answers;
    Judgement judgement = { 0 };
    if (answers->len > 0)
        computed_step_judge(tutor->computed, answers->pdata[0], &judgement, NULL);
    return g_strdup_printf("Not as you predicted. %s%sThe answer: %s",
                           judgement.because ? judgement.because : "", judgement.because ? " " : "",
                           key);
}

static char *recorded_answer(const Tutor *tutor)
{
    const char *answer = lesson_record_answer(tutor->record, tutor->step);
    Judgement judgement;
    const bool is_choice = answer && tutor->computed->task == TASK_CHOICE &&
                           computed_step_judge(tutor->computed, answer, &judgement, NULL);
    g_autofree char *choice =
        is_choice ? computed_step_choice(tutor->computed, judgement.option) : NULL;
    return g_strconcat(tutor_step(tutor)->predicts ? "You predicted: " : "Recorded: ",
                       choice ? choice : answer, NULL);
}

char *tutor_verdict(const Tutor *tutor)
{
    const StepProgress *step_progress = tutor_step_progress(tutor);
    const Outcome outcome = step_progress->outcome;
    if (outcome == OUTCOME_ANSWERED || tutor->record->lesson->is_copy)
        return recorded_answer(tutor);
    if (outcome == OUTCOME_RIGHT || outcome == OUTCOME_FORESEEN)
        return g_strdup(outcome == OUTCOME_RIGHT ? "Right." : "As you predicted.");
    if (tutor->computed->task == TASK_SELF_MARKED)
        return g_strdup(outcome == OUTCOME_MARKED_RIGHT ? "You had it." : "The solution:");
    g_autofree char *key = answer_in_full(tutor->computed);
    return outcome == OUTCOME_SURPRISED ? wrong_prediction_reply(tutor, key)
                                        : g_strconcat("The answer: ", key, NULL);
}

void tutor_write(Tutor *tutor, const char *path)
{
    TranscriptJob *job = NEW(TranscriptJob, 1);
    job->job.run = run_transcript;
    job->job.free = free_transcript_job;
    job->record = lesson_record_copy(tutor->record);
    job->path = g_strdup(path);
    worker_submit(tutor->writer, &job->job);
}
