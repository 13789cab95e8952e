#include "base/input.h"

#include "base/memory.h"
#include "base/text.h"

#include <errno.h>
#include <magic.h>
#include <stdint.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

enum {
    PIECE_BYTES = 1 << 18,
    UTF8_GROWTH = 4,
    LONGEST_CHARACTER = 4,
    MOST_INFLATION = 400,
    HARMLESS_BYTES = 1 << 23
};
#define MOST_BYTES ((uint64_t)16000000000)

struct Input {
    gzFile file;
    Progress *progress;
    uint64_t bytes; /* read so far */
    const char *encoding;
    GIConv decoder; /* NULL until the encoding is known */
    size_t pending; /* bytes held back for the next piece, at the front of `raw` */
    char raw[PIECE_BYTES];
    char decoded[UTF8_GROWTH * PIECE_BYTES];
};

#define SIGNATURE(bytes) bytes, sizeof(bytes) - 1
#define AS_A_FILE "give it as a file of its own, not gzipped or through a pipe"
#define FROM_R "in R, export the table with write.csv"
#define UNPACK "unpack it first; only gzip is read directly"

static const struct {
    const char *signature;
    size_t length;
    const char *what, *advice;
} binaries[] = {
    { SIGNATURE("PK\3\4"), "an xlsx workbook or another zip archive", AS_A_FILE },
    { SIGNATURE("\xD0\xCF\x11\xE0"), "an xls workbook", AS_A_FILE },
    { SIGNATURE("X\n\0\0\0"), "an RDS file", FROM_R "(readRDS(FILE), \"data.csv\")" },
    { SIGNATURE("RDX2\n"), "an RData file", FROM_R },
    { SIGNATURE("RDX3\n"), "an RData file", FROM_R },
    { SIGNATURE("\3757zXZ"), "compressed by xz", UNPACK },
    { SIGNATURE("BZh91AY"), "compressed by bzip2", UNPACK },
    { SIGNATURE("\x28\xB5\x2F\xFD"), "compressed by zstd", UNPACK },
    { SIGNATURE("\x89HDF"), "an HDF5 file", "export the matrix as CSV" },
    { SIGNATURE("PAR1\x15"), "a Parquet file", "export the table as CSV" },
    { SIGNATURE("$FL2"), "an SPSS file", AS_A_FILE },
    { SIGNATURE("<stata_dta>"), "a Stata file", AS_A_FILE },
    { SIGNATURE("%%MatrixMarket"), "a sparse matrix", "export it as a full table with names" },
};

static bool check_signature(const Input *input, size_t length, Error *err)
{
    for (size_t i = 0; i < G_N_ELEMENTS(binaries); i++)
        if (length >= binaries[i].length &&
            memcmp(input->raw, binaries[i].signature, binaries[i].length) == 0)
            return fail(err, "this is %s; %s", binaries[i].what, binaries[i].advice);
    return true;
}

static bool use_encoding(Input *input, const char *encoding, Error *err)
{
    GIConv decoder = *encoding ? g_iconv_open("UTF-8", encoding) : NULL;
    if (!decoder)
        return fail(err,
                    "cannot tell the encoding; if this is text, name it, as in --encoding UTF-8");
    if ((intptr_t)decoder == -1)
        return fail(err, "cannot read text in '%s'; give --encoding a name from iconv -l",
                    encoding);
    input->decoder = decoder;
    input->encoding = g_intern_string(encoding);
    return true;
}

Input *input_open(const char *path, const char *encoding, Progress *progress, Error *err)
{
    gzFile file = text_equal(path, "-") ? gzdopen(dup(STDIN_FILENO), "rb") : gzopen(path, "rb");
    if (!file) {
        fail(err, "%s", g_strerror(errno));
        return NULL;
    }
    struct stat status;
    progress_begin(progress, "reading", stat(path, &status) == 0 ? (size_t)status.st_size : 0);
    g_autoptr(Input) input = NEW(Input, 1);
    input->file = file;
    input->progress = progress;
    return !encoding || use_encoding(input, encoding, err) ? g_steal_pointer(&input) : NULL;
}

void input_close(Input *input)
{
    if (input->decoder)
        g_iconv_close(input->decoder);
    gzclose(input->file);
    g_free(input);
}

const char *input_encoding(const Input *input)
{
    return input->encoding;
}

static bool detect_encoding(Input *input, size_t length, Error *err)
{
    /* To libmagic one control character makes a file binary, and byte 0x85 alone leaves it ASCII.
     */
    for (size_t i = 0; i < length; i++) {
        const char c = input->raw[i];
        input->decoded[i] = (char)(c && g_ascii_iscntrl(c) ? '\n' : c);
    }
    magic_t detector = magic_open(MAGIC_MIME_ENCODING | MAGIC_NO_CHECK_SOFT);
    const size_t most = PIECE_BYTES;
    const char *name = NULL;
    if (detector && magic_setparam(detector, MAGIC_PARAM_ENCODING_MAX, &most) == 0 &&
        magic_load(detector, NULL) == 0)
        name = magic_buffer(detector, input->decoded, length);
    /* It has no name for Windows-1252, which is Latin-1 with a few more signs. */
    if (name && text_among(name, "iso-8859-1 unknown-8bit us-ascii"))
        name = "windows-1252";
    const bool ok = use_encoding(input, name && !text_equal(name, "binary") ? name : "", err);
    if (detector)
        magic_close(detector);
    return ok;
}

