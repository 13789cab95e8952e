#include "state/inquirer.h"

#include "base/numeric.h"
#include "state/worker.h"

typedef struct {
    const InquiryKind *kind;
    Answer *inquiry;
} LastAnswer;

struct Inquirer {
    Worker *worker;
    GArray *answers; /* LastAnswer */
    const InquiryKind *kind;
    Query query; /* holds a reference, as listings are compared by address */
    bool failed;
    Error failure;
};

typedef struct {
    Job job;
    const InquiryKind *kind;
    Query query;
    Answer *earlier, *answer;
} InquiryJob;

static bool run_inquiry(Job *job)
{
    InquiryJob *self = (InquiryJob *)job;
    threads_use(self->query.listing->analysis->settings.threads);
    self->answer = self->kind->run(&self->query, self->earlier, &job->progress, &job->err);
    return self->answer != NULL;
}

static void free_inquiry_job(Job *job)
{
    InquiryJob *self = (InquiryJob *)job;
    listing_unref(self->query.listing);
    g_clear_pointer(&self->earlier, answer_unref);
    g_clear_pointer(&self->answer, answer_unref);
    g_free(self);
}

Inquirer *inquirer_new(int wake_fd)
{
    Inquirer *inquirer = NEW(Inquirer, 1);
    inquirer->worker = worker_new(wake_fd);
    inquirer->answers = g_array_new(FALSE, FALSE, sizeof(LastAnswer));
    return inquirer;
}

void inquirer_free(Inquirer *inquirer)
{
    worker_free(inquirer->worker);
    for (size_t i = 0; i < inquirer->answers->len; i++)
        g_clear_pointer(&g_array_index(inquirer->answers, LastAnswer, i).inquiry, answer_unref);
    g_array_unref(inquirer->answers);
    g_clear_pointer(&inquirer->query.listing, listing_unref);
    g_free(inquirer);
}

/* Where the last answer of the present kind is kept. */
static Answer **last_answer(const Inquirer *inquirer)
{
    GArray *answers = inquirer->answers;
    size_t i = 0;
    while (i < answers->len && g_array_index(answers, LastAnswer, i).kind != inquirer->kind)
        i++;
    if (i == answers->len)
        g_array_append_vals(answers, &(LastAnswer){ inquirer->kind, NULL }, 1);
    return &g_array_index(answers, LastAnswer, i).inquiry;
}

Answer *inquirer_latest(const Inquirer *inquirer)
{
    return *last_answer(inquirer);
}

Answer *inquirer_answer(const Inquirer *inquirer)
{
    Answer *last = *last_answer(inquirer);
    return last && inquiry_is_same(inquirer->kind, &last->query, &inquirer->query) ? last : NULL;
}

static void work_on(Inquirer *inquirer)
{
    const Answer *answer = inquirer_answer(inquirer);
    if (!inquirer->kind || (answer && !answer->unfinished)) {
        worker_submit(inquirer->worker, NULL);
        return;
    }
    Answer *earlier = *last_answer(inquirer);
    InquiryJob *job = NEW(InquiryJob, 1);
    job->job.run = run_inquiry;
    job->job.free = free_inquiry_job;
    job->kind = inquirer->kind;
    job->query = inquirer->query;
    listing_ref(job->query.listing);
    job->earlier = earlier ? answer_ref(earlier) : NULL;
    worker_submit(inquirer->worker, &job->job);
}

void inquirer_ask(Inquirer *inquirer, const InquiryKind *kind, const Query *query)
{
    if (kind == inquirer->kind && (!kind || inquiry_is_same(kind, query, &inquirer->query)))
        return;
    g_clear_pointer(&inquirer->query.listing, listing_unref);
    inquirer->kind = kind;
    inquirer->failed = false;
    if (kind) {
        inquirer->query = *query;
        listing_ref(query->listing);
    }
    work_on(inquirer);
}

void inquirer_cancel(Inquirer *inquirer)
{
    if (!inquirer_progress(inquirer))
        return;
    worker_submit(inquirer->worker, NULL);
    inquirer->failed = true;
    error_set(&inquirer->failure, ERROR_CANCELLED, NULL,
              "cancelled; leave this view and come back to go on");
}

bool inquirer_poll(Inquirer *inquirer)
{
    g_autoptr(Job) job = worker_collect(inquirer->worker);
    if (job && job->ok) {
        Answer **last = last_answer(inquirer);
        g_clear_pointer(last, answer_unref);
        *last = g_steal_pointer(&((InquiryJob *)job)->answer);
        work_on(inquirer);
    } else if (job) {
        inquirer->failed = true;
        inquirer->failure = job->err;
    }
    return job != NULL;
}

const Progress *inquirer_progress(const Inquirer *inquirer)
{
    return worker_progress(inquirer->worker);
}

const Error *inquirer_failure(const Inquirer *inquirer)
{
    return inquirer->failed ? &inquirer->failure : NULL;
}
