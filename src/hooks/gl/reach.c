#include "hooks/gl/reach.h"

#include "gl/buffer.h"
#include "gl/draw.h"
#include "gl/length.h"
#include "hooks/peek.h"

GLuint reach_subject(const struct call *call)
{
    const struct argument *target = command_argument(call, "target");
    return target ? buffer_bound_to((GLenum)target->value.u)
                  : (GLuint)command_number(call, "buffer", 0);
}

static void add(struct reach_bindings *bindings, GLuint buffer, struct reach reach)
{
    if (!buffer)
        return;
    struct reach *known = map_get(&bindings->written, buffer);
    if (!reach.written)
        VECTOR_PUSH(&bindings->reads, (struct reach_read){buffer, reach});
    else if (known)
        *known = (struct reach){MINIMUM(known->start, reach.start), MAXIMUM(known->end, reach.end),
                                true};
    else
        map_set(&bindings->written, buffer, arena_copy(&bindings->arena, &reach, sizeof(reach)));
}

// The call has not been checked yet, so its numbers may be anything.
static void add_read(struct reach_bindings *bindings, GLuint buffer, uint64_t start, uint64_t size)
{
    const uint64_t far = (uint64_t)1 << 61;
    start = MINIMUM(start, far);
    add(bindings, buffer,
        (struct reach){(int64_t)start, (int64_t)(start + MINIMUM(size, far)), false});
}

static void add_indexed(struct reach_bindings *bindings, const struct buffer_target *target)
{
    for (GLuint i = (GLuint)gl_integer(target->limit); i-- > 0;) {
        struct buffer_range range = buffer_bound_at(target, i);
        add(bindings, range.name,
            (struct reach){range.start, range.size ? range.start + range.size : INT64_MAX,
                           target->written});
    }
}

// A shader writes to a buffer texture's buffer through an image unit.
static void add_images(struct reach_bindings *bindings, const struct context *context)
{
    for (GLuint unit = (GLuint)gl_integer(GL_MAX_IMAGE_UNITS); unit-- > 0;) {
        GLuint name = (GLuint)gl_indexed(GL_IMAGE_BINDING_NAME, unit);
        const struct object *texture = name ? object_find(context, OBJECT_TEXTURE, name) : NULL;
        const struct object *buffer =
            texture && texture->target == GL_TEXTURE_BUFFER ? texture->image.source : NULL;
        if (buffer && !buffer->deleted && gl_indexed(GL_IMAGE_BINDING_ACCESS, unit) != GL_READ_ONLY)
            add(bindings, buffer->name, (struct reach){0, INT64_MAX, true});
    }
}

static GLuint destination(const struct call *call)
{
    const struct command *command = command_of(call);
    const struct argument *target = command_argument(call, "writeTarget");
    if (target)
        return buffer_bound_to((GLenum)target->value.u);
    if (command->changes_bound == OBJECT_BUFFER)
        return reach_subject(call);
    if (command->flags & COMMAND_READS_BACK)
        return 0;
    return (GLuint)command_number(call, "writeBuffer", command_number(call, "buffer", 0));
}

// The pointers that are offsets in a buffer: indices, draw commands and pixels.
static void add_pointers(struct reach_bindings *bindings, const struct features *features,
                         const struct call *call)
{
    static const enum length_rule rules[] = {LENGTH_INDICES, LENGTH_INDIRECT, LENGTH_PIXELS,
                                             LENGTH_COMPRESSED};
    ARRAY_EACH(rule, rules) {
        int index = command_with_rule(call, *rule);
        struct length length =
            index < 0 ? (struct length){0} : length_of(call, (unsigned)index, features);
        if (length.place == PLACE_BUFFER)
            add_read(bindings, buffer_bound_to(length.target), call->arguments[index].value.u,
                     length.size ?: UINT64_MAX);
    }
}

