#include "replay/vulkan/shading/shading.h"

#include <inttypes.h>
#include <string.h>

#include "replay/vulkan/contents.h"
#include "replay/vulkan/execute.h"
#include "replay/vulkan/pipeline/stage.h"
#include "replay/vulkan/shading/parts.h"
#include "replay/vulkan/system.h"
#include "vulkan/operands.h"
#include "vulkan/pipeline.h"

static void add_code(const struct merged_stage *stage, struct answer *answer)
{
    const VkSpecializationInfo *given = stage->info->pSpecializationInfo;
    shading_add(answer, (struct shading_binding){.kind = SHADING_CODE}, stage->info->pName,
                stage->code->pCode, stage->code->codeSize);
    for (uint32_t i = 0; given && given->pData && i < given->mapEntryCount; i++) {
        const VkSpecializationMapEntry *entry = &given->pMapEntries[i];
        if (entry->size <= sizeof(uint64_t) && entry->offset + entry->size <= given->dataSize)
            shading_add(
                answer,
                (struct shading_binding){SHADING_SPECIALIZATION, .number = entry->constantID}, NULL,
                (const char *)given->pData + entry->offset, entry->size);
    }
}

static void add_inline_block(const struct descriptor_binding *bound, struct shading_binding binding,
                             struct answer *answer)
{
    struct bytes contents = {0};
    for (uint32_t i = 0; i < bound->count; i++)
        bytes_append(&contents, &(uint32_t){(uint32_t)bound->slots[i].offset}, sizeof(uint32_t));
    binding.kind = SHADING_INLINE_BLOCK;
    shading_add(answer, binding, NULL, contents.data, contents.size);
    bytes_release(&contents);
}

static void add_element(const struct bound_set *set, const struct descriptor_binding *bound,
                        struct shading_binding binding, struct answer *answer)
{
    const struct descriptor *slot = &bound->slots[binding.element];
    if (descriptor_has_sampler(bound->type))
        views_add_sampler(bound->fixed_samplers ? OBJECT(bound->fixed_samplers[binding.element])
                                                : slot->sampler,
                          binding, answer);
    if (!descriptor_is_buffer(bound->type)) {
        views_add_view(slot->resource, binding, answer);
        return;
    }
    struct range range;
    const struct object *object = execution_buffer(set, bound, binding.element, &range);
    if (!object)
        return;
    struct shading_buffer buffer = {object->id, buffer_size(object), range.start,
                                    .size = range.end - range.start};
    shading_add(answer, binding, NULL, &buffer, sizeof(buffer));
}

static void add_descriptors(const struct replay *replay, const struct merged *merged, unsigned bit,
                            struct answer *answer)
{
    struct stage stage;
    if (!stage_open(&stage, merged, bit))
        return;
    VECTOR_EACH(variable, &stage.variables) {
        const struct bound_set *set;
        const struct descriptor_binding *bound = variable->kind <= INTERFACE_STORAGE_HANDLE
                                                     ? stage_binding(replay, bit, variable, &set)
                                                     : NULL;
        struct shading_binding binding = {variable->kind == INTERFACE_STORAGE_BLOCK
                                              ? SHADING_STORAGE_BLOCK
                                              : SHADING_UNIFORM_BLOCK,
                                          variable->set, .number = variable->binding};
        if (bound && descriptor_is_inline(bound->type))
            add_inline_block(bound, binding, answer);
        else
            for (; bound && binding.element < bound->count; binding.element++)
                add_element(set, bound, binding, answer);
    }
    stage_release(&stage);
}

static void add_addresses(const struct replay *replay, uint64_t event, struct answer *answer)
{
    VECTOR_EACH(each, &replay->addressed) {
        const struct entity *entity = *each;
        uint64_t size = buffer_size(&entity->object);
        struct shading_buffer buffer = {entity->object.id, size, 0, size, entity->address};
        if (entity_is_alive(entity, event))
            shading_add(answer, (struct shading_binding){.kind = SHADING_ADDRESSED}, NULL, &buffer,
                        sizeof(buffer));
    }
}

