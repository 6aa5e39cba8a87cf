#include "replay/gl/mesh/drawing.h"

#include <string.h>

#include "gl/buffer.h"
#include "gl/packing.h"
#include "replay/gl/arguments.h"
#include "replay/gl/script.h"

static const enum mesh_topology topologies[] = {
    [GL_POINTS] = MESH_POINTS,
    [GL_LINES] = MESH_LINES,
    [GL_LINE_LOOP] = MESH_LINE_LOOP,
    [GL_LINE_STRIP] = MESH_LINE_STRIP,
    [GL_TRIANGLES] = MESH_TRIANGLES,
    [GL_TRIANGLE_STRIP] = MESH_TRIANGLE_STRIP,
    [GL_TRIANGLE_FAN] = MESH_TRIANGLE_FAN,
    [GL_QUADS] = MESH_QUADS,
    [GL_QUAD_STRIP] = MESH_QUAD_STRIP,
    [GL_POLYGON] = MESH_POLYGON,
    [GL_LINES_ADJACENCY] = MESH_LINES_ADJACENCY,
    [GL_LINE_STRIP_ADJACENCY] = MESH_LINE_STRIP_ADJACENCY,
    [GL_TRIANGLES_ADJACENCY] = MESH_TRIANGLES_ADJACENCY,
    [GL_TRIANGLE_STRIP_ADJACENCY] = MESH_TRIANGLE_STRIP_ADJACENCY,
    [GL_PATCHES] = MESH_PATCHES,
};

static void issue_arrays(const struct call *given, GLenum mode, uint32_t instances)
{
    struct argument arguments[CALL_ARGUMENT_LIMIT];
    struct call call = *given;
    call.arguments =
        memcpy(arguments, given->arguments, given->signature->parameter_count * sizeof(*arguments));
    struct argument *count = command_argument(&call, "instancecount");
    if (count)
        count->value.i = MINIMUM(count->value.i, (int64_t)instances);
    command_argument(&call, "mode")->value.u = mode;
    command_execute(command_id_of(&call), arguments);
}

static bool issue_inner(struct replay *replay, const struct inner_call *inner)
{
    struct argument arguments[CALL_ARGUMENT_LIMIT] = {inner->arguments[0], inner->arguments[1]};
    struct call call;
    if (inner->stored && !script_call(replay, inner->stored, &call, arguments))
        return false;
    if (!inner->stored || arguments_check(replay, &call))
        command_execute(inner->id, arguments);
    return true;
}

bool drawing_issue(struct replay *replay, const struct drawing *drawing, GLenum mode,
                   uint32_t instances, bool lasts)
{
    replay->progress->steps++;
    if (drawing->arrays) {
        issue_arrays(drawing->arrays, mode, instances);
        return true;
    }
    if (!lasts && gl_integer(GL_ATTRIB_STACK_DEPTH) == gl_integer(GL_MAX_ATTRIB_STACK_DEPTH))
        return FAIL(replay->error, ERROR_LIMIT,
                    "The attribute stack is full, and reading this mesh needs a place on it.");
    if (!lasts)
        driver.glPushAttrib(GL_CURRENT_BIT | GL_LIGHTING_BIT);
    driver.glBegin(mode);
    bool worked = replay->context->in_primitive = true;
    VECTOR_EACH(inner, &drawing->inner)
        worked = worked && issue_inner(replay, inner);
    replay->context->in_primitive = false;
    driver.glEnd();
    if (!lasts)
        driver.glPopAttrib();
    return worked;
}

bool drawing_is_indirect(const struct drawing *drawing)
{
    return drawing->arrays && command_argument(drawing->arrays, "indirect");
}

bool drawing_is_uncounted(const struct drawing *drawing)
{
    return !drawing->arrays || command_argument(drawing->arrays, "id");
}

bool drawing_calls(const struct drawing *drawing, const char *beginning)
{
    VECTOR_EACH(inner, &drawing->inner)
        if (!strncmp(channel_signatures[inner->id].name, beginning, strlen(beginning)))
            return true;
    return false;
}

static bool is_ours(const void *start, uint64_t size)
{
    (void)size;
    return start;
}

static bool past_the_end(struct replay *replay, const char *what)
{
    return FAIL(replay->error, ERROR_OUT_OF_RANGE,
                "The draw reads its %s past the end of their buffer, or has none bound.", what);
}

