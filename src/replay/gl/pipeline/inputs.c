// The call itself, and where its vertices come from.
#include <stdio.h>
#include <string.h>

#include "base/hash.h"
#include "calls/enums.h"
#include "capture/event.h"
#include "gl/buffer.h"
#include "gl/packing.h"
#include "gl/uniform.h"
#include "replay/gl/names.h"
#include "replay/gl/pipeline/values.h"
#include "replay/gl/pipeline/words.h"
#include "replay/gl/primitives.h"
#include "replay/gl/script.h"

static const struct value_row restart_rows[] = {
    {"fixed_restart", GL_PRIMITIVE_RESTART_FIXED_INDEX, AS_ENABLE, FEATURE_FIXED_RESTART, {0}},
    {0},
};

static void write_mask(struct tree *tree, const struct parameter *parameter, uint64_t mask)
{
    struct bytes words = {0};
    for (uint64_t bit = 1; bit && bit <= mask; bit <<= 1)
        if (mask & bit)
            bytes_print(&words, "%s%s", words.size ? " | " : "",
                        enum_name(parameter->group, VALUE_BITS, bit) ?: "?");
    tree_words(tree, parameter->name, 0, "%s", words.size ? (char *)words.data : "0");
    bytes_release(&words);
}

static void write_argument(const struct sections *sections, unsigned index)
{
    struct tree *tree = sections->tree;
    const struct call *call = &sections->call;
    const struct parameter *parameter = &call->signature->parameters[index];
    const struct argument *given = &call->arguments[index];
    const char *name = parameter->name;
    enum object_kind kind = command_object_kind(call, index);
    size_t count = given->form == FORM_DATA ? given->size / value_size(parameter->type) : 0;
    if (kind && kind < OBJECT_KIND_COUNT && given->form == FORM_SCALAR) {
        const struct object *object = names_find(sections->context, kind, (GLuint)given->value.u);
        sections_object(sections, name, 0, kind, object ? object->real : 0);
    } else if (parameter->flags & PARAMETER_OUTPUT || parameter->type == VALUE_HANDLE || kind) {
        return;
    } else if (given->form == FORM_ADDRESS) {
        tree_integer(tree, name, 0, given->value.i);
    } else if (count && count <= TREE_STORAGE_ELEMENTS && parameter->type < VALUE_BOOL) {
        tree_numbers(tree, name, 0,
                     (struct tree_numbers){parameter->type, 1, 1, .count = (uint32_t)count},
                     given->value.data);
    } else if (given->form == FORM_DATA) {
        tree_digest(tree, name, 0, given->value.data, given->size);
    } else if (parameter->type == VALUE_BITS) {
        write_mask(tree, parameter, given->value.u);
    } else if (parameter->type == VALUE_ENUM) {
        tree_enumerant(tree, name, 0, parameter->group, given->value.u);
    } else if (given->form == FORM_SCALAR && parameter->type <= VALUE_BOOL) {
        tree_numbers(tree, name, 0, (struct tree_numbers){parameter->type, 1, .columns = 1},
                     &given->value);
    }
}

void sections_call(const struct sections *sections)
{
    tree_open(sections->tree, "arguments");
    for (unsigned i = 0; sections->call.action && i < sections->call.signature->parameter_count;
         i++)
        if (sections->call.action != ACTION_PRESENT)
            write_argument(sections, i);
    if (sections->summary->parts > 1) {
        tree_integer(sections->tree, "part", 0, (int64_t)(sections->replay->lists.step + 1) / 2);
        tree_integer(sections->tree, "parts", 0, sections->summary->parts);
    }
    tree_close(sections->tree);
}

// The calls from the glBegin on are the vertices. It may be in a display list.
static void write_immediate(const struct sections *sections)
{
    struct replay *replay = sections->replay;
    uint64_t hashes[2] = {0}, first = primitives_start(replay, sections->event);
    for (uint64_t event = sections->event; event >= first; event--) {
        const struct call *call = event_call(replay->capture, event);
        if (call->context != sections->call.context)
            continue;
        if (script_id(replay, call) == COMMAND_glBegin) {
            tree_enumerant(sections->tree, "topology", 0, "PrimitiveType",
                           call->arguments[0].value.u);
            break;
        }
        for (unsigned i = 0; i < call->signature->parameter_count; i++) {
            const struct argument *given = &call->arguments[i];
            size_t size = value_size(call->signature->parameters[i].type);
            hashes[1] = given->form == FORM_DATA     ? hash_bytes(given->value.data, given->size)
                        : given->form == FORM_SCALAR ? hash_bytes(&given->value, size)
                                                     : 0;
            hashes[1] += script_id(replay, call);
            hashes[0] = hash_bytes(hashes, sizeof(hashes));
        }
    }
    tree_digest(sections->tree, "immediate_vertices", 0, hashes, sizeof(*hashes));
}

