/* From bytes to cells: the habits of saving, encodings, damage and limits. */
#include "reading.h"

#include "read/load.h"
#include "read/table_file.h"
#include "read/text_piece.h"

#include <string.h>
#include <zlib.h>

typedef struct {
    char separator;
    const char *encoding;
    const char *line_end, *missing;
    bool decimal_comma, quoted, transposed, title, blank_rows, trailing, gzipped;
} Habits;

static void write_cell(GString *text, const Habits *habits, const Dataset *dataset, size_t v,
                       size_t i)
{
    const char *quote = habits->quoted ? "\"" : "";
    if (v > 0 && i > 0) {
        const double value = matrix_row(dataset->values, v - 1)[i - 1];
        Numeral numeral = text_exact(value);
        g_strdelimit(numeral.text, ".", habits->decimal_comma ? ',' : '.');
        g_string_append(text, isnan(value) ? habits->missing : numeral.text);
    } else if (v == 0 && i == 0) {
        g_string_append(text, habits->transposed ? "Gene" : "SAMPLE");
    } else {
        g_string_append_printf(
            text, "%s%s%s", quote,
            v ? names_at(dataset->names, v - 1) : names_at(dataset->samples, i - 1), quote);
    }
}

static char *write_table(const Dataset *dataset, const Habits *habits)
{
    GString *text = g_string_new(NULL);
    if (habits->title)
        g_string_printf(text, "%sResults of the trial%s%s",
                        text_equal(habits->encoding, "UTF-8") ? "\uFEFF" : "", habits->line_end,
                        habits->line_end);
    const size_t sizes[] = { dataset_samples(dataset) + 1, dataset_variables(dataset) + 1 };
    for (size_t row = 0; row < sizes[habits->transposed]; row++) {
        for (size_t column = 0; column < sizes[!habits->transposed]; column++) {
            write_cell(text, habits, dataset, habits->transposed ? row : column,
                       habits->transposed ? column : row);
            if (column + 1 < sizes[!habits->transposed] || habits->trailing)
                g_string_append_c(text, habits->separator);
        }
        g_string_append(text, habits->line_end);
        if (habits->blank_rows && row % 3 == 1)
            g_string_append_printf(text, "%c%c%s", habits->separator, habits->separator,
                                   habits->line_end);
    }
    return g_string_free(text, FALSE);
}

static const char *encoded_file(const char *text, const char *encoding)
{
    gsize length = 0;
    g_autofree char *bytes = g_convert(text, -1, encoding, "UTF-8", NULL, &length, NULL);
    require(bytes);
    return temporary_file(bytes, (gssize)length);
}

static const char *gzipped_repeats(const char *bytes, size_t length, size_t times)
{
    const char *path = temporary_file("", 0);
    gzFile file = gzopen(path, "wb");
    for (size_t i = 0; i < times; i++)
        gzwrite(file, bytes, (unsigned)length);
    gzclose(file);
    return path;
}

static const char *gzipped_copy(const char *path)
{
    g_autofree char *bytes = NULL;
    gsize length = 0;
    require(g_file_get_contents(path, &bytes, &length, NULL));
    return gzipped_repeats(bytes, length, 1);
}

static Dataset *must_read_file(const char *path)
{
    Error err;
    Dataset *dataset = read_file(path, NULL, "", &err);
    if (!dataset)
        give_up(err.message, __FILE__, __LINE__);
    return dataset;
}

TEST(any_habits_of_saving_give_the_same_numbers)
{
    static const char *const line_ends[] = { "\n", "\r\n", "\r" };
    static const char *const missing[] = { "", "NA", "nan", "#N/A" };
    Random random;
    random_seed(&random, 1);
    for (size_t round = 0; round < 400; round++) {
        const size_t most = round % 41 ? 12 : 300;
        g_autoptr(Dataset) written = random_dataset(&random, 2 + random_index(&random, most),
                                                    4 + random_index(&random, most), 2);
        matrix_row(written->values, 1)[random_index(&random, 4)] = NAN;
        Habits habits = { ",;\t "[round % 4],
                          round % 5 == 0 ? "UTF-16" : "UTF-8",
                          line_ends[random_index(&random, 3)],
                          missing[round % 4 == 3 ? 1 : random_index(&random, 4)],
                          round % 4 && random_coin(&random),
                          random_coin(&random),
                          random_coin(&random),
                          random_coin(&random),
                          random_coin(&random),
                          random_coin(&random),
                          random_coin(&random) };
        g_autofree char *text = write_table(written, &habits);
        const char *path = encoded_file(text, habits.encoding);
        g_autoptr(Dataset) read = must_read_file(habits.gzipped ? gzipped_copy(path) : path);
        require(dataset_samples(read) == dataset_samples(written));
        require(dataset_variables(read) == dataset_variables(written));
        assert_string_equal(names_at(read->names, 1), "f1");
        assert_string_equal(names_at(read->samples, 3), "person_0004");
        for (size_t at = 0; at < dataset_samples(read) * dataset_variables(read); at++)
            assert_close(read->values->data[at], written->values->data[at], 0);
    }
}

