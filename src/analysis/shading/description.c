#include "analysis/shading/description.h"

#include <string.h>

#include "base/hash.h"
#include "replay/texels.h"
#include "shader/machine/module.h"

enum {
    SIDE_LIMIT = 1 << 16,
    LEVEL_LIMIT = 17,
};

static uint64_t name_key(uint32_t kind, uint32_t set, const char *name)
{
    return hash_bytes(name, strlen(name)) + ((uint64_t)set << 8 | kind);
}

static uint64_t number_key(uint32_t kind, uint32_t set, uint32_t number, uint32_t element)
{
    return hash_bytes((uint32_t[]){kind, set, number, element}, 4 * sizeof(uint32_t));
}

static bool is_sound_view(const struct shading_view *view)
{
    const uint32_t sides[] = {view->height, view->depth, view->layers};
    bool is_sound = view->shape <= SAMPLING_BUFFER && view->aspect < ASPECT_COUNT &&
                    view->format.encoding <= SAMPLING_UNSIGNED &&
                    view->stored.encoding <= SAMPLING_UNSIGNED &&
                    view->width - 1 < (view->shape == SAMPLING_BUFFER ? INT32_MAX : SIDE_LIMIT) &&
                    view->levels - 1 < LEVEL_LIMIT && view->samples - 1 < 2 * SHADING_SAMPLE_LIMIT;
    ARRAY_EACH(side, sides)
        is_sound &= *side - 1 < SIDE_LIMIT;
    for (size_t i = 0; i < 4; i++)
        is_sound &= view->swizzle[i] <= SAMPLING_ONE && view->format.bits[i] <= 64 &&
                    view->stored.bits[i] <= 64;
    return is_sound;
}

static bool is_boolean(const bool *flag)
{
    return *(const uint8_t *)flag <= 1;
}

static bool is_sound_sampler(const struct sampling_sampler *sampler)
{
    bool is_sound = (sampler->magnify | sampler->minify | sampler->between_levels) <= 1U &&
                    sampler->comparison <= SAMPLING_ALWAYS && is_boolean(&sampler->has_levels) &&
                    is_boolean(&sampler->compares) && is_boolean(&sampler->is_unnormalized) &&
                    is_boolean(&sampler->is_seamless) && sampler->reduction <= SAMPLING_MAXIMUM &&
                    sampler->style <= SAMPLING_LIKE_LLVMPIPE;
    ARRAY_EACH(wrap, sampler->wrap)
        is_sound &= *wrap <= SAMPLING_MIRROR_CLAMP_TO_BORDER;
    return is_sound;
}

static bool is_sound_data(const struct shading_binding *binding, const void *data)
{
    const struct shading_buffer *buffer = data;
    switch (binding->kind) {
    case SHADING_CONSTANT:
        return binding->size == sizeof(int32_t);
    case SHADING_SPECIALIZATION:
        return binding->size <= sizeof(uint64_t);
    case SHADING_PLACEMENT:
        return binding->size == sizeof(struct module_placement);
    case SHADING_UNIFORM_BLOCK:
    case SHADING_STORAGE_BLOCK:
    case SHADING_COUNTERS:
    case SHADING_ADDRESSED:
        return binding->size == sizeof(*buffer) && buffer->offset <= buffer->whole_size &&
               buffer->size <= buffer->whole_size - buffer->offset;
    case SHADING_VIEW:
        return binding->size == sizeof(struct shading_view) && is_sound_view(data);
    case SHADING_SAMPLER:
        return binding->size == sizeof(struct sampling_sampler) && is_sound_sampler(data);
    default:
        return binding->kind < SHADING_KIND_COUNT;
    }
}

static bool index_bindings(struct description *description)
{
    const struct bytes *all = &description->answer.parts[SHADING_PART_DATA];
    if (description->bindings.count && (!all->size || all->data[all->size - 1]))
        return false;
    VECTOR_EACH(binding, &description->bindings) {
        if (binding->name >= all->size || binding->data >= all->size || binding->data % 8 ||
            binding->size >= all->size - binding->data ||
            !is_sound_data(binding, description_data(description, binding)))
            return false;
        const char *name = description_name(description, binding);
        if (*name)
            map_set(&description->by_name, name_key(binding->kind, binding->set, name),
                    (void *)binding);
        map_set(&description->by_numbers,
                number_key(binding->kind, binding->set, binding->number, binding->element),
                (void *)binding);
    }
    return true;
}

static bool read_answer(struct description *description)
{
    const struct answer *answer = &description->answer;
    if (ANSWER_COUNT(answer, SHADING_PART_FACTS, struct shading_facts) != 1)
        return false;
    description->facts = *ANSWER_ITEMS(answer, SHADING_PART_FACTS, struct shading_facts);
    description->bindings.items =
        ANSWER_ITEMS(answer, SHADING_PART_BINDINGS, struct shading_binding);
    description->bindings.count =
        ANSWER_COUNT(answer, SHADING_PART_BINDINGS, struct shading_binding);
    const struct shading_raster *raster = &description->facts.raster;
    return description->facts.language <= LANGUAGE_DXBC && raster->width <= SIDE_LIMIT &&
           raster->height <= SIDE_LIMIT && raster->samples <= SHADING_SAMPLE_LIMIT &&
           raster->first_quad_row <= 1 && raster->polygon_modes[0] <= POLYGON_POINT &&
           raster->polygon_modes[1] <= POLYGON_POINT && index_bindings(description);
}

bool description_read(struct description *description, struct worker *worker,
                      struct shading_question question, struct error *error)
{
    description->question = question;
    return worker_inquire(worker, INQUIRY_SHADING, &question, sizeof(question),
                          &description->answer, error) &&
           (read_answer(description) || worker_reject(worker, error));
}

void description_release(struct description *description)
{
    answer_release(&description->answer);
    map_release(&description->by_name);
    map_release(&description->by_numbers);
}

// Two keys may collide, and the data is checked only for its own kind.
static const struct shading_binding *of_kind(const struct shading_binding *binding,
                                             enum shading_kind kind)
{
    return binding && binding->kind == kind ? binding : NULL;
}

const struct shading_binding *description_named(const struct description *description,
                                                enum shading_kind kind, uint32_t set,
                                                const char *name)
{
    return of_kind(map_get(&description->by_name, name_key(kind, set, name)), kind);
}

const struct shading_binding *description_numbered(const struct description *description,
                                                   enum shading_kind kind, uint32_t set,
                                                   uint32_t number, uint32_t element)
{
    return of_kind(map_get(&description->by_numbers, number_key(kind, set, number, element)), kind);
}
