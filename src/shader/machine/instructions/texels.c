// Turns each thread's image operands into a request of sampling.h.
#include "shader/machine/instructions/image_access.h"

static uint32_t cell_of(const struct machine *machine, struct operand operand, uint32_t index,
                        size_t lane)
{
    return operand_row(machine, operand, index)[lane];
}

static float float_of(const struct machine *machine, struct operand operand, uint32_t index,
                      size_t lane)
{
    return number_float(cell_of(machine, operand, index, lane));
}

static struct binding *binding_of(struct machine *machine, uint32_t handle, size_t lane)
{
    return bindings_image(machine, machine_row(machine, handle + HANDLE_VARIABLE)[lane],
                          machine_row(machine, handle + HANDLE_OFFSET)[lane]);
}

static void give(struct machine *machine, const struct operation *operation, size_t lane,
                 const uint32_t words[4])
{
    for (uint32_t i = 0; i < operation->count; i++)
        operand_row(machine, operation->result, i)[lane] = words[i];
}

static bool has_floats(const struct image_access *access)
{
    const struct module_type *type = access->type;
    return (type->kind == MODULE_IMAGE ? type : type->element)->element->kind == MODULE_FLOAT;
}

// What GL reads from a texture that is incomplete.
static union sampling_texel opaque_black(const struct image_access *access)
{
    return (union sampling_texel){.words[3] = has_floats(access) ? number_cell(1) : 1};
}

static float coordinate_of(const struct machine *machine, const struct image_access *access,
                           uint32_t axis, size_t lane)
{
    float value = float_of(machine, access->coordinates, axis, lane);
    return access->is_projective
               ? value / float_of(machine, access->coordinates, access->dimensions, lane)
               : value;
}

// One thread's request after another's. What they share is worked out once.
struct asker {
    struct sampling_request request;
    struct machine_image pair;
    size_t last; // the lane before, or SIZE_MAX
    bool has_layer;
};

static struct asker begin_asking(const struct image_access *access, bool has_layer)
{
    return (struct asker){
        .request = {.has_lod = !access->is_implicit && !access->dx.bits,
                    .is_implicit = access->is_implicit,
                    .has_min_lod = access->min_lod.bits,
                    .has_reference = access->reference.bits,
                    .has_offsets = access->offsets.bits},
        .last = SIZE_MAX,
        .has_layer = has_layer && access->type->image.is_arrayed && !access->is_projective,
    };
}

static void find_pair(struct machine *machine, const struct image_access *access,
                      struct asker *asker, size_t lane)
{
    bool is_same = asker->last != SIZE_MAX;
    for (uint32_t i = 0; is_same && i < 2 * HANDLE_CELLS; i++) {
        const uint32_t *row = machine_row(machine, access->handle + i);
        is_same = row[lane] == row[asker->last];
    }
    if (!is_same)
        asker->pair = (struct machine_image){
            binding_of(machine, access->handle, lane)->image.texture,
            binding_of(machine, access->handle + HANDLE_CELLS, lane)->image.sampler,
        };
}

static void take_optional_operands(const struct machine *machine, const struct image_access *access,
                                   struct sampling_request *request, size_t lane)
{
    request->lod = float_of(machine, access->lod, 0, lane);
    request->bias = float_of(machine, access->bias, 0, lane);
    request->min_lod = float_of(machine, access->min_lod, 0, lane);
    request->reference = float_of(machine, access->reference, 0, lane);
    request->component = cell_of(machine, access->component, 0, lane) % 4;
    if (access->is_projective)
        request->reference /= float_of(machine, access->coordinates, access->dimensions, lane);
    for (uint32_t axis = 0; access->offset.bits && axis < access->dimensions; axis++)
        request->offset[axis] = cell_of(machine, access->offset, axis, lane);
    for (uint32_t axis = 0; access->dx.bits && !access->is_implicit && axis < access->dimensions;
         axis++) {
        request->dx[axis] = float_of(machine, access->dx, axis, lane);
        request->dy[axis] = float_of(machine, access->dy, axis, lane);
    }
    for (uint32_t i = 0; request->has_offsets && i < 4 * 2; i++)
        request->offsets[i / 2][i % 2] = cell_of(machine, access->offsets, i, lane);
}

