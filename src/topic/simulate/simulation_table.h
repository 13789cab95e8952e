/* A simulation's summary, and the records behind it. */
#ifndef CORRLENS_TOPIC_SIMULATE_SIMULATION_TABLE_H
#define CORRLENS_TOPIC_SIMULATE_SIMULATION_TABLE_H

#include "analysis/listing.h"
#include "table/column.h"
#include "topic/simulate/simulation.h"

typedef struct {
    SimulationRow performance;
    const char *variant;
} SummaryRow;

/* On the screen, a metric's place is this plus twice its Metric; the remainder follows the bias. */
enum { METRICS_PLACE = 2, REMAINDER_PLACE };

/* The screen draws the variant's label itself, and a metric's Monte Carlo SE beside its mean. */
Columns summary_columns(const Simulation *simulation, Medium medium);

/* Writes a row for each size and variant. `listing` gives only the format and the inputs. */
bool simulation_table_write(const Simulation *simulation, const Listing *listing, const char *path,
                            Error *err);

/* Runs a simulation to its end, and writes `attempts` and `edges` in a folder as it goes. Adds the
 * files' paths to `written`. */
bool simulation_record(Simulation *simulation, const Listing *listing, const char *folder,
                       GPtrArray *written, Progress *progress, Error *err);

#endif
