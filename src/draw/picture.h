/* A figure as a file, or in a window. */
#ifndef CORRLENS_DRAW_PICTURE_H
#define CORRLENS_DRAW_PICTURE_H

#include "draw/script.h"
#include "settings/settings.h"

/* The bytes of an SVG, a PNG or a PDF. */
GString *picture_draw(const Figure *figure, const FileFormat *format, Progress *progress,
                      Error *err);

/* Writes SVG, PNG, PDF or gnuplot's script with its data, as the path's extension says. */
bool picture_save(const Figure *figure, const char *path, const AnalysisSettings *settings,
                  Progress *progress, Error *err);

/* Returns once the window is drawn; it then lives on by itself. */
bool picture_open_window(const Figure *figure, Progress *progress, Error *err);

#endif