TEST(other_encodings_become_utf8)
{
    static const char *const encodings[] = { "UTF-8", "UTF-16", "ISO-8859-1" };
    static const char text[] = "Größe;Länge über Körper\n1,5;2\n3;4\n";
    for (size_t e = 0; e < G_N_ELEMENTS(encodings); e++) {
        g_autoptr(Dataset) dataset = must_read_file(encoded_file(text, encodings[e]));
        assert_dataset(dataset, "row1 row2 | Größe=1.5,3 Länge über Körper=2,4");
    }
    Error err;
    g_autoptr(Dataset) named =
        read_file(encoded_file(text, "CP850"), NULL, "--encoding CP850", &err);
    require(named);
    assert_string_equal(names_at(named->names, 0), "Größe");
}

/* 60,000 rows of whole numbers in ASCII, several pieces long, before the one that differs. */
static GString *long_table(void)
{
    GString *text = g_string_new("sample;x;y\n");
    for (int i = 0; i < 60000; i++)
        g_string_append_printf(text, "s%d;%d;%d\n", i, i % 7, i % 11);
    return text;
}

TEST(latin1_and_decimal_commas_may_first_appear_late)
{
    g_autoptr(GString) text = long_table();
    g_string_append(text, "Hélène à la fenêtre;1,5;2\n");
    g_autoptr(Dataset) dataset = must_read_file(encoded_file(text->str, "ISO-8859-1"));
    assert_string_equal(names_at(dataset->samples, 60000), "Hélène à la fenêtre");
    assert_close(matrix_row(dataset->values, 0)[60000], 1.5, 0);
}

/* The reader takes text in pieces of 256 KB, and its detector sees only one of them. */
TEST(the_first_accent_may_fall_anywhere)
{
    enum { PIECE = 1 << 18 };
    for (size_t at = PIECE - 4; at <= PIECE + 1; at++) {
        g_autoptr(GString) text = g_string_new("sample,x\n");
        while (text->len < at - 100)
            g_string_append_printf(text, "s%zu,1\n", text->len);
        while (text->len < at)
            g_string_append_c(text, ' ');
        g_string_append(text, at % 2 ? "α,2\n" : "€,2\n");
        g_autoptr(Dataset) dataset = must_read_file(temporary_file(text->str, -1));
        assert_string_equal(names_at(dataset->samples, dataset_samples(dataset) - 1),
                            at % 2 ? "α" : "€");
    }
}

TEST(thousands_are_read_where_they_are_sure)
{
    assert_reads("x,y\n\"1,935.8\",\"-1,234,567\"\n2'500,12 000.5\n", NULL, "",
                 "row1 row2 | x=1935.8,2500 y=-1234567,12000.5");
    assert_reads("x;y\n1.935,8;1\u202F200,5\n", NULL, "", "row1 | x=1935.8 y=1200.5");
    assert_reads("x\ty\n1,200\t0.5\n", NULL, "--decimal point", "row1 | x=1200 y=0.5");
    assert_refused("x\ty\n1,20.5\t0.5\n", NULL, "", "'1,20.5'");
}

TEST(a_header_may_be_wider_than_a_piece)
{
    enum { WIDTH = 30000 };
    g_autoptr(GString) text = g_string_new("sample");
    for (int c = 0; c < WIDTH; c++)
        g_string_append_printf(text, ",gene number %d", c);
    for (int r = 0; r < 3; r++) {
        g_string_append_printf(text, "\ns%d", r);
        for (int c = 0; c < WIDTH; c++)
            g_string_append_printf(text, ",%d.5", r + c);
    }
    g_autoptr(Dataset) dataset = must_read_file(temporary_file(text->str, -1));
    require(dataset_variables(dataset) == WIDTH && dataset_samples(dataset) == 3);
    assert_close(matrix_row(dataset->values, WIDTH - 1)[2], WIDTH + 1.5, 0);
}

