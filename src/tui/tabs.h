/* The numbered tabs. Each holds one view, or several as its pages. */
#ifndef CORRLENS_TUI_TABS_H
#define CORRLENS_TUI_TABS_H

#include "settings/view_settings.h"

typedef struct {
    const char *tab, *page;
} TabLabels;

extern const TabLabels tab_labels[VIEW_COUNT];

/* The first page of the view's tab, which stands for that tab. */
View tab_of(View view);

/* Of the view's tab, from 1. */
size_t tab_number(View view);

#endif