static void write_array(const struct sections *sections, const struct array *array)
{
    struct tree *tree = sections->tree;
    tree_words(tree, "format", 0, "%s x %d%s%s", words_of("VertexAttribPointerType", array->type),
               array->components == GL_BGRA ? 4 : array->components,
               array->components == GL_BGRA ? ", BGRA" : "",
               array->reading == GL_INT                       ? ", as integers"
               : array->normalized && array->type != GL_FLOAT ? ", normalized"
                                                              : "");
    struct array_place place = array_place(sections->features, array);
    tree_integer(tree, "stride", 0, place.stride);
    tree_integer(tree, "divisor", tree_usual(!array->divisor), array->divisor);
    if (array->buffer) {
        sections_buffer(sections, array->buffer, place.offset, 0, 0);
        return;
    }
    tree_boolean(tree, "client_array", 0, true);
    VECTOR_EACH(held, &sections->context->client_arrays) {
        if (held->array.array != array->array || held->array.index != array->index ||
            !pipeline_has_contents(tree->detail))
            continue;
        // What lies between the elements may be anything.
        struct bytes elements = {0};
        int64_t size = (int64_t)array_element_size(array);
        for (int64_t at = held->bytes.first; at + size - 1 <= held->bytes.last; at += place.stride)
            bytes_append(&elements, (const void *)(held->array.pointer + (uintptr_t)at),
                         (size_t)size);
        tree_digest(tree, "contents", 0, elements.data, elements.size);
        bytes_release(&elements);
    }
}

static const char *legacy_name(GLenum array)
{
    switch (array) {
    case GL_VERTEX_ARRAY:
        return "position";
    case GL_NORMAL_ARRAY:
        return "normal";
    case GL_COLOR_ARRAY:
        return "color";
    case GL_SECONDARY_COLOR_ARRAY:
        return "secondary_color";
    case GL_FOG_COORD_ARRAY:
        return "fog_coordinate";
    case GL_INDEX_ARRAY:
        return "color_index";
    default:
        return "edge_flag";
    }
}

static void write_generic(const struct sections *sections, const char *name, GLuint location,
                          GLenum type, const struct array *array)
{
    struct tree *tree = sections->tree;
    enum value_type held = uniform_type_find(type)->type;
    tree_open(tree, "%s", name);
    tree_integer(tree, "location", TREE_INCIDENTAL, location);
    if (array) {
        write_array(sections, array);
    } else if (held == VALUE_I32 || held == VALUE_U32) {
        GLint value[4] = {0};
        driver.glGetVertexAttribIiv(location, GL_CURRENT_VERTEX_ATTRIB, value);
        tree_numbers(tree, "constant", 0, (struct tree_numbers){held, 4, .columns = 1}, value);
    } else {
        float value[4] = {0};
        driver.glGetVertexAttribfv(location, GL_CURRENT_VERTEX_ATTRIB, value);
        tree_floats(tree, "constant", 0, value, 4);
    }
    tree_close(tree);
}

// Takes those that the program names out of the arrays.
static void write_named(const struct sections *sections, GLuint program, struct array *arrays,
                        size_t count)
{
    for (GLint i = 0, active = gl_of_program(program, GL_ACTIVE_ATTRIBUTES); i < active; i++) {
        char name[256] = "";
        GLint size = 0;
        GLenum type = 0;
        driver.glGetActiveAttrib(program, (GLuint)i, sizeof(name), NULL, &size, &type, name);
        GLint location = *name ? driver.glGetAttribLocation(program, name) : -1;
        struct array *found = NULL;
        for (struct array *array = arrays; array < arrays + count; array++)
            if (array->array == ARRAY_GENERIC && (GLint)array->index == location)
                found = array;
        if (location >= 0)
            write_generic(sections, name, (GLuint)location, type, found);
        if (found)
            found->enabled = false;
    }
}

