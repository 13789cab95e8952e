#include "words/data_wording.h"

#include "analysis/chosen.h"
#include "base/shell_word.h"

#include <string.h>

static const SettingId preparing[] = { SET_TRANSFORM, SET_MISSING, SET_MIN_PRESENT, SET_BASIS };

char *wording_mend(const char *mend)
{
    const int length = (int)strcspn(mend, " ");
    const char *value = mend + length + 1;
    g_autofree char *quoted = shell_word(value);
    return g_strdup_printf("--%.*s%c%s", length, mend, *value == '-' ? '=' : ' ', quoted);
}

GPtrArray *wording_findings(const Analysis *analysis)
{
    g_autoptr(GPtrArray) first = findings_first(analysis);
    GPtrArray *warnings = strings_new();
    for (size_t i = 0; i < first->len; i++) {
        const Finding *finding = first->pdata[i];
        g_autofree char *mend = finding->mend ? wording_mend(finding->mend) : NULL;
        g_ptr_array_add(warnings,
                        g_strconcat(WARNING, finding->sentence, mend ? " Try " : NULL, mend, NULL));
    }
    return warnings;
}

GPtrArray *wording_choices(const Analysis *analysis)
{
    GPtrArray *sentences = strings_new();
    for (size_t i = 0; i < G_N_ELEMENTS(preparing); i++) {
        const Chosen chosen = analysis_chosen(analysis, preparing[i]);
        if (chosen.reason)
            strings_add(sentences, "Auto chose --%s %s, because %s.",
                        setting_table[preparing[i]].name, chosen.value, chosen.reason);
    }
    return sentences;
}

char *wording_choices_briefly(const Analysis *analysis)
{
    g_autoptr(GPtrArray) choices = strings_new();
    for (size_t i = 0; i < G_N_ELEMENTS(preparing); i++) {
        const Chosen chosen = analysis_chosen(analysis, preparing[i]);
        if (chosen.reason)
            strings_add(choices, "%s %s", setting_table[preparing[i]].name, chosen.value);
    }
    return choices->len > 0 ? text_list(choices, choices->len) : NULL;
}
