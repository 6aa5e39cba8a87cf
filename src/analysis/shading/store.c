#include "analysis/shading/store.h"

#include <inttypes.h>
#include <string.h>

#include "analysis/shading/recast.h"
#include "analysis/texels/read.h"
#include "base/hash.h"

static const uint64_t BYTE_LIMIT = (uint64_t)2 << 30;

struct store_texture {
    struct sampling_texture texture;
    struct store *store;
    struct shading_view view;
};

static void release_holding(struct holding *holding)
{
    free(holding->bytes);
    free(holding->written);
    VECTOR_RELEASE(&holding->fetched);
    VECTOR_RELEASE(&holding->blocks);
    free(holding);
}

static uint64_t picture_key(const struct shading_view *view, struct sampling_slice slice)
{
    uint64_t parts[] = {view->first.resource,
                        view->aspect,
                        (uint64_t)view->first.level + slice.level,
                        (uint64_t)view->first.layer + slice.layer,
                        slice.sample,
                        hash_bytes(&view->format, sizeof(view->format))};
    return hash_bytes(parts, sizeof(parts)) | (uint64_t)1 << 63;
}

static uint64_t key_of(const struct holding *holding)
{
    return holding->is_picture ? picture_key(&holding->view, holding->slice)
                               : holding->resource & INT64_MAX;
}

static uint64_t held_bytes(const struct holding *holding)
{
    return holding->is_picture
               ? holding->size
               : ranges_measure(&holding->fetched, (struct range){0, holding->size});
}

void store_reset(struct store *store)
{
    size_t kept = 0;
    VECTOR_EACH(each, &store->holdings) {
        struct holding *holding = *each;
        holding->blocks.count = 0;
        if (!holding->written) {
            store->holdings.items[kept++] = holding;
            continue;
        }
        store->bytes -= held_bytes(holding);
        map_remove(&store->by_key, key_of(holding));
        release_holding(holding);
    }
    store->holdings.count = kept;
    VECTOR_EACH(texture, &store->textures)
        sampling_texture_release(*texture);
    store->textures.count = 0;
    store->last_written = NULL;
    store->has_atomics = store->has_filtered = false;
    arena_reset(&store->arena);
}

void store_release(struct store *store)
{
    store_reset(store);
    VECTOR_EACH(holding, &store->holdings)
        release_holding(*holding);
    free((void *)store->holdings.items);
    free((void *)store->textures.items);
    map_release(&store->by_key);
    arena_release(&store->arena);
}

