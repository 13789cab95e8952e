#include "read/source_frames.h"

#include "base/path.h"
#include "read/framing.h"
#include "read/table_file.h"

static bool parse_separator(const char *text, char *separator, Error *err)
{
    *separator = (char)(text ? dialect_separator_named(text) : '\0');
    return !text || *separator ||
           fail_usage(err, "--separator needs one character, or tab or space");
}

static bool parse_decimal(const char *text, DecimalMark *mark, Error *err)
{
    if (!text)
        return true;
    *mark = text_among(text, "comma ,") ? DECIMAL_COMMA_GROUPED : DECIMAL_POINT_GROUPED;
    return text_among(text, "comma , point .") || fail_usage(err, "--decimal needs point or comma");
}

static bool parse_header(const char *text, FrameOptions *frame, Error *err)
{
    frame->has_no_header = text && text_among(text, "none");
    if (!text || frame->has_no_header)
        return true;
    g_autoptr(GArray) lines = line_ranges_parse(text);
    if (lines && lines->len == 1)
        frame->header = g_array_index(lines, LineRange, 0);
    return (frame->header.first > 0 &&
            frame->header.last - frame->header.first < TABLE_HEAD_ROWS) ||
           fail_usage(err, "--header needs the number of a line, a range such as 1-3, or none");
}

/* The part of --sheet that is for the table, or for the sample sheet; NULL if it is empty. */
static char *worksheet_for(const ReadOptions *options, bool for_sheet)
{
    const char *both = options->worksheet ? options->worksheet : "";
    const char *comma = options->sheet_path ? strrchr(both, ',') : NULL;
    g_autofree char *name = for_sheet
                                ? g_strdup(comma ? comma + 1 : "")
                                : g_strndup(both, comma ? (size_t)(comma - both) : strlen(both));
    return *name ? g_steal_pointer(&name) : NULL;
}

static Frame *read_frame(const TableOptions *file, const FrameOptions *options, GPtrArray *notes,
                         Progress *progress, Error *err)
{
    Table *table = table_read(file, progress, err);
    if (!table)
        return NULL;
    if (table->encoding && !file->encoding && !text_contains(table->encoding, "utf"))
        strings_add(notes,
                    "%s: took the text as %s; if letters look wrong, name another with --encoding.",
                    table->name, table->encoding);
    return frame_find(table, options, notes, err);
}

Frame *source_read_table(const ReadOptions *options, GPtrArray *notes, Progress *progress,
                         Error *err)
{
    g_autofree char *worksheet = worksheet_for(options, false);
    const char *skip = options->skip && !text_among(options->skip, "none") ? options->skip : NULL;
    g_autoptr(GArray) skipped = line_ranges_parse(skip);
    TableOptions file = { .path = options->path,
                          .encoding = options->encoding,
                          .worksheet = worksheet,
                          .skipped = skipped,
                          .keep_spelling = options->id && !options->sheet_path };
    FrameOptions frame = { .na = options->na, .skip = skip, .has_skip = options->skip != NULL };
    if (!(skipped ||
          fail_usage(err, "--skip needs the numbers of lines, as in 2,5-7,40-, or none")) ||
        !parse_separator(options->separator, &file.separator, err) ||
        !parse_decimal(options->decimal, &file.decimal, err) ||
        !parse_header(options->header, &frame, err))
        return NULL;
    file.first_line = frame.header.first;
    if (skip)
        strings_add(notes, "Left out the table's line%s %s, as --skip says.",
                    strpbrk(skip, ",-") ? "s" : "", skip);
    return read_frame(&file, &frame, notes, progress, err);
}

/* The answers to a question about the sheet's worksheet must keep the table's. */
static void ask_after(const char *first, Error *err)
{
    g_auto(GStrv) names = g_strsplit(err->answers, "\n", -1);
    g_autofree char *example = g_strconcat(first, ",", names[0], NULL);
    g_autofree char *quoted = g_shell_quote(example);
    error_set(err, err->kind, err->ask, "%s, after the table's and a comma, as in --sheet %s",
              err->message, quoted);
    for (size_t i = 0; names[i]; i++) {
        g_autofree char *both = g_strconcat(first, ",", names[i], NULL);
        error_offer(err, both);
    }
}

Frame *source_read_sheet(const ReadOptions *options, const Table *table, GPtrArray *notes,
                         Progress *progress, Error *err)
{
    const bool is_a_name = table->worksheet && !text_equal(options->sheet_path, "-") &&
                           !path_ends(options->sheet_path, ".csv .tsv .txt .gz .xlsx .xls") &&
                           !g_file_test(options->sheet_path, G_FILE_TEST_EXISTS);
    g_autofree char *worksheet =
        is_a_name ? g_path_get_basename(options->sheet_path) : worksheet_for(options, true);
    TableOptions file = { .path = is_a_name ? options->path : options->sheet_path,
                          .encoding = options->encoding,
                          .worksheet = worksheet,
                          .keep_spelling = true };
    if (!worksheet && !table->worksheet)
        file.worksheet = options->worksheet;
    if (path_same_file(file.path, options->path))
        file.used_worksheet = table->worksheet;
    const FrameOptions frame = { .is_sheet = true, .na = options->na };
    Frame *sheet = read_frame(&file, &frame, notes, progress, err);
    /* The sheet has a decimal mark of its own, and takes the user's only where it shows none. */
    if (!sheet && options->decimal && text_equal(err->ask, "decimal") &&
        parse_decimal(options->decimal, &file.decimal, err))
        sheet = read_frame(&file, &frame, notes, progress, err);
    if (!sheet && table->worksheet && text_equal(err->ask, "sheet"))
        ask_after(table->worksheet, err);
    return sheet;
}