static void ask_for(struct machine *machine, const struct image_access *access, struct asker *asker,
                    size_t lane)
{
    struct sampling_request *request = &asker->request;
    size_t corner = machine_quad_origin(machine, lane);
    bool is_new_quad = access->is_implicit && (lane ^ asker->last) >= 4;
    find_pair(machine, access, asker, lane);
    for (uint32_t axis = 0; axis < access->dimensions; axis++) {
        request->coordinates[axis] = coordinate_of(machine, access, axis, lane);
        if (is_new_quad) {
            float origin = coordinate_of(machine, access, axis, corner);
            request->dx[axis] = coordinate_of(machine, access, axis, corner + 1) - origin;
            float other = coordinate_of(machine, access, axis, corner ^ 2);
            request->dy[axis] = corner & 2 ? origin - other : other - origin;
        }
    }
    if (asker->has_layer)
        request->layer = float_of(machine, access->coordinates, access->dimensions, lane);
    if (access->has_more)
        take_optional_operands(machine, access, request, lane);
    asker->last = lane;
}

static bool read_filtered(struct machine *machine, const struct asker *asker, bool gathers,
                          union sampling_texel *texel, struct error *error)
{
    struct machine_image pair = asker->pair;
    const struct sampling_request *request = &asker->request;
    struct sampling_request disturbed;
    if (machine->options.jitter) {
        disturbed = *request;
        jitter_request(machine, pair, &disturbed);
        request = &disturbed;
    }
    if (gathers)
        return sampling_gather(pair.texture, pair.sampler, request, texel, error);
    if (!sampling_sample(pair.texture, pair.sampler, request, texel, error))
        return false;
    if (machine->options.jitter)
        jitter_texel(machine, pair, texel);
    return true;
}

static void filter(struct machine *machine, const struct operation *operation, bool gathers)
{
    const struct image_access *access = operation->data;
    const union sampling_texel black = opaque_black(access);
    struct asker asker = begin_asking(access, true);
    struct error error;
    error.code = ERROR_NONE;
    LANE_EACH(lane, machine) {
        union sampling_texel texel = black;
        ask_for(machine, access, &asker, lane);
        if (asker.pair.texture && asker.pair.sampler) {
            if (!machine_accept(machine, read_filtered(machine, &asker, gathers, &texel, &error),
                                &error))
                return;
            // Under GL's depth mode of alpha, Mesa still gives GLSL 1.30's float its comparison.
            if (asker.request.has_reference && operation->count == 1 &&
                asker.pair.texture->swizzle[0] == SAMPLING_ZERO &&
                asker.pair.texture->swizzle[3] == SAMPLING_RED)
                texel.words[0] = texel.words[3];
        } else if (gathers) {
            uint32_t word = black.words[asker.request.component];
            texel = (union sampling_texel){.words = {word, word, word, word}};
        }
        give(machine, operation, lane, texel.words);
    }
}

void texels_sample(struct machine *machine, const struct operation *operation)
{
    filter(machine, operation, false);
}

void texels_gather(struct machine *machine, const struct operation *operation)
{
    filter(machine, operation, true);
}

void texels_query_lod(struct machine *machine, const struct operation *operation)
{
    struct asker asker = begin_asking(operation->data, false);
    LANE_EACH(lane, machine) {
        union sampling_texel answer = {0};
        ask_for(machine, operation->data, &asker, lane);
        if (asker.pair.texture && asker.pair.sampler)
            sampling_query_lod(asker.pair.texture, asker.pair.sampler, &asker.request,
                               answer.floats);
        give(machine, operation, lane, answer.words);
    }
}

void texels_query_size(struct machine *machine, const struct operation *operation)
{
    const struct image_access *access = operation->data;
    LANE_EACH(lane, machine) {
        const struct sampling_texture *texture =
            binding_of(machine, access->handle, lane)->image.texture;
        uint32_t answer[4] = {0};
        if (texture && operation->numbers[0] == SpvOpImageQueryLevels)
            answer[0] = texture->levels;
        else if (texture && operation->numbers[0] == SpvOpImageQuerySamples)
            answer[0] = texture->samples;
        else if (texture)
            sampling_query_size(texture, cell_of(machine, access->lod, 0, lane), answer);
        give(machine, operation, lane, answer);
    }
}

