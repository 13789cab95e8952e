#include "read/compound_file.h"

#include <stdbool.h>
#include <string.h>

/* Offsets in the file's header, and in an entry of its directory. */
enum { SECTOR_SHIFT = 30, FIRST_DIRECTORY = 48, FIRST_MINI_FAT = 60, FIRST_DIFAT = 68, DIFAT = 76 };
enum { ENTRY_START = 116, ENTRY_SIZE = 120 };
enum { HEADER_BYTES = 512, ENTRY_BYTES = 128, MINI_SECTOR_BYTES = 64, SHORTEST_FULL_STREAM = 4096 };
#define LAST_SECTOR 0xFFFFFFFAU /* greater numbers end a chain */

/* Bytes in sectors, and the allocation table (FAT) that gives the sector after each. */
typedef struct {
    const uint8_t *bytes;
    size_t size, sector_bytes;
    const GByteArray *fat;
} Sectors;

/* The last sector may be short. No stream is longer than all the sectors, so a loop fails. */
static bool append_sector(const Sectors *sectors, size_t sector, GByteArray *stream)
{
    const size_t start = sector * sectors->sector_bytes;
    if (start >= sectors->size || stream->len >= sectors->size)
        return false;
    g_byte_array_append(stream, sectors->bytes + start,
                        (guint)MIN(sectors->sector_bytes, sectors->size - start));
    return true;
}

static GByteArray *read_chain(const Sectors *sectors, size_t sector)
{
    g_autoptr(GByteArray) stream = g_byte_array_new();
    for (; sector <= LAST_SECTOR; sector = little_endian_32(sectors->fat->data + 4 * sector))
        if (sector >= sectors->fat->len / 4 || !append_sector(sectors, sector, stream))
            return NULL;
    return g_steal_pointer(&stream);
}

/* The list of the FAT's sectors starts in the header, and goes on in sectors that each end with the
 * number of the next. */
static GByteArray *read_fat(const Sectors *sectors, const uint8_t *header)
{
    g_autoptr(GByteArray) list =
        g_byte_array_append(g_byte_array_new(), header + DIFAT, HEADER_BYTES - DIFAT);
    for (size_t next = little_endian_32(header + FIRST_DIFAT); next <= LAST_SECTOR;) {
        if (!append_sector(sectors, next, list))
            return NULL;
        next = little_endian_32(list->data + list->len - 4);
        g_byte_array_set_size(list, list->len - 4);
        if (list->len % 4 != 0 || (next + 1) * sectors->sector_bytes > sectors->size)
            break;
    }
    g_autoptr(GByteArray) fat = g_byte_array_new();
    for (size_t at = 0; at + 4 <= list->len && little_endian_32(list->data + at) <= LAST_SECTOR;
         at += 4)
        if (!append_sector(sectors, little_endian_32(list->data + at), fat))
            return NULL;
    return g_steal_pointer(&fat);
}

/* Names are in UTF-16, and their letter case does not matter. */
static const uint8_t *find_entry(const GByteArray *directory, const char *name)
{
    for (size_t at = 0; at + ENTRY_BYTES <= directory->len; at += ENTRY_BYTES) {
        bool is_same = true;
        for (size_t i = 0; i <= strlen(name); i++)
            is_same &= g_unichar_tolower(little_endian_16(directory->data + at + 2 * i)) ==
                       (gunichar)g_ascii_tolower(name[i]);
        if (is_same)
            return directory->data + at;
    }
    return NULL;
}

/* Short streams lie in the smaller sectors of one stream, which belongs to the first entry. */
static GByteArray *read_short_stream(const Sectors *sectors, const uint8_t *header,
                                     const uint8_t *first_entry, size_t start)
{
    g_autoptr(GByteArray) all = read_chain(sectors, little_endian_32(first_entry + ENTRY_START));
    g_autoptr(GByteArray) fat = read_chain(sectors, little_endian_32(header + FIRST_MINI_FAT));
    return all && fat ? read_chain(&(Sectors){ all->data, all->len, MINI_SECTOR_BYTES, fat }, start)
                      : NULL;
}

static GByteArray *read_stream(const Sectors *sectors, const uint8_t *header, const char *name)
{
    g_autoptr(GByteArray) directory =
        read_chain(sectors, little_endian_32(header + FIRST_DIRECTORY));
    const uint8_t *entry = directory ? find_entry(directory, name) : NULL;
    if (!entry)
        return NULL;
    const uint32_t start = little_endian_32(entry + ENTRY_START);
    const uint32_t size = little_endian_32(entry + ENTRY_SIZE);
    g_autoptr(GByteArray) stream = size < SHORTEST_FULL_STREAM
                                       ? read_short_stream(sectors, header, directory->data, start)
                                       : read_chain(sectors, start);
    return stream && stream->len >= size ? g_byte_array_set_size(g_steal_pointer(&stream), size)
                                         : NULL;
}

GByteArray *compound_file_stream(const uint8_t *file, size_t size, const char *name)
{
    const size_t sector_bytes =
        size >= HEADER_BYTES && little_endian_16(file + SECTOR_SHIFT) == 12 ? 4096 : HEADER_BYTES;
    if (size <= sector_bytes || size > G_MAXINT32)
        return NULL;
    Sectors sectors = { file + sector_bytes, size - sector_bytes, sector_bytes, NULL };
    g_autoptr(GByteArray) fat = read_fat(&sectors, file);
    sectors.fat = fat;
    return fat ? read_stream(&sectors, file, name) : NULL;
}