static bool read_groups(struct replay *replay, const struct step *step, struct shading_facts *facts)
{
    const union any_arguments *given = step->arguments;
    struct indirection where;
    if (operands_indirection(step->id, given, &where)) {
        struct range range = {0};
        if (where.buffer)
            range = operands_range(where.buffer, where.offset, sizeof(facts->groups));
        return range.end - range.start == sizeof(facts->groups)
                   ? contents_read(replay, where.buffer, range, facts->groups, NULL)
                   : FAIL(replay->error, ERROR_OUT_OF_RANGE,
                          "The dispatch reads its arguments past the end of their buffer.");
    }
    if (command_table[step->id].canonical == COMMAND_vkCmdDispatchBase) {
        const struct vkCmdDispatchBase *based = &given->vkCmdDispatchBase;
        memcpy(facts->first_group,
               (uint32_t[]){based->baseGroupX, based->baseGroupY, based->baseGroupZ},
               sizeof(facts->first_group));
        memcpy(facts->groups,
               (uint32_t[]){based->groupCountX, based->groupCountY, based->groupCountZ},
               sizeof(facts->groups));
    } else {
        const struct vkCmdDispatch *plain = &given->vkCmdDispatch;
        memcpy(facts->groups,
               (uint32_t[]){plain->groupCountX, plain->groupCountY, plain->groupCountZ},
               sizeof(facts->groups));
    }
    return true;
}

static uint32_t subgroup_size(const struct merged_stage *stage)
{
    const VkPipelineShaderStageRequiredSubgroupSizeCreateInfo *required =
        CHAINED(stage->info->pNext, PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO);
    VkPhysicalDeviceSubgroupProperties subgroups = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES};
    VkPhysicalDeviceProperties2 properties = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                              .pNext = &subgroups};
    if (vulkan.call.vkGetPhysicalDeviceProperties2)
        vulkan.call.vkGetPhysicalDeviceProperties2(vulkan.physical, &properties);
    return required ? required->requiredSubgroupSize : subgroups.subgroupSize;
}

bool shading_answer(struct replay *replay, const void *question, struct answer *answer)
{
    const struct shading_question *asked = question;
    if (!execute_seek(replay, (struct moment){.event = asked->event, .is_before = true}))
        return false;
    struct merged merged;
    merged_find(replay, asked->event, &merged);
    struct shading_facts facts = {.language = LANGUAGE_SPIRV,
                                  .first_vertex_is_base = true,
                                  .is_conditional = merged.is_conditional,
                                  .patch_size = merged.settings.patch_points};
    bool runs = merged.step && merged.step->arguments, worked = true;
    bool computes = runs && command_table[merged.step->id].action == ACTION_DISPATCH;
    for (unsigned bit = 0; runs && bit <= STAGE_COMPUTE; bit++)
        if (merged.stages[bit].code && (bit == STAGE_COMPUTE) == computes)
            facts.stages |= 1U << bit;
    struct object *pipeline = computes ? merged.bindings->compute : merged.bindings->graphics;
    facts.program = pipeline ? pipeline->id : 0;
    if (asked->stage <= STAGE_COMPUTE && facts.stages >> asked->stage & 1) {
        unsigned bit = (unsigned)asked->stage;
        add_code(&merged.stages[bit], answer);
        add_descriptors(replay, &merged, bit, answer);
        shading_add(answer, (struct shading_binding){.kind = SHADING_PUSH_CONSTANTS}, NULL,
                    merged.bindings->constants[bit], MERGED_CONSTANT_BYTES);
        if (pipeline_uses_addresses(pipeline))
            add_addresses(replay, asked->event, answer);
        facts.subgroup_size = subgroup_size(&merged.stages[bit]);
        if (computes)
            worked = read_groups(replay, merged.step, &facts);
        else
            raster_describe(replay, &merged, &facts.raster);
    }
    ANSWER_ADD(answer, SHADING_PART_FACTS, facts);
    return worked;
}

bool shading_answer_bytes(struct replay *replay, const void *question, struct answer *answer)
{
    const struct bytes_question *asked = question;
    struct object *object = map_get(&replay->entities, asked->resource);
    if (!object || object->kind != KIND_BUFFER)
        return FAIL(replay->error, ERROR_NO_SUCH_RESOURCE, "Resource %" PRIu64 " is no buffer.",
                    asked->resource);
    struct range range = operands_range(object, asked->offset, asked->size);
    size_t size = range.end - range.start;
    answer->parts[0] = (struct bytes){memory_try_large(size), size, size};
    if (!answer->parts[0].data)
        return FAIL(replay->error, ERROR_LIMIT,
                    "There is not enough memory for %zu bytes of a buffer.", size);
    return execute_seek(replay, asked->moment) &&
           contents_read(replay, object, range, answer->parts[0].data, NULL);
}