static void write_attributes(const struct sections *sections)
{
    struct tree *tree = sections->tree;
    struct array arrays[ARRAY_LIMIT];
    size_t count = array_read_all(sections->features, true, arrays);
    GLuint program = sampling_program(sections->context, GL_VERTEX_SHADER);
    tree_open(tree, "attributes");
    if (program)
        write_named(sections, program, arrays, count);
    for (const struct array *array = arrays + count; array-- > arrays;) {
        char name[32];
        if (!array->enabled)
            continue;
        if (array->array == ARRAY_GENERIC || array->array == GL_TEXTURE_COORD_ARRAY)
            (void)snprintf(name, sizeof(name), "%s%u",
                           array->array == ARRAY_GENERIC ? "location" : "coordinates",
                           array->index);
        else
            (void)snprintf(name, sizeof(name), "%s", legacy_name(array->array));
        tree_open(tree, "%s%s", program && array->array != ARRAY_GENERIC ? "gl_" : "", name);
        write_array(sections, array);
        tree_close(tree);
    }
    tree_close(tree);
}

static void write_indices(const struct sections *sections)
{
    struct tree *tree = sections->tree;
    const struct call *call = &sections->call;
    const struct argument *indices = command_argument(call, "indices");
    const struct argument *count = command_argument(call, "count");
    GLuint buffer = buffer_bound_to(GL_ELEMENT_ARRAY_BUFFER);
    GLenum type = (GLenum)command_number(call, "type", 0);
    bool is_plain = indices && indices->form == FORM_ADDRESS && count && count->form == FORM_SCALAR;
    tree_open(tree, "indices");
    if (call->action == ACTION_DRAW)
        tree_enumerant(tree, "type", 0, "DrawElementsType", type);
    if (buffer)
        sections_buffer(sections, buffer, is_plain ? indices->value.i : 0,
                        is_plain ? count->value.i * (int64_t)packing_type_size(type) : 0, 0);
    else
        tree_boolean(tree, "client_array", 0, true);
    values_write(sections, restart_rows, NULL, 0);
    if (sections->features->has[FEATURE_PRIMITIVE_RESTART]) {
        unsigned flags =
            tree_begin_switch(tree, "restart", driver.glIsEnabled(GL_PRIMITIVE_RESTART));
        tree_integer(tree, "restart_index", 0, (GLuint)gl_integer(GL_PRIMITIVE_RESTART_INDEX));
        tree_end_switch(tree, flags);
    }
    tree_close(tree);
}

void sections_inputs(const struct sections *sections)
{
    struct tree *tree = sections->tree;
    const struct call *call = &sections->call;
    const struct argument *mode = command_argument(call, "mode");
    bool draws = call->action == ACTION_DRAW;
    bool has_arrays = !draws || command_of(call)->flags & COMMAND_DRAWS_ARRAYS;
    tree_open(tree, "inputs");
    if (draws && mode && mode->form == FORM_SCALAR)
        tree_enumerant(tree, "topology", 0, "PrimitiveType", mode->value.u);
    if (sections->features->has[FEATURE_TESSELLATION])
        tree_integer(tree, "patch_vertices", tree_usual(!mode || mode->value.u != GL_PATCHES),
                     gl_integer(GL_PATCH_VERTICES));
    if (command_id_of(call) == COMMAND_glEnd)
        write_immediate(sections);
    if (has_arrays && sections->features->has[FEATURE_VERTEX_ARRAYS])
        sections_object(sections, "vertex_array", TREE_INCIDENTAL, OBJECT_VERTEX_ARRAY,
                        (GLuint)gl_integer(GL_VERTEX_ARRAY_BINDING));
    if (has_arrays && (draws ? command_argument(call, "type") != NULL
                             : buffer_bound_to(GL_ELEMENT_ARRAY_BUFFER) != 0))
        write_indices(sections);
    if (has_arrays)
        write_attributes(sections);
    if (draws && command_argument(call, "indirect")) {
        tree_open(tree, "indirect");
        sections_buffer(sections, buffer_bound_to(GL_DRAW_INDIRECT_BUFFER), 0, 0, 0);
        tree_close(tree);
    }
    tree_close(tree);
}
