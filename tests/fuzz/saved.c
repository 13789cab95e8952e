/* A libFuzzer target: any bytes as a saved analysis. What opens must save, and open again as the
 * same settings. tests/fuzz/run.sh builds and runs it. */
#include "settings/saved.h"
#include "settings/command_line.h"
#include "settings/inputs.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static bool open_bytes(const char *bytes, size_t size, Settings *settings, Error *err)
{
    remove("case.corrlens");
    if (!g_file_set_contents_full("case.corrlens", bytes, (gssize)size, G_FILE_SET_CONTENTS_NONE,
                                  0600, NULL))
        abort();
    *settings = settings_initial();
    return settings_set(settings, SET_FILE, "case.corrlens", err);
}

/* Only files of the fuzzer's own folder are worth reading for their checksums. */
static bool stays_here(const Settings *settings)
{
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        size_t start = 0;
        const char *text = setting_text(settings, id);
        g_autofree char *path = text ? inputs_path_in((Assignment){ id, text }, &start) : NULL;
        if ((path && g_path_is_absolute(path)) || (id == SET_PIN && text && strchr(text, '/')))
            return false;
    }
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Settings first;
    Settings second;
    Error err;
    if (!open_bytes((const char *)data, size, &first, &err)) {
        if (!g_utf8_validate(err.message, -1, NULL) || strpbrk(err.message, "\033\r\n"))
            abort();
        return 0;
    }
    if (first.view.output || first.simulation.records || !settings_have_source(&first.analysis))
        abort();
    g_autoptr(GString) text = stays_here(&first) ? saved_text(&first, "case.corrlens", &err) : NULL;
    if (!text)
        return 0;
    if (!open_bytes(text->str, text->len, &second, &err))
        abort();
    second.analysis.checksum = first.analysis.checksum;
    if (!settings_equal(&first, &second))
        abort();
    return 0;
}
