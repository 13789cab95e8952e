#include "plot/network_parts.h"

#include "words/wording.h"

char *network_title(const Analysis *analysis)
{
    g_autofree char *source = wording_source(&analysis->settings);
    g_autofree char *samples = wording_samples(analysis);
    g_autofree char *kept = wording_kept(analysis);
    g_autofree char *rule = threshold_label(analysis->verdict->threshold);
    const bool decides = analysis->verdict->decision.decides;
    return g_strconcat(source, ": ", samples, "; ", kept, decides ? " (" : NULL, rule, ")", NULL);
}
