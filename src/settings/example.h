/* The bundled datasets. */
#ifndef CORRLENS_SETTINGS_EXAMPLE_H
#define CORRLENS_SETTINGS_EXAMPLE_H

typedef struct {
    const char *name;
    const char *means;
    const char *look_for;
    const char *file, *sheet; /* within the samples folder; `sheet` may be NULL */
    const char *settings;     /* as on a command line */
} Example;

extern const Example examples[]; /* ends with a NULL name */

/* Looks for the samples beside the running program, `argv[0]`, as they are in a build tree or a
 * moved installation. Without this they are sought where `make install` put them. */
void examples_locate(const char *program);

/* The path of a bundled file, valid for good; NULL for NULL. */
const char *example_path(const char *file);

#endif
