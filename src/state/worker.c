#include "state/worker.h"

#include "base/memory.h"

#include <unistd.h>

struct Worker {
    GThread *thread;
    GMutex lock;
    GCond changed;
    int wake_fd;
    Job *latest;
    Job *running;
    bool finished; /* `latest` is */
    bool closing;
};

void job_free(Job *job)
{
    if (!job)
        return;
    g_free(job->remark);
    job->free(job);
}

static gpointer work(gpointer context)
{
    Worker *worker = context;
    g_mutex_lock(&worker->lock);
    while (!worker->closing) {
        if (!worker->latest || worker->finished) {
            g_cond_wait(&worker->changed, &worker->lock);
            continue;
        }
        Job *job = worker->running = worker->latest;
        g_mutex_unlock(&worker->lock);
        job->ok = job->run(job);
        g_mutex_lock(&worker->lock);
        worker->running = NULL;
        g_cond_signal(&worker->changed);
        worker->finished = job == worker->latest;
        if (!worker->finished)
            job_free(job);
        else if (write(worker->wake_fd, "", 1) < 0)
            continue; /* a full pipe wakes the reader as well */
    }
    g_mutex_unlock(&worker->lock);
    return NULL;
}

Worker *worker_new(int wake_fd)
{
    Worker *worker = NEW(Worker, 1);
    g_mutex_init(&worker->lock);
    g_cond_init(&worker->changed);
    worker->wake_fd = wake_fd;
    worker->thread = g_thread_new("worker", work, worker);
    return worker;
}

void worker_free(Worker *worker)
{
    g_mutex_lock(&worker->lock);
    worker->closing = true;
    g_mutex_unlock(&worker->lock);
    worker_submit(worker, NULL);
    /* A job that is blocked on a pipe sees no cancel, and is left to end with the program. */
    const gint64 deadline = g_get_monotonic_time() + G_USEC_PER_SEC;
    g_mutex_lock(&worker->lock);
    while (worker->running && g_cond_wait_until(&worker->changed, &worker->lock, deadline))
        continue;
    const bool stuck = worker->running != NULL;
    g_mutex_unlock(&worker->lock);
    if (stuck)
        return;
    g_thread_join(worker->thread);
    g_cond_clear(&worker->changed);
    g_mutex_clear(&worker->lock);
    g_free(worker);
}

void worker_submit(Worker *worker, Job *job)
{
    g_mutex_lock(&worker->lock);
    if (worker->running)
        worker->running->progress.cancelled = true;
    if (worker->latest != worker->running)
        job_free(worker->latest);
    worker->latest = job;
    worker->finished = false;
    g_cond_signal(&worker->changed);
    g_mutex_unlock(&worker->lock);
}

const Progress *worker_progress(const Worker *worker)
{
    return worker->latest ? &worker->latest->progress : NULL;
}

Job *worker_collect(Worker *worker)
{
    g_mutex_lock(&worker->lock);
    Job *job = worker->finished ? g_steal_pointer(&worker->latest) : NULL;
    worker->finished = false;
    g_mutex_unlock(&worker->lock);
    return job;
}
