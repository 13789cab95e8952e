#include "support.h"

#include "data/load.h"

#include <string.h>

static Dataset *load(const char *table, const char *sheet, Error *err)
{
    const ReadOptions options = { .path = temporary_file(table, -1),
                                  .sheet_path = sheet ? temporary_file(sheet, -1) : NULL };
    return dataset_load(&options, NULL, err);
}

static void assert_refused(const char *table, const char *sheet, const char *cause)
{
    Error err;
    g_autoptr(Dataset) dataset = load(table, sheet, &err);
    if (dataset)
        give_up(cause, __FILE__, __LINE__);
    if (!strstr(err.message, cause) || !strstr(err.message, "corrlens-"))
        give_up(err.message, __FILE__, __LINE__);
}

typedef struct {
    char separator;
    const char *line_end, *missing;
    bool decimal_comma, quoted, transposed, title, blank_rows, trailing;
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
        g_string_printf(text, "\uFEFFResults of the trial%s%s", habits->line_end, habits->line_end);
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

TEST(any_habits_of_saving_give_the_same_numbers)
{
    static const char *const line_ends[] = { "\n", "\r\n", "\r" };
    static const char *const missing[] = { "", "NA", "nan", "#N/A" };
    Random random;
    random_seed(&random, 1);
    for (size_t round = 0; round < 200; round++) {
        const size_t most = round % 40 ? 12 : 300;
        g_autoptr(Dataset) written = random_dataset(&random, 2 + random_index(&random, most),
                                                    4 + random_index(&random, most), 2);
        matrix_row(written->values, 1)[random_index(&random, 4)] = NAN;
        Habits habits = { ",;\t"[round % 3],
                          line_ends[random_index(&random, 3)],
                          missing[random_index(&random, 4)],
                          round % 3 && random_coin(&random),
                          random_coin(&random),
                          random_coin(&random),
                          random_coin(&random),
                          random_coin(&random),
                          random_coin(&random) };
        g_autofree char *text = write_table(written, &habits);
        Error err;
        g_autoptr(Dataset) read = load(text, NULL, &err);
        if (!read)
            give_up(err.message, __FILE__, __LINE__);
        require(dataset_samples(read) == dataset_samples(written));
        require(dataset_variables(read) == dataset_variables(written));
        assert_string_equal(names_at(read->names, 1), "f1");
        assert_string_equal(names_at(read->samples, 3), "person_0004");
        for (size_t at = 0; at < dataset_samples(read) * dataset_variables(read); at++)
            assert_close(read->values->data[at], written->values->data[at], 0);
    }
}

TEST(a_sheet_is_joined_by_id_as_text)
{
    Error err;
    g_autoptr(Dataset) dataset =
        load(",01005,1005,7,lost\nx,1,2,3,4\ny,5,6,7,8\n",
             "row,age,key\n1,70,7\n2,20,1005\n3,10,01005\n4,99,extra\n", &err);
    require(dataset && dataset_samples(dataset) == 3);
    const double ages[] = { 10, 20, 70 };
    assert_memory_equal(matrix_row(dataset->values, names_exact(dataset->names, "age")), ages,
                        sizeof ages);
    require(dataset->notes->len == 2);
    assert_non_null(strstr(dataset->notes->pdata[0], "lost"));
    assert_non_null(strstr(dataset->notes->pdata[1], "extra"));
}

TEST(other_encodings_become_utf8)
{
    static const char *const charsets[] = { "UTF-16", "ISO-8859-1" };
    for (size_t c = 0; c < G_N_ELEMENTS(charsets); c++) {
        gsize length = 0;
        g_autofree char *bytes = g_convert("Größe;Länge über Körper\n1,5;2\n3;4\n", -1, charsets[c],
                                           "UTF-8", NULL, &length, NULL);
        const ReadOptions options = { .path = temporary_file(bytes, (gssize)length) };
        Error err;
        g_autoptr(Dataset) dataset = dataset_load(&options, NULL, &err);
        require(dataset);
        assert_string_equal(names_at(dataset->names, 0), "Größe");
        assert_close(matrix_row(dataset->values, 0)[0], 1.5, 0);
    }
}

TEST(faults_are_named_with_file_line_and_cause)
{
    assert_refused("id,x,y\na,1,2\n\nb,3,4\na,5,6\n", NULL,
                   "line 5: the ID 'a' is repeated from line 2");
    assert_refused("id,x,y\r\na,1,2\r\nb,3\r\nc,5,6\r\n", NULL, "line 3: this row has 2 cells");
    assert_refused("id,x,y\n\"a\nb\",1,2\nc,3,4,5\nd,5,6\n", NULL, "line 4: this row has 4 cells");
    assert_refused("id,x,y\na,1,2\nb,3,4o\nc,5,6\n", NULL,
                   "line 3: '4o' in column 3 (y) is not a number");
    assert_refused("id\tx\ty\na\t1,200\t2\nb\t3,400\t4\n", NULL, "line 2: '1,200'");
    assert_refused("id,x,y\na,1,Inf\nb,3,4\nc,5,6\n", NULL, "line 2: 'Inf'");
    assert_refused("id,x,y\na,1,2\n\"b,3,4\nc,5,6\n", NULL, "line 3: a quote");
    assert_refused("gene,a,b,a\nx,1,2,3\n", NULL, "line 1: the name 'a' is repeated");
    assert_refused("1.5,2\n3,4\n", NULL, "where the header should");
    assert_refused("\n\n", NULL, "empty");
    assert_refused(",a,b\nx,1,2\ny,3,4\n", NULL, "--samples-in");
    assert_refused(",a,b\nx,1,2\n", "id,age\na,1\nb,2\na,3\n", "line 4: the ID 'a' is repeated");
    assert_refused(",1,2\nx,1,2\n", ",age\n1,30\n2,40\n", "never by position");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_habits_of_saving_give_the_same_numbers),
        cmocka_unit_test(a_sheet_is_joined_by_id_as_text),
        cmocka_unit_test(other_encodings_become_utf8),
        cmocka_unit_test(faults_are_named_with_file_line_and_cause),
    };
    return cmocka_run_group_tests(tests, support_setup, NULL);
}
