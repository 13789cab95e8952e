/* Living within ulimit, as on a cluster. */
#ifndef CORRLENS_CLI_LIMITS_H
#define CORRLENS_CLI_LIMITS_H

/* Call it first. Under a limit on memory it may start the program afresh, with fewer threads. From
 * then on, running out of memory ends the program with a message, a sane terminal and no
 * half-written file. */
void limits_settle(char *const *argv);

#endif
