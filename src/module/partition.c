#include "module/partition.h"

#include "base/numeric.h"
#include "module/communities.h"
#include "module/evidence.h"

#include <gsl/gsl_blas.h>
#include <string.h>

enum { MOST_SEARCHES = 2, MOST_STEPS = 20, FEATURES_AT_ONCE = 256 };

/* WGCNA's minKMEtoStay is 0.3. It merges eigengenes above 0.85, and its tutorials above 0.75. */
#define LEAST_MEMBERSHIP 0.3
#define MERGE_ABOVE 0.8

/* Far lower, since halves that are chosen to differ seem less alike than they are. */
#define SPLIT_BELOW 0.5

#define TOLERANCE 1e-3 /* of an eigengene, during the search */

/* Profiles and eigengenes have length 1, so an eigengene that moves by less than DRIFT changes no
 * feature's correlation with it by more than DRIFT. */
#define DRIFT 0.04

typedef struct {
    GArray *members;
    double *eigengene;
    double eigenvalue;
    /* The features that were within DRIFT of the least membership when the eigengene was `anchor`.
     * Until it moves that far no other can join, so late steps look at few. NULL until needed. */
    GArray *near;
    double *anchor;
    bool is_settled; /* it has had no twin, and the same members, since modules were last merged */
} Candidate;

typedef struct {
    const Profiles *profiles;
    size_t features, samples;
    bool is_signed;
    GArray *modules; /* Candidate */
} Search;

static Candidate *module_at(const Search *search, size_t k)
{
    return &g_array_index(search->modules, Candidate, k);
}

static void candidate_clear(gpointer item)
{
    Candidate *module = item;
    g_array_unref(module->members);
    g_free(module->eigengene);
    g_clear_pointer(&module->near, g_array_unref);
    g_free(module->anchor);
}

/* Fits the eigengene to the members; false if they are no module. */
static bool refit(const Search *search, Candidate *module)
{
    if (module->members->len < LEAST_MODULE)
        return false;
    module->eigenvalue =
        profiles_eigengene(search->profiles, module->members, TOLERANCE, module->eigengene);
    return evidence_shows_module(search->profiles, module->members, module->eigengene);
}

static void refit_all(Search *search)
{
    for (guint k = search->modules->len; k-- > 0;)
        if (!refit(search, module_at(search, k)))
            g_array_remove_index(search->modules, k);
}

/* Each feature's module from 1, or 0. The caller frees it. */
static size_t *labels_of(const Search *search)
{
    size_t *labels = NEW(size_t, search->features);
    for (size_t k = 0; k < search->modules->len; k++)
        for (size_t i = 0; i < module_at(search, k)->members->len; i++)
            labels[indices_at(module_at(search, k)->members, i)] = k + 1;
    return labels;
}

/* The links among features that have no module. A weight is squared, as shared variance is. */
static GArray *links_left_over(const Search *search, const GArray *links)
{
    g_autofree size_t *labels = labels_of(search);
    GArray *left = g_array_new(FALSE, FALSE, sizeof(Arc));
    for (size_t i = 0; i < links->len; i++) {
        Arc link = g_array_index(links, Arc, i);
        link.weight *= link.weight;
        if (!labels[link.from] && !labels[link.to] && link.weight > 0)
            g_array_append_val(left, link);
    }
    return left;
}

/* Adds the communities among the features that have no module; false if none is a module. */
static bool seed(Search *search, const GArray *links)
{
    g_autoptr(GArray) left = links_left_over(search, links);
    g_autoptr(GPtrArray) communities = communities_find(left, search->features);
    const size_t before = search->modules->len;
    for (size_t c = 0; c < communities->len; c++) {
        Candidate module = { g_array_ref(communities->pdata[c]),
                             .eigengene = NEW(double, search->samples) };
        if (refit(search, &module))
            g_array_append_val(search->modules, module);
        else
            candidate_clear(&module);
    }
    return search->modules->len > before;
}

/* Armor's theta: the share of an eigengene's variance that its members have in common. */
static double reliability(const Candidate *module)
{
    const double m = module->members->len;
    return m / (m - 1) * (1 - 1 / module->eigenvalue);
}

/* The correlation of two eigengenes, corrected for their noise (Spearman 1904), so that two halves
 * of a small module are as alike as those of a large one. */