static struct sampling_address make_address(const struct machine *machine,
                                            const struct image_access *access, size_t lane)
{
    uint32_t numbers[3] = {0};
    for (uint32_t axis = 0; axis < access->dimensions; axis++)
        numbers[axis] = cell_of(machine, access->coordinates, axis, lane) +
                        cell_of(machine, access->offset, axis, lane);
    if (access->type->image.is_arrayed && access->dimensions < 3)
        numbers[2] = cell_of(machine, access->coordinates, access->dimensions, lane);
    for (uint32_t axis = 0; access->type->image.dimension == SpvDimSubpassData && axis < 3; axis++)
        numbers[axis] += machine->pixels[lane][axis];
    return (struct sampling_address){numbers[0], numbers[1], numbers[2],
                                     cell_of(machine, access->lod, 0, lane),
                                     cell_of(machine, access->sample, 0, lane)};
}

static void report_outside(struct machine *machine, const struct binding *binding,
                           struct sampling_address address, size_t lane, const char *verb)
{
    struct finding *finding = findings_add_here(machine, FINDING_OUT_OF_BOUNDS, lane);
    const struct sampling_texture *texture = binding->image.texture;
    if (!finding)
        return;
    uint32_t size[4];
    sampling_query_size(texture, address.level, size);
    bool is_line = texture->shape == SAMPLING_1D || texture->shape == SAMPLING_BUFFER;
    if (texture->is_missing)
        findings_describe(finding, "a thread %s '%.80s', to which nothing usable is bound", verb,
                          binding->name);
    else if ((uint32_t)address.level >= texture->levels)
        findings_describe(finding, "a thread %s level %d of '%.80s', which has %u", verb,
                          address.level, binding->name, texture->levels);
    else if ((uint32_t)address.sample >= texture->samples)
        findings_describe(finding, "a thread %s sample %d of '%.80s', which has %u", verb,
                          address.sample, binding->name, texture->samples);
    else if (is_line && (uint32_t)address.x >= size[0])
        findings_describe(finding, "a thread %s texel %d of '%.80s', which has %u", verb, address.x,
                          binding->name, size[0]);
    else if (!is_line && ((uint32_t)address.x >= size[0] || (uint32_t)address.y >= size[1]))
        findings_describe(finding, "a thread %s texel %d,%d of '%.80s', which is %ux%u", verb,
                          address.x, address.y, binding->name, size[0], size[1]);
    else
        findings_describe(finding, "a thread %s layer %d of '%.80s', which has no such layer", verb,
                          address.layer, binding->name);
}

// Whole workgroups seldom fit an image. Shaders leave the threads that overhang it to the APIs,
// which drop their writes.
static bool is_overhang(const struct machine *machine, const struct sampling_texture *texture,
                        struct sampling_address address)
{
    if (machine->module->stage != SpvExecutionModelGLCompute ||
        (uint32_t)address.level >= texture->levels || (uint32_t)address.sample >= texture->samples)
        return false;
    uint32_t size[4];
    sampling_query_size(texture, address.level, size);
    if (texture->shape == SAMPLING_1D || texture->shape == SAMPLING_BUFFER)
        size[1] = 1;
    if (texture->shape != SAMPLING_3D)
        size[2] = texture->layers;
    const uint32_t place[] = {address.x, address.y, address.layer};
    for (size_t axis = 0; axis < 3; axis++) {
        uint32_t group = machine->module->local_size[axis];
        if (place[axis] / group > (size[axis] - 1) / group)
            return false;
    }
    return true;
}

static bool settle(struct machine *machine, enum sampling_status status, const struct error *error,
                   const struct binding *binding, struct sampling_address address, size_t lane,
                   const char *verb)
{
    if (status == SAMPLING_OUTSIDE && !is_overhang(machine, binding->image.texture, address))
        report_outside(machine, binding, address, lane, verb);
    machine_accept(machine, status != SAMPLING_FAILED, error);
    return status == SAMPLING_DONE;
}

// For races, a texel stands for four bytes of its picture, whatever its size.
static struct access_target target_of(const struct binding *binding, const struct image *picture,
                                      size_t index)
{
    return (struct access_target){(const uint32_t *)picture->pixels + index, sizeof(uint32_t),
                                  binding, binding->variable, index};
}

static size_t texel_size(const struct image *picture)
{
    return picture->storage == IMAGE_BYTES ? 4 : 16;
}

