#include "state/suggestion.h"

#include "base/memory.h"

static void offer_free(gpointer item)
{
    Offer *offer = item;
    g_free(offer->label);
    g_free(offer->means);
    g_free(offer->lines);
    g_free(offer->obstacle);
    g_free(offer);
}

GPtrArray *offers_new(void)
{
    return g_ptr_array_new_with_free_func(offer_free);
}

Offer *offers_add_lines(GPtrArray *offers, char *lines, const char *label, const char *means)
{
    Offer *offer = NEW(Offer, 1);
    offer->label = text_clean(label);
    offer->means = g_strdup(means);
    offer->lines = lines;
    g_ptr_array_add(offers, offer);
    return offer;
}

Offer *offers_add(GPtrArray *offers, const char *name, const char *label, const char *means)
{
    return offers_add_lines(offers, g_strconcat(name, " ", label, NULL), label, means);
}
