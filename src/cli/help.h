/* --help, from the tables of verbs, figures and settings. */
#ifndef CORRLENS_CLI_HELP_H
#define CORRLENS_CLI_HELP_H

void help_print(void);

#endif
