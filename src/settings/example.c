#include "settings/example.h"

#include "demo/demo.h"

#include <stdlib.h>

const Example examples[] = {
    { "case-study", "600 simulated people, 6 features, two groups and a covariate",
      "Two edges differ between the groups once z is removed. Set the basis to intercept, and "
      "false ones appear.",
      "case-study/assay.csv", "case-study/metadata.csv", CASE_STUDY_SETTINGS },
    { "crabs", "200 crabs, 5 body measurements; size drives them all",
      "Raw, every pair correlates near 1, because big crabs are big everywhere. Given length, "
      "some edges turn negative.",
      "crabs/crabs.csv", NULL, "--adjust length" },
    { "leukaemia", "79 B-cell leukaemias, 200 probes; BCR/ABL against NEG",
      "The probes have many edges, but hardly any differ between the groups. Set the contrast to "
      "none, or compare calibrated inference with classical.",
      "leukaemia/expression.csv", "leukaemia/samples.csv",
      "--adjust age,sex --group subtype=NEG,BCR/ABL" },
    { "bladder", "57 bladder samples, 200 probes, processed in 5 batches",
      "Batch and diagnosis both drive these probes, and are confounded. Pin with *, change the "
      "adjustment, and C shows the edges lost and gained.",
      "bladder/expression.csv", "bladder/samples.csv", "--adjust batch,diagnosis" },
    { "pbcseq", "1,945 visits of 312 people with liver disease, 6 blood tests",
      "Visits of one person are not independent. Type :cluster none, and the intervals narrow far "
      "more than they should.",
      "pbcseq/visits.csv", NULL,
      "--cluster person --transform log2 --adjust age,sex --basis linear" },
    { "bfi", "2,800 people's answers to 25 personality items, with gender, education and age",
      "The items come in five scales, A, C, E, N and O, and some are reversed. Choose the "
      "graphical lasso to see the scales as clusters in the graph.",
      "bfi/answers.csv", NULL, "--samples-in rows --covariates age,education" },
    { NULL, NULL, NULL, NULL, NULL, NULL },
};

static const char *samples_folder = SAMPLES_FOLDER;

void examples_locate(const char *program)
{
    g_autofree char *found = g_find_program_in_path(program);
    g_autofree char *real = found ? realpath(found, NULL) : NULL;
    g_autofree char *folder = real ? g_path_get_dirname(real) : NULL;
    static const char *const places[] = { "samples", "../share/corrlens/samples" };
    for (size_t i = 0; folder && i < G_N_ELEMENTS(places); i++) {
        g_autofree char *place = g_canonicalize_filename(places[i], folder);
        g_autofree char *probe = g_build_filename(place, examples[0].file, NULL);
        if (g_file_test(probe, G_FILE_TEST_EXISTS))
            samples_folder = g_intern_string(place);
    }
}

const char *example_path(const char *file)
{
    g_autofree char *path = file ? g_build_filename(samples_folder, file, NULL) : NULL;
    return g_intern_string(path);
}
