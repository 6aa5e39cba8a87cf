#include "stand.h"

#include <string.h>

#include "base/hash.h"
#include "target.h"

enum {
    STEP_LIMIT = 30000,
    BUFFER_SIZE = 250,
    BINDING_LIMIT = 200,
    ADDRESS = 0x70000000,
};

static void *allocate(struct stand *stand, size_t size)
{
    uint8_t *bytes = memory_allocate(size);
    VECTOR_PUSH(&stand->allocations, bytes);
    return bytes;
}

// Small integers, or floats near 1.
static void *allocate_numbers(struct stand *stand, size_t size, bool are_floats)
{
    uint32_t *words = allocate(stand, size);
    for (size_t i = 0; i < size / 4; i++)
        words[i] = are_floats ? 0x3f000000 + (i % 16 << 21) : i % 5;
    return words;
}

// Takes one of so many choices out of a number.
static uint32_t choose(uint64_t *dice, uint32_t count)
{
    uint32_t choice = *dice % count;
    *dice /= count;
    return choice;
}

static uint64_t dice_of(const struct stand *stand, const struct machine_binding *binding,
                        uint32_t purpose)
{
    uint32_t key[] = {stand->settings >> 8, binding->variable->binding, binding->element, purpose};
    return hash_bytes(key, sizeof(key));
}

static bool has_room(const struct stand *stand, struct error *error)
{
    return stand->allocations.count < BINDING_LIMIT ||
           FAIL(error, ERROR_NO_SUCH_RESOURCE, "The host has no more.");
}

static bool give_uniform(void *context, const struct module_leaf *leaf, uint32_t *cells,
                         struct error *error)
{
    (void)context, (void)error;
    module_set_number(leaf->type, cells, module_number_count(leaf->type) - 1, 2);
    return true;
}

static bool give_buffer(void *context, const struct machine_binding *binding,
                        struct machine_buffer *buffer, struct error *error)
{
    if (binding->element < 8)
        *buffer = (struct machine_buffer){
            allocate_numbers(context, BUFFER_SIZE, binding->variable->binding % 2), BUFFER_SIZE};
    return has_room(context, error);
}

static bool give_range(void *context, uint64_t address, struct machine_buffer *buffer,
                       uint64_t *start, struct error *error)
{
    *start = address - address % 256;
    if (address >= ADDRESS && address % 256 < BUFFER_SIZE)
        *buffer =
            (struct machine_buffer){allocate_numbers(context, BUFFER_SIZE, false), BUFFER_SIZE};
    return has_room(context, error);
}

struct texture {
    struct sampling_texture view;
    struct sampling_sampler sampler;
    struct stand *stand;
};

static struct image *fetch(void *context, struct sampling_slice slice, struct error *error)
{
    static const enum image_storage storages[] = {[SAMPLING_FLOAT] = IMAGE_FLOATS,
                                                  [SAMPLING_UNORM] = IMAGE_BYTES,
                                                  [SAMPLING_SNORM] = IMAGE_FLOATS,
                                                  [SAMPLING_SIGNED] = IMAGE_SIGNED,
                                                  [SAMPLING_UNSIGNED] = IMAGE_UNSIGNED};
    struct texture *texture = context;
    const struct sampling_texture *view = &texture->view;
    REQUIRE(slice.level < view->levels && slice.sample < view->samples &&
            slice.layer < MAXIMUM(view->layers, view->depth));
    struct image *picture = allocate(texture->stand, sizeof(*picture));
    *picture = (struct image){MAXIMUM(view->width >> slice.level, 1),
                              MAXIMUM(view->height >> slice.level, 1), storages[view->encoding],
                              .channels = 4};
    picture->pixels =
        allocate_numbers(texture->stand, image_size(picture), !image_is_integer(picture));
    return has_room(texture->stand, error) ? picture : NULL;
}

// Mostly it has the shape that the shader declares.
static struct sampling_texture make_view(const struct module_type *type, uint64_t dice)
{
    static const enum sampling_shape shapes[] = {SAMPLING_1D,   SAMPLING_2D,        SAMPLING_3D,
                                                 SAMPLING_CUBE, SAMPLING_RECTANGLE, SAMPLING_BUFFER,
                                                 SAMPLING_2D};
    struct sampling_texture view = {.is_arrayed = type->image.is_arrayed, .fetch = fetch};
    view.shape = shapes[choose(&dice, 8) ? type->image.dimension : choose(&dice, 7)];
    bool is_cube = view.shape == SAMPLING_CUBE,
         is_line = view.shape == SAMPLING_1D || view.shape == SAMPLING_BUFFER;
    view.width = 4 + choose(&dice, 4);
    view.height = is_line ? 1 : is_cube ? view.width : 1 + choose(&dice, 6);
    view.depth = view.shape == SAMPLING_3D ? 3 : 1;
    view.layers = (is_cube ? 6 : 1) * (view.is_arrayed ? 2 : 1);
    view.levels = 1 + choose(&dice, 3);
    view.samples = type->image.is_multisampled ? 4 : 1;
    view.encoding = choose(&dice, SAMPLING_UNSIGNED + 1);
    memset(view.bits, view.encoding == SAMPLING_UNORM ? 8 : 16 << choose(&dice, 2),
           1 + choose(&dice, 4));
    view.is_srgb = view.encoding == SAMPLING_UNORM && choose(&dice, 2);
    view.is_depth = type->image.is_depth;
    ARRAY_EACH(swizzle, view.swizzle)
        *swizzle = choose(&dice, SAMPLING_ONE + 1);
    return view;
}

