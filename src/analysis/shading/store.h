// The tool's copies of the buffers and pictures that a run has used, as they were before its
// event, and a note of what has been written to them since.
#pragma once

#include "analysis/shading/description.h"
#include "shader/machine/machine.h"

// A block that a shader sees in a buffer.
struct store_block {
    struct range range;
    const struct module_type *type;
    const char *name;
};

// A whole buffer, or one picture.
struct holding {
    uint8_t *bytes;
    uint64_t size;
    uint64_t *written; // a bit for each byte, or NULL if none has been
    uint64_t resource;

    range_set fetched; // of a buffer
    VECTOR(struct store_block) blocks;

    bool is_picture;
    struct image picture;
    struct shading_view view;
    struct sampling_slice slice; // in that view
};

// Set the first three, and zero the rest.
struct store {
    struct worker *worker;
    const struct description *description;
    uint64_t event;

    struct map by_key;
    VECTOR(struct holding *) holdings; // by the address of their bytes
    struct holding *last_written;
    uint64_t bytes;
    bool has_atomics, has_filtered; // since the last reset
    struct arena arena;             // until the next reset
    VECTOR(struct sampling_texture *) textures;
};

// Forgets what was written, and ends all that it has given out.
void store_reset(struct store *store);
void store_release(struct store *store);

// `type` and `name` are those of the block, and may be NULL.
bool store_buffer(struct store *store, const struct shading_buffer *bound,
                  const struct module_type *type, const char *name, struct machine_buffer *buffer,
                  struct error *error);
struct sampling_texture *store_texture(struct store *store, const struct shading_view *view);
void store_note_write(struct store *store, const void *bytes, size_t size, bool is_atomic);

static inline bool holding_is_written(const struct holding *holding, uint64_t byte)
{
    return holding->written && holding->written[byte / 64] >> byte % 64 & 1;
}

// The holding of the same buffer or picture as one of another store's, or NULL.
const struct holding *store_find_like(const struct store *store, const struct holding *other);
// These read what the driver has at a moment. Their outputs are the caller's to free.
bool store_read_bytes(const struct store *store, bool is_before, uint64_t resource,
                      struct range range, struct bytes *bytes, struct error *error);
bool store_read_picture(const struct store *store, bool is_before, const struct shading_view *view,
                        struct sampling_slice slice, struct image *picture, struct error *error);
