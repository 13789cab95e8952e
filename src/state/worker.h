/* A thread that runs only the latest job it was given. Call these from one thread. */
#ifndef CORRLENS_STATE_WORKER_H
#define CORRLENS_STATE_WORKER_H

#include "base/progress.h"

/* The first member of any job. Until it is collected, only its progress may be read. */
typedef struct Job Job;
struct Job {
    bool (*run)(Job *job);
    void (*free)(Job *job);
    Progress progress;
    bool ok;
    Error err;
    char *remark; /* for the user, once it has succeeded; may be NULL. job_free frees it */
};

void job_free(Job *job);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Job, job_free)

typedef struct Worker Worker;

/* It writes a zero byte to `wake_fd` whenever there is a job to collect. */
Worker *worker_new(int wake_fd);

/* Cancels what is running, and waits up to a second for it to stop. */
void worker_free(Worker *worker);

/* Takes over `job`, and abandons the one before it. NULL only abandons. */
void worker_submit(Worker *worker, Job *job);

/* The progress of the job that has not been collected yet, or NULL. */
const Progress *worker_progress(const Worker *worker);

/* The latest job if it has finished, which is then the caller's; else NULL. */
Job *worker_collect(Worker *worker);

#endif
