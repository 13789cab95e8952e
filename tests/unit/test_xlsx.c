/* The forms that a cell of an xlsx file can take, after ECMA-376, and the limits. */
#include "reading.h"

#include <string.h>
#include <zip.h>

static void add_part(zip_t *zip, const char *name, const char *text)
{
    require(zip_file_add(zip, name, zip_source_buffer(zip, text, strlen(text), 0), 0) >= 0);
}

/* Style 1 is a date, 2 pads to five digits, and 3 has a unit whose letters are those of a date. */
static const char *workbook_of(const char *properties, const char *rows)
{
    const char *path = temporary_file("", 0);
    zip_t *zip = zip_open(path, ZIP_TRUNCATE, NULL);
    require(zip);
    g_autofree char *book = g_strconcat(
        "<workbook>", properties,
        "<sheet name='Old' state='hidden' r:id='a'/><sheet name='New' r:id='a'/></workbook>", NULL);
    g_autofree char *sheet = g_strconcat("<x:sheetData>", rows, "</x:sheetData>", NULL);
    add_part(zip, "_rels/.rels", "<Relationship Type='x/officeDocument' Target='/xl/book.xml'/>");
    add_part(zip, "xl/_rels/book.xml.rels",
             "<all><Relationship Id='a' Target='sheets/../one.xml'/>"
             "<Relationship Type='x/styles' Target='styles.xml'/>"
             "<Relationship Type='x/sharedStrings' Target='strings.xml'/></all>");
    add_part(zip, "xl/styles.xml",
             "<all><numFmt numFmtId='164' formatCode='00000'/>"
             "<numFmt numFmtId='165' formatCode='[Red]0.0 \"days\"\\m'/>"
             "<cellStyleXfs><xf numFmtId='14'/></cellStyleXfs><cellXfs><xf numFmtId='0'/>"
             "<xf numFmtId='14'/><xf numFmtId='164'/><xf numFmtId='165'/></cellXfs></all>");
    add_part(zip, "xl/strings.xml",
             "<sst><si><t>sample</t></si>"
             "<si><r><t>IL</t></r><r><t>_x0036_</t></r><rPh><t>sound</t></rPh></si></sst>");
    add_part(zip, "xl/book.xml", book);
    add_part(zip, "xl/one.xml", sheet);
    require(zip_close(zip) == 0);
    return path;
}

#define HEAD "<row><c t='s'><v>0</v></c><c t='s'><v>1</v></c></row>"
#define ROW(cell) "<row><c t='inlineStr'><is><t>a</t></is></c>" cell "</row>"

static void assert_cells(const char *properties, const char *rows, const char *expected)
{
    Error err;
    g_autoptr(Dataset) dataset = read_file(workbook_of(properties, rows), NULL, "", &err);
    if (!dataset)
        give_up(err.message, __FILE__, __LINE__);
    assert_dataset(dataset, expected);
}

TEST(every_kind_of_cell)
{
    static const char *const cases[][2] = {
        { HEAD ROW("<c><v>5.0999999999999996</v></c>"), "a | IL6=5.1" },
        { HEAD ROW("<c s='3'><f>1+1</f><v>2</v></c>"), "a | IL6=2" },
        { HEAD ROW("<c t='str'><f>B1</f><v>2.5</v></c>"), "a | IL6=2.5" },
        { HEAD ROW("<c t='str'><f>B1</f><v></v></c>"), "a | IL6=NA" },
        { HEAD ROW("<c t='e'><v>#DIV/0!</v></c>"), "a | IL6=NA" },
        { HEAD ROW("<c r='Z2' s='1'/>"), "a | IL6=NA" },
        { HEAD ROW("<c t='b'><v>1</v></c>"), "a | (IL6)=TRUE" },
        { HEAD ROW("<c s='1'><v>44197.75</v></c>"), "a | (IL6)=2021-01-01 18:00:00" },
        { HEAD ROW("<c s='1'><v>1</v></c>"), "a | (IL6)=1900-01-01" },
        { HEAD ROW("<c s='1'><v>0.5</v></c>"), "a | (IL6)=12:00:00" },
        { HEAD "<row r='9'><c s='2'><v>1005</v></c><c r='B9'><v>1</v></c></row>", "01005 | IL6=1" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_cells("", cases[i][0], cases[i][1]);
    assert_cells("<workbookPr date1904='1'/>", HEAD ROW("<c s='1'><v>42735</v></c>"),
                 "a | (IL6)=2021-01-01");
}

#define TEXT(text) "<c t='inlineStr'><is><t>" text "</t></is></c>"

TEST(cells_merged_down_a_column_fill_it)
{
    assert_cells(
        "",
        "<row>" TEXT("sample") TEXT("x")
            TEXT("diet") "</row>"
                         "<row>" TEXT("a") "<c><v>1</v></c>" TEXT(
                             "fat") "</row>"
                                    "<row>" TEXT("b") "<c><v>2</v></c></row>"
                                                      "<row>" TEXT(
                                                          "c") "<c><v>4</v></c></row>"
                                                               "<mergeCell ref='C2:C3'/><mergeCell "
                                                               "ref='Z2:Z9'/><mergeCell ref=':'/>",
        "a b c | x=1,2,4 (diet)=fat,fat,NA");
    Error err;
    assert_null(
        read_file(workbook_of("", HEAD ROW("<c><v>1</v></c>")), NULL, "--separator ,", &err));
    assert_int_equal(err.kind, ERROR_USAGE);
}

TEST(faults_are_named)
{
    assert_file_refused(workbook_of("", HEAD ROW("<c><f>1+1</f><v/></c>")), "line 2: the formula");
    assert_file_refused(workbook_of("", HEAD ROW("<c t='s'><v>2</v></c>")), "damaged");
    assert_file_refused(workbook_of("", HEAD ROW("<c r='A2'><v>2</v></c>")), "damaged");
    assert_file_refused(workbook_of("", HEAD "<row>"), "damaged");
    assert_file_refused(workbook_of("", ""), "no sheet that shows a table");
}

static void assert_repeats_refused(const char *start, const char *piece, size_t times,
                                   const char *end, const char *cause)
{
    g_autoptr(GString) rows = g_string_new(start);
    for (size_t i = 0; i < times; i++)
        g_string_append(rows, piece);
    assert_file_refused(workbook_of("", g_string_append(rows, end)->str), cause);
}

TEST(limits_are_those_of_text)
{
    assert_file_refused(workbook_of("", HEAD ROW("<c r='ZZZZZ2'><v>1</v></c>")),
                        "1,000,000 columns");
    assert_file_refused(workbook_of("", HEAD "<row r='20000000'><c><v>1</v></c></row>"),
                        "10,000,000 lines");
    assert_repeats_refused(HEAD "<row><c t='str'><v>", "abcdefghij", 120000, "</v></c></row>",
                           "line 2: a cell is longer");
    assert_repeats_refused(HEAD, "<row></row>", 1000000, "", "400 times its size");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_cell),
        cmocka_unit_test(cells_merged_down_a_column_fill_it),
        cmocka_unit_test(faults_are_named),
        cmocka_unit_test(limits_are_those_of_text),
    };
    return cmocka_run_group_tests(tests, support_setup, NULL);
}
