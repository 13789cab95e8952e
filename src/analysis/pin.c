#include "analysis/pin.h"

bool pin_settings(const Settings *settings, Settings *pinned, Error *err G_GNUC_UNUSED)
{
    *pinned = *settings; /* TODO */
    return true;
}

void pin_hold(Settings *settings G_GNUC_UNUSED, const Settings *before G_GNUC_UNUSED)
{
}
