/* Work that one thread hands to the others as it goes, as when it reads a file. This serves in
 * place of OpenMP's tasks, with which LLVM's runtime can abort once a thread that made some has
 * ended. */
#ifndef CORRLENS_BASE_TASKS_H
#define CORRLENS_BASE_TASKS_H

#include <glib.h>
#include <stdbool.h>

/* The first member of a struct that holds the work. It must last until it is done. */
typedef struct QueuedTask QueuedTask;
struct QueuedTask {
    void (*run)(QueuedTask *task);
    bool is_pending; /* only the functions below use it */
};

typedef struct {
    GMutex lock;
    GCond changed;
    GQueue waiting;
    bool is_closed;
} TaskQueue;

void tasks_init(TaskQueue *tasks);
void tasks_clear(TaskQueue *tasks);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TaskQueue, tasks_clear)

/* Tasks are started in the order in which they are added. If many are waiting, the caller runs the
 * oldest, so that their number stays small. */
void tasks_add(TaskQueue *tasks, QueuedTask *task);

/* Returns once the task is done, and runs waiting ones until then. */
void tasks_await(TaskQueue *tasks, const QueuedTask *task);

/* Runs tasks until tasks_close has been called and none is waiting. */
void tasks_serve(TaskQueue *tasks);
void tasks_close(TaskQueue *tasks);

#endif