static double likeness(const Search *search, const Candidate *a, const Candidate *b)
{
    const double r = vector_dot(a->eigengene, b->eigengene, search->samples);
    return (search->is_signed ? r : fabs(r)) / sqrt(reliability(a) * reliability(b));
}

/* The module that is most like module k, if it is like enough to merge; else k. */
static guint twin_of(const Search *search, guint k)
{
    guint twin = k;
    double most = MERGE_ABOVE;
    for (guint other = 0; other < search->modules->len; other++) {
        if (module_at(search, k)->is_settled && module_at(search, other)->is_settled)
            continue;
        const double each = likeness(search, module_at(search, k), module_at(search, other));
        if (other != k && each > most) {
            twin = other;
            most = each;
        }
    }
    return twin;
}

static void absorb(Search *search, guint k, guint other)
{
    Candidate *module = module_at(search, k);
    const GArray *members = module_at(search, other)->members;
    g_array_append_vals(module->members, members->data, members->len);
    module->is_settled = false;
    module->eigenvalue =
        profiles_eigengene(search->profiles, module->members, TOLERANCE, module->eigengene);
    g_array_remove_index(search->modules, other);
}

/* Merges modules that are each other's twin, so that the most alike go first, until none are. */
static void merge_twins(Search *search)
{
    for (guint before = 0; before != search->modules->len;) {
        before = search->modules->len;
        for (guint k = 0; k < search->modules->len; k++) {
            const guint twin = twin_of(search, k);
            if (twin > k && twin_of(search, twin) == k)
                absorb(search, k, twin);
        }
    }
    for (size_t k = 0; k < search->modules->len; k++)
        module_at(search, k)->is_settled = true;
}

/* Replaces module k by its halves, if those are modules that are plainly distinct. */
static bool split(Search *search, guint k)
{
    Candidate halves[2] = { { indices_new(), .eigengene = NEW(double, search->samples) },
                            { indices_new(), .eigengene = NEW(double, search->samples) } };
    profiles_halve(search->profiles, module_at(search, k)->members, module_at(search, k)->eigengene,
                   halves[0].members, halves[1].members);
    if (refit(search, &halves[0]) && refit(search, &halves[1]) &&
        likeness(search, &halves[0], &halves[1]) < SPLIT_BELOW) {
        g_array_remove_index(search->modules, k);
        g_array_append_vals(search->modules, halves, 2);
        return true;
    }
    candidate_clear(&halves[0]);
    candidate_clear(&halves[1]);
    return false;
}

/* A seed may hold two modules, above all if the edges are partial and so weak. */
static bool split_mixtures(Search *search)
{
    bool any = false;
    for (guint k = search->modules->len; k-- > 0;)
        any |= split(search, k);
    return any;
}

/* A member's correlation with the eigengene once its own part is taken out. That leaves λu − rz,
 * for the eigengene u with the eigenvalue λ, and the member's profile z with r = z·u. */
static double without_itself(double r, double eigenvalue)
{
    return r * (eigenvalue - 1) / sqrt(eigenvalue * (eigenvalue - 2 * r * r) + r * r);
}

static double size_of(const Search *search, double r)
{
    return search->is_signed ? r : fabs(r);
}

/* The modules whose near features must be found again. Each gets an empty list, and its anchor. */
static GPtrArray *drifted_modules(const Search *search)
{
    GPtrArray *drifted = g_ptr_array_new();
    for (size_t k = 0; k < search->modules->len; k++) {
        Candidate *module = module_at(search, k);
        if (module->near &&
            2 - 2 * vector_dot(module->anchor, module->eigengene, search->samples) < DRIFT * DRIFT)
            continue;
        g_clear_pointer(&module->near, g_array_unref);
        g_free(module->anchor);
        module->near = indices_new();
        module->anchor = g_memdup2(module->eigengene, search->samples * sizeof(double));
        g_ptr_array_add(drifted, module);
    }
    return drifted;
}

