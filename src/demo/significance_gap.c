/* X and Y are standard normal in two groups, with the correlations r0 and r1. With `exact`, each
 * group's sample is transformed to have exactly that correlation, mean 0 and SD 1. `shape` makes
 * the pair log-normal, or gives it heavy tails. */
#include "base/numeric.h"
#include "demo/demo.h"

#include <math.h>

enum { N0 = KNOB_SIZE, N1, R0, R1, EXACT, SHAPE };
enum { NORMAL, SKEWED, HEAVY };
enum { X, Y };

static bool check(const double *knobs, Error *err)
{
    return knobs[EXACT] == 0 || knobs[SHAPE] == NORMAL ||
           fail_usage(err, "exact=yes would undo the shape; use it with shape=normal");
}

static void law(const Model *model, Normal *normal)
{
    normal_correlate(normal, model->knobs[R0 + normal->level]);
}

static void describe(Model *model)
{
    model_add_features(model, "X Y");
    model_add_groups(model, "a", (size_t)model->knobs[N0], (size_t)model->knobs[N1]);
    model->skew = model->knobs[SHAPE] == SKEWED ? 1 : 0;
    model->tails = model->knobs[SHAPE] == HEAVY ? 3 : 0;
    model->law = law;
}

static void make_exact(double *x, double *y, size_t n, double r)
{
    vector_centre(x, n);
    vector_normalise(x, n);
    vector_centre(y, n);
    const double along = vector_dot(x, y, n);
    for (size_t i = 0; i < n; i++)
        y[i] -= along * x[i];
    vector_normalise(y, n);
    const double length = sqrt((double)n - 1);
    for (size_t i = 0; i < n; i++) {
        y[i] = length * (r * x[i] + sqrt(1 - r * r) * y[i]);
        x[i] *= length;
    }
}

static void draw(const Model *model, uint32_t seed, gsl_matrix *values)
{
    model_draw(model, seed, values);
    for (size_t a = 0, first = 0; model->knobs[EXACT] > 0 && a < 2; first += model->sizes[a++])
        make_exact(matrix_row(values, X) + first, matrix_row(values, Y) + first, model->sizes[a],
                   model->knobs[R0 + a]);
}

const Demo significance_gap_demo = {
    .name = "significance-gap",
    .means = "significant here, not there, and no difference",
    .arrows = "X ↔ Y",
    .equations = "X, Y ~ N(0, 1)\n"
                 "ρ₀ = {r0}\n"
                 "ρ₁ = {r1}",
    .look_for = "An edge that is significant in one group only need not differ. Fisher’s test, in the "
                "last row, compares the two. It assumes normal data: simulate another shape.",
    .settings = "--group a --inference classical --pair X,Y --view demo",
    .sentinel = "X,Y",
    .knobs = {
        SEED_KNOB(1),
        SIZE_KNOB("n0", "samples in group 0", 50),
        SIZE_KNOB("n1", "samples in group 1", 50),
        { "r0", "the correlation in group 0", 0.3, -0.99, 0.99, 0.05, false, NULL },
        { "r1", "the correlation in group 1", 0.3, -0.99, 0.99, 0.05, false, NULL },
        { "exact", "force the sample to r0 and r1", 0, 0, 1, 1, true, "no yes" },
        { "shape", "of X and Y; Fisher's test assumes normal", NORMAL, NORMAL, HEAVY, 1, true,
          "normal skewed heavy" },
    },
    .slider_knob = R1,
    .nonrandom_knob = EXACT,
    .figure_plan = {
        .panels = { PANEL_SAMPLES, PANEL_GROUPS },
    },
    .check = check,
    .describe = describe,
    .draw = draw,
};
