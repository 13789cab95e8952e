#include "read/version_1.h"

#include "read/list_offer.h"
#include "read/vocabulary.h"

/* In version 1, "samples-in auto" means that rows with these names are features. */
static bool names_a_gene(const Names *names)
{
    for (size_t i = 0; i < names_count(names); i++)
        if (text_among(names_at(names, i),
                       "a1bg a2m aaas actb gapdh tp53 trp53 brca1 brca2 egfr myc kras pten tspan6 "
                       "dpm1 xkr4 gnai3 ddx11l1 xist b2m esr1 erbb2 akt1"))
            return true;
    return false;
}

static bool check_orientation(const CellMap *map, Error *err)
{
    if (!map->layout.is_inferred || map->layout.orientation != SAMPLES_IN_ROWS ||
        !names_a_gene(map->ids))
        return true;
    error_set(err, ERROR_DATA, "samples-in",
              "this analysis does not say which way the table lies, and its rows may be genes; say "
              "--samples-in columns if they are, or else --samples-in rows");
    err->answers = "columns\nrows";
    return false;
}

static bool check_items(const Frame *frame, const ReadOptions *options, Error *err)
{
    if (!frame->item_line || options->header)
        return true;
    error_set(err, ERROR_DATA, "header",
              "this analysis was saved with only the first item of each question; say --skip %zu "
              "to keep it so, or --header %zu to read all the items",
              frame->item_line, frame->header_line);
    list_offer(err, "skip", options->skip, text_exact((double)frame->item_line).text);
    error_offer(err, text_exact((double)frame->header_line).text);
    return false;
}

/* In version 1, a first column of text that hardly repeats names the samples, even a timestamp. */
static bool check_ids(const CellMap *map, const ReadOptions *options, Error *err)
{
    const Frame *frame = map->frame;
    const size_t first = frame_numbers_rows(frame, 0) ? 1 : 0;
    const size_t named = map->layout.name_column;
    if (options->id || first == frame_width(frame) || named == first ||
        map->layout.orientation != SAMPLES_IN_ROWS || !frame_is_text_column(frame, first) ||
        !frame_mostly_distinct(frame, first) ||
        !(frame_is_date_column(frame, first) ||
          table_declared(frame->table, first)->why_covariate) ||
        vocabulary_has(WORDS_DESIGN, frame_title(frame, first)))
        return true;
    error_set(err, ERROR_DATA, "id",
              "this analysis was saved with '%s' as the samples' names; name that or another "
              "column in --id",
              frame_title(frame, first));
    error_offer(err, frame_title(frame, first));
    if (named != NOT_FOUND)
        error_offer(err, frame_title(frame, named));
    return false;
}

bool version_1_check(const CellMap *map, const ReadOptions *options, Error *err)
{
    if (!options->is_from_version_1 ||
        (check_orientation(map, err) && check_items(map->frame, options, err) &&
         check_ids(map, options, err)))
        return true;
    error_prefix(err, map->frame->table->name);
    return false;
}