TEST(settings_override_the_dialect)
{
    assert_reads("sample|x|y\na|1|2\nb|3|5\n", NULL, "--separator '|'", "a b | x=1,3 y=2,5");
    assert_reads("x\ty\n1,200\t2\n3,400\t5\n", NULL, "--decimal comma",
                 "row1 row2 | x=1.2,3.4 y=2,5");
    assert_reads("x;y\n1.200;250\n3;5\n", NULL, "--decimal point", "row1 row2 | x=1.2,3 y=250,5");
    assert_reads("x,y,sex\n-999.0,0,0\nn.d.,2,-999\n4,#DIV/0!,1\n", NULL, "--na=-999,n.d.,0",
                 "row1 row2 row3 | x=NA,NA,4 y=NA,2,NA (sex)=0,NA,1");
    assert_refused("x,y\n1,2\n", NULL, "--separator ab", "one character");
    assert_refused("x,y\n1,2\n", NULL, "--encoding klingon", "iconv -l");
}

TEST(one_accent_is_enough_to_tell_utf8_from_latin1)
{
    static const char *const names[] = { "Région", "température", "Müller",
                                         "naïve",  "año",         "25(OH)D – total" };
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(names); i++) {
        g_autofree char *text =
            g_strconcat("sample,", names[i / 2], ",y\ns1,1.5,2\ns2,3,4\n", NULL);
        g_autofree char *bytes =
            g_convert(text, -1, i % 2 ? "WINDOWS-1252" : "UTF-8", "UTF-8", NULL, NULL, NULL);
        const ReadOptions options = { .path = temporary_file(bytes, -1) };
        Error err;
        g_autoptr(Dataset) dataset = dataset_load(&options, NULL, &err);
        require(dataset);
        assert_string_equal(names_at(dataset->names, 0), names[i / 2]);
    }
}

TEST(faults_are_named_with_line_and_cause)
{
    static const char *const cases[][2] = {
        { "sample,x,y\r\na,1,2\r\nb,3\r\nc,5,6\r\n", "line 3: this row has 2 cells" },
        { "sample,x,y\n\"a\nb\",1,2\nc,3,4,5\nd,5,6\n", "line 4: this row has 4 cells" },
        { "sample,x,y\na,1,2\nb,3,4o\nc,5,6\n", "line 3: '4o' in column 3 (y) is not a number" },
        { "sample,x,y\na,1,ND\nb,3,ND\nc,5,6\n", "line 2: 'ND'" },
        { "sample\tx\ty\na\t1,200\t2\nb\t3,400\t4\n", "line 2: '1,200'" },
        { "sample;x;y\na;1.200;250\nb;3.400;4\n", "decimals or thousands" },
        { "sample,x,y\na,1,failed\nb,3,failed\nc,5,6.5\n", "line 2: 'failed'" },
        { "sample,x,y\na,failed,failed\nb,3,4\nc,5,6\n", "line 2: 'failed'" },
        { "sample,x,y\na,1,Inf\nb,3,4\nc,5,6\n", "line 2: 'Inf'" },
        { "sample,x,y\na,1,2\n\"b,3,4\nc,5,6\n", "line 3: a quote" },
        { "sample,x,y\na,1,2\n\"b,3,4\n\"c\",5,6\n", "line 3: a quote" },
        { "1.5,2\n3,4\n", "where the header should" },
        { "7,2,5\n3,4,1\n", "where the header should" },
        { "\n\n", "empty" },
        { "x,y\n", "no rows" },
        { "PK\3\4", "workbook is damaged" },
        { "sample,x,y\na,1.5,\"1,200\"\n", "thousands separator" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_refused(cases[i][0], NULL, "", cases[i][1]);
    assert_file_refused(gzipped_repeats("X\n\0\0\0\3", 6, 1), "write.csv");
}

static const char *repeats_file(const char *piece, size_t times)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < times; i++)
        g_string_append(text, piece);
    return temporary_file(text->str, (gssize)text->len);
}

TEST(limits_are_kept)
{
    assert_file_refused(gzipped_repeats("1,1,1,1,1,1,1,1\n", 16, 1000000), "400 times its size");
    assert_file_refused(repeats_file("1,", 1000001), "1,000,000 columns");
    assert_file_refused(repeats_file("          ", 7000000), "limit of 64 MB");
    assert_file_refused(repeats_file("abcdefghij", 120000), "limit of 1 MB");
    assert_file_refused(repeats_file("\n\n\n\n\n\n\n\n\n\n", 1000001), "10,000,000 lines");
}

TEST(a_long_cell_is_reported_on_its_line)
{
    for (size_t length = (1 << 20) + 1; length < 3 << 20; length += 1 << 20) {
        g_autofree char *cell = g_strnfill(length, 'x');
        g_autofree char *text =
            g_strconcat("s,x,y\na,1,2\n\"b\nc\",", cell, ",3\nd,1,2\ne,1,2\n", NULL);
        assert_refused(text, NULL, "", "line 4: a cell is longer");
    }
}

static void append_cell(void *cell, size_t length, void *text)
{
    g_string_append_c(g_string_append_len(text, cell ? cell : "", (gssize)length), '|');
}

