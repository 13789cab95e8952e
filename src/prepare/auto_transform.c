#include "prepare/auto_transform.h"

#include "prepare/skew.h"

/* Both lists are in the dataset's order. */
static bool has_a_part(const Assay *assay, const Scope *scope)
{
    size_t k = 0;
    for (size_t f = 0; f < scope->features->len; f++) {
        while (k < assay->parts->len &&
               indices_at(assay->parts, k) < indices_at(scope->features, f))
            k++;
        if (k < assay->parts->len && indices_at(assay->parts, k) == indices_at(scope->features, f))
            return true;
    }
    return false;
}

const Transform *auto_transform(const Assay *assay, const Scope *scope, const char **reason)
{
    static const struct {
        TransformId transform;
        const char *reason;
    } by_kind[] = {
        [ASSAY_COUNTS] = { TRANSFORM_TMM, "the values look like counts, and rise together with a "
                                          "sample's library size" },
        [ASSAY_SPARSE_COUNTS] = { TRANSFORM_CLR_ADJUSTED,
                                  "the values are sparse or few counts, which rise together with "
                                  "a sample's total" },
        [ASSAY_COMPOSITION] = { TRANSFORM_CLR_ADJUSTED,
                                "the values are a composition, closed to the same total in every "
                                "sample" },
    };
    if (assay->kind != ASSAY_OTHER && has_a_part(assay, scope)) {
        *reason = by_kind[assay->kind].reason;
        const TransformId id = by_kind[assay->kind].transform;
        /* With no zeros the two are the same. */
        return &transforms[id == TRANSFORM_CLR_ADJUSTED && !assay->has_zeros ? TRANSFORM_CLR : id];
    }
    *reason = skew_reason(assay->dataset, scope);
    return &transforms[*reason ? TRANSFORM_RANK_NORMAL : TRANSFORM_NONE];
}
