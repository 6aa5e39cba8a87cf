// The shaders of each stage, with the constants and the descriptors that they use.
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "replay/vulkan/pipeline/sections.h"
#include "replay/vulkan/pipeline/stage.h"
#include "vulkan/pipeline.h"

enum {
    // Of a larger array of descriptors, only those that are set are shown.
    FULL_ARRAY_LIMIT = 16,
    NAME_SIZE = 320,
};

struct shader {
    struct sections *sections;
    struct stage stage;
    unsigned bit;
    struct object *pipeline;
};

// One element of a variable's binding.
struct element {
    const struct interface_variable *variable;
    const struct bound_set *set;
    const struct descriptor_binding *binding; // NULL if no set that is bound has it
    uint32_t index;
    char name[NAME_SIZE];
};

typedef void element_writer(struct shader *shader, const struct element *element);

static void each_element(struct shader *shader, enum interface_kind kind, element_writer *write)
{
    VECTOR_EACH(variable, &shader->stage.variables) {
        if (variable->kind != kind)
            continue;
        struct element element = {.variable = variable};
        const struct descriptor_binding *binding = element.binding =
            stage_binding(shader->sections->replay, shader->bit, variable, &element.set);
        uint32_t count = binding && !descriptor_is_inline(binding->type) ? binding->count : 1;
        int length = *variable->name
                         ? snprintf(element.name, NAME_SIZE, "%.256s", variable->name)
                         : snprintf(element.name, NAME_SIZE, "set_%" PRIu32 "_binding_%" PRIu32,
                                    variable->set, variable->binding);
        for (; element.index < count; element.index++) {
            if (count > 1)
                (void)snprintf(element.name + length, NAME_SIZE - (size_t)length, "[%" PRIu32 "]",
                               element.index);
            if (count <= FULL_ARRAY_LIMIT || binding->slots[element.index].is_set)
                write(shader, &element);
        }
    }
}

static void write_members(struct shader *shader, const struct element *element)
{
    bool is_uniform = element->variable->kind == INTERFACE_UNIFORM_BLOCK;
    const struct descriptor_binding *binding = element->binding;
    struct bytes contents = {0};
    struct range range = {0};
    field_list fields = {0};
    struct object *buffer = binding && descriptor_is_buffer(binding->type)
                                ? execution_buffer(element->set, binding, element->index, &range)
                                : NULL;
    reflect_type_fields(&shader->stage.module, element->variable->type, !is_uniform, 0,
                        buffer ? range.end - range.start : UINT64_MAX, &fields);
    if (buffer)
        contents = sections_read(shader->sections, buffer, range,
                                 is_uniform ? reflect_fields_end(&fields, TREE_BLOCK_BYTES)
                                            : TREE_BLOCK_BYTES);
    for (uint32_t i = 0; binding && descriptor_is_inline(binding->type) && i < binding->count; i++)
        bytes_append(&contents, &(uint32_t){(uint32_t)binding->slots[i].offset}, sizeof(uint32_t));
    char prefix[NAME_SIZE + 1];
    (void)snprintf(prefix, sizeof(prefix), "%s.", element->name);
    if (!tree_abridge_block(shader->sections->tree, element->name, &contents))
        tree_fields(shader->sections->tree, is_uniform ? prefix : "", &fields, &contents,
                    is_uniform ? UINT32_MAX : TREE_STORAGE_ELEMENTS);
    VECTOR_RELEASE(&fields);
    bytes_release(&contents);
}

static void write_push_constants(struct shader *shader, const struct interface_variable *variable)
{
    const uint8_t *pushed = shader->sections->merged->bindings->constants[shader->bit];
    field_list fields = {0};
    char prefix[NAME_SIZE];
    (void)snprintf(prefix, sizeof(prefix), "%.256s.", *variable->name ? variable->name : "push");
    reflect_type_fields(&shader->stage.module, variable->type, false, 0, UINT64_MAX, &fields);
    tree_fields(shader->sections->tree, prefix, &fields,
                &(struct bytes){(uint8_t *)pushed, .size = MERGED_CONSTANT_BYTES}, UINT32_MAX);
    VECTOR_RELEASE(&fields);
}