static bool describe_direct(struct replay *replay, const struct call *call, struct mesh_draw *draw)
{
    for (int64_t i = 0, parts = draw_count(call); i < parts; i++) {
        int64_t count = draw_number(call, "count", i);
        VECTOR_PUSH(&draw->parts,
                    (struct mesh_part){(uint32_t)MAXIMUM(count, 0),
                                       (uint32_t)command_number(call, "instancecount", 1),
                                       (uint32_t)draw_number(call, "first", i),
                                       (uint32_t)command_number(call, "baseinstance", 0),
                                       .base_vertex = (int32_t)draw_number(call, "basevertex", i)});
    }
    uint64_t size = 0;
    VECTOR_EACH(part, &draw->parts)
        size += (uint64_t)part->count * draw->index_size;
    return !size ||
           (draw_gather_indices(&replay->context->features, call, is_ours, &draw->indices) &&
            draw->indices.size >= size) ||
           past_the_end(replay, "indices");
}

static bool read_bound(const struct features *features, GLenum target, uint64_t offset,
                       uint64_t size, struct bytes *out)
{
    return !size || (buffer_bound_to(target) && buffer_append(features, target, offset, size, out));
}

static bool read_commands(const struct features *features, const struct call *call, uint64_t size,
                          uint64_t stride, uint64_t *count, struct bytes *commands)
{
    const struct argument *indirect = command_argument(call, "indirect");
    *count = (uint64_t)command_number(call, "drawcount", 1);
    if (command_argument(call, "maxdrawcount")) {
        if (!read_bound(features, GL_PARAMETER_BUFFER, *count, sizeof(uint32_t), commands))
            return false;
        *count = MINIMUM(value_at(VALUE_U32, commands->data, 0).u,
                         (uint64_t)command_number(call, "maxdrawcount", 0));
        commands->size = 0;
    }
    *count = MINIMUM(*count, INT32_MAX);
    uint64_t span = *count ? (*count - 1) * stride + size : 0;
    if (indirect->form != FORM_DATA)
        return read_bound(features, GL_DRAW_INDIRECT_BUFFER, indirect->value.u, span, commands);
    bytes_append(commands, indirect->value.data, indirect->size);
    return commands->size >= span;
}

static bool describe_indirect(struct replay *replay, const struct call *call,
                              struct mesh_draw *draw)
{
    const struct features *features = &replay->context->features;
    uint64_t count, size = draw->index_size ? 20 : 16;
    uint64_t stride = (uint32_t)command_number(call, "stride", 0) ?: size;
    struct bytes commands = {0};
    bool worked = read_commands(features, call, size, stride, &count, &commands) ||
                  past_the_end(replay, "arguments");
    for (uint64_t i = 0; worked && commands.data && i < count; i++) {
        uint32_t words[5] = {0};
        memcpy(words, commands.data + i * stride, size);
        struct mesh_part part = {words[1] ? words[0] : 0, words[1], words[2],
                                 words[draw->index_size ? 4 : 3],
                                 .base_vertex = draw->index_size ? (int32_t)words[3] : 0};
        VECTOR_PUSH(&draw->parts, part);
        worked =
            read_bound(features, GL_ELEMENT_ARRAY_BUFFER, (uint64_t)part.first * draw->index_size,
                       (uint64_t)part.count * draw->index_size, &draw->indices) ||
            past_the_end(replay, "indices");
        replay->progress->steps++;
    }
    bytes_release(&commands);
    return worked;
}

bool drawing_describe(struct replay *replay, const struct drawing *drawing, struct mesh_draw *draw)
{
    const struct features *features = &replay->context->features;
    const struct call *call = drawing->arrays;
    draw->topology =
        drawing->mode < ARRAY_COUNT(topologies) ? topologies[drawing->mode] : MESH_NONE;
    if (draw->topology == MESH_PATCHES)
        draw->patch_size = (uint32_t)gl_integer(GL_PATCH_VERTICES);
    if (!call) {
        VECTOR_PUSH(&draw->parts, (struct mesh_part){.instances = 1});
        return true;
    }
    draw->index_size = (uint32_t)packing_type_size((GLenum)command_number(call, "type", 0));
    draw->restart = draw->index_size ? draw_restart_index(features, draw->index_size) : -1;
    if (features->has[FEATURE_IMAGES])
        driver.glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    return (drawing_is_indirect(drawing) ? describe_indirect : describe_direct)(replay, call, draw);
}