void texels_read(struct machine *machine, const struct operation *operation)
{
    const struct image_access *access = operation->data;
    struct error error;
    error.code = ERROR_NONE;
    LANE_EACH(lane, machine) {
        const struct binding *binding = binding_of(machine, access->handle, lane);
        struct sampling_texture *texture = binding->image.texture;
        struct sampling_address address = make_address(machine, access, lane);
        union sampling_texel texel =
            access->type->image.is_storage ? (union sampling_texel){0} : opaque_black(access);
        struct image *picture;
        size_t index;
        if (texture &&
            settle(machine, sampling_read(texture, address, &texel, &error), &error, binding,
                   address, lane, "reads") &&
            binding->is_written && machine_looks_for(machine, FINDING_RACE) &&
            sampling_locate(texture, address, &picture, &index, &error) == SAMPLING_DONE) {
            struct access_target target = target_of(binding, picture, index);
            races_access(machine, lane, ACCESS_READ, &target);
        }
        if (machine->failure.code)
            return;
        give(machine, operation, lane, texel.words);
    }
}

// Only the channels that the format has can matter.
static union sampling_texel texel_to_write(struct machine *machine,
                                           const struct image_access *access, size_t lane,
                                           const struct image *picture)
{
    union sampling_texel texel = opaque_black(access);
    for (uint32_t i = 0; i < access->texel_count; i++) {
        texel.words[i] = cell_of(machine, access->texel, i, lane);
        if (i >= picture->channels || !machine->checks)
            continue;
        uint32_t taint =
            machine->has_taint ? machine_taints(machine, access->texel.cell + i)[lane] : 0;
        if (taint)
            taint_report(machine, lane, taint, "is written to an image");
        if (has_floats(access) && !number_is_finite(texel.words[i], 32))
            findings_note_escape(machine, lane);
    }
    return texel;
}

void texels_write(struct machine *machine, const struct operation *operation)
{
    const struct image_access *access = operation->data;
    struct error error;
    error.code = ERROR_NONE;
    LANE_EACH(lane, machine) {
        const struct binding *binding = binding_of(machine, access->handle, lane);
        struct sampling_texture *texture = binding->image.texture;
        struct sampling_address address = make_address(machine, access, lane);
        struct image *picture;
        size_t index;
        if (!texture || machine->now.threads[lane].is_helper || machine->failure.code ||
            !settle(machine, sampling_locate(texture, address, &picture, &index, &error), &error,
                    binding, address, lane, "writes"))
            continue;
        // The write is made, taken back, and made again where it is kept for going back.
        size_t size = texel_size(picture);
        uint8_t *bytes = (uint8_t *)picture->pixels + index * size, before[16], after[16];
        union sampling_texel texel = texel_to_write(machine, access, lane, picture);
        memcpy(before, bytes, size);
        sampling_write(texture, address, &texel, &error);
        memcpy(after, bytes, size);
        memcpy(bytes, before, size);
        buffer_change(machine, (struct machine_buffer){picture->pixels, image_size(picture)},
                      index * size, after, size, lane, false);
        struct access_target target = target_of(binding, picture, index);
        if (machine_looks_for(machine, FINDING_RACE))
            races_access(machine, lane,
                         memcmp(before, after, size) ? ACCESS_WRITE : ACCESS_SILENT_WRITE, &target);
    }
}

bool texels_follow(struct machine *machine, uint32_t pointer, size_t lane,
                   struct atomic_place *place)
{
    const struct binding *binding = binding_of(machine, pointer, lane);
    struct sampling_address address = {
        .x = machine_row(machine, pointer + TEXEL_X)[lane],
        .y = machine_row(machine, pointer + TEXEL_Y)[lane],
        .layer = machine_row(machine, pointer + TEXEL_LAYER)[lane],
        .sample = machine_row(machine, pointer + TEXEL_SAMPLE)[lane],
    };
    struct image *picture;
    size_t index;
    struct error error;
    error.code = ERROR_NONE;
    if (!binding->image.texture || machine->failure.code ||
        !settle(machine, sampling_locate(binding->image.texture, address, &picture, &index, &error),
                &error, binding, address, lane, "uses an atomic on"))
        return false;
    *place = (struct atomic_place){
        .bytes = (uint8_t *)picture->pixels + index * texel_size(picture),
        .whole = {picture->pixels, image_size(picture)},
        .target = target_of(binding, picture, index),
    };
    return true;
}
