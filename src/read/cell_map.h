/* Which cells of the frames become which samples and variables. */
#ifndef CORRLENS_READ_CELL_MAP_H
#define CORRLENS_READ_CELL_MAP_H

#include "read/layout.h"
#include "read/series.h"

typedef struct {
    const Frame *frame, *sheet;
    Layout layout;
    Names *ids;            /* of the samples, repeats included */
    GArray *places;        /* each sample's row or column in the frame */
    GArray *sheet_rows;    /* and its row in the sheet */
    Names *names;          /* of the variables, all different; the ignored are among them */
    GArray *series;        /* Series, one for each of `names` */
    bool *ignored;         /* likewise */
    GArray *other_columns; /* OtherColumn */
    GArray *annotations;   /* the first few of the frame's columns that describe its rows */
    bool names_by_labels;
} CellMap;

/* `sheet` may be NULL. Says in `notes` what it leaves out. A row of descriptions under the
 * header is taken out of `frame`. */
CellMap *cell_map_new(Frame *frame, const Frame *sheet, const ReadOptions *options,
                      GPtrArray *notes, Error *err);
void cell_map_free(CellMap *map);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CellMap, cell_map_free)

static inline const Series *cell_map_series(const CellMap *map, size_t variable)
{
    return &g_array_index(map->series, Series, variable);
}

#endif
