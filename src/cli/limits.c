#include "cli/limits.h"

#include "base/blas_guard.h"
#include "table/output.h"
#include "tui/terminal.h"

#include <errno.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

/* The explorer's analysis, inquiry and writing can all run at once. */
enum { TEAMS = 3 };

#define NO_MEMORY                                                                                  \
    "not enough memory; allow more (see ulimit -v), or use fewer features or --threads"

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
    give_up(NO_MEMORY);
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
static void on_fatal_signal(int number)
{
    if (number == SIGABRT && errno == ENOMEM)
        run_out();
    terminal_restore();
    output_abandon_all();
    raise(number);
}

static void catch_fatal_signals(void)
{
    static const int signals[] = { SIGABRT, SIGQUIT, SIGXCPU };
    const struct sigaction action = { .sa_handler = on_fatal_signal,
                                      .sa_flags = (int)SA_RESETHAND };
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++) {
        struct sigaction old;
        if (sigaction(signals[i], NULL, &old) == 0 && old.sa_handler != SIG_IGN)
            sigaction(signals[i], &action, NULL);
    }
}

static rlim_t memory_limit(void)
{
    struct rlimit space = { RLIM_INFINITY, RLIM_INFINITY };
    struct rlimit data = space;
    getrlimit(RLIMIT_AS, &space);
    getrlimit(RLIMIT_DATA, &data);
    return MIN(space.rlim_cur, data.rlim_cur);
}

/* A quarter of the limit may go to OpenBLAS's buffers, one for each thread. */
static size_t buffers_within(rlim_t limit)
{
    return CLAMP(limit / 4 / BLAS_BUFFER_BYTES, 1, MOST_BLAS_BUFFERS);
}

static size_t threads_wanted(void)
{
    const char *asked = getenv("OMP_NUM_THREADS");
    if (asked)
        return strtoul(asked, NULL, 10);
#ifdef CPU_COUNT
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) == 0)
        return (size_t)CPU_COUNT(&cores);
#endif
    return (size_t)sysconf(_SC_NPROCESSORS_ONLN);
}

/* OpenBLAS and OpenMP read their variables as they load, so the program starts again with those
 * set. This may run before GLib has been set up, and so calls only the C library. */
static void restart_within(rlim_t limit, char *const *argv)
{
    const char *pool = getenv("OPENBLAS_NUM_THREADS");
    const size_t buffers = buffers_within(limit);
    const bool too_many = threads_wanted() > buffers;
    if (pool && strcmp(pool, "1") == 0 && getenv("OMP_THREAD_LIMIT") && !too_many)
        return;
    char count[24];
    snprintf(count, sizeof count, "%zu", buffers);
    if (setenv("OPENBLAS_NUM_THREADS", "1", 1) == 0 && setenv("OMP_THREAD_LIMIT", count, 0) == 0 &&
        (!too_many || setenv("OMP_NUM_THREADS", count, 1) == 0))
        execvp(argv[0], argv);
}

#ifdef __GLIBC__
/* As it loads, OpenBLAS starts a thread or takes a buffer for each core. Under a limit that ends
 * the program or hangs it, before main. glibc runs this sooner still. */
static void before_libraries(int argc, char **argv, char **variables)
{
    const rlim_t limit = memory_limit();
    if (argc < 1 || limit == RLIM_INFINITY)
        return;
    void *room =
        mmap(NULL, BLAS_BUFFER_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (room == MAP_FAILED) {
        dprintf(STDERR_FILENO, "corrlens: " NO_MEMORY "\n");
        _exit(EXIT_FAILURE);
    }
    munmap(room, BLAS_BUFFER_BYTES);
    environ = variables;
    restart_within(limit, argv);
}

__attribute__((used, section(".preinit_array"))) static void (*const run_first)(
    int, char **, char **) = before_libraries;
#endif

void limits_settle(char *const *argv)
{
    /* A file past ulimit -f then fails as on a full disk. */
    signal(SIGXFSZ, SIG_IGN);
    g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL, on_fatal_log, NULL);
    catch_fatal_signals();
    /* OpenMP exits when it cannot start a thread. */
    atexit(output_abandon_all);
    const rlim_t limit = memory_limit();
    if (limit == RLIM_INFINITY)
        return;
    restart_within(limit, argv);
    blas_reserve_buffers(MIN(buffers_within(limit), (size_t)TEAMS * g_get_num_processors()));
}
