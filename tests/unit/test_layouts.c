/* From cells to a dataset. Each expected reading is the one that its small table was written for.
 */
#include "reading.h"

#include <string.h>

#define XY "a b | x=1,3 y=2,5"

TEST(what_surrounds_the_data_is_skipped)
{
    static const char *const tables[] = {
        "Report\n\nsample,x,y\na,1,2\nb,3,5\n",
        "# a, b, c\nExported:,today\nsample,x,y\na,1,2\n# aside\nb,3,5\n",
        "sep=;\nsample;x;y\na;1;2\nb;3;5\n",
        "#sample\tx\ty\na\t1\t2\nb\t3\t5\n",
        "who,size,size\nsample,x,y\na,1,2\nb,3,5\n",
        "sample,x,y\n,mm,kg\na,1,2\nb,3,5\n",
        "sample,x,y\n-,furlongs,stone\na,1,2\nb,3,5\n",
        "sample,x,y\ntext,µg/mL,(a.u.)\na,1,2\nb,3,5\n",
        "sample,x,y\nUnits:,1,%\na,1,2\nb,3,5\n",
        "gene,a,b\n,mm,mm\nx,1,3\ny,2,5\n",
        "sample,x,y\na,1,2\nb,3,5\nMean,2,3.5\nTotal,4,7\nSource: the lab,,\n",
        "gene,a,b,Total\nx,1,3,4\ny,2,5,7\n__no_feature,9,9,18\n",
        ",sample,x,y,\n0,a,1,2,\n1,b,3,5,\n",
        "  sample   x  y\n  a  1  2\n  b  3  5\n",
        "What we measured on the two of them last week\nsample x y\na 1 2\nb 3 5\n",
        "x,y,Sample ID\n1,2,a\n3,5,b\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        assert_reads(tables[i], NULL, "", XY);
    assert_reads("x,y\n1,2\n2,1\n3,5\n4,9\n10,17\n", NULL, "",
                 "row1 row2 row3 row4 | x=1,2,3,4 y=2,1,5,9");
    assert_reads("x,mood\n1,average\n2,good\n3,average\n", NULL, "",
                 "row1 row2 row3 | x=1,2,3 (mood)=average,good,average");
    assert_reads("sample,w,x,y,z\na,,,,\nb,,,7,\nc,NA,1,NA,NA\n", NULL, "",
                 "a b c | w=NA,NA,NA x=NA,NA,1 y=NA,7,NA z=NA,NA,NA");
}

TEST(one_known_unit_is_taken_off_a_column)
{
    assert_reads("sample,x,y,z\na,1.5 mm,20%,−0.5°C\nb,NA,35%,2 °C\n", NULL, "",
                 "a b | x=1.5,NA y=20,35 z=-0.5,2");
    assert_reads("sample;x;y\na;1,5 U/L;0,5\nb;2,5 U/L;2\n", NULL, "", "a b | x=1.5,2.5 y=0.5,2");
    assert_reads("sample,dose,x\na,10 mg,1\nb,20 mg,2\n", NULL, "",
                 "a b | (dose)=10 mg,20 mg x=1,2");
    assert_refused("sample,x\na,1.5%\nb,0.2\n", NULL, "", "'1.5%'");
    assert_reads("sample,x\na,−1.5\nb,2e−1\n", NULL, "", "a b | x=-1.5,0.2");
}

TEST(whole_numbers_need_no_header)
{
    assert_reads("12,45\n10,47\n15,41\n11,49\n14,44\n13,40\n", NULL, "",
                 "row1 row2 row3 row4 row5 row6 | V1=12,10,15,11,14,13 V2=45,47,41,49,44,40");
    assert_reads("0,1\n0,2\n3,1\n1,4\n2,0\n5,3\n", NULL, "",
                 "row1 row2 row3 row4 row5 | 0=0,3,1,2,5 1=2,1,4,0,3");
    assert_reads("1990,2000\n0,2\n3,1\n1,4\n2,0\n5,3\n", NULL, "",
                 "row1 row2 row3 row4 row5 | 1990=0,3,1,2,5 2000=2,1,4,0,3");
}

TEST(orientation_needs_evidence)
{
    assert_refused(",a,b\nx,1,2\ny,3,4\n", NULL, "", "--samples-in");
    assert_refused("ID,liver,lung\nAbc1,1,2\nS100A8,3,4\n", NULL, "", "--samples-in");
    assert_reads(",a,b\nx,1,3\ny,2,5\n", NULL, "--samples-in columns", XY);
    assert_reads(",a,b\nx,1,3\ny,2,5\n", NULL, "--features x,y", XY);
    assert_refused("ID,S1,S2\na,1,3\nb,2,5\nc,1,1\nd,4,2\ne,3,3\n", NULL, "", "--samples-in");
    assert_refused("id,gene,x\na,wt,1\nb,ko,2\nc,wt,1\nd,ko,4\ne,wt,3\n", NULL, "", "--samples-in");
    assert_reads("ID,wt_1,ko_1\nx,1,3\ny,2,5\n", NULL, "", "wt_1 ko_1 | x=1,3 y=2,5");
    assert_reads("id,x,y\n1,1,2\n2,3,5\n", NULL, "", "1 2 | x=1,3 y=2,5");
    assert_reads("Sample,a,b\nLabel,0,1\nx,1,3\n", NULL, "", "a b | (Label)=0,1 x=1,3");
    assert_reads("protein,fat\n10,2\n12,5\n", NULL, "", "row1 row2 | protein=10,12 fat=2,5");
    assert_reads("id,height,weight\na,1,2\nb,3,5\n", NULL, "", "a b | height=1,3 weight=2,5");
    assert_reads("Samples,a,b\nClass,u,v\nbatch,1,2\nx,1,3\n", NULL, "",
                 "a b | (Class)=u,v (batch)=1,2 x=1,3");
    assert_reads("\"x\" \"wind\"\n\"0601\" 1,5 \"N\"\n\"0602\" 3,5 \"N\"\n", NULL, "",
                 "0601 0602 | x=1.5,3.5 (wind)=N,N");
}

TEST(a_correlation_matrix_is_named)
{
    assert_refused(",x,y\nx,4,1\ny,1,9\n", NULL, "", "correlation matrix");
    assert_refused("x,y,z\n1,,\n.5,1,\n.2,.1,1\n", NULL, "", "correlation matrix");
    assert_reads("x,y,z\n1,2,3\n4,1,5\n6,7,1\n", NULL, "",
                 "row1 row2 row3 | x=1,4,6 y=2,1,7 z=3,5,1");
}

#define GEO_HEAD                                                                                   \
    "!Series_title\t\"A, b; c\"\n!Series_supplementary_file\t\"counts.csv.gz\"\n"                  \
    "!Sample_characteristics_ch1\t\"age: 58\"\t\"sex: F\"\n"                                       \
    "!Sample_characteristics_ch1\t\"sex: M\"\t\"\"\n"                                              \
    "!series_matrix_table_begin\n\"ID_REF\"\t\"a\"\t\"b\"\n"

TEST(known_formats)
{
    assert_reads(GEO_HEAD "1\t1\t3\n2\t\tnull\n!series_matrix_table_end\n", NULL, "",
                 "a b | (age)=58,NA (sex)=M,F 1=1,3 2=NA,NA");
    assert_refused(GEO_HEAD "!series_matrix_table_end\n", NULL, "",
                   "supplementary file counts.csv.gz");
    assert_refused(GEO_HEAD "1\t1\t3\n", NULL, "", "cut short");
    assert_reads("#1.2\n2\t2\nName\tDescription\ta\tb\nx\t7\t1\t3\ny\t8\t2\t5\n", NULL, "", XY);
    assert_reads("#1.3\n1\t2\t1\t1\nid\tn\ta\tb\ndose\tna\t5\t10\nx\t7\t1\t3\n", NULL, "",
                 "a b | (dose)=5,10 x=1,3");
    assert_refused("#1.2\n3\t2\nName\tDescription\ta\tb\nx\t7\t1\t3\n", NULL, "",
                   "promises 3 rows");
    assert_reads("# Program:featureCounts "
                 "\"-p\"\nGeneid\tChr\tStart\tEnd\tStrand\tLength\tmap/a.bam\tmap/b.bam\n"
                 "x\t1\t5\t9\t-\t4\t1\t3\ny\t1;1\t5;7\t6;9\t+;+\t3\t2\t5\n",
                 NULL, "", XY);
}

TEST(annotation_is_never_a_sample)
{
    static const char genes[] =
        "key,gene_symbol,LocusLinkID,StartPosition,a,b,logFC\n"
        "k1,x,7,70,1,3,0.5\nk2,y,8,80,2,5,0.1\nk3,y,9,90,0,0,0\nk4,,0,5,1,1,0\n";
    assert_reads(genes, NULL, "", "a b | k1=1,3 k2=2,5 k3=0,0 k4=1,1");
    assert_reads(genes, NULL, "--labels GENE_SYMBOL", "a b | x=1,3 y_k2=2,5 y_k3=0,0 k4=1,1");
    assert_reads(genes, NULL, "--ignore a,k2,k3,k4,logFC", "b | k1=3");
    assert_reads("gene,ER_pos,ER_neg,log2FoldChange,padj\nx,1,3,2,0\n", NULL, "",
                 "ER_pos ER_neg | x=1,3");
    static const char blocks[] =
        "Protein IDs,Intensity a,Intensity b,Intensity count a,Intensity count b,Intensity\n"
        "x,1,3,7,7,4\n";
    assert_refused(blocks, NULL, "", "'Intensity *' (2 columns), 'Intensity count *' (2 columns)");
    assert_reads(blocks, NULL, "--sample-columns 'Intensity *'", "Intensity a Intensity b | x=1,3");

    g_autoptr(GString) unnamed = g_string_new("gene,nt,a,b,c\n");
    for (int r = 0; r < 30; r++)
        g_string_append_printf(unnamed, "g%d,%d,0.5,1.5,2.5\n", r, 900 + r);
    assert_offers(unnamed->str, "", "sample-columns", "--ignore nt\nnt,a,b,c");
}

TEST(a_sheet_is_joined_by_id_as_text)
{
    Error err;
    g_autoptr(Dataset) dataset =
        read_text(",01005,1005,7,lost\nx,1,2,3,4\n",
                  "row,age,key\n1,70,7\n2,20,1005\n3,10,01005\n4,99,extra\n", "", &err);
    require(dataset && dataset->notes->len == 2);
    assert_dataset(dataset, "01005 1005 7 | x=1,2,3 (age)=10,20,70");
    assert_non_null(strstr(dataset->notes->pdata[0], "lost"));
    assert_non_null(strstr(dataset->notes->pdata[1], "extra"));
    assert_reads(",é,b\nx,1,2\n", "id,x\nB,5\nE\u0301,6\n", "", "é b | x=1,2 (x#2)=6,5");
    assert_reads("gene,m/a.bam,m/b.bam\nx,1,2\n", "file,n\nm/b.bam,5\na,6\n", "",
                 "a b | x=1,2 (n)=6,5");
    assert_refused(",a,b\nx,1,2\n", "id,age\na,1\nb,2\na,3\n", "",
                   "line 4: the ID 'a' is repeated");
    assert_refused(",1,2\nx,1,2\n", ",age\n1,30\n2,40\n", "", "never by position");
    assert_refused(",a,b\nx,1,2\n", "self,twin\na,b\nb,a\n", "", "name one in --id");
}

TEST(every_role_can_be_reached)
{
    static const char table[] = "sample,age,x\n7,30,1\n8,40,2\n";
    assert_reads(table, NULL, "", "7 8 | (age)=30,40 x=1,2");
    assert_reads(table, NULL, "--as-features ' AGE ' --covariates x", "7 8 | age=30,40 (x)=1,2");
    assert_reads(table, NULL, "--factor x --covariates age --ignore age", "7 8 | (x)=1,2");
    assert_reads(table, NULL, "--covariates sample", "row1 row2 | (sample)=7,8 (age)=30,40 x=1,2");
    assert_reads(table, "id,z\n7,5\n8,6\n", "--as-features z", "7 8 | (age)=30,40 x=1,2 z=5,6");

    Error err;
    g_autoptr(Dataset) dataset = read_text(table, NULL, "--ignore x", &err);
    require(dataset && dataset->other_columns->len == 2);
    const OtherColumn *other_columns = &g_array_index(dataset->other_columns, OtherColumn, 0);
    assert_true(other_columns[0].role == COLUMN_ID && text_equal(other_columns[0].name, "sample"));
    assert_true(other_columns[1].role == COLUMN_IGNORED && text_equal(other_columns[1].name, "x"));
}

TEST(codes_are_covariates_only_among_measurements)
{
    for (int continuous = 0; continuous <= 1; continuous++) {
        g_autoptr(GString) text = g_string_new("x,y,flag\n");
        for (int r = 0; r < 24; r++)
            g_string_append_printf(text, "%d.%d,%d.%d,%d\n", r % 5, continuous, r % 6, continuous,
                                   r % 2);
        Error err;
        g_autoptr(Dataset) dataset = read_text(text->str, NULL, "", &err);
        require(dataset && dataset->variables[0].is_feature);
        assert_int_equal(dataset->variables[2].is_feature, !continuous);
    }
}

TEST(education_is_a_covariate_only_in_levels)
{
    assert_reads("x,y,education\n1,2,3\n2,1,5\n", NULL, "",
                 "row1 row2 | x=1,2 y=2,1 (education)=3,5");
    assert_reads("x,y,education\n1,2,9\n2,1,16\n", NULL, "",
                 "row1 row2 | x=1,2 y=2,1 education=9,16");
}

TEST(names_and_levels)
{
    assert_reads("gene,a,b\nx,1,2\nx,3,4\nx#2,5,6\n", NULL, "", "a b | x=1,2 x#3=3,4 x#2=5,6");
    static const char table[] = "x,diet,snp,er\n1,Low  Fat,AA,+\n2,low fat,Aa,-\n3,low fat,aa,NA\n";
    assert_reads(
        table, NULL, "",
        "row1 row2 row3 | x=1,2,3 (diet)=low fat,low fat,low fat (snp)=AA,Aa,aa (er)=+,-,NA");
    assert_reads(table, NULL, "--factor diet --ignore snp,er",
                 "row1 row2 row3 | x=1,2,3 (diet)=Low  Fat,low fat,low fat");
    assert_reads("x,\033[1my\n1,2\n", NULL, "", "row1 | x=1 [1my=2");
}

TEST(repeated_ids_are_read_but_not_analysed)
{
    const char *path = temporary_file("sample,visit,x,y\na,1,1,2\nb,1,3,1\na,2,4,4\nc,1,2,9\n", -1);
    const Settings settings = settings_from(path);
    g_autoptr(Analysis) analysis = test_analysis_new(&settings);
    Error err;
    assert_false(analysis_run(analysis, STAGE_COHORT, NULL, &err));
    assert_non_null(strstr(err.message, "line 4: the ID 'a' is repeated from line 2"));
    require(analysis->dataset);
    assert_string_equal(names_at(analysis->dataset->samples, 2), "a#2");

    g_autofree char *line = g_strdup_printf("%s --where visit=1", path);
    const Settings first_visits = settings_from(line);
    g_autoptr(Analysis) mended = test_analysis_new(&first_visits);
    assert_true(analysis_run(mended, STAGE_COHORT, NULL, &err));
}

TEST(a_sheet_need_not_have_what_an_aligner_adds)
{
    assert_reads("gene,m/a_Aligned.out.bam,m/b_Aligned.out.bam\nx,1,2\n", "id,n\nb,5\na,6\n", "",
                 "a_Aligned.out b_Aligned.out | x=1,2 (n)=6,5");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_surrounds_the_data_is_skipped),
        cmocka_unit_test(one_known_unit_is_taken_off_a_column),
        cmocka_unit_test(whole_numbers_need_no_header),
        cmocka_unit_test(orientation_needs_evidence),
        cmocka_unit_test(a_correlation_matrix_is_named),
        cmocka_unit_test(known_formats),
        cmocka_unit_test(annotation_is_never_a_sample),
        cmocka_unit_test(a_sheet_is_joined_by_id_as_text),
        cmocka_unit_test(every_role_can_be_reached),
        cmocka_unit_test(codes_are_covariates_only_among_measurements),
        cmocka_unit_test(education_is_a_covariate_only_in_levels),
        cmocka_unit_test(names_and_levels),
        cmocka_unit_test(repeated_ids_are_read_but_not_analysed),
        cmocka_unit_test(a_sheet_need_not_have_what_an_aligner_adds),
    };
    return cmocka_run_group_tests(tests, support_setup, NULL);
}
