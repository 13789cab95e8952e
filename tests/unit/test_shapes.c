/* Surveys, long tables and the settings that say where a table is. Each expected reading is the one
 * that its small table was written for. */
#include "reading.h"

#include "read/load.h"

#include <string.h>

#define XY "a b | x=1,3 y=2,5"

TEST(header_and_skip_settle_any_file)
{
    assert_reads("\"open,quote\nu;v;w;z\nsample,x,y\na,1,2\nb,3,5\n", NULL, "--header 3", XY);
    assert_reads("u;v\r\n\r\nsample,x,y\r\na,1,2\r\nc,9\r\nb,3,5\r\nd\r\ne,1,1\r\n", NULL,
                 "--skip 1,5,7-", XY);
    assert_reads(",pre,,post,\nsample,x,y,x,y\na,1,2,3,4\n", NULL, "--header 1-2",
                 "a | pre_x=1 pre_y=2 post_x=3 post_y=4");
    assert_reads("s1,1,2\ns2,3,5\n", NULL, "--header none", "s1 s2 | V2=1,3 V3=2,5");
    assert_reads("0.5,1.5\n1,2\n", NULL, "--header 1", "row1 | 0.5=1 1.5=2");
    assert_refused("x,y\n1,2\n", NULL, "--header first", "--header needs");
    assert_refused("x,y\n1,2\n", NULL, "--skip 3-2", "--skip needs");
    assert_refused("\nx,y\n1,2\n", NULL, "--header 1", "line 1, which --header names");
    assert_refused("x,y\n1,2\n", NULL, "--skip 1-", "leave no rows");
}

TEST(questions_offer_a_way_on)
{
    assert_offers("sample,x,y\na,1,2\nb,3,5\nend,here\n", "", "header",
                  "--skip 4-\n1\n2\n3\n4\nnone");
    assert_offers("s1,12,45\ns2,10,47\ns3,15,41\ns4,11,49\ns5,14,44\ns6,13,40\n", "", "header",
                  "none\n1");
    assert_offers("sample,x,y\na,1,2\nsample,x,y\nb,3,5\n", "--cluster none", "na",
                  "--skip 3\n--na x\n--ignore x\n--factor x");
    assert_offers(
        "x,seen\n1,44197\n2,44230\n5,44201\n3,44300\n1,44197\n2,44230\n5,44201\n3,44300\n", "",
        "covariates", "--covariates seen\n--as-features seen");
    Error err;
    assert_null(read_text("\n,a,b\nx,1,2.5\ny,3,4\n", NULL, "", &err));
    assert_string_equal(err.corner, "2\t\ta\tb\n3\tx\t1\t2.5\n4\ty\t3\t4");
}

TEST(forms_lose_their_bookkeeping)
{
    assert_reads("ResponseId,Progress,Q1,Q2\nResponse ID,Progress,Your age,Calm?\na,100,30,1\n",
                 NULL, "", "a | (Progress)=100 (Q1)=30 Q2=1");
    assert_reads("V1,V8,Q1,Q2\nResponseID,Finished,Sad?,Calm?\nR_1,1,4,1\nR_2,0,3,5\n", NULL,
                 "--labels label", "R_1 R_2 | (Finished)=1,0 Sad?=4,3 Calm?=1,5");
    assert_reads(
        "Respondent ID,Collector ID,Rate,,Age,Why?\n,,Calm,Sad,Response,Response\n7,4,1,2,30,\n",
        NULL, "", "7 | (Collector ID)=4 Calm=1 Sad=2 (Age)=30 (Why?)=NA");
    assert_reads("record_id,phq1,phq2,phq_complete\n7,1,2,2\n9,3,5,0\n", NULL, "",
                 "7 9 | phq1=1,3 phq2=2,5 (phq_complete)=2,0");
    assert_reads("Zeitstempel,x,y\n02.05.2023 09:10,1,2\n02.05.2023 09:10,3,5\n", NULL,
                 "--ignore Zeitstempel", "row1 row2 | x=1,3 y=2,5");
    assert_reads("subject,x,y\nWho?,\"One, two, three,\nfour?\",Why?\na,1,2\nb,3,5\n", NULL,
                 "--samples-in rows", XY);
}

TEST(a_row_of_different_words_may_be_of_either_kind)
{
    assert_offers("Sample,a,b\nOwner,Ann,Bob\nu,1,2\nv,1,2\nw,1,2\nx,3,5\n", "", "samples-in",
                  "rows\ncolumns");
}

