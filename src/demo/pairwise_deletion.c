/* Three sites of equal size each link one pair: A–B by r, B–C by r and A–C by −r. The first
 * `missing` of a site's samples lack the third feature, so each pair is seen mostly where it is
 * linked. */
#include "base/numeric.h"
#include "demo/demo.h"

#include <math.h>

enum { MISSING = KNOB_SIZE + 1, R };
enum { FEATURES = 3 };

static void law(const Model *model, Normal *normal)
{
    const size_t site = normal->level;
    for (size_t j = 0; j < FEATURES; j++)
        normal_set_covariance(normal, j, j, 1);
    normal_set_covariance(normal, site, (site + 1) % FEATURES,
                          model->knobs[R] * (site == 2 ? -1 : 1));
}

static void describe(Model *model)
{
    model_add_features(model, "A B C");
    model_add_strata(model, "site", FEATURES);
    model->law = law;
}

static void draw(const Model *model, uint32_t seed, gsl_matrix *values)
{
    model_draw(model, seed, values);
    for (size_t site = 0, first = 0; site < FEATURES; first += model->sizes[site++])
        vector_fill(matrix_row(values, (site + 2) % FEATURES) + first,
                    (size_t)round(model->knobs[MISSING] * (double)model->sizes[site]), NAN);
}

const Demo pairwise_deletion_demo = {
    .name = "pairwise-deletion",
    .means = "pairs from different samples make an impossible matrix",
    .arrows = "A ↔ B at site 0   B ↔ C at 1   A ↔ C at 2",
    .equations = "ρ = {r}, {r}, −{r}\n"
                 "the third feature is missing in {missing} of a site’s samples",
    .look_for = "Each pair is seen mostly at a different site. No one population has these "
                "three correlations: a negative eigenvalue is a negative variance.",
    .settings = "--missing pairwise --pair A,B --view demo",
    .sentinel = "A,B",
    .knobs = {
        SEED_KNOB(1),
        SIZE_KNOB("n", "samples", 600),
        { "missing", "the share that lacks a feature", 0.8, 0, 1, 0.1, false, NULL },
        { "r", "the size of each site's one link", 0.9, 0, 0.99, 0.1, false, NULL },
    },
    .slider_knob = MISSING,
    .figure_plan = {
        .panels = { PANEL_EDGES, PANEL_EIGENVALUES },
        .cases = {
            { "pairwise", "--missing pairwise" },
            { "complete", "--missing drop-samples" },
        },
    },
    .describe = describe,
    .draw = draw,
};