// How many holdings start at or before an address.
static size_t count_up_to(const struct store *store, const void *address)
{
    size_t low = 0, high = store->holdings.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if ((uintptr_t)store->holdings.items[middle]->bytes <= (uintptr_t)address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static struct holding *keep(struct store *store, const struct holding *made)
{
    struct holding *holding = memory_copy(made, sizeof(*made));
    size_t place = count_up_to(store, holding->bytes);
    VECTOR_PUSH(&store->holdings, holding);
    struct holding **at = store->holdings.items + place;
    memmove((void *)(at + 1), (void *)at, (store->holdings.count - 1 - place) * sizeof(void *));
    *at = holding;
    map_set(&store->by_key, key_of(holding), holding);
    return holding;
}

static bool has_room(const struct store *store, uint64_t size, struct error *error)
{
    return size <= BYTE_LIMIT - MINIMUM(store->bytes, BYTE_LIMIT) ||
           FAIL(error, ERROR_LIMIT,
                "The shader reads over %" PRIu64 " MiB of buffers and images, which is the "
                "interpreter's limit.",
                BYTE_LIMIT >> 20);
}

static struct moment moment_of(const struct store *store, bool is_before)
{
    return (struct moment){.event = store->event, .is_before = is_before};
}

bool store_read_bytes(const struct store *store, bool is_before, uint64_t resource,
                      struct range range, struct bytes *bytes, struct error *error)
{
    struct bytes_question question = {moment_of(store, is_before), resource, range.start,
                                      range.end - range.start};
    struct answer answer = {0};
    bool worked =
        worker_inquire(store->worker, INQUIRY_BYTES, &question, sizeof(question), &answer, error) &&
        (answer.parts[0].size == question.size || worker_reject(store->worker, error));
    *bytes = answer.parts[0];
    answer.parts[0] = (struct bytes){0};
    answer_release(&answer);
    return worked;
}

static bool fetch_range(struct store *store, struct holding *holding, struct range wanted,
                        struct error *error)
{
    for (struct range gap; ranges_next(&holding->fetched, &wanted, false, &gap);) {
        struct bytes read = {0};
        bool worked = has_room(store, gap.end - gap.start, error) &&
                      store_read_bytes(store, true, holding->resource, gap, &read, error);
        if (worked) {
            memcpy(holding->bytes + gap.start, read.data, read.size);
            ranges_add(&holding->fetched, gap);
            store->bytes += read.size;
        }
        bytes_release(&read);
        if (!worked)
            return false;
    }
    return true;
}

// Only the ranges that are bound are fetched, and the pages of the rest are never touched.
bool store_buffer(struct store *store, const struct shading_buffer *bound,
                  const struct module_type *type, const char *name, struct machine_buffer *buffer,
                  struct error *error)
{
    struct holding made = {.size = bound->whole_size, .resource = bound->resource};
    struct holding *holding = map_get(&store->by_key, key_of(&made));
    if (!holding) {
        if (!(made.bytes = calloc(made.size ?: 1, 1)))
            return FAIL(error, ERROR_LIMIT,
                        "There is not enough memory for a copy of buffer %" PRIu64 ".",
                        made.resource);
        holding = keep(store, &made);
    }
    struct range range = {bound->offset, bound->offset + bound->size};
    if (range.end > holding->size)
        return worker_reject(store->worker, error);
    if (type)
        VECTOR_PUSH(
            &holding->blocks,
            (struct store_block){range, type, arena_copy(&store->arena, name, strlen(name))});
    *buffer = (struct machine_buffer){holding->bytes + bound->offset, bound->size};
    return fetch_range(store, holding, range, error);
}

static struct image shape_of(const struct shading_view *view, struct sampling_slice slice)
{
    uint32_t encoding = view->format.encoding, level = MINIMUM(slice.level, 31);
    return (struct image){MAXIMUM(view->width >> level, 1), MAXIMUM(view->height >> level, 1),
                          encoding == SAMPLING_SIGNED     ? IMAGE_SIGNED
                          : encoding == SAMPLING_UNSIGNED ? IMAGE_UNSIGNED
                                                          : IMAGE_FLOATS,
                          .channels = 4};
}

static bool make_blank(struct image *picture, struct error *error)
{
    return (picture->pixels = calloc(image_size(picture), 1)) ||
           FAIL(error, ERROR_LIMIT, "There is not enough memory for a texture.");
}

bool store_read_picture(const struct store *store, bool is_before, const struct shading_view *view,
                        struct sampling_slice slice, struct image *picture, struct error *error)
{
    struct image shape = shape_of(view, slice);
    struct image_question question = {
        moment_of(store, is_before),
        .place = {view->first.resource, view->first.level + slice.level,
                  view->first.layer + slice.layer},
        .insists = INSIST_ON_LEVEL | INSIST_ON_LAYER, .aspect = view->aspect,
        .sample = view->samples > 1 ? slice.sample + 1 : 0};
    if (!texels_read_image(store->worker, &question, picture, NULL, error)) {
        // An image whose layout is undefined may hold anything.
        if (error->code != ERROR_NO_IMAGE || view->shape == SAMPLING_BUFFER)
            return false;
        free(picture->pixels);
        error->code = ERROR_NONE;
        *picture = shape;
        return make_blank(picture, error);
    }
    if (picture->width != shape.width || picture->height != shape.height)
        return FAIL(error, ERROR_UNSUPPORTED,
                    "Level %" PRIu32 " of resource %" PRIu64 " is %" PRIu32 "x%" PRIu32
                    ", where the shader's view of it has %" PRIu32 "x%" PRIu32 ".",
                    question.place.level, view->first.resource, picture->width, picture->height,
                    shape.width, shape.height);
    if (store->description->facts.pictures_are_flipped)
        image_flip(picture);
    // A window's alpha is not shown, but a shader sees it.
    picture->channels = view->format.bits[3] ? 4 : picture->channels;
    return recast_picture(picture, view->stored, view->format, error);
}

static struct image *fetch_picture(void *context, struct sampling_slice slice, struct error *error)
{
    struct store_texture *texture = context;
    struct store *store = texture->store;
    const struct shading_view *view = &texture->view;
    struct holding made = {.resource = view->first.resource,
                           .is_picture = true,
                           .picture = shape_of(view, slice),
                           .view = *view,
                           .slice = slice};
    struct holding *holding = map_get(&store->by_key, key_of(&made));
    if (holding)
        return &holding->picture;
    if (!has_room(store, image_size(&made.picture) / 4, error) ||
        !(made.resource ? store_read_picture(store, true, view, slice, &made.picture, error)
                        : make_blank(&made.picture, error))) {
        free(made.picture.pixels);
        return NULL;
    }
    made.bytes = made.picture.pixels;
    made.size = image_size(&made.picture);
    store->bytes += made.size;
    return &keep(store, &made)->picture;
}

struct sampling_texture *store_texture(struct store *store, const struct shading_view *view)
{
    struct store_texture *made = arena_allocate(&store->arena, sizeof(*made));
    *made = (struct store_texture){{.shape = (enum sampling_shape)view->shape,
                                    .is_arrayed = view->is_arrayed,
                                    .width = view->width,
                                    .height = view->height,
                                    .depth = view->depth,
                                    .layers = view->layers,
                                    .levels = view->levels,
                                    .samples = view->samples,
                                    .encoding = (enum sampling_encoding)view->format.encoding,
                                    .is_srgb = view->is_srgb,
                                    .is_depth = view->is_depth,
                                    .is_missing = !view->first.resource,
                                    .fetch = fetch_picture,
                                    .context = made},
                                   store,
                                   *view};
    for (size_t i = 0; i < 4; i++) {
        made->texture.bits[i] = view->format.bits[i];
        made->texture.swizzle[i] = view->first.resource ? (enum sampling_swizzle)view->swizzle[i]
                                   : i == 3 && view->swizzle[i] != SAMPLING_ZERO ? SAMPLING_ONE
                                                                                 : SAMPLING_ZERO;
    }
    VECTOR_PUSH(&store->textures, &made->texture);
    return &made->texture;
}

static bool holds(const struct holding *holding, const void *bytes, size_t size)
{
    uintptr_t offset = (uintptr_t)bytes - (uintptr_t)holding->bytes;
    return offset < holding->size && size <= holding->size - offset;
}

void store_note_write(struct store *store, const void *bytes, size_t size, bool is_atomic)
{
    struct holding *holding = store->last_written;
    if (!holding || !holds(holding, bytes, size)) {
        size_t count = count_up_to(store, bytes);
        if (!count || !holds(store->holdings.items[count - 1], bytes, size))
            return;
        holding = store->last_written = store->holdings.items[count - 1];
        if (!holding->written)
            holding->written = memory_allocate((holding->size / 64 + 1) * sizeof(uint64_t));
    }
    store->has_atomics |= is_atomic;
    uint64_t first = (uint64_t)((const uint8_t *)bytes - holding->bytes);
    for (uint64_t end = first + size, count; first < end; first += count) {
        count = MINIMUM(end - first, 64 - first % 64);
        holding->written[first / 64] |= UINT64_MAX >> (64 - count) << first % 64;
    }
}

const struct holding *store_find_like(const struct store *store, const struct holding *other)
{
    const struct holding *found = map_get(&store->by_key, key_of(other));
    return found && found->size == other->size ? found : NULL;
}
