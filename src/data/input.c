#include "data/input.h"

#include "base/memory.h"
#include "base/text.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <uchardet.h>
#include <unistd.h>
#include <zlib.h>

enum { PIECE_BYTES = 1 << 18, UTF8_GROWTH = 4 };

struct Input {
    gzFile file;
    Progress *progress;
    bool started;
    GIConv decoder; /* NULL for text that is UTF-8 already */
    size_t pending; /* bytes of a split character, at the front of `raw` */
    char raw[PIECE_BYTES];
    char decoded[UTF8_GROWTH * PIECE_BYTES];
};

Input *input_open(const char *path, Progress *progress, Error *err)
{
    gzFile file = text_equal(path, "-") ? gzdopen(dup(STDIN_FILENO), "rb") : gzopen(path, "rb");
    if (!file) {
        fail(err, "%s", g_strerror(errno));
        return NULL;
    }
    struct stat status;
    progress_begin(progress, "reading", stat(path, &status) == 0 ? (size_t)status.st_size : 0);
    Input *input = NEW(Input, 1);
    input->file = file;
    input->progress = progress;
    return input;
}

void input_close(Input *input)
{
    if (input->decoder)
        g_iconv_close(input->decoder);
    gzclose(input->file);
    g_free(input);
}

static bool choose_decoder(Input *input, size_t length, Error *err)
{
    uchardet_t detector = uchardet_new();
    uchardet_handle_data(detector, input->raw, length);
    uchardet_data_end(detector);
    g_autofree char *charset = g_strdup(uchardet_get_charset(detector));
    uchardet_delete(detector);
    if (!*charset || text_among(charset, "ASCII UTF-8"))
        return true;
    GIConv decoder = g_iconv_open("UTF-8", charset);
    if ((intptr_t)decoder == -1)
        return fail(err, "cannot read text in %s; save the file as UTF-8", charset);
    input->decoder = decoder;
    return true;
}

static bool decode(Input *input, size_t *length, Error *err)
{
    char *in = input->raw;
    char *out = input->decoded;
    gsize in_left = *length;
    gsize out_left = sizeof input->decoded;
    if (g_iconv(input->decoder, &in, &in_left, &out, &out_left) == (gsize)-1 && errno != EINVAL)
        return fail(err, "this is not text in one encoding; save it as CSV or TSV in UTF-8");
    memmove(input->raw, in, in_left);
    input->pending = in_left;
    *length = (size_t)(out - input->decoded);
    return true;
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
    *length = input->pending + (size_t)count;
    return progress_check(input->progress, err);
}

bool input_read(Input *input, const char **text, size_t *length, Error *err)
{
    if (!read_bytes(input, length, err))
        return false;
    const bool first = !input->started;
    input->started = true;
    if (first && !choose_decoder(input, *length, err))
        return false;
    if (input->decoder && !decode(input, length, err))
        return false;
    *text = input->decoder ? input->decoded : input->raw;
    if (memchr(*text, '\0', *length))
        return fail(err, "this is not a text table; export it as CSV or TSV");
    if (first && *length >= 3 && memcmp(*text, "\xEF\xBB\xBF", 3) == 0) {
        *text += 3;
        *length -= 3;
    }
    return true;
}
