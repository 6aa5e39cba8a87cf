#include "hooks/vulkan/geometry.h"

#include "vulkan/operands.h"
#include "vulkan/pipeline.h"
#include "vulkan/texels/format.h"

enum {
    // Past these, reading the arguments or the indices would cost more than it could save.
    INDIRECT_LIMIT = 4096,
    INDEX_BYTES_LIMIT = 64 << 20,
};

static void bind_vertices(struct geometry *geometry, const struct vkCmdBindVertexBuffers2 *given)
{
    for (uint32_t i = 0; i < given->bindingCount; i++) {
        struct object *buffer = OBJECT(given->pBuffers[i]);
        uint64_t index = (uint64_t)given->firstBinding + i;
        bool is_large = buffer && !geometry->use_whole(geometry, buffer);
        struct range range = is_large
                                 ? operands_range(buffer, given->pOffsets[i],
                                                  given->pSizes ? given->pSizes[i] : VK_WHOLE_SIZE)
                                 : (struct range){0};
        if (index >= GEOMETRY_BINDING_LIMIT) {
            if (is_large)
                geometry->use(geometry, buffer, range);
            continue;
        }
        struct vertex_binding *binding = &geometry->vertices[index];
        binding->buffer = buffer;
        binding->range = range;
        binding->stride = given->pStrides ? given->pStrides[i] : binding->stride;
        geometry->large_bindings =
            (geometry->large_bindings & ~(UINT64_C(1) << index)) | (uint64_t)is_large << index;
    }
}

static void add_attribute(struct geometry *geometry, uint32_t index, VkFormat type, uint32_t offset)
{
    const struct format *format = format_find(type);
    if (index < GEOMETRY_BINDING_LIMIT && format)
        geometry->vertices[index].span =
            MAXIMUM(geometry->vertices[index].span, (uint64_t)offset + format->parts[0].block_size);
}

// A pipeline's description and the command's have members of the same names.
#define DESCRIBE_INPUT(geometry, input, has_strides)                                           \
    do {                                                                                       \
        ARRAY_EACH(each, (geometry)->vertices)                                                 \
            each->span = 0;                                                                    \
        for (uint32_t i = 0; i < (input)->vertexBindingDescriptionCount; i++) {                \
            __auto_type described = &(input)->pVertexBindingDescriptions[i];                   \
            if (described->binding >= GEOMETRY_BINDING_LIMIT)                                  \
                continue;                                                                      \
            struct vertex_binding *binding = &(geometry)->vertices[described->binding];        \
            binding->is_per_instance = described->inputRate == VK_VERTEX_INPUT_RATE_INSTANCE;  \
            binding->stride = (has_strides) ? described->stride : binding->stride;             \
        }                                                                                      \
        for (uint32_t i = 0; i < (input)->vertexAttributeDescriptionCount; i++) {              \
            __auto_type described = &(input)->pVertexAttributeDescriptions[i];                 \
            add_attribute(geometry, described->binding, described->format, described->offset); \
        }                                                                                      \
    } while (0)

static void bind_pipeline(struct geometry *geometry, const struct object *pipeline)
{
    if (!pipeline || pipeline->created_by != COMMAND_vkCreateGraphicsPipelines)
        return;
    const VkGraphicsPipelineCreateInfo *info = pipeline->info;
    bool has_strides = !pipeline_is_dynamic(info, VK_DYNAMIC_STATE_VERTEX_INPUT_BINDING_STRIDE);
    if (info->pVertexInputState)
        DESCRIBE_INPUT(geometry, info->pVertexInputState, has_strides);
    const VkPipelineLibraryCreateInfoKHR *libraries =
        CHAINED(info->pNext, PIPELINE_LIBRARY_CREATE_INFO_KHR);
    for (uint32_t i = 0; libraries && i < libraries->libraryCount; i++)
        bind_pipeline(geometry, OBJECT(libraries->pLibraries[i]));
}

