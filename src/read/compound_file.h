/* The container of an xls workbook: Microsoft's compound file, as in its specification MS-CFB. */
#ifndef CORRLENS_READ_COMPOUND_FILE_H
#define CORRLENS_READ_COMPOUND_FILE_H

#include <glib.h>
#include <stdint.h>

/* A copy of the stream with this name, which is ASCII. NULL if there is none, or the file is
 * damaged. It is never longer than the file. */
GByteArray *compound_file_stream(const uint8_t *file, size_t size, const char *name);

static inline uint32_t little_endian_16(const uint8_t *bytes)
{
    return (uint32_t)bytes[0] | (uint32_t)bytes[1] << 8;
}

static inline uint32_t little_endian_32(const uint8_t *bytes)
{
    return little_endian_16(bytes) | little_endian_16(bytes + 2) << 16;
}

#endif
