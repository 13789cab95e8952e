#include "read/xlsx.h"

#include "base/input.h"
#include "read/workbook.h"

#include <expat.h>
#include <sys/stat.h>
#include <zip.h>

enum { PIECE_BYTES = 1 << 16, MOST_WORKSHEETS = 10000 };
/* The most memory that a byte of XML can come to take, in a part whose contents are all kept. */
enum { BYTES_KEPT = 4 };

typedef struct Xlsx Xlsx;
typedef const XML_Char **Attributes;

/* How to read a part. Each handler gets an element's name with no prefix, and is false to stop. */
typedef struct {
    bool (*start)(Xlsx *xlsx, const char *name, Attributes attributes);
    bool (*end)(Xlsx *xlsx, const char *name); /* may be NULL */
} PartReader;

struct Xlsx {
    Workbook *book;
    zip_t *zip;
    uint64_t packed, unpacked; /* bytes */
    char *folder;              /* that the relationships being read start from */
    GHashTable *parts;         /* a relationship's ID, or the last word of its type -> its part */
    GPtrArray *sheet_parts;    /* of each worksheet */
    /* The part that is being read. */
    const PartReader *reader;
    XML_Parser xml;
    bool is_stopped, has_enough; /* stopping is a failure, unless the reader has enough */
    uint64_t last_tag;           /* `unpacked` when one was last met */
    bool in_cell_styles, in_text, in_phonetics;
    GString *text;
    /* The cell that is being read. */
    CellAddress at;
    char type[sizeof "inlineStr"];
    size_t style;
    bool has_formula, has_value;
};

static const char *without_prefix(const char *name)
{
    const char *colon = strchr(name, ':');
    return colon ? colon + 1 : name;
}

static const char *attribute(Attributes attributes, const char *name)
{
    for (; *attributes; attributes += 2)
        if (strcmp(without_prefix(attributes[0]), name) == 0)
            return attributes[1];
    return "";
}

static size_t whole_number(const char *text)
{
    return (size_t)MIN(g_ascii_strtoull(text, NULL, 10), G_MAXUINT32);
}

static void stop_unless(Xlsx *xlsx, bool goes_on)
{
    xlsx->last_tag = xlsx->unpacked;
    if (!goes_on && !xlsx->is_stopped)
        XML_StopParser(xlsx->xml, XML_FALSE);
    xlsx->is_stopped |= !goes_on;
}

static void on_start(void *context, const XML_Char *name, Attributes attributes)
{
    Xlsx *xlsx = context;
    name = without_prefix(name);
    /* Japanese text carries its pronunciation in rPh. */
    xlsx->in_phonetics |= strcmp(name, "rPh") == 0;
    xlsx->in_text = !xlsx->in_phonetics && (strcmp(name, "v") == 0 || strcmp(name, "t") == 0);
    stop_unless(xlsx, !xlsx->is_stopped && xlsx->reader->start(xlsx, name, attributes));
}

static void on_end(void *context, const XML_Char *name)
{
    Xlsx *xlsx = context;
    name = without_prefix(name);
    xlsx->in_phonetics &= strcmp(name, "rPh") != 0;
    xlsx->in_text = false;
    stop_unless(xlsx, !xlsx->is_stopped && (!xlsx->reader->end || xlsx->reader->end(xlsx, name)));
}

static void on_text(void *context, const XML_Char *text, int length)
{
    Xlsx *xlsx = context;
    if (xlsx->in_text && xlsx->text->len <= TABLE_LONGEST_CELL)
        g_string_append_len(xlsx->text, text, length);
}

/* No workbook declares a document type, whose entities could make a small file take long. */
static void on_document_type(void *context, const XML_Char *name G_GNUC_UNUSED,
                             const XML_Char *system G_GNUC_UNUSED,
                             const XML_Char *public G_GNUC_UNUSED, int subset G_GNUC_UNUSED)
{
    Xlsx *xlsx = context;
    stop_unless(xlsx, workbook_fail(xlsx->book));
}