static bool decode(Input *input, size_t *length, Error *err)
{
    char *in = input->raw;
    char *out = input->decoded;
    gsize in_left = *length;
    gsize out_left = sizeof input->decoded;
    if (g_iconv(input->decoder, &in, &in_left, &out, &out_left) == (gsize)-1 &&
        (errno != EINVAL || in == input->raw))
        return fail(err, "not all of this is text in %s; name its encoding with --encoding",
                    input->encoding);
    memmove(input->raw, in, in_left);
    input->pending = in_left;
    *length = (size_t)(out - input->decoded);
    return true;
}

bool input_check_size(uint64_t packed, uint64_t unpacked, Error *err)
{
    if (packed > 0 && unpacked > HARMLESS_BYTES && unpacked / MOST_INFLATION > packed)
        return fail(err,
                    "this file unpacks to more than the limit of %d times its size; if it is a "
                    "real table, give it as plain text",
                    MOST_INFLATION);
    return unpacked <= MOST_BYTES || fail(err, "more than the limit of 16 GB of text");
}

static bool read_bytes(Input *input, size_t *length, Error *err)
{
    const z_off_t before = gzoffset(input->file);
    const int count =
        gzread(input->file, input->raw + input->pending, (unsigned)(PIECE_BYTES - input->pending));
    int status = Z_OK;
    gzerror(input->file, &status);
    if (status == Z_ERRNO)
        return fail(err, "%s", g_strerror(errno));
    if (status != Z_OK)
        return fail(err, "the gzip file is cut short or damaged; fetch it again");
    progress_advance(input->progress, (size_t)(gzoffset(input->file) - before));
    input->bytes += (size_t)count;
    *length = input->pending + (size_t)count;
    input->pending = 0;
    const z_off_t packed = gzoffset(input->file); /* negative on a pipe */
    return input_check_size((uint64_t)MAX(packed, 0), input->bytes, err) &&
           progress_check(input->progress, err);
}

/* The detector must see the first character that is not ASCII whole. If that starts at the very end
 * of a full piece, this moves it to the next, and puts what is before it in `decoded`. */
static bool hold_back_end(Input *input, size_t *length)
{
    const size_t before = PIECE_BYTES - LONGEST_CHARACTER;
    if (*length < PIECE_BYTES || !text_is_ascii(input->raw, before))
        return false;
    memcpy(input->decoded, input->raw, before);
    memcpy(input->raw, input->raw + before, LONGEST_CHARACTER);
    input->pending = LONGEST_CHARACTER;
    *length = before;
    return true;
}

/* ASCII says nothing of the encoding, so the detector waits for a piece that has more. */
static char *piece_as_utf8(Input *input, size_t *length, Error *err)
{
    if (!input->decoder && text_is_ascii(input->raw, *length))
        return input->raw;
    if (!input->decoder && hold_back_end(input, length))
        return input->decoded;
    return (input->decoder || detect_encoding(input, *length, err)) && decode(input, length, err)
               ? input->decoded
               : NULL;
}

bool input_read(Input *input, const char **text, size_t *length, Error *err)
{
    const bool first = input->bytes == 0;
    if (!read_bytes(input, length, err) || (first && !check_signature(input, *length, err)))
        return false;
    char *piece = piece_as_utf8(input, length, err);
    if (!piece)
        return false;
    /* DOS ends a file with Ctrl-Z. */
    for (size_t end = *length; end > 0 && piece[end - 1] == '\x1A'; end--)
        piece[end - 1] = ' ';
    *text = piece;
    if (memchr(*text, '\0', *length))
        return fail(err, "this holds NUL bytes, so it is not a text table; export it as CSV, or "
                         "say --encoding UTF-16LE if it is that");
    if (first && *length >= 3 && memcmp(*text, "\xEF\xBB\xBF", 3) == 0) {
        *text += 3;
        *length -= 3;
    }
    return true;
}

char *input_read_whole(const char *path, size_t most, Error *err)
{
    g_autoptr(Input) input = input_open(path, NULL, NULL, err);
    g_autoptr(GString) whole = g_string_new(NULL);
    const char *text = NULL;
    size_t length = 0;
    while (input && input_read(input, &text, &length, err)) {
        if (length == 0)
            return g_string_free(g_steal_pointer(&whole), FALSE);
        if (whole->len + length > most) {
            fail(err, "it is longer than the limit of %s bytes", text_count(most).text);
            break;
        }
        g_string_append_len(whole, text, (gssize)length);
    }
    return NULL;
}
