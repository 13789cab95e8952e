#include "base/tasks.h"

enum { MOST_WAITING = 32 };

void tasks_init(TaskQueue *tasks)
{
    *tasks = (TaskQueue){ .waiting = G_QUEUE_INIT };
    g_mutex_init(&tasks->lock);
    g_cond_init(&tasks->changed);
}

void tasks_clear(TaskQueue *tasks)
{
    g_mutex_clear(&tasks->lock);
    g_cond_clear(&tasks->changed);
}

/* Runs the oldest task, or if there is none, sleeps until something changes. The caller holds the
 * lock. */
static void run_or_sleep(TaskQueue *tasks)
{
    QueuedTask *task = g_queue_pop_head(&tasks->waiting);
    if (!task) {
        g_cond_wait(&tasks->changed, &tasks->lock);
        return;
    }
    g_mutex_unlock(&tasks->lock);
    task->run(task);
    g_mutex_lock(&tasks->lock);
    task->is_pending = false;
    g_cond_broadcast(&tasks->changed);
}

void tasks_add(TaskQueue *tasks, QueuedTask *task)
{
    g_mutex_lock(&tasks->lock);
    task->is_pending = true;
    g_queue_push_tail(&tasks->waiting, task);
    g_cond_signal(&tasks->changed);
    if (tasks->waiting.length > MOST_WAITING)
        run_or_sleep(tasks);
    g_mutex_unlock(&tasks->lock);
}

void tasks_await(TaskQueue *tasks, const QueuedTask *task)
{
    g_mutex_lock(&tasks->lock);
    while (task->is_pending)
        run_or_sleep(tasks);
    g_mutex_unlock(&tasks->lock);
}

void tasks_serve(TaskQueue *tasks)
{
    g_mutex_lock(&tasks->lock);
    while (!tasks->is_closed || tasks->waiting.length > 0)
        run_or_sleep(tasks);
    g_mutex_unlock(&tasks->lock);
}

void tasks_close(TaskQueue *tasks)
{
    g_mutex_lock(&tasks->lock);
    tasks->is_closed = true;
    g_cond_broadcast(&tasks->changed);
    g_mutex_unlock(&tasks->lock);
}