TEST(answers_in_words_become_steps)
{
    assert_reads("subject,x,y\na,Agree,neutral\nb,Strongly disagree,agree\nc,Disagree,NA\n", NULL,
                 "", "a b c | x=4,1,2 y=3,4,NA");
    assert_reads("subject,x,y,u,v\na,Agree,Agree,Never,Often\nb,Disagree,Agree,Always,Never\n",
                 NULL, "", "a b | x=2,1 y=2,2 u=1,3 v=2,1");
    assert_reads(
        "subject,x,y,z\na,3 - viel,1 - nie,2\nb,1 - nie,2,3 - viel\nc,2,3 - viel,1 - nie\n", NULL,
        "", "a b c | x=3,1,2 y=1,2,3 z=2,3,1");
    static const char french[] =
        "subject;x;y;z\na;souvent;jamais;jamais\nb;jamais;oui, parfois;souvent\n"
        "c;oui, parfois;souvent;souvent\n";
    assert_offers(french, "", "codes", "none");
    assert_reads(french, NULL, "--codes 'jamais,oui\\, parfois,souvent'",
                 "a b c | x=3,1,2 y=1,2,3 z=1,3,3");
    assert_refused(french, NULL, "--codes low,high", "no column");
    assert_offers("x,y,z\nno,yes,no\nyes,no,no\nyes,yes,yes\n", "", "codes",
                  "no,yes\nyes,no\nnone");
    assert_offers("subject,x,y\na,Agree,Agree\nb,Disagree,Agree\nc,Unsure,Disagree\n", "", "na",
                  "--na Unsure\n--codes none");
}

TEST(words_do_not_join_other_features_unasked)
{
    static const char many[] = "u,v,x,y,z\n1,2,Never,Often,Never\n3,5,Often,Never,Never\n";
    assert_offers(many, "", "codes", "Never,Often\nnone");
    assert_reads(many, NULL, "--codes none --ignore y,z",
                 "row1 row2 | u=1,3 v=2,5 (x)=Never,Often");
    assert_reads(many, NULL, "--ignore z",
                 "row1 row2 | u=1,3 v=2,5 (x)=Never,Often (y)=Often,Never");
}

#define LONG_ROWS "a,F,x,1\na,F,age,2\nb,M,x,3\nb,M,age,5\nc,F,age,7\n"

TEST(long_tables_are_widened)
{
    static const char table[] = "id,sex,variable,value\n" LONG_ROWS;
    assert_offers(table, "", "long", "id,variable,value\nnone");
    assert_reads(table, NULL, "--long id,variable,value", "a b c | (sex)=F,M,F x=1,3,NA age=2,5,7");
    assert_reads(table, "id,z\nc,0\na,1\n", "--long id,variable,value --ignore sex",
                 "a c | x=1,NA age=2,7 (z)=1,0");
    assert_refused("id,sex,variable,value\n" LONG_ROWS "b,M,x,4\n", NULL,
                   "--long id,variable,value", "lines 4 and 7 both give x for b");
    assert_refused("id,sex,variable,value\n" LONG_ROWS "c,F,x,lost\n", NULL,
                   "--long id,variable,value", "line 7: 'lost'");
    assert_refused(table, NULL, "--long id,value", "three different columns");
    assert_offers(
        "Probe;Stoff;Wert\na;x;1\na;y;2\na;z;3\nb;x;4\nb;y;5\nb;z;6\nc;x;7\nc;y;8\nc;z;9\n", "",
        "long", "Probe,Stoff,Wert\nStoff,Probe,Wert\nnone");
    static const char visits[] = "id,visit,test,result\na,1,x,1\na,1,y,2\na,2,x,3\na,2,y,5\n"
                                 "b,1,x,4\nb,1,y,4\nb,2,x,0\nb,2,y,9\n";
    assert_offers(visits, "", "long", "id+visit,test,result\nnone");
    assert_reads(visits, NULL, "--long id+visit,test,result",
                 "a a#2 b b#2 | (visit)=1,2,1,2 x=1,3,4,0 y=2,5,4,9 (id)=a,a,b,b");
}

TEST(repeated_measures_are_not_long)
{
    assert_reads("id,side,x,y\na,L,1,2\na,R,3,5\nb,L,4,4\nb,R,0,9\nc,L,1,1\nc,R,2,2\n", NULL,
                 "--ignore side",
                 "a a#2 b b#2 c c#2 | x=1,3,4,0,1,2 y=2,5,4,9,1,2 (id)=a,a,b,b,c,c");
    assert_reads("id,time,pulse\na,pre,1\na,post,3\nb,pre,4\nb,post,0\nc,pre,1\nc,post,2\n", NULL,
                 "--ignore time,id", "row1 row2 row3 row4 row5 row6 | pulse=1,3,4,0,1,2");
}