static bool is_written(const struct shader *shader, const struct interface_variable *variable)
{
    VECTOR_EACH(written, pipeline_written(shader->pipeline))
        if (written->set == PIPELINE_ANY_SET ||
            (written->set == variable->set && written->binding == variable->binding))
            return variable->kind == INTERFACE_STORAGE_BLOCK ||
                   variable->kind == INTERFACE_STORAGE_HANDLE;
    return false;
}

static void write_sampler(struct sections *sections, const struct element *element)
{
    const struct descriptor_binding *binding = element->binding;
    const struct object *sampler = binding->fixed_samplers
                                       ? OBJECT(binding->fixed_samplers[element->index])
                                       : binding->slots[element->index].sampler;
    sections_object(sections, "sampler", 0, sampler);
    if (sampler && sampler->info)
        sections_structure(sections, &shape_VkSamplerCreateInfo, sampler->info);
}

static void write_slot(struct shader *shader, const struct element *element)
{
    struct sections *sections = shader->sections;
    struct tree *tree = sections->tree;
    VkDescriptorType type = element->binding->type;
    const struct descriptor *slot = &element->binding->slots[element->index];
    unsigned flags = is_written(shader, element->variable) ? TREE_WRITTEN : 0;
    tree_enumerant(tree, "descriptor", TREE_USUAL, "VkDescriptorType", type);
    if (descriptor_is_buffer(type) || descriptor_is_texels(type)) {
        struct range range = {0};
        struct object *buffer =
            execution_buffer(element->set, element->binding, element->index, &range);
        // A uniform block's members say all that matters of its contents.
        enum pipeline_detail detail = tree->detail;
        if (element->variable->kind == INTERFACE_UNIFORM_BLOCK)
            tree->detail = DETAIL_SHOWN;
        sections_buffer(sections, buffer, range.start, range.end - range.start, flags);
        tree->detail = detail;
    }
    if (slot->resource && slot->resource->kind == KIND_BUFFER_VIEW)
        tree_enumerant(tree, "format", 0, "VkFormat",
                       ((const VkBufferViewCreateInfo *)slot->resource->info)->format);
    if (descriptor_is_image(type) && type != VK_DESCRIPTOR_TYPE_SAMPLER) {
        sections_view(sections, "texture", slot->resource, 0, TREE_READ | flags);
        tree_enumerant(tree, "layout", TREE_USUAL | TREE_INCIDENTAL, "VkImageLayout", slot->layout);
    }
    if (descriptor_has_sampler(type))
        write_sampler(sections, element);
}

static void write_descriptor(struct shader *shader, const struct element *element)
{
    struct tree *tree = shader->sections->tree;
    tree_open(tree, "%s", element->name);
    tree_integer(tree, "set", TREE_INCIDENTAL, element->variable->set);
    tree_integer(tree, "binding", TREE_INCIDENTAL, element->variable->binding);
    if (element->binding)
        write_slot(shader, element);
    else
        tree_words(tree, "fault", 0, "No set that is bound has this binding.");
    if (element->variable->kind == INTERFACE_STORAGE_BLOCK && !pipeline_is_brief(tree->detail)) {
        tree_open(tree, "values");
        write_members(shader, element);
        tree_close(tree);
    }
    tree_close(tree);
}

static void write_descriptors(struct shader *shader, const char *title, enum interface_kind kind)
{
    tree_open(shader->sections->tree, "%s", title);
    each_element(shader, kind, write_descriptor);
    tree_close(shader->sections->tree);
}

