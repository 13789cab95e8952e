/* Tells ThreadSanitizer about GLib's locks and reference counts.
 *
 * They use futexes and atomics inside a library that is not instrumented, so the sanitizer would
 * report all that they protect. Linked into a test, each function here takes the place of GLib's,
 * calls it, and declares the ordering that it guarantees. No report is suppressed. */
#include <dlfcn.h>
#include <glib.h>

/* From the sanitizer's runtime. What a thread did before the first call on an address is ordered
 * before what another does after a later second call on it. */
void AnnotateHappensBefore(const char *file, int line, const volatile void *address);
void AnnotateHappensAfter(const char *file, int line, const volatile void *address);

#define RELEASE(address) AnnotateHappensBefore(__FILE__, __LINE__, address)
#define ACQUIRE(address) AnnotateHappensAfter(__FILE__, __LINE__, address)
#define GLIB(name) (__extension__(__typeof__(&(name))) dlsym(RTLD_NEXT, #name))

void g_mutex_lock(GMutex *mutex)
{
    GLIB(g_mutex_lock)(mutex);
    ACQUIRE(mutex);
}

void g_mutex_unlock(GMutex *mutex)
{
    RELEASE(mutex);
    GLIB(g_mutex_unlock)(mutex);
}

void g_cond_wait(GCond *cond, GMutex *mutex)
{
    RELEASE(mutex);
    GLIB(g_cond_wait)(cond, mutex);
    ACQUIRE(mutex);
}

gboolean g_cond_wait_until(GCond *cond, GMutex *mutex, gint64 end_time)
{
    RELEASE(mutex);
    const gboolean signalled = GLIB(g_cond_wait_until)(cond, mutex, end_time);
    ACQUIRE(mutex);
    return signalled;
}

/* The parentheses keep GLib's macros of these names from expanding. */
gboolean(g_once_init_enter)(volatile void *location)
{
    const gboolean is_first = GLIB(g_once_init_enter)(location);
    ACQUIRE(location);
    return is_first;
}

void(g_once_init_leave)(volatile void *location, gsize result)
{
    RELEASE(location);
    GLIB(g_once_init_leave)(location, result);
}

/* GLib guards its table of these with one lock. */
const gchar *g_intern_string(const gchar *string)
{
    static GMutex lock;
    g_mutex_lock(&lock);
    const gchar *interned = GLIB(g_intern_string)(string);
    g_mutex_unlock(&lock);
    return interned;
}

static _Thread_local GDestroyNotify pending_clear;

static void acquire_and_clear(gpointer box)
{
    ACQUIRE(box);
    if (pending_clear)
        pending_clear(box);
}

/* Only the last holder is ordered after the others, so a write to a shared object is reported. */
void g_atomic_rc_box_release_full(gpointer mem_block, GDestroyNotify clear_func)
{
    RELEASE(mem_block);
    pending_clear = clear_func;
    GLIB(g_atomic_rc_box_release_full)(mem_block, acquire_and_clear);
}

void g_atomic_rc_box_release(gpointer mem_block)
{
    g_atomic_rc_box_release_full(mem_block, NULL);
}