static bool within_limits(const Xlsx *xlsx)
{
    const TableBuilder *builder = xlsx->book->builder;
    const size_t kept = xlsx->book->builder->table->worksheet ? 0 : BYTES_KEPT * xlsx->unpacked;
    return input_check_size(xlsx->packed, xlsx->unpacked, builder->err) &&
           (xlsx->unpacked - xlsx->last_tag <= (uint64_t)8 * TABLE_LONGEST_CELL ||
            builder_check_cell(builder, xlsx->at.line, G_MAXSIZE)) &&
           table_check_size(0, kept, builder->err) &&
           progress_check(builder->progress, builder->err);
}

static bool parse_pieces(Xlsx *xlsx, zip_file_t *file)
{
    for (zip_int64_t length = 1; length > 0;) {
        void *piece = XML_GetBuffer(xlsx->xml, PIECE_BYTES);
        length = piece ? zip_fread(file, piece, PIECE_BYTES) : -1;
        if (length < 0)
            return workbook_fail(xlsx->book);
        xlsx->unpacked += (uint64_t)length;
        progress_advance(xlsx->book->builder->progress, (size_t)length);
        if (XML_ParseBuffer(xlsx->xml, (int)length, length == 0) != XML_STATUS_OK)
            return xlsx->is_stopped ? xlsx->has_enough : workbook_fail(xlsx->book);
        if (!within_limits(xlsx))
            return false;
    }
    return true;
}

static bool read_part(Xlsx *xlsx, const char *part, const PartReader *reader)
{
    zip_file_t *file = part ? zip_fopen(xlsx->zip, part, ZIP_FL_NOCASE) : NULL;
    if (!file)
        return workbook_fail(xlsx->book);
    xlsx->reader = reader;
    xlsx->at = (CellAddress){ 0, 0 };
    xlsx->is_stopped = xlsx->has_enough = xlsx->in_text = xlsx->in_phonetics = false;
    XML_ParserReset(xlsx->xml, NULL);
    XML_SetUserData(xlsx->xml, xlsx);
    XML_SetElementHandler(xlsx->xml, on_start, on_end);
    XML_SetCharacterDataHandler(xlsx->xml, on_text);
    XML_SetStartDoctypeDeclHandler(xlsx->xml, on_document_type);
    const bool ok = parse_pieces(xlsx, file);
    zip_fclose(file);
    return ok;
}

static bool start_relationship(Xlsx *xlsx, const char *name, Attributes attributes)
{
    if (!text_equal(name, "Relationship"))
        return true;
    g_autofree char *path = g_canonicalize_filename(attribute(attributes, "Target"), xlsx->folder);
    const char *part = path + strspn(path, "/");
    g_hash_table_insert(xlsx->parts, g_strdup(attribute(attributes, "Id")), g_strdup(part));
    g_hash_table_insert(xlsx->parts, g_path_get_basename(attribute(attributes, "Type")),
                        g_strdup(part));
    return true;
}

/* Those of "xl/workbook.xml" are in "xl/_rels/workbook.xml.rels". */
static bool read_relationships(Xlsx *xlsx, const char *part)
{
    const char *file = strrchr(part, '/') ? strrchr(part, '/') + 1 : part;
    g_free(xlsx->folder);
    xlsx->folder = g_strdup_printf("/%.*s", (int)(file - part), part);
    g_autofree char *list = g_strdup_printf("%s_rels/%s.rels", xlsx->folder + 1, file);
    return read_part(xlsx, list, &(PartReader){ start_relationship, NULL });
}

static bool start_in_workbook(Xlsx *xlsx, const char *name, Attributes attributes)
{
    if (text_equal(name, "workbookPr"))
        xlsx->book->counts_from_1904 |= text_among(attribute(attributes, "date1904"), "1 true");
    if (!text_equal(name, "sheet"))
        return true;
    workbook_add_worksheet(xlsx->book, attribute(attributes, "name"),
                           !text_contains(attribute(attributes, "state"), "hidden"));
    g_ptr_array_add(xlsx->sheet_parts,
                    g_hash_table_lookup(xlsx->parts, attribute(attributes, "id")));
    return xlsx->sheet_parts->len <= MOST_WORKSHEETS || workbook_fail(xlsx->book);
}