// Numbers of vertices and of instances. Whatever divides an instance's number, it lies in between.
static void use_elements(struct geometry *geometry, struct range vertices, struct range instances)
{
    for (uint64_t left = geometry->large_bindings; left; left &= left - 1) {
        const struct vertex_binding *binding = &geometry->vertices[__builtin_ctzll(left)];
        struct range elements = binding->is_per_instance ? instances : vertices;
        uint64_t size = binding->range.end - binding->range.start;
        if (binding->span && elements.start < elements.end)
            geometry->use(
                geometry, binding->buffer,
                (struct range){
                    binding->range.start + MINIMUM(elements.start * binding->stride, size),
                    binding->range.start +
                        MINIMUM((elements.end - 1) * binding->stride + binding->span, size)});
    }
}

static const struct range EVERY_ELEMENT = {0, UINT32_MAX};

static void use_all(struct geometry *geometry, bool is_indexed)
{
    use_elements(geometry, EVERY_ELEMENT, EVERY_ELEMENT);
    if (is_indexed && geometry->indices && geometry->are_indices_large)
        geometry->use(geometry, geometry->indices,
                      operands_range(geometry->indices, geometry->index_offset, VK_WHOLE_SIZE));
}

static struct range counted(uint32_t first, uint32_t count)
{
    return (struct range){first, (uint64_t)first + count};
}

static void draw(struct geometry *geometry, const VkDrawIndirectCommand *given)
{
    use_elements(geometry, counted(given->firstVertex, given->vertexCount),
                 counted(given->firstInstance, given->instanceCount));
}

// The sum wraps at 32 bits.
static struct range moved(uint32_t lowest, uint32_t highest, int32_t by)
{
    uint32_t first = lowest + (uint32_t)by, last = highest + (uint32_t)by;
    return first <= last ? (struct range){first, (uint64_t)last + 1} : EVERY_ELEMENT;
}

static void draw_indexed(struct geometry *geometry, const VkDrawIndexedIndirectCommand *given)
{
    uint64_t size = geometry->index_size;
    if (!geometry->indices)
        return;
    struct range range =
        operands_range(geometry->indices, geometry->index_offset + given->firstIndex * size,
                       given->indexCount * size);
    struct range instances = counted(given->firstInstance, given->instanceCount);
    if (geometry->are_indices_large)
        geometry->use(geometry, geometry->indices, range);
    if (!geometry->large_bindings)
        return;
    uint64_t bytes = range.end - range.start;
    void *indices =
        bytes == given->indexCount * size && bytes <= INDEX_BYTES_LIMIT ? malloc(bytes + 1) : NULL;
    if (!indices || !geometry->read(geometry, geometry->indices, range, indices)) {
        use_elements(geometry, EVERY_ELEMENT, instances);
        free(indices);
        return;
    }
    // The highest index of all may restart a primitive, and so says nothing of the others' range.
    uint32_t restart = UINT32_MAX >> (32 - 8 * size), lowest = UINT32_MAX, highest = 0;
    bool restarts = false;
    for (uint32_t i = 0; i < given->indexCount; i++) {
        uint32_t index = size == 4   ? ((uint32_t *)indices)[i]
                         : size == 2 ? ((uint16_t *)indices)[i]
                                     : ((uint8_t *)indices)[i];
        restarts |= index == restart;
        lowest = MINIMUM(lowest, index);
        highest = index == restart ? highest : MAXIMUM(highest, index);
    }
    free(indices);
    if (lowest <= highest)
        use_elements(geometry, moved(lowest, highest, given->vertexOffset), instances);
    if (restarts)
        use_elements(geometry, moved(restart, restart, given->vertexOffset), instances);
}

static void draw_indirect(struct geometry *geometry, struct indirection where)
{
    bool is_indexed = where.size == sizeof(VkDrawIndexedIndirectCommand);
    uint32_t count = where.count;
    bool is_known =
        !where.count_buffer ||
        geometry->read(geometry, where.count_buffer,
                       operands_range(where.count_buffer, where.count_offset, sizeof(count)),
                       &count);
    where.count = MINIMUM(where.count, count);
    struct range range = indirection_range(&where);
    char *commands = is_known && where.count <= INDIRECT_LIMIT
                         ? calloc((size_t)where.count * where.stride + where.size, 1)
                         : NULL;
    if (!commands || !geometry->read(geometry, where.buffer, range, commands)) {
        use_all(geometry, is_indexed);
        where.count = 0;
    }
    for (size_t i = 0; i < where.count; i++) {
        const void *command = commands + i * where.stride;
        is_indexed ? draw_indexed(geometry, command) : draw(geometry, command);
    }
    free(commands);
}

