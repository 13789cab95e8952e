/* A simulation's summary, and the records behind it. */
#ifndef CORRLENS_TOPIC_SIMULATE_SIMULATION_TABLE_H
#define CORRLENS_TOPIC_SIMULATE_SIMULATION_TABLE_H

#include "topic/simulate/simulation.h"

/* A row for each size and variant. `analysis` is asked only for the format and the inputs. */
bool simulation_table_write(const Simulation *simulation, const Analysis *analysis,
                            const char *path, Error *err);

/* Runs a simulation to its end, and writes `attempts` and `edges` in a folder as it goes. Adds the
 * files' paths to `written`. */
bool simulation_record(Simulation *simulation, const Analysis *analysis, const char *folder,
                       GPtrArray *written, Progress *progress, Error *err);

#endif
