/* One step up or down in a setting or a knob: the terminal's slider. */
#ifndef CORRLENS_STATE_SLIDER_H
#define CORRLENS_STATE_SLIDER_H

#include "analysis/results.h"

bool slider_can_move(SettingId id);

/* Moves `settings` one step (+1 or -1). `knob` says which one, for SET_KNOB; `shown` gives a sense
 * of scale. Fails at the end of the range. */
bool slider_step(Settings *settings, SettingId id, size_t knob, int direction,
                 const Analysis *shown, Error *err);

#endif