static void follow_draw(struct geometry *geometry, enum command_id id,
                        const union any_arguments *any)
{
    struct indirection indirection;
    if (id == COMMAND_vkCmdDraw) {
        // The parameters are laid out as the structure is.
        draw(geometry, (const void *)&any->vkCmdDraw.vertexCount);
    } else if (id == COMMAND_vkCmdDrawIndexed) {
        draw_indexed(geometry, (const void *)&any->vkCmdDrawIndexed.indexCount);
    } else if (id == COMMAND_vkCmdDrawMultiEXT) {
        GIVEN(vkCmdDrawMultiEXT, (const void *)any);
        for (uint32_t i = 0; i < given->drawCount; i++)
            draw(geometry,
                 &(VkDrawIndirectCommand){given->pVertexInfo[i].vertexCount, given->instanceCount,
                                          given->pVertexInfo[i].firstVertex, given->firstInstance});
    } else if (id == COMMAND_vkCmdDrawMultiIndexedEXT) {
        GIVEN(vkCmdDrawMultiIndexedEXT, (const void *)any);
        for (uint32_t i = 0; i < given->drawCount; i++) {
            const VkMultiDrawIndexedInfoEXT *one = &given->pIndexInfo[i];
            draw_indexed(geometry,
                         &(VkDrawIndexedIndirectCommand){
                             one->indexCount, given->instanceCount, one->firstIndex,
                             given->pVertexOffset ? *given->pVertexOffset : one->vertexOffset,
                             given->firstInstance});
        }
    } else if (id == COMMAND_vkCmdDrawIndirectByteCountEXT) {
        use_all(geometry, false);
    } else if (operands_indirection(id, any, &indirection) &&
               indirection.size != sizeof(VkDrawMeshTasksIndirectCommandEXT)) {
        draw_indirect(geometry, indirection);
    }
}

void geometry_follow(struct geometry *geometry, enum command_id id, const void *arguments)
{
    const union any_arguments *given = arguments;
    switch (id = command_table[id].canonical) {
    case COMMAND_vkBeginCommandBuffer:
    case COMMAND_vkEndCommandBuffer:
        geometry->large_bindings = 0;
        geometry->indices = NULL;
        geometry->are_indices_large = false;
        break;
    case COMMAND_vkCmdBindIndexBuffer: {
        VkIndexType type = given->vkCmdBindIndexBuffer.indexType;
        geometry->indices = OBJECT(given->vkCmdBindIndexBuffer.buffer);
        geometry->are_indices_large =
            geometry->indices && !geometry->use_whole(geometry, geometry->indices);
        geometry->index_offset = given->vkCmdBindIndexBuffer.offset;
        geometry->index_size = type == VK_INDEX_TYPE_UINT32   ? 4
                               : type == VK_INDEX_TYPE_UINT16 ? 2
                                                              : 1;
        break;
    }
    case COMMAND_vkCmdBindVertexBuffers: {
        const struct vkCmdBindVertexBuffers *plain = arguments;
        bind_vertices(geometry, &(struct vkCmdBindVertexBuffers2){
                                    NULL, plain->firstBinding, plain->bindingCount, plain->pBuffers,
                                    plain->pOffsets, NULL, NULL});
        break;
    }
    case COMMAND_vkCmdBindVertexBuffers2:
        bind_vertices(geometry, arguments);
        break;
    case COMMAND_vkCmdBindPipeline:
        bind_pipeline(geometry, OBJECT(given->vkCmdBindPipeline.pipeline));
        break;
    case COMMAND_vkCmdSetVertexInputEXT:
        DESCRIBE_INPUT(geometry, &given->vkCmdSetVertexInputEXT, true);
        break;
    default:
        if (command_table[id].action == ACTION_DRAW &&
            (geometry->large_bindings || geometry->are_indices_large))
            follow_draw(geometry, id, given);
    }
}