static struct sampling_sampler make_sampler(uint64_t dice)
{
    struct sampling_sampler sampler = {.max_lod = 1000};
    sampler.magnify = choose(&dice, 2);
    sampler.minify = choose(&dice, 2);
    sampler.between_levels = choose(&dice, 2);
    sampler.has_levels = choose(&dice, 4);
    ARRAY_EACH(wrap, sampler.wrap)
        *wrap = choose(&dice, SAMPLING_MIRROR_CLAMP_TO_BORDER + 1);
    sampler.anisotropy = choose(&dice, 4) ? 1 : 8;
    sampler.compares = choose(&dice, 2);
    sampler.comparison = choose(&dice, SAMPLING_ALWAYS + 1);
    sampler.is_unnormalized = !choose(&dice, 8);
    sampler.is_seamless = choose(&dice, 2);
    sampler.reduction = choose(&dice, 5) % (SAMPLING_MAXIMUM + 1);
    sampler.style = choose(&dice, 2);
    return sampler;
}

static bool give_image(void *context, const struct machine_binding *binding,
                       struct machine_image *image, struct error *error)
{
    struct stand *stand = context;
    struct texture *texture = allocate(stand, sizeof(*texture));
    *texture = (struct texture){make_view(binding->type, dice_of(stand, binding, 0)),
                                make_sampler(dice_of(stand, binding, 1)), stand};
    texture->view.context = texture;
    VECTOR_PUSH(&stand->textures, &texture->view);
    *image = (struct machine_image){&texture->view, &texture->sampler};
    return has_room(stand, error);
}

static bool interpolate(void *context, const struct machine_interpolation *request, uint32_t *cells,
                        struct error *error)
{
    (void)context, (void)error;
    REQUIRE(request->cell + request->count <= request->variable->type->cells);
    cells[request->count - 1]++;
    return true;
}

static SpvExecutionModel first_stage(const uint32_t *words, size_t count)
{
    for (size_t at = 5; at + 1 < count; at += MAXIMUM(words[at] >> SpvWordCountShift, 1))
        if ((words[at] & SpvOpCodeMask) == SpvOpEntryPoint)
            return words[at + 1];
    return SpvExecutionModelVertex;
}

static void write_inputs(struct stand *stand)
{
    const struct module *module = stand->module;
    for (const struct module_variable *each = module->variables;
         each < module->variables + module->variable_count; each++) {
        if (each->storage != SpvStorageClassInput || each->built_in != MODULE_NONE)
            continue;
        for (uint32_t thread = 0; thread < MINIMUM(machine_thread_count(stand->machine), 4);
             thread++) {
            const float numbers[] = {(float)thread, 0.3F * (float)thread, -1, 2};
            machine_write(stand->machine, thread, each, 0, 4, (const uint32_t *)numbers);
        }
    }
}

struct stand *stand_create(const uint32_t *words, size_t count, uint32_t settings,
                           struct error *error)
{
    struct stand *stand = memory_allocate(sizeof(*stand));
    struct module_specialization variant = {0, (settings & 0xff) % 24};
    stand->settings = settings;
    stand->module = module_create(&(struct module_options){words, count, first_stage(words, count),
                                                           .specializations = &variant,
                                                           .specialization_count = 1},
                                  error);
    struct machine_options options = {
        {stand, give_uniform, give_buffer, give_image, give_range, interpolate, NULL},
        .step_limit = STEP_LIMIT,
        .checks = settings >> 8 & 7 ? FINDING_ALL : 0,
        .jitter = settings >> 11 & 7 ? 0 : settings,
    };
    if (!stand->module || !(stand->machine = machine_create(stand->module, &options, error))) {
        stand_destroy(stand);
        return NULL;
    }
    machine_begin(stand->machine,
                  &(struct machine_group){.count = {1, 1, 1}, .is_reversible = true});
    write_inputs(stand);
    return stand;
}

struct stand *stand_create_watched(void)
{
    static input_list files;
    REQUIRE(files.count || target_add_files(&files, BUILT_FOLDER, "watched.comp.spv"));
    struct stand *stand = stand_create((const uint32_t *)files.items->data, files.items->size / 4,
                                       0x901, &(struct error){0});
    REQUIRE(stand);
    return stand;
}

void stand_destroy(struct stand *stand)
{
    machine_destroy(stand->machine);
    module_destroy(stand->module);
    VECTOR_EACH(texture, &stand->textures)
        sampling_texture_release(*texture);
    VECTOR_EACH(allocation, &stand->allocations)
        free(*allocation);
    VECTOR_RELEASE(&stand->textures);
    VECTOR_RELEASE(&stand->allocations);
    free(stand);
}