static bool start_in_styles(Xlsx *xlsx, const char *name, Attributes attributes)
{
    const size_t format = whole_number(attribute(attributes, "numFmtId"));
    /* Formats that come after the cell styles belong to conditional formatting. */
    if (text_equal(name, "numFmt") && xlsx->book->styles->len == 0)
        workbook_add_format(xlsx->book, format, attribute(attributes, "formatCode"));
    if (text_equal(name, "xf") && xlsx->in_cell_styles)
        g_array_append_val(xlsx->book->styles, format);
    if (text_among(name, "cellXfs cellStyleXfs"))
        xlsx->in_cell_styles = text_equal(name, "cellXfs");
    return true;
}

/* The text that has been gathered, with each "_x000D_" turned into the character that it names. */
static const char *unescaped_text(Xlsx *xlsx)
{
    char *out = xlsx->text->str;
    for (const char *in = out; *in;) {
        const bool is_escape = in[0] == '_' && in[1] == 'x' &&
                               strspn(in + 2, "0123456789ABCDEFabcdef") == 4 && in[6] == '_';
        const gunichar code = is_escape ? (gunichar)g_ascii_strtoull(in + 2, NULL, 16) : 0;
        if (is_escape)
            out += g_unichar_to_utf8(code && g_unichar_validate(code) ? code : ' ', out);
        else
            *out++ = *in;
        in += is_escape ? strlen("_x000D_") : 1;
    }
    return g_string_truncate(xlsx->text, (size_t)(out - xlsx->text->str))->str;
}

static bool start_in_strings(Xlsx *xlsx, const char *name, Attributes attributes G_GNUC_UNUSED)
{
    if (strcmp(name, "si") == 0)
        g_string_truncate(xlsx->text, 0);
    return true;
}

static bool end_in_strings(Xlsx *xlsx, const char *name)
{
    if (strcmp(name, "si") == 0)
        names_add(xlsx->book->strings, unescaped_text(xlsx));
    return true;
}

/* As in "AB12". A part that is not there is 0. */
static CellAddress parse_address(const char *address)
{
    size_t column = 0;
    for (; g_ascii_isupper(*address) && column <= TABLE_MOST_COLUMNS; address++)
        column = 26 * column + (size_t)(*address - 'A' + 1);
    return (CellAddress){ whole_number(address), column };
}

/* A cell with no address follows the one before. */
static void start_cell(Xlsx *xlsx, Attributes attributes)
{
    const size_t column = parse_address(attribute(attributes, "r")).column;
    xlsx->at.column = column ? column : xlsx->at.column + 1;
    g_strlcpy(xlsx->type, attribute(attributes, "t"), sizeof xlsx->type);
    xlsx->style = whole_number(attribute(attributes, "s"));
    xlsx->has_formula = xlsx->has_value = false;
    g_string_truncate(xlsx->text, 0);
}

static bool start_in_sheet(Xlsx *xlsx, const char *name, Attributes attributes)
{
    if (strcmp(name, "c") == 0) {
        start_cell(xlsx, attributes);
    } else if (strcmp(name, "row") == 0) {
        const size_t line = whole_number(attribute(attributes, "r"));
        xlsx->at = (CellAddress){ line ? line : xlsx->at.line + 1, 0 };
    } else if (strcmp(name, "mergeCell") == 0) {
        const char *range = attribute(attributes, "ref");
        if (strchr(range, ':'))
            workbook_merge(xlsx->book, parse_address(range), parse_address(strchr(range, ':') + 1));
    }
    xlsx->has_formula |= strcmp(name, "f") == 0;
    xlsx->has_value |= xlsx->in_text;
    return true;
}

static bool add_cell(Xlsx *xlsx)
{
    Workbook *book = xlsx->book;
    const char *value = xlsx->text->str;
    if (!*value)
        return !xlsx->has_formula || (xlsx->has_value && text_equal(xlsx->type, "str")) ||
               fail(book->builder->err,
                    "line %zu: the formula in column %zu has no stored value; open the workbook in "
                    "Excel or LibreOffice, and save it",
                    xlsx->at.line, xlsx->at.column);
    if (!*xlsx->type || text_equal(xlsx->type, "n"))
        return workbook_add_number(book, xlsx->at, value, xlsx->style);
    if (text_equal(xlsx->type, "s"))
        return workbook_add_shared_text(book, xlsx->at, whole_number(value));
    if (text_equal(xlsx->type, "b"))
        return workbook_add_text(book, xlsx->at, text_among(value, "0 false") ? "FALSE" : "TRUE");
    return workbook_add_text(book, xlsx->at, unescaped_text(xlsx));
}

