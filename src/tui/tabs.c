#include "tui/tabs.h"

#include "base/text.h"

#define LABELS(id, name, help, tab, page, ...) [id] = { tab, page },
const TabLabels tab_labels[VIEW_COUNT] = { VIEW_LIST(LABELS) };

View tab_of(View view)
{
    View first = 0;
    while (first < view && !text_equal(tab_labels[first].tab, tab_labels[view].tab))
        first++;
    return first;
}

size_t tab_number(View view)
{
    size_t number = 1;
    for (View earlier = 0; earlier < tab_of(view); earlier++)
        number += tab_of(earlier) == earlier;
    return number;
}
