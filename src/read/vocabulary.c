#include "read/vocabulary.h"

#include <glib.h>

enum { LONGEST_TITLE = 200 };

#define SAMPLE                                                                                     \
    "(sample|subject|subj|patient|person|participant|respondent|individual|specimen|donor|mouse|"  \
    "mice|rat|animal)"
#define FEATURE                                                                                    \
    "(gene|probe|feature|protein|peptide|metabolite|lipid|transcript|compound|analyte|otu|asv|"    \
    "taxon|mi ?rna|symbol|entrez|ensembl|uniprot|hugo|hgnc)"
#define ID_WORD "(ids?|names?|no|nr|number|code)"

/* They are matched against a text's words, in lower case and between single spaces. */
static const char *const patterns[WORDS_COUNT] = {
    [WORDS_SAMPLE_TITLE] = "^" SAMPLE "s? ?" ID_WORD "?$|^(pid|eid|iid|usubjid|seqn|record id)$",
    [WORDS_FEATURE_TITLE] =
        "^(" FEATURE " ?){1,2}(s|set)? ?(" ID_WORD "|symbol)?$|^(id ref|tracking id|target id)$",
    [WORDS_ID_TITLE] =
        "^(names?|code|identifier|accession|barcode|row ?names?|unnamed 0)$|(^| )ids?$",
    [WORDS_SAMPLE_NAME] =
        "^" SAMPLE " ?[a-z]?\\d|^(gsm|[sed]rr)\\d{4}|^(tcga|gtex) | [bs]am$| cel$",
    [WORDS_SAMPLE_LIKE] =
        "^(s|pt) ?\\d+$|^p ?\\d{2,3}$|^" SAMPLE " |(^| )(rep|replicate|ctrl|ctl|control|case|"
        "wt|ko|treated|untreated|treat|tumou?r|normal) ?\\d*( |$)",
    [WORDS_FEATURE_NAME] = "^" FEATURE " ?[a-z]?\\d|^(ens[a-z]*[gtp]|ilmn |cg|hmdb|[nx][mr] |fbgn)"
                           "\\d{4}|\\d (. )?at$|^(hsa|mmu) (mi|let)|^at\\dg\\d{5}",
    [WORDS_GENE_FACT] = "^(chr|chrom|chromosome|strand|biotype|locus|m z|mz|row m z|taxonomy)$|"
                        "^(gene|probe|transcript|entrez|ensembl) ?(id|name|symbol|title|type)?$",
    /* The words of the second group also end the names of samples, as in "ER_pos". */
    [WORDS_ANNOTATION] =
        "^(\\D* )?(chr|chrom|chromosome|strand|length|width|position|loc|locus|location|ids?|"
        "entrez|entrezid|geneid|symbol|description|gc content|mz|m z|retention time|"
        "retention index|mw|score|coverage|peptides|proteins|ave expr|mean|average|median|sd|"
        "variance|total|sum|index|k ?da|bp|lfc se)$|"
        "^((gene|tx|transcript|chrom|probe|exon|cds|peak|exact|percent) ?)?"
        "(start|end|stop|pos|rt|gc|mass|charge|stat)( min| sec)?$|"
        "(^| )([pq] ?val(ue)?|padj|fdr|log ?2? ?fc)( |$)|fold ?change|^(mean|average|avg) ",
    [WORDS_DESIGN] = "^(age( (y|yrs?|years?|mo|months?|weeks?|days?|(at|in) .*))?|sex|gender|"
                     "(\\D* )?(batch|plate|cohort)|(run|injection) order|run|lane|site|"
                     "cent(re|er)|group|class|label|arm|trt|treatment|diet|condition|status|event|"
                     "stage|grade|visit|day|week|month|year|date|(fu)?time ?\\d?|time ?point|rep|"
                     "replicate|block|diagnosis|outcome|total)( " ID_WORD ")?$",
    [WORDS_AGE_QUESTION] =
        "^how old are you|(^| )your (current )?(age|sex|gender|year of birth)( in years)?$",
    [WORDS_EDUCATION] = "^(highest )?(level of )?edu(c|cation)?( level)?$",
    [WORDS_DATE_TITLE] = "(^| )(date|dob|datetime|timestamp)( |\\d|$)",
    [WORDS_FORM_MARK] = "^(response ?id|duration in seconds|timestamp|redcap .*|record id|"
                        "completion time|submitdate|collector id)$",
    /* Qualtrics, REDCap, the forms of Google and Microsoft, LimeSurvey and SurveyMonkey. */
    [WORDS_BOOKKEEPING] =
        "^((start|end|recorded|submit|completion|last modified) ?(date|time)|status|progress|"
        "finished|duration in seconds|ip ?address|location (latitude|longitude|accuracy)|"
        "recipient (first name|last name|email)|external (data )?reference|redcap .*|complete|"
        "distribution channel|user language|lastpage|seed|collector id|sc\\d+|"
        "q (recaptcha|relevant|total duration|ballot).*)$|"
        "(^| )(timestamp|first click|last click|page submit|click count)$|\\d (do \\d+|text)$",
    [WORDS_LONG_FEATURE] =
        "^(assay|olink id|variable|parameter|param|paramcd|item|question|"
        "(bio)?marker|indicator|cytokine|measure|test|trait|target)( " ID_WORD ")?$",
    [WORDS_LONG_VALUE] = "^(values?|npx|aval|expression|abundance|intensity|concentration|"
                         "result|response|answer|measurement|counts?|tpm|fpkm|c[tq])$",
    [WORDS_KIND] = "(^| )(sub|super)?(class|pathway|family|type|category)$",
    [WORDS_TRAIT] = "^(body "
                    ")?(height|weight|bmi|[sd]bp|glucose|cholesterol|[hl]dl|insulin|income|"
                    "temperature)( \\D*)?$",
    [WORDS_SUMMARY] = "^((grand|column) )?(totals?|sums?|means?|averages?|avg|median|st ?dev)$|"
                      "^(no feature|ambiguous|too low a qual|not aligned|alignment not unique|"
                      "n unmapped|n multimapping|n no feature|n ambiguous)$",
    [WORDS_STATISTIC] = "^(n|count|s ?d|std?( ?(dev|err(or)?))?|s ?e( ?m)?|standard .*|var(iance)?|"
                        "cv|rsd|min(imum)?|max(imum)?|range|iqr|q[13]|25|50|75)$",
    [WORDS_QUANTITY] =
        "^(intensity|counts?|tpm|fpkm|rpkm|cpm|abundances?|baq|ibaq|lfq|peptides|area|"
        "height|ratio|signal|detection|pval|coverage|corrected|normali[sz]ed|unique|"
        "razor)$",
    [WORDS_MONTH] = "^\\d\\d? (feb|mar|apr|sep|oct|nov|dec)$",
};