// Whether the call may read a buffer that is bound there, and no pointer says how much of it.
static bool reads_all_of(const struct call *call, GLenum target)
{
    const struct command *command = command_of(call);
    if (target == GL_ELEMENT_ARRAY_BUFFER)
        return command->flags & COMMAND_DRAWS_ARRAYS && command_argument(call, "type") &&
               command_with_rule(call, LENGTH_INDICES) < 0;
    return target == GL_PARAMETER_BUFFER
               ? command_argument(call, "maxdrawcount") != NULL
               : target == GL_DISPATCH_INDIRECT_BUFFER && command->action == ACTION_DISPATCH;
}

void reach_gather(struct reach_bindings *bindings, const struct context *context,
                  const struct call *call)
{
    const struct command *command = command_of(call);
    bool runs_shaders = command->action == ACTION_DRAW || command->action == ACTION_DISPATCH ||
                        command->base == COMMAND_glCallList || command->base == COMMAND_glCallLists;
    *bindings = (struct reach_bindings){
        .exhaustive = command->action == ACTION_DISPATCH ||
                      command->flags & (COMMAND_DRAWS_ARRAYS | COMMAND_UPLOADS_TEXTURE)};
    bool transfers = !runs_shaders && !bindings->exhaustive;
    ARRAY_EACH(target, buffer_targets) {
        if (!context->features.has[target->feature])
            continue;
        if (target->limit && runs_shaders)
            add_indexed(bindings, target);
        else if (transfers ? target->written && !target->limit : reads_all_of(call, target->target))
            add(bindings, (GLuint)gl_integer(target->binding),
                (struct reach){0, INT64_MAX, transfers});
    }
    if (bindings->exhaustive)
        add_pointers(bindings, &context->features, call);
    if (transfers)
        add(bindings, destination(call), (struct reach){0, INT64_MAX, true});
    if (runs_shaders && context->features.has[FEATURE_IMAGES])
        add_images(bindings, context);
}

static bool is_readable(const void *start, uint64_t size)
{
    return peek_readable(start, size, false);
}

// False for a draw whose vertices we cannot tell before it has been checked.
static bool find_vertices(const struct features *features, const struct call *draw,
                          struct draw_range *vertices)
{
    struct bytes indices = {0};
    bool is_known = command_argument(draw, "count") && !draw_is_multiple(draw) &&
                    (!command_argument(draw, "indices") ||
                     draw_gather_indices(features, draw, is_readable, &indices));
    if (is_known)
        *vertices = draw_vertices(features, draw, &indices);
    bytes_release(&indices);
    return is_known && vertices->first >= 0;
}

void reach_gather_vertices(struct reach_bindings *bindings, const struct context *context,
                           const struct call *draw,
                           bool (*matters)(const struct context *context, GLuint buffer))
{
    const struct features *features = &context->features;
    struct array arrays[ARRAY_LIMIT];
    struct draw_range vertices = {0, -1};
    bool has_looked = false, is_known = false;
    for (size_t i = array_read_all(features, true, arrays); i-- > 0;) {
        struct array *array = &arrays[i];
        if (!matters(context, array->buffer))
            continue;
        if (!has_looked)
            is_known = find_vertices(features, draw, &vertices);
        has_looked = true;
        struct array_place place = array_place(features, array);
        array->stride = (GLint)place.stride;
        struct draw_range bytes = !place.stride
                                      ? (struct draw_range){0, (int64_t)array_element_size(array)}
                                  : is_known ? draw_bytes(draw, array, vertices)
                                             : (struct draw_range){0, INT64_MAX - 1};
        add_read(bindings, array->buffer, (uint64_t)place.offset + (uint64_t)bytes.first,
                 (uint64_t)(bytes.last + 1 - bytes.first));
    }
}

struct reach reach_of(const struct reach_bindings *bindings, const struct context *context,
                      GLuint buffer)
{
    const struct reach *written = map_get(&bindings->written, buffer);
    const struct object *object = object_find(context, OBJECT_BUFFER, buffer);
    if (!bindings->exhaustive || !object || object->buffer.is_textured)
        return (struct reach){0, INT64_MAX, written};
    return written ? *written : (struct reach){0};
}

void reach_release(struct reach_bindings *bindings)
{
    map_release(&bindings->written);
    VECTOR_RELEASE(&bindings->reads);
    arena_release(&bindings->arena);
}
