#include "analysis/saved.h"

bool saved_is_named(const char *path)
{
    return g_str_has_suffix(path, ".corrlens");
}

bool saved_read(const char *path G_GNUC_UNUSED, Settings *settings G_GNUC_UNUSED, Error *err)
{
    return fail(err, "TODO");
}