/* Any wide table, melted in any order of its cells, gives back its values. */
TEST(widening_undoes_melting)
{
    Random random;
    random_seed(&random, 2);
    for (size_t round = 0; round < 40; round++) {
        g_autoptr(Dataset) wide =
            random_dataset(&random, 2 + random_index(&random, 9), 4 + random_index(&random, 30), 2);
        const size_t n = dataset_samples(wide);
        const size_t cells = n * dataset_variables(wide);
        g_autoptr(GPtrArray) lines = strings_new();
        for (size_t at = 0; at < cells; at++)
            g_ptr_array_insert(lines, (gint)random_index(&random, at + 1),
                               g_strdup_printf("%s,%s,%s", text_exact(wide->values->data[at]).text,
                                               names_at(wide->names, at / n),
                                               names_at(wide->samples, at % n)));
        g_ptr_array_insert(lines, 0, g_strdup("v,f,s"));
        g_ptr_array_add(lines, NULL);
        g_autofree char *text = g_strjoinv("\n", (char **)lines->pdata);
        g_autoptr(Dataset) read = read_text(text, NULL, "--long s,f,v", NULL);
        require(read && dataset_samples(read) * dataset_variables(read) == cells);
        for (size_t at = 0; at < cells; at++)
            assert_close(
                matrix_row(read->values,
                           names_exact(read->names, names_at(wide->names, at / n)))[names_exact(
                    read->samples, names_at(wide->samples, at % n))],
                wide->values->data[at], 0);
    }
}

TEST(an_earlier_analysis_keeps_its_features_or_asks)
{
    ReadOptions options = { .path = temporary_file("sample,age,visit_date,x\na,30,44197,1\n", -1),
                            .is_from_version_1 = true };
    Error err;
    assert_null(dataset_load(&options, NULL, &err));
    assert_string_equal(err.answers, "--covariates visit_date\n--as-features visit_date");
    options.as_features = "visit_date";
    g_autoptr(Dataset) dataset = dataset_load(&options, NULL, &err);
    require(dataset);
    assert_dataset(dataset, "a | (age)=30 visit_date=44197 x=1");
}

static void assert_version_1_offers(const char *table, const char *answers)
{
    ReadOptions options = { .path = temporary_file(table, -1) };
    Error err;
    g_autoptr(Dataset) dataset = dataset_load(&options, NULL, &err);
    assert_non_null(dataset);
    options.is_from_version_1 = true;
    assert_null(dataset_load(&options, NULL, &err));
    assert_string_equal(err.answers, answers);
}

TEST(an_earlier_analysis_keeps_its_layout_or_asks)
{
    assert_version_1_offers(",set,u,v\nTP53,a,1,5\nMYC,a,2,3\nFOS,a,4,4\nJUN,b,3,9\nSRC,b,3,8\n"
                            "RB1,b,7,1\n",
                            "columns\nrows");
    assert_version_1_offers("Respondent ID,Collector ID,Mood,\n,,calm,tense\n11,a,1,2\n12,a,3,1\n",
                            "--skip 2\n1");
    assert_version_1_offers("Timestamp,x,y\n2024-03-01 10:00,1,2\n2024-03-01 10:05,3,1\n",
                            "Timestamp");
}

TEST(rows_that_may_be_no_data_are_a_question)
{
    const char *subtotals = "sample,x,y\na,1,8\nb,3,2\nMean,2,5\nSD,1.4,4.2\n"
                            "c,5,1\nd,9,2\nMean,7,1.5\nSD,2.8,0.7\n";
    assert_offers(subtotals, "", "skip", "4,5,8,9\nnone");
    assert_reads(subtotals, NULL, "--skip 4,5,8,9", "a b c d | x=1,3,5,9 y=8,2,1,2");
    const char *foot = "sample,x,y\nm1,1,8\nm2,3,2\nm3,7,4\n\np value,0.5,0.25\n";
    assert_offers(foot, "", "skip", "6-\nnone");
    assert_reads(foot, NULL, "--skip none", "m1 m2 m3 p value | x=1,3,7,0.5 y=8,2,4,0.25");
    assert_offers("x,y\n1,8\n3,2\n7,4\n5,6\n\n4,5\n64.5,51.6\n", "", "skip", "7-\nnone");
    assert_reads("sample,x\nm1,1\nm2,3\n\nm3,7\n", NULL, "", "m1 m2 m3 | x=1,3,7");
}

