/* A quick form of tail_t_surprisal, for when millions of edges each have their own df. */
#ifndef CORRLENS_INFER_SURPRISAL_H
#define CORRLENS_INFER_SURPRISAL_H

/* −ln P(|T| ≥ size), with p right to 12 digits. */
double quick_t_surprisal(double size, double df);

#endif
