#include "read/package_file.h"

#ifdef HAVE_LIBREADSTAT

#include <math.h>
#include <readstat.h>

typedef readstat_error_t ParseFile(readstat_parser_t *parser, const char *path, void *context);

/* How a package counts time. The patterns are for a variable's display format. */
typedef struct {
    const char *in_days, *in_ticks;
    double ticks_in_a_day;
    double origin; /* in days from 1970 */
} Calendar;

static const Calendar spss_calendar = { "^$.", "^([AEJS]?DATE|YMDHMS|QYR|MOYR|WKYR)", 86400,
                                        -141428 };
static const Calendar stata_calendar = { "^%-?t?d", "^%-?t[cC]", 86400000, -3653 };
static const Calendar sas_calendar = {
    "^(DATE\\d*\\.?$|MMDDYY|DDMMYY|YYMM|MONYY|WEEKDAT|WORDDAT|(E|B|IS)8601DA)",
    "^(DATETIME|DATEAMPM|(E|B|IS)8601DT)", 86400, -3653
};
/* Times of day, and Stata's weeks, months, quarters and years, stay numbers. */
static const char other_times[] = "^([DM]?TIME|HHMM|TOD|%-?t)";

typedef struct {
    TableBuilder *builder;
    const Calendar *calendar;
    GArray *units_in_a_day; /* double for each variable; 0 unless it is a date */
    GHashTable *label_sets; /* name -> the value labels, which may come before or after their use */
    size_t line;
    bool failed;
} PackageReader;

static int go_on_if(PackageReader *reader, bool ok)
{
    reader->failed |= !ok;
    return ok ? READSTAT_HANDLER_OK : READSTAT_HANDLER_ABORT;
}

static void free_labels(gpointer labels)
{
    g_hash_table_unref(labels);
}

static GHashTable *label_set(PackageReader *reader, const char *name)
{
    if (!g_hash_table_contains(reader->label_sets, name))
        g_hash_table_insert(reader->label_sets, g_strdup(name),
                            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free));
    return g_hash_table_lookup(reader->label_sets, name);
}

static bool is_text(readstat_value_t value)
{
    return readstat_value_type_class(value) == READSTAT_TYPE_CLASS_STRING;
}

static char *text_of(readstat_value_t value)
{
    return text_clean(readstat_string_value(value) ? readstat_string_value(value) : "");
}

static int on_value_label(const char *set, readstat_value_t value, const char *label, void *context)
{
    char *code =
        is_text(value) ? text_of(value) : g_strdup(text_exact(readstat_double_value(value)).text);
    g_hash_table_insert(label_set(context, set), code, text_clean(label ? label : ""));
    return READSTAT_HANDLER_OK;
}

static void declare_time(PackageReader *reader, const char *format, DeclaredColumn *column)
{
    const Calendar *calendar = reader->calendar;
    double units = g_regex_match_simple(calendar->in_days, format, G_REGEX_RAW, 0);
    if (g_regex_match_simple(calendar->in_ticks, format, G_REGEX_RAW, 0))
        units = calendar->ticks_in_a_day;
    g_array_append_val(reader->units_in_a_day, units);
    if (units > 0 || g_regex_match_simple(other_times, format, G_REGEX_RAW, 0))
        column->why_covariate = "a date or time";
}

static int on_variable(int index G_GNUC_UNUSED, readstat_variable_t *variable, const char *set,
                       void *context)
{
    PackageReader *reader = context;
    Table *table = reader->builder->table;
    DeclaredColumn *column = table_declare(table, reader->units_in_a_day->len);
    const char *name = readstat_variable_get_name(variable);
    const char *label = readstat_variable_get_label(variable);
    const char *format = readstat_variable_get_format(variable);
    column->label = label && !text_equal(label, name) ? table_keep_text(table, label) : NULL;
    column->is_text = readstat_variable_get_type_class(variable) == READSTAT_TYPE_CLASS_STRING;
    column->is_ordinal = readstat_variable_get_measure(variable) == READSTAT_MEASURE_ORDINAL;
    column->value_labels = set ? g_hash_table_ref(label_set(reader, set)) : NULL;
    declare_time(reader, format ? format : "", column);
    return go_on_if(reader,
                    builder_add_text(reader->builder, 1, table_keep_text(table, name ? name : "")));
}

static bool add_value(PackageReader *reader, readstat_variable_t *variable, readstat_value_t value)
{
    TableBuilder *builder = reader->builder;
    if (readstat_value_is_missing(value, variable))
        return builder_add_text(builder, reader->line, "NA");
    if (is_text(value)) {
        g_autofree char *text = text_of(value);
        return builder_add_text(builder, reader->line, text);
    }
    const double number = readstat_double_value(value);
    const double units = g_array_index(reader->units_in_a_day, double, builder->width);
    return units > 0
               ? builder_add_text(builder, reader->line,
                                  dialect_date(number / units + reader->calendar->origin).text)
               : builder_add_number(builder, reader->line, text_exact(number));
}

/* A case is on the line that it would have in a CSV file. */
static int on_value(int index G_GNUC_UNUSED, readstat_variable_t *variable, readstat_value_t value,
                    void *context)
{
    PackageReader *reader = context;
    TableBuilder *builder = reader->builder;
    if (builder->width == reader->units_in_a_day->len && !builder_end_row(builder, reader->line++))
        return go_on_if(reader, false);
    return go_on_if(reader, add_value(reader, variable, value));
}

static readstat_error_t run_parser(ParseFile *parse, PackageReader *reader)
{
    const TableOptions *options = reader->builder->options;
    readstat_parser_t *parser = readstat_parser_init();
    readstat_set_variable_handler(parser, on_variable);
    readstat_set_value_handler(parser, on_value);
    readstat_set_value_label_handler(parser, on_value_label);
    if (options->encoding)
        readstat_set_file_character_encoding(parser, options->encoding);
    const readstat_error_t status = parse(parser, options->path, reader);
    readstat_parser_free(parser);
    return status;
}

static bool read_package(TableBuilder *builder, const char *what, ParseFile *parse,
                         const Calendar *calendar)
{
    g_autoptr(GArray) units = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(GHashTable) sets =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_labels);
    PackageReader reader = { builder, calendar, units, sets, .line = 1 };
    builder->table->package = what;
    progress_begin(builder->progress, "reading", 0);
    const readstat_error_t status = run_parser(parse, &reader);
    if (reader.failed)
        return false;
    if (status != READSTAT_OK)
        return fail(builder->err,
                    "this is %s that cannot be read (%s); fetch it again, name its encoding in "
                    "--encoding, or save it as CSV",
                    what, readstat_error_message(status));
    return builder_end_row(builder, reader.line);
}

#else

#define read_package(builder, what, parse, calendar)                                               \
    fail((builder)->err, "this is %s, and corrlens was built without ReadStat; save it as CSV",    \
         what)

#endif

bool package_parse_spss(TableBuilder *builder)
{
    return read_package(builder, "an SPSS file", readstat_parse_sav, &spss_calendar);
}

bool package_parse_spss_portable(TableBuilder *builder)
{
    return read_package(builder, "an SPSS file", readstat_parse_por, &spss_calendar);
}

bool package_parse_stata(TableBuilder *builder)
{
    return read_package(builder, "a Stata file", readstat_parse_dta, &stata_calendar);
}

bool package_parse_sas(TableBuilder *builder)
{
    return read_package(builder, "a SAS file", readstat_parse_sas7bdat, &sas_calendar);
}

bool package_parse_sas_transport(TableBuilder *builder)
{
    return read_package(builder, "a SAS file", readstat_parse_xport, &sas_calendar);
}