static bool end_in_sheet(Xlsx *xlsx, const char *name)
{
    return strcmp(name, "c") != 0 || add_cell(xlsx);
}

static bool stop_at_second_cell(Xlsx *xlsx, const char *name, Attributes attributes G_GNUC_UNUSED)
{
    if (strcmp(name, "row") == 0)
        xlsx->at.column = 0;
    xlsx->at.column += text_among(name, "v is");
    xlsx->has_enough = xlsx->at.column == 2;
    return !xlsx->has_enough;
}

static bool hide_worksheets_with_no_table(Xlsx *xlsx)
{
    for (size_t i = 0; i < xlsx->sheet_parts->len; i++) {
        if (!read_part(xlsx, xlsx->sheet_parts->pdata[i],
                       &(PartReader){ stop_at_second_cell, NULL }))
            return false;
        g_array_index(xlsx->book->is_shown, bool, i) &= xlsx->has_enough;
    }
    return true;
}

static bool read_optional_part(Xlsx *xlsx, const char *type, const PartReader *reader)
{
    const char *part = g_hash_table_lookup(xlsx->parts, type);
    return !part || zip_name_locate(xlsx->zip, part, ZIP_FL_NOCASE) < 0 ||
           read_part(xlsx, part, reader);
}

static bool read_list_of_worksheets(Xlsx *xlsx)
{
    const bool is_office_file = zip_name_locate(xlsx->zip, "_rels/.rels", ZIP_FL_NOCASE) >= 0;
    if (is_office_file && !read_relationships(xlsx, ""))
        return false;
    g_autofree char *part = g_strdup(g_hash_table_lookup(xlsx->parts, "officeDocument"));
    if (!part || !g_str_has_suffix(part, ".xml") || g_str_has_prefix(part, "word/"))
        return fail(xlsx->book->builder->err,
                    "this zip archive is no xlsx workbook; unpack it, or if it is another kind of "
                    "spreadsheet, save it as xlsx or CSV");
    return read_relationships(xlsx, part) &&
           read_part(xlsx, part, &(PartReader){ start_in_workbook, NULL });
}

static bool read_worksheet(Xlsx *xlsx, const char *part)
{
    zip_stat_t status;
    const bool has_size = part && zip_stat(xlsx->zip, part, ZIP_FL_NOCASE, &status) == 0;
    progress_begin(xlsx->book->builder->progress, "reading", has_size ? status.size : 0);
    return read_part(xlsx, part, &(PartReader){ start_in_sheet, end_in_sheet }) &&
           workbook_end(xlsx->book);
}

static bool read_archive(Xlsx *xlsx)
{
    size_t chosen = 0;
    return read_list_of_worksheets(xlsx) && hide_worksheets_with_no_table(xlsx) &&
           read_optional_part(xlsx, "styles", &(PartReader){ start_in_styles, NULL }) &&
           read_optional_part(xlsx, "sharedStrings",
                              &(PartReader){ start_in_strings, end_in_strings }) &&
           workbook_choose(xlsx->book, &chosen) &&
           read_worksheet(xlsx, xlsx->sheet_parts->pdata[chosen]);
}

bool xlsx_parse(TableBuilder *builder)
{
    g_autoptr(Workbook) book = workbook_new(builder);
    struct stat status;
    const char *path = builder->options->path;
    zip_t *zip = stat(path, &status) == 0 ? zip_open(path, ZIP_RDONLY, NULL) : NULL;
    if (!zip)
        return workbook_fail(book);
    g_autoptr(GHashTable) parts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GPtrArray) sheet_parts = g_ptr_array_new();
    g_autoptr(GString) text = g_string_new(NULL);
    Xlsx xlsx = { .book = book,
                  .zip = zip,
                  .packed = (uint64_t)status.st_size,
                  .parts = parts,
                  .sheet_parts = sheet_parts,
                  .xml = XML_ParserCreate(NULL),
                  .text = text };
    const bool ok = read_archive(&xlsx);
    XML_ParserFree(xlsx.xml);
    g_free(xlsx.folder);
    zip_discard(zip);
    return ok;
}