static const GRegex *compiled(WordList words)
{
    static GRegex *regexes[WORDS_COUNT];
    static GMutex lock;
    g_mutex_lock(&lock);
    if (!regexes[words])
        regexes[words] = g_regex_new(patterns[words], G_REGEX_RAW, 0, NULL);
    g_mutex_unlock(&lock);
    return regexes[words];
}

/* "LocusLinkID" becomes "locus link id". */
static char *split_words(const char *text)
{
    GString *words = g_string_new(NULL);
    char previous = ' ';
    for (; *text && words->len < LONGEST_TITLE; previous = *text++) {
        const bool is_break = !g_ascii_isalnum(*text) && (unsigned char)*text < 0x80;
        const bool is_hump = g_ascii_islower(previous) && g_ascii_isupper(*text);
        if ((is_break || is_hump) && words->len > 0 && words->str[words->len - 1] != ' ')
            g_string_append_c(words, ' ');
        if (!is_break)
            g_string_append_c(words, g_ascii_tolower(*text));
    }
    return g_strchomp(g_string_free(words, FALSE));
}

bool vocabulary_has(WordList words, const char *text)
{
    g_autofree char *split = split_words(text);
    return g_regex_match(compiled(words), split, 0, NULL);
}

bool vocabulary_names_ids(const char *title)
{
    return vocabulary_has(WORDS_SAMPLE_TITLE, title) ||
           vocabulary_has(WORDS_FEATURE_TITLE, title) || vocabulary_has(WORDS_ID_TITLE, title);
}

char *vocabulary_quantity(const char *title)
{
    g_autofree char *split = split_words(title);
    g_auto(GStrv) words = g_strsplit(split, " ", -1);
    GString *quantity = g_string_new(NULL);
    for (size_t i = 0; words[i]; i++)
        if (g_regex_match(compiled(WORDS_QUANTITY), words[i], 0, NULL))
            g_string_append_printf(quantity, "%s%s", quantity->len ? " " : "", words[i]);
    return g_string_free(quantity, FALSE);
}
