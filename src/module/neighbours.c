#include "module/neighbours.h"

typedef struct {
    Consumer consumer;
    size_t parts, each;
    bool is_signed;
    Arc *links;            /* `each` for every feature, strongest first; weight 0 where unused */
    _Atomic double *least; /* for every feature, the weight of its last link */
    GMutex *locks;         /* likewise */
} Finder;

static bool is_stronger(Arc a, Arc b)
{
    return a.weight > b.weight || (a.weight == b.weight && a.to < b.to);
}

static void insert(Finder *finder, Arc link)
{
    Arc *links = finder->links + link.from * finder->each;
    g_mutex_lock(&finder->locks[link.from]);
    size_t place = finder->each;
    for (; place > 0 && is_stronger(link, links[place - 1]); place--)
        if (place < finder->each)
            links[place] = links[place - 1];
    if (place < finder->each)
        links[place] = link;
    finder->least[link.from] = links[finder->each - 1].weight;
    g_mutex_unlock(&finder->locks[link.from]);
}

static inline void offer(Finder *finder, size_t from, size_t to, double weight)
{
    if (weight >= atomic_load_explicit(&finder->least[from], memory_order_relaxed) && weight > 0)
        insert(finder, (Arc){ (uint32_t)from, (uint32_t)to, weight });
}

static inline double strength(const Finder *finder, const Tile *tile, size_t place)
{
    if (finder->parts == 0)
        return finder->is_signed ? tile->estimate[place] : fabs(tile->estimate[place]);
    double sum = 0;
    for (size_t g = 0; g < finder->parts; g++)
        sum += finder->is_signed ? tile->part[g][place] : fabs(tile->part[g][place]);
    return sum / (double)finder->parts;
}

static void digest(Consumer *consumer, const Tile *tile, size_t thread G_GNUC_UNUSED)
{
    Finder *finder = (Finder *)consumer;
    const Block *block = &tile->block;
    for (size_t r = 0; r < block->rows; r++)
        for (size_t c = block_first_column(block, r); c < block->columns; c++) {
            const double weight = strength(finder, tile, r * block->columns + c);
            offer(finder, block->row + r, block->column + c, weight);
            offer(finder, block->column + c, block->row + r, weight);
        }
}

GArray *neighbours_find(const EdgeSource *source, bool is_signed, Progress *progress, Error *err)
{
    const size_t p = source->family.features, each = g_bit_storage(p - 1);
    g_autofree Arc *links = NEW(Arc, p * each);
    g_autofree _Atomic double *least = NEW(_Atomic double, p);
    g_autofree GMutex *locks = NEW(GMutex, p);
    for (size_t f = 0; f < p; f++)
        g_mutex_init(&locks[f]);
    Finder finder = { { .digest = digest, .least_key = ESTIMATES_ONLY },
                      source->parts,
                      each,
                      is_signed,
                      links,
                      least,
                      locks };
    const bool swept = sweep(source, &finder.consumer, NULL, "finding neighbours", progress, err);
    for (size_t f = 0; f < p; f++)
        g_mutex_clear(&locks[f]);
    GArray *found = swept ? g_array_new(FALSE, FALSE, sizeof(Arc)) : NULL;
    for (size_t i = 0; found && i < p * each; i++)
        if (links[i].weight > 0)
            g_array_append_val(found, links[i]);
    return found;
}
