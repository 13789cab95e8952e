/* A libFuzzer target: any bytes, as an xls file or as the XML parts of an xlsx file.
 * tests/fuzz/run.sh builds and runs it. */
#include "read/load.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zip.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Form feeds separate the parts. Changing a packed archive would hardly get past its checksums. */
static void write_archive(const uint8_t *data, size_t size)
{
    static const char *const names[] = {
        "_rels/.rels", "_rels/b.xml.rels", "b.xml", "s", "t", "u"
    };
    zip_t *zip = zip_open("book", ZIP_CREATE, NULL);
    for (size_t i = 0, at = 0; i < G_N_ELEMENTS(names) && at < size; i++) {
        const uint8_t *end = memchr(data + at, '\f', size - at);
        const size_t length = end ? (size_t)(end - data) - at : size - at;
        zip_file_add(zip, names[i], zip_source_buffer(zip, data + at, length, 0), 0);
        zip_set_file_compression(zip, i, ZIP_CM_STORE, 0);
        at += length + 1;
    }
    if (zip_close(zip) != 0)
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    remove("book");
    if (size == 0 || *data == '<')
        write_archive(data, size);
    else if (!g_file_set_contents_full("book", (const char *)data, (gssize)size,
                                       G_FILE_SET_CONTENTS_NONE, 0600, NULL))
        abort();
    const ReadOptions options = { .path = "book",
                                  .worksheet = "1",
                                  .orientation = SAMPLES_IN_ROWS };
    Dataset *dataset = dataset_load(&options, NULL, NULL);
    if (dataset)
        dataset_unref(dataset);
    return 0;
}
