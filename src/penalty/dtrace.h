/* The lasso-penalised D-trace loss of two correlation matrices. It minimises
 *
 *     ½ tr(Δ S₀ Δ S₁) − tr(Δ (S₀ − S₁)) + λ Σ|Δⱼₖ|
 *
 * over symmetric Δ, diagonal included. Without the penalty the minimum is S₁⁻¹ − S₀⁻¹. If either
 * matrix is singular there is no minimum below some λ. */
#ifndef CORRLENS_PENALTY_DTRACE_H
#define CORRLENS_PENALTY_DTRACE_H

#include "penalty/penalty.h"

typedef struct Dtrace Dtrace;

/* `progress` may cancel a solve. It and `both` must outlive the result. */
Dtrace *dtrace_new(const GroupData *both, const Progress *progress, Error *err);
void dtrace_free(Dtrace *dtrace);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Dtrace, dtrace_free)

/* The least λ at which Δ is zero. */
double dtrace_first_lambda(const Dtrace *dtrace);

/* Starts from the last solution, and meets the optimality conditions within 1e-9. Fails where there
 * is no minimum, and where it has too many entries to be called sparse. */
Graph *dtrace_solve(Dtrace *dtrace, double lambda, Error *err);

/* As method_note_copies. */
void dtrace_note_copies(const Dtrace *dtrace, Graph *graph);

double dtrace_bytes(size_t features);

#endif