static void append_row_end(int end, void *text)
{
    g_string_append_printf(text, "<%d>", end);
}

static void append_run(GString *text, char **cell, CellRun run)
{
    const char *end = *cell + run.bytes;
    for (size_t c = 0; c < run.count; c++, *cell += strlen(*cell) + 1)
        append_cell(*cell, strlen(*cell), text);
    assert_ptr_equal(*cell, end);
}

static void assert_splits_as_libcsv(const char *text, char separator)
{
    g_autoptr(GString) expected = g_string_new(NULL);
    struct csv_parser csv;
    csv_init(&csv, CSV_REPALL_NL);
    csv_set_delim(&csv, (unsigned char)separator);
    csv_parse(&csv, text, strlen(text), append_cell, append_row_end, expected);
    csv_free(&csv);

    TextPiece piece;
    text_piece_init(&piece, (Punctuation){ separator, false });
    g_string_assign(piece.text, text);
    text_piece_split(&piece);
    g_autoptr(GString) found = g_string_new(NULL);
    char *cell = piece.cells->str;
    for (size_t r = 0; r < piece.rows->len; r++) {
        append_run(found, &cell, g_array_index(piece.rows, CellRun, r));
        append_row_end(g_array_index(piece.rows, CellRun, r).end, found);
    }
    append_run(found, &cell, piece.rest);
    text_piece_clear(&piece);
    assert_string_equal(found->str, expected->str);
}

TEST(plain_cells_split_as_libcsv_alone_splits_them)
{
    static const char characters[] = ",,,\t11111.a\"\n\r ";
    Random random;
    random_seed(&random, 2);
    for (size_t round = 0; round < 20000; round++) {
        /* The last few characters are rarer in some rounds, so that runs are long. */
        const size_t rarity = 1 + random_index(&random, round % 10 ? 4 : 100);
        char text[600] = "";
        for (size_t i = random_index(&random, round % 10 ? 40 : sizeof text); i-- > 0;)
            text[i] = characters[random_index(&random, random_index(&random, rarity) ? 11 : 15)];
        assert_splits_as_libcsv(text, round % 3 ? ',' : '\t');
    }
}

static void append_decimal(GString *text, Random *random)
{
    const size_t length = 1 + random_index(random, 22);
    const size_t point = random_index(random, length + 1);
    const size_t digits = random_coin(random) ? 14 : 6;
    g_string_append(text, random_coin(random) ? "-" : "");
    for (size_t i = 0; i < length; i++)
        g_string_append_printf(text, "%s%c", i == point ? "." : "",
                               "00000123456789"[random_index(random, digits)]);
}

TEST(decimals_of_any_length_round_as_strtod_does)
{
    enum { ROWS = 5000, COLUMNS = 20 };
    Random random;
    random_seed(&random, 3);
    g_autoptr(GString) text = g_string_new(NULL);
    g_autofree double *expected = NEW(double, (size_t)ROWS *COLUMNS);
    for (size_t i = 0; i < (size_t)ROWS * COLUMNS; i++) {
        const size_t start = text->len;
        append_decimal(text, &random);
        expected[i] = strtod(text->str + start, NULL);
        g_string_append_c(text, (i + 1) % COLUMNS ? ',' : '\n');
    }
    const TableOptions options = { .path = temporary_file(text->str, (gssize)text->len) };
    Error err;
    g_autoptr(Table) table = table_read(&options, NULL, &err);
    require(table && table->count == ROWS);
    for (size_t r = 0; r < ROWS; r++)
        assert_memory_equal(table->rows[r].numbers, expected + r * COLUMNS,
                            COLUMNS * sizeof(double));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_habits_of_saving_give_the_same_numbers),
        cmocka_unit_test(other_encodings_become_utf8),
        cmocka_unit_test(latin1_and_decimal_commas_may_first_appear_late),
        cmocka_unit_test(a_header_may_be_wider_than_a_piece),
        cmocka_unit_test(settings_override_the_dialect),
        cmocka_unit_test(one_accent_is_enough_to_tell_utf8_from_latin1),
        cmocka_unit_test(faults_are_named_with_line_and_cause),
        cmocka_unit_test(limits_are_kept),
        cmocka_unit_test(a_long_cell_is_reported_on_its_line),
        cmocka_unit_test(the_first_accent_may_fall_anywhere),
        cmocka_unit_test(thousands_are_read_where_they_are_sure),
        cmocka_unit_test(plain_cells_split_as_libcsv_alone_splits_them),
        cmocka_unit_test(decimals_of_any_length_round_as_strtod_does),
    };
    return cmocka_run_group_tests(tests, support_setup, NULL);
}