static void find_near(const Search *search, const GPtrArray *drifted)
{
    const size_t count = drifted->len, n = search->samples;
    Candidate *const *modules = (Candidate *const *)drifted->pdata;
    g_autofree double *eigengenes = NEW(double, count *n);
    g_autofree double *r = NEW(double, count *FEATURES_AT_ONCE);
    for (size_t k = 0; k < count; k++)
        memcpy(eigengenes + k * n, modules[k]->eigengene, n * sizeof *eigengenes);
    const gsl_matrix_view all = gsl_matrix_view_array(eigengenes, count, n);
    for (size_t first = 0; first < search->features; first += FEATURES_AT_ONCE) {
        const size_t rows = MIN(FEATURES_AT_ONCE, search->features - first);
        const gsl_matrix_view some =
            gsl_matrix_submatrix(search->profiles->rows, first, 0, rows, n);
        gsl_matrix_view products = gsl_matrix_view_array(r, rows, count);
        gsl_blas_dgemm(CblasNoTrans, CblasTrans, 1, &some.matrix, &all.matrix, 0, &products.matrix);
        for (size_t f = first; f < first + rows; f++)
            for (size_t k = 0; k < count; k++)
                if (size_of(search, r[(f - first) * count + k]) > LEAST_MEMBERSHIP - DRIFT)
                    g_array_append_val(modules[k]->near, f);
    }
}

/* A feature's best module so far, from 1, and its correlation with that. */
typedef struct {
    size_t label;
    double size;
} Match;

/* A feature's own module gets no credit for its part in the eigengene. */
static void match_module(const Search *search, size_t k, const size_t *labels, Match *best)
{
    const Candidate *module = module_at(search, k);
    for (size_t i = 0; i < module->near->len; i++) {
        const size_t f = indices_at(module->near, i);
        const double size =
            size_of(search, profiles_correlation(search->profiles, f, module->eigengene));
        const double apart = k + 1 == labels[f] ? without_itself(size, module->eigenvalue) : size;
        if (size > LEAST_MEMBERSHIP && apart > best[f].size)
            best[f] = (Match){ k + 1, apart };
    }
}

static size_t label_of_match(const Search *search, size_t feature, Match match)
{
    const size_t members = match.label ? module_at(search, match.label - 1)->members->len : 0;
    return match.label && evidence_of_member(search->profiles, feature, match.size, members) > 0
               ? match.label
               : 0;
}

static void unsettle(const Search *search, size_t label)
{
    if (label)
        module_at(search, label - 1)->is_settled = false;
}

/* Replaces each label by the best one, and counts those that change. */
static size_t relabel(const Search *search, size_t *labels)
{
    g_autoptr(GPtrArray) drifted = drifted_modules(search);
    if (drifted->len > 0)
        find_near(search, drifted);
    g_autofree Match *best = NEW(Match, search->features);
    for (size_t k = 0; k < search->modules->len; k++)
        match_module(search, k, labels, best);
    size_t moved = 0;
    for (size_t f = 0; f < search->features; f++) {
        const size_t label = label_of_match(search, f, best[f]);
        if (label == labels[f])
            continue;
        unsettle(search, label);
        unsettle(search, labels[f]);
        labels[f] = label;
        moved++;
    }
    return moved;
}

/* False if no feature moves. */
static bool reassign(Search *search)
{
    g_autofree size_t *labels = labels_of(search);
    const size_t moved = search->modules->len ? relabel(search, labels) : 0;
    for (size_t k = 0; k < search->modules->len; k++)
        g_array_set_size(module_at(search, k)->members, 0);
    for (size_t f = 0; f < search->features; f++)
        if (labels[f])
            g_array_append_val(module_at(search, labels[f] - 1)->members, f);
    return moved > 0;
}

static void refine(Search *search, const Progress *progress)
{
    bool moved = true;
    for (size_t step = 0; moved && step < MOST_STEPS && !progress_cancelled(progress); step++) {
        merge_twins(search);
        moved = reassign(search);
        refit_all(search);
    }
}

GPtrArray *partition_find(const Profiles *profiles, const GArray *links, bool is_signed,
                          Progress *progress, Error *err)
{
    g_autoptr(GArray) modules = g_array_new(FALSE, FALSE, sizeof(Candidate));
    g_array_set_clear_func(modules, candidate_clear);
    Search search = { profiles, profiles->rows->size1, profiles->rows->size2, is_signed, modules };
    progress_begin(progress, "finding modules", 0);
    for (size_t i = 0; i < MOST_SEARCHES && seed(&search, links); i++) {
        refine(&search, progress);
        if (split_mixtures(&search))
            refine(&search, progress);
    }
    if (!progress_check(progress, err))
        return NULL;
    GPtrArray *found = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (size_t k = 0; k < modules->len; k++)
        g_ptr_array_add(found, g_array_ref(module_at(&search, k)->members));
    return found;
}
