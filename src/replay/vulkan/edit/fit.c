#include "replay/vulkan/edit/fit.h"

#include <inttypes.h>
#include <stdio.h>

#include "calls/enums.h"

enum {
    LOCATION_LIMIT = 64,
    NESTING_LIMIT = 8,
};

struct fitter {
    const struct stages *stages;
    const struct opened_stage *stage;
    const char *file;
    struct error *error;
};

#define REFUSE(fitter, format, ...) \
    FAIL((fitter)->error, ERROR_BAD_EDIT, "%s: " format, (fitter)->file, ##__VA_ARGS__)

static bool suits(const struct spirv *module, enum interface_kind kind,
                  struct spirv_instruction image, VkDescriptorType type)
{
    if (image.opcode == SpvOpTypeArray || image.opcode == SpvOpTypeRuntimeArray)
        image = spirv_definition(module, spirv_word(image, 2));
    bool is_combined = image.opcode == SpvOpTypeSampledImage;
    if (is_combined)
        image = spirv_definition(module, spirv_word(image, 2));
    bool is_stored = kind == INTERFACE_STORAGE_HANDLE;
    if (kind == INTERFACE_UNIFORM_BLOCK)
        return type == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER ||
               type == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC || descriptor_is_inline(type);
    if (kind == INTERFACE_STORAGE_BLOCK)
        return type == VK_DESCRIPTOR_TYPE_STORAGE_BUFFER ||
               type == VK_DESCRIPTOR_TYPE_STORAGE_BUFFER_DYNAMIC;
    if (image.opcode != SpvOpTypeImage)
        return image.opcode == SpvOpTypeSampler && descriptor_has_sampler(type);
    if (spirv_word(image, 3) == SpvDimBuffer)
        return type == (is_stored ? VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER
                                  : VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER);
    if (spirv_word(image, 3) == SpvDimSubpassData)
        return type == VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT;
    return is_stored     ? type == VK_DESCRIPTOR_TYPE_STORAGE_IMAGE
           : is_combined ? type == VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER
                         : descriptor_is_sampled(type);
}

static struct spirv_instruction held_by(const struct spirv *module, uint32_t variable)
{
    uint32_t pointer = spirv_word(spirv_definition(module, variable), 1);
    return spirv_definition(module, spirv_word(spirv_definition(module, pointer), 3));
}

static uint32_t length_of(const struct spirv *module, struct spirv_instruction type)
{
    struct spirv_instruction length = spirv_definition(module, spirv_word(type, 3));
    return type.opcode == SpvOpTypeArray && length.opcode == SpvOpConstant ? spirv_word(length, 3)
                                                                           : 1;
}

static const VkDescriptorSetLayoutBinding *find_binding(const struct object *layout, uint32_t set,
                                                        uint32_t number)
{
    const struct object *found = descriptors_layout(layout, set);
    const VkDescriptorSetLayoutCreateInfo *info = found ? found->info : NULL;
    for (uint32_t i = 0; info && info->pBindings && i < info->bindingCount; i++)
        if (info->pBindings[i].binding == number && info->pBindings[i].descriptorCount)
            return &info->pBindings[i];
    return NULL;
}

static bool check_descriptor(const struct fitter *fitter, const struct interface_variable *used,
                             struct spirv_instruction type)
{
    const struct spirv *module = &fitter->stage->module;
    const VkDescriptorSetLayoutBinding *binding =
        find_binding(fitter->stages->layout, used->set, used->binding);
    char place[160];
    (void)snprintf(place, sizeof(place), "%.80s%sset %" PRIu32 ", binding %" PRIu32, used->name,
                   *used->name ? " at " : "", used->set, used->binding);
    if (!binding)
        return REFUSE(fitter, "it uses %s, which the pipeline's layout does not have.", place);
    if (!(binding->stageFlags & fitter->stage->bit))
        return REFUSE(fitter, "it uses %s, which the pipeline's layout keeps from the %s stage.",
                      place, stages_name(fitter->stage->bit));
    if (!suits(module, used->kind, type, binding->descriptorType))
        return REFUSE(fitter, "it uses %s as another kind of thing than the layout's %s.", place,
                      enum_name("VkDescriptorType", VALUE_ENUM, binding->descriptorType)
                          ?: "descriptor");
    uint32_t length = length_of(module, type);
    return length <= binding->descriptorCount ||
           REFUSE(fitter, "it uses %s as %" PRIu32 " descriptors, and the layout has %" PRIu32 ".",
                  place, length, binding->descriptorCount);
}

static bool check_descriptors(const struct fitter *fitter, const struct interface_variable *used)
{
    const struct spirv *module = &fitter->stage->module;
    for (struct spirv_instruction each = {0}; spirv_next(module, &each);) {
        uint32_t id = spirv_word(each, 2);
        if (each.opcode == SpvOpVariable &&
            spirv_is_decorated(module, id, SPIRV_WHOLE, SpvDecorationBinding) &&
            spirv_decoration(module, id, SPIRV_WHOLE, SpvDecorationBinding) == used->binding &&
            spirv_decoration(module, id, SPIRV_WHOLE, SpvDecorationDescriptorSet) == used->set &&
            !check_descriptor(fitter, used, held_by(module, id)))
            return false;
    }
    return true;
}

// A shader may declare more of the push constants than its stage is given, and not read them.
static bool reads_offset(const struct spirv *module, uint32_t block, uint64_t offset)
{
    uint32_t member = 0, start = 0;
    for (uint32_t i = 0; i + 2 < spirv_definition(module, block).count; i++) {
        uint32_t each = spirv_decoration(module, block, i, SpvDecorationOffset);
        if (each >= start && each <= offset) {
            member = i;
            start = each;
        }
    }
    for (struct spirv_instruction each = {0}; spirv_next(module, &each);) {
        bool is_chain = each.opcode == SpvOpAccessChain || each.opcode == SpvOpInBoundsAccessChain;
        struct spirv_instruction base = spirv_definition(module, spirv_word(each, 3));
        if ((is_chain || each.opcode == SpvOpLoad) && base.opcode == SpvOpVariable &&
            spirv_word(base, 3) == SpvStorageClassPushConstant &&
            (!is_chain || spirv_word(spirv_definition(module, spirv_word(each, 4)), 3) == member))
            return true;
    }
    return false;
}

static bool check_constants(const struct fitter *fitter, const struct interface_variable *used)
{
    const VkPipelineLayoutCreateInfo *layout =
        fitter->stages->layout ? fitter->stages->layout->info : NULL;
    VkPushConstantRange range = {0};
    for (uint32_t i = 0;
         layout && layout->pPushConstantRanges && i < layout->pushConstantRangeCount; i++)
        if (layout->pPushConstantRanges[i].stageFlags & fitter->stage->bit)
            range = layout->pPushConstantRanges[i];
    if (!range.size)
        return REFUSE(fitter,
                      "it uses push constants, and the pipeline's layout gives the %s stage "
                      "none.",
                      stages_name(fitter->stage->bit));
    field_list fields = {0};
    reflect_type_fields(&fitter->stage->module, used->type, false, 0, UINT32_MAX, &fields);
    bool fits = true;
    VECTOR_EACH(field, &fields) {
        uint64_t end = field->offset + (field->columns - 1U) * field->column_stride +
                       (field->rows - 1U) * field->row_stride + value_size(field->type);
        ARRAY_EACH(dimension, field->dimensions)
            end += (MAXIMUM(dimension->count, 1) - 1) * dimension->stride;
        if (fits && (field->offset < range.offset || end > (uint64_t)range.offset + range.size) &&
            reads_offset(&fitter->stage->module, used->type, field->offset))
            fits =
                REFUSE(fitter,
                       "its push constant %s is in bytes %" PRIu64 " to %" PRIu64
                       ", and the pipeline's layout gives the %s stage %" PRIu32 " to %" PRIu32 ".",
                       field->name, field->offset, end - 1, stages_name(fitter->stage->bit),
                       range.offset, range.offset + range.size - 1);
    }
    VECTOR_RELEASE(&fields);
    return fits;
}

// A stage's inputs or outputs.
struct locations {
    uint8_t components[LOCATION_LIMIT]; // a bit for each
    bool is_integer[LOCATION_LIMIT];
};

// Returns the location after it.
static uint32_t occupy(const struct spirv *module, struct spirv_instruction type, uint32_t location,
                       uint32_t component, unsigned depth, struct locations *found)
{
    uint32_t id = spirv_word(type, 1);
    struct spirv_instruction inner = spirv_definition(module, spirv_word(type, 2));
    if (location >= LOCATION_LIMIT || depth > NESTING_LIMIT)
        return LOCATION_LIMIT;
    if (type.opcode == SpvOpTypeArray || type.opcode == SpvOpTypeMatrix) {
        uint32_t count =
            type.opcode == SpvOpTypeMatrix ? spirv_word(type, 3) : length_of(module, type);
        for (uint32_t i = 0; i < MINIMUM(count, LOCATION_LIMIT); i++)
            location = occupy(module, inner, location, component, depth + 1, found);
        return location;
    }
    if (type.opcode == SpvOpTypeStruct) {
        for (uint32_t i = 0; i + 2 < type.count && i < LOCATION_LIMIT; i++) {
            if (spirv_is_decorated(module, id, i, SpvDecorationBuiltIn))
                continue;
            if (spirv_is_decorated(module, id, i, SpvDecorationLocation))
                location = spirv_decoration(module, id, i, SpvDecorationLocation);
            location =
                occupy(module, spirv_definition(module, type.words[i + 2]), location,
                       spirv_decoration(module, id, i, SpvDecorationComponent), depth + 1, found);
        }
        return location;
    }
    bool is_vector = type.opcode == SpvOpTypeVector;
    struct spirv_instruction number = is_vector ? inner : type;
    uint32_t count = MINIMUM(is_vector ? spirv_word(type, 3) : 1, 4)
                     << (spirv_word(number, 2) == 64);
    for (uint32_t bits = ((1U << count) - 1) << component % 4; bits && location < LOCATION_LIMIT;
         bits >>= 4, location++) {
        found->components[location] |= bits & 0xf;
        found->is_integer[location] = number.opcode == SpvOpTypeInt;
    }
    return location;
}

static bool is_read(const struct opened_stage *stage, uint32_t location)
{
    VECTOR_EACH(used, &stage->variables)
        if (used->kind == INTERFACE_INPUT && used->binding == location)
            return true;
    return false;
}

static struct locations locations_of(const struct opened_stage *stage, SpvStorageClass class)
{
    const struct spirv *module = &stage->module;
    VkShaderStageFlags arrayed =
        VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT |
        (class == SpvStorageClassOutput
             ? VK_SHADER_STAGE_MESH_BIT_EXT
             : VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT | VK_SHADER_STAGE_GEOMETRY_BIT);
    struct locations found = {0};
    for (struct spirv_instruction each = {0}; spirv_next(module, &each);) {
        uint32_t id = spirv_word(each, 2);
        if (each.opcode != SpvOpVariable || spirv_word(each, 3) != class ||
            spirv_is_decorated(module, id, SPIRV_WHOLE, SpvDecorationBuiltIn))
            continue;
        uint32_t location = spirv_decoration(module, id, SPIRV_WHOLE, SpvDecorationLocation);
        if (class == SpvStorageClassInput && !is_read(stage, location))
            continue;
        struct spirv_instruction type = held_by(module, id);
        if (stage->bit & arrayed && type.opcode == SpvOpTypeArray &&
            !spirv_is_decorated(module, id, SPIRV_WHOLE, SpvDecorationPatch))
            type = spirv_definition(module, spirv_word(type, 2));
        occupy(module, type, location,
               spirv_decoration(module, id, SPIRV_WHOLE, SpvDecorationComponent), 0, &found);
    }
    return found;
}

static bool check_link(const struct fitter *fitter, const struct opened_stage *from)
{
    const struct opened_stage *to = from + 1;
    struct locations given = locations_of(from, SpvStorageClassOutput);
    struct locations taken = locations_of(to, SpvStorageClassInput);
    for (unsigned i = 0; i < LOCATION_LIMIT; i++)
        if (taken.components[i] & ~given.components[i] ||
            (taken.components[i] && taken.is_integer[i] != given.is_integer[i]))
            return REFUSE(fitter, "the %s stage reads location %u, which the %s stage %s.",
                          stages_name(to->bit), i, stages_name(from->bit),
                          given.components[i] ? "writes as another type" : "does not write");
    return true;
}

static bool check_attributes(const struct fitter *fitter)
{
    const struct blueprint *blueprint = &fitter->stages->blueprint;
    const VkPipelineVertexInputStateCreateInfo *input = blueprint->info.pVertexInputState;
    if (!input || blueprint_is_dynamic(blueprint, VK_DYNAMIC_STATE_VERTEX_INPUT_EXT))
        return true;
    bool is_given[LOCATION_LIMIT + 1] = {0};
    for (uint32_t i = 0;
         input->pVertexAttributeDescriptions && i < input->vertexAttributeDescriptionCount; i++) {
        const VkVertexInputAttributeDescription *given = &input->pVertexAttributeDescriptions[i];
        if (given->location >= LOCATION_LIMIT)
            continue;
        is_given[given->location] = true;
        // Three or four doubles fill two locations.
        is_given[given->location + 1] |= given->format >= VK_FORMAT_R64G64B64_UINT &&
                                         given->format <= VK_FORMAT_R64G64B64A64_SFLOAT;
    }
    // A matrix or an array reads a location for each column or element.
    struct locations taken = locations_of(fitter->stage, SpvStorageClassInput);
    for (unsigned i = 0; i < LOCATION_LIMIT; i++)
        if (taken.components[i] && !is_given[i])
            return REFUSE(fitter,
                          "it reads location %u, where the pipeline has no vertex attribute.", i);
    return true;
}

bool fit_check(const struct stages *stages, VkShaderStageFlagBits bit, const char *file,
               struct error *error)
{
    size_t index = 0;
    while (index < stages->count && stages->all[index].bit != bit)
        index++;
    struct fitter fitter = {stages, &stages->all[index], file, error};
    if (index == stages->count)
        return REFUSE(&fitter, "it is past the limits of the SPIR-V that Drawscope can read.");
    VECTOR_EACH(used, &fitter.stage->variables)
        if (used->kind != INTERFACE_INPUT &&
            !(used->kind == INTERFACE_PUSH_CONSTANTS ? check_constants : check_descriptors)(&fitter,
                                                                                            used))
            return false;
    return (bit != VK_SHADER_STAGE_VERTEX_BIT || check_attributes(&fitter)) &&
           (!index || check_link(&fitter, fitter.stage - 1)) &&
           (index + 1 == stages->count || check_link(&fitter, fitter.stage));
}
