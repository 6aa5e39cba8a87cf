// Capture files whose checksums are right, whatever they hold.
#pragma once

#include "base/bytes.h"

#define FORGE_SEPARATOR "\xfe<>\xfe"

// A capture's plain form is these, with FORGE_SEPARATOR between them.
enum forge_part {
    FORGE_TABLES, // the index, from its list of contents on
    FORGE_PROLOGUE,
    FORGE_FRAMES,
    FORGE_CONTENTS, // repeated to the size that the tables state
    FORGE_NOISE,    // flips bits of the index's totals and list of chunks
    FORGE_PART_COUNT,
};

// Each gives a file in memory.
int forge_file(const void *data, size_t size);
// From a whole file, with the checksums of its header and index made right.
int forge_reseal(const void *data, size_t size);
// With `mends`, calls that would have it refused are left out.
int forge_pack(const uint8_t *plain, size_t size, bool mends);

// Appends the plain form of a sound capture, with only the start of its contents.
void forge_unpack(int descriptor, struct bytes *plain);
