/* A figure as a file, or as text for a terminal. */
#ifndef CORRLENS_EXPORT_PICTURE_H
#define CORRLENS_EXPORT_PICTURE_H

#include "analysis/analysis.h"
#include "plot/script.h"

/* Writes SVG, PNG or PDF, as the path's extension says. */
bool picture_save(const Figure *figure, const char *path, const Analysis *analysis,
                  Progress *progress, Error *err);

/* Lines of UTF-8, with colour escapes unless the pane is monochrome. The caller frees them. */
char *picture_as_text(const Figure *figure, const Pane *pane, Progress *progress, Error *err);

#endif