static void write_constant(struct tree *tree, const struct spirv *module,
                           struct spirv_instruction constant, const VkSpecializationInfo *given)
{
    uint32_t id = spirv_word(constant, 2);
    uint32_t number = spirv_decoration(module, id, SPIRV_WHOLE, SpvDecorationSpecId);
    struct spirv_instruction type = spirv_definition(module, spirv_word(constant, 1));
    bool is_wide = spirv_word(type, 2) == 64;
    uint64_t value = constant.opcode == SpvOpSpecConstant
                         ? spirv_word(constant, 3) | (uint64_t)spirv_word(constant, 4) << 32
                         : constant.opcode == SpvOpSpecConstantTrue;
    for (uint32_t i = 0; given && given->pData && i < given->mapEntryCount; i++) {
        const VkSpecializationMapEntry *entry = &given->pMapEntries[i];
        if (entry->constantID != number || entry->size > sizeof(value) ||
            entry->offset + entry->size > given->dataSize)
            continue;
        value = 0;
        memcpy(&value, (const char *)given->pData + entry->offset, entry->size);
    }
    char name[NAME_SIZE];
    if (*spirv_name(module, id, SPIRV_WHOLE))
        (void)snprintf(name, sizeof(name), "%s", spirv_name(module, id, SPIRV_WHOLE));
    else
        (void)snprintf(name, sizeof(name), "constant_%" PRIu32, number);
    enum value_type as = type.opcode == SpvOpTypeFloat && spirv_word(type, 2) >= 32
                             ? is_wide ? VALUE_F64 : VALUE_F32
                         : spirv_word(type, 3) ? is_wide ? VALUE_I64 : VALUE_I32
                                               : VALUE_U64;
    if (type.opcode == SpvOpTypeBool)
        tree_boolean(tree, name, 0, value);
    else
        tree_numbers(tree, name, 0, (struct tree_numbers){as, 1, .columns = 1}, &value);
}

static void write_constants(struct shader *shader, const VkSpecializationInfo *given)
{
    struct tree *tree = shader->sections->tree;
    const struct spirv *module = &shader->stage.module;
    tree_open(tree, "constants");
    for (struct spirv_instruction each = {0};
         spirv_next(module, &each) && each.opcode != SpvOpFunction;)
        if (each.opcode >= SpvOpSpecConstantTrue && each.opcode <= SpvOpSpecConstant &&
            spirv_is_decorated(module, spirv_word(each, 2), SPIRV_WHOLE, SpvDecorationSpecId))
            write_constant(tree, module, each, given);
    tree_close(tree);
}

static void write_stage(struct shader *shader)
{
    static const char *const names[MERGED_STAGE_LIMIT] = {
        "vertex", "tess_control", "tess_evaluation", "geometry", "fragment", "compute",
        "task",   "mesh"};
    struct tree *tree = shader->sections->tree;
    const struct merged_stage *given = &shader->sections->merged->stages[shader->bit];
    const char *entry = given->info->pName ?: "";
    tree_open(tree, "%s", names[shader->bit]);
    tree_words(tree, "stage", TREE_USUAL, "%s", names[shader->bit]);
    sections_object(shader->sections, "pipeline", 0, shader->pipeline);
    if (given->info->module)
        sections_object(shader->sections, "module", 0, OBJECT(given->info->module));
    tree_words(tree, "entry", tree_usual(!strcmp(entry, "main")), "%s", entry);
    tree_code(tree, TREE_SPIRV, given->code->pCode, given->code->codeSize);
    write_constants(shader, given->info->pSpecializationInfo);
    tree_open(tree, "uniforms");
    VECTOR_EACH(variable, &shader->stage.variables)
        if (variable->kind == INTERFACE_PUSH_CONSTANTS)
            write_push_constants(shader, variable);
    each_element(shader, INTERFACE_UNIFORM_BLOCK, write_members);
    tree_close(tree);
    write_descriptors(shader, "blocks", INTERFACE_UNIFORM_BLOCK);
    write_descriptors(shader, "textures", INTERFACE_READ_ONLY_HANDLE);
    write_descriptors(shader, "storage", INTERFACE_STORAGE_BLOCK);
    write_descriptors(shader, "images", INTERFACE_STORAGE_HANDLE);
    tree_close(tree);
}

void sections_shaders(struct sections *sections)
{
    const struct merged_bindings *bindings = sections->merged->bindings;
    tree_open_list(sections->tree, "shaders");
    for (unsigned bit = 0; bit < MERGED_STAGE_LIMIT; bit++) {
        bool computes = bit == STAGE_COMPUTE;
        struct shader shader = {sections, .bit = bit,
                                .pipeline = computes ? bindings->compute : bindings->graphics};
        if ((sections->action && computes != (sections->action == ACTION_DISPATCH)) ||
            !shader.pipeline || !stage_open(&shader.stage, sections->merged, bit))
            continue;
        write_stage(&shader);
        stage_release(&shader.stage);
    }
    tree_close(sections->tree);
}
