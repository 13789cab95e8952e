#include "cli/limits.h"

#include "table/output.h"
#include "tui/terminal.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

/* OpenBLAS takes this much for each thread that calls it, and for each that it starts as it loads.
 * If that is refused, it asks again for ever. */
enum { BLAS_BUFFER_BYTES = 129 << 20, MOST_BUFFERS = 256 };

/* The explorer's analysis, inquiry and writing can all run at once. */
enum { TEAMS = 3 };

static G_GNUC_NORETURN void give_up(const char *reason)
{
    static GMutex only_once;
    g_mutex_lock(&only_once);
    terminal_restore();
    output_abandon_all();
    fprintf(stderr, "corrlens: %s\n", reason);
    _exit(EXIT_FAILURE);
}

static G_GNUC_NORETURN void run_out(void)
{
    give_up("not enough memory; allow more (see ulimit -v), or use fewer features or --threads");
}

/* GLib reports a failure to allocate or to start a thread this way, and then aborts. */
static void on_fatal_log(const char *domain G_GNUC_UNUSED, GLogLevelFlags level G_GNUC_UNUSED,
                         const char *message, gpointer context G_GNUC_UNUSED)
{
    if (strstr(message, "allocat") || strstr(message, "thread"))
        run_out();
    give_up(message);
}

/* With no memory even for that report, GLib only aborts. */
static void on_abort(int number)
{
    if (errno == ENOMEM)
        run_out();
    terminal_restore();
    raise(number);
}

static rlim_t memory_limit(void)
{
    struct rlimit space = { RLIM_INFINITY, RLIM_INFINITY };
    struct rlimit data = space;
    getrlimit(RLIMIT_AS, &space);
    getrlimit(RLIMIT_DATA, &data);
    return MIN(space.rlim_cur, data.rlim_cur);
}

/* Both libraries read their variables before main begins. */
static void restart_with(char *const *argv, size_t threads)
{
    if (text_equal(g_getenv("OPENBLAS_NUM_THREADS"), "1") && g_getenv("OMP_THREAD_LIMIT"))
        return;
    g_setenv("OPENBLAS_NUM_THREADS", "1", TRUE);
    g_setenv("OMP_THREAD_LIMIT", text_exact((double)threads).text, FALSE);
    execvp(argv[0], argv);
}

#ifdef HAVE_BLAS_THREAD_SHUTDOWN_
void *blas_memory_alloc(int position);
void blas_memory_free(void *buffer);

/* OpenBLAS keeps a buffer that it is given back, so the data cannot crowd these out later. */
static void reserve_buffers(size_t count)
{
    void *buffers[MOST_BUFFERS];
    for (size_t i = 0; i < count; i++) {
        g_free(g_malloc(BLAS_BUFFER_BYTES));
        buffers[i] = blas_memory_alloc(0);
    }
    for (size_t i = 0; i < count; i++)
        blas_memory_free(buffers[i]);
}
#else
static void reserve_buffers(size_t count G_GNUC_UNUSED)
{
}
#endif

void limits_settle(char *const *argv)
{
    /* A file past ulimit -f then fails as on a full disk. */
    signal(SIGXFSZ, SIG_IGN);
    g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL, on_fatal_log, NULL);
    const struct sigaction aborting = { .sa_handler = on_abort, .sa_flags = (int)SA_RESETHAND };
    sigaction(SIGABRT, &aborting, NULL);
    /* OpenMP exits when it cannot start a thread. */
    atexit(output_abandon_all);
    const rlim_t limit = memory_limit();
    if (limit == RLIM_INFINITY)
        return;
    /* A quarter of the limit may go to buffers. */
    const size_t buffers = CLAMP(limit / 4 / BLAS_BUFFER_BYTES, 1, MOST_BUFFERS);
    restart_with(argv, buffers);
    reserve_buffers(MIN(buffers, (size_t)TEAMS * g_get_num_processors()));
}