TEST(titles_that_repeat_under_merged_cells_are_a_question)
{
    const char *table = "gene,wt,,,ko,,\n,a,b,c,a,b,c\nx,1,2,3,4,5,6\ny,9,3,4,1,7,2\n";
    assert_offers(table, "", "header", "1-2\n2");
    assert_reads(table, NULL, "--header 1-2",
                 "wt_a wt_b wt_c ko_a ko_b ko_c | x=1,2,3,4,5,6 y=9,3,4,1,7,2");
}

TEST(replicated_wells_and_counts_of_species_are_long)
{
    g_autoptr(GString) wells = g_string_new("Well,Sample,Target,Cq,Tm\n");
    for (int i = 0; i < 24; i++)
        g_string_append_printf(wells, "w%d,s%d,%c,2%d.5,8%d.1\n", i, i / 6, "ABC"[i % 3], i % 7,
                               i % 5);
    assert_offers(wells->str, "", "long", "Sample,Target,Cq\nnone");
    g_autoptr(GString) counts = g_string_new("site,species,count,temp\n");
    for (int i = 0; i < 12; i++)
        g_string_append_printf(counts, "k%d,%c,%d,1%d.5\n", i / 3, "ABC"[i % 3], i * 5 % 7, i / 3);
    assert_offers(counts->str, "", "long", "site,species,count\nnone");
}

TEST(scores_are_derived_from_the_answers)
{
    g_autoptr(Dataset) dataset = read_text(
        "ResponseId,Progress,a,b,SC0,Total\nr,90,1,2,5,4\ns,80,4,1,9,7\n", NULL, "", NULL);
    require(dataset && dataset_variables(dataset) == 5);
    for (size_t v = 0; v < 5; v++)
        assert_int_equal(dataset->variables[v].is_derived, v >= 3);
}

TEST(low_values_and_traits_are_marked)
{
    g_autoptr(Dataset) dataset =
        read_text("sample,age,x,y\na,30,<LOD,2\nb,40,BLQ,< 0.5\n", "id,z\na,1\nb,2\n",
                  "--as-features age,z --na BLQ", NULL);
    require(dataset && dataset->below_limit && dataset->below_limit->len == 2);
    assert_dataset(dataset, "a b | age=30,40 x=NA,NA y=2,NA z=1,2");
    assert_int_equal(indices_at(dataset->below_limit, 0), 2);
    assert_int_equal(indices_at(dataset->below_limit, 1), 5);
    for (size_t v = 0; v < 4; v++)
        assert_int_equal(dataset->variables[v].is_trait, v == 0 || v == 3);
}

TEST(a_sum_is_recognised_around_its_gaps)
{
    Random random;
    random_seed(&random, 5);
    g_autoptr(GString) text = g_string_new("a,b,c,d,worry\n");
    for (size_t r = 0; r < 60; r++) {
        size_t items[4];
        for (size_t k = 0; k < 4; k++)
            items[k] = 1 + random_index(&random, 5);
        if (r % 7 == 0)
            g_string_append_printf(text, "%zu,,%zu,%zu,\n", items[0], items[2], items[3]);
        else
            g_string_append_printf(text, "%zu,%zu,%zu,%zu,%zu\n", items[0], items[1], items[2],
                                   items[3], items[0] + items[1] + items[2]);
    }
    Error err;
    g_autoptr(Dataset) dataset = read_text(text->str, NULL, "", &err);
    require(dataset);
    for (size_t v = 0; v < 5; v++)
        assert_int_equal(dataset->variables[v].is_feature, v < 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(header_and_skip_settle_any_file),
        cmocka_unit_test(questions_offer_a_way_on),
        cmocka_unit_test(forms_lose_their_bookkeeping),
        cmocka_unit_test(a_row_of_different_words_may_be_of_either_kind),
        cmocka_unit_test(answers_in_words_become_steps),
        cmocka_unit_test(words_do_not_join_other_features_unasked),
        cmocka_unit_test(long_tables_are_widened),
        cmocka_unit_test(repeated_measures_are_not_long),
        cmocka_unit_test(low_values_and_traits_are_marked),
        cmocka_unit_test(widening_undoes_melting),
        cmocka_unit_test(an_earlier_analysis_keeps_its_features_or_asks),
        cmocka_unit_test(an_earlier_analysis_keeps_its_layout_or_asks),
        cmocka_unit_test(rows_that_may_be_no_data_are_a_question),
        cmocka_unit_test(titles_that_repeat_under_merged_cells_are_a_question),
        cmocka_unit_test(replicated_wells_and_counts_of_species_are_long),
        cmocka_unit_test(scores_are_derived_from_the_answers),
        cmocka_unit_test(a_sum_is_recognised_around_its_gaps),
    };
    return cmocka_run_group_tests(tests, support_setup, NULL);
}
