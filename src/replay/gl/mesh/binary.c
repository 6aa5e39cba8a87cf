#include "replay/gl/mesh/binary.h"

#include "replay/feedback/patch.h"
#include "replay/gl/names.h"

enum {
    PART_BYTES = 256 // the least that GL may allow for a vertex
};

static struct binary_part make_part(const struct batch *batch)
{
    const struct interface *outputs = batch->outputs;
    struct binary_part part = {.stride = batch_offset(batch, batch->end)};
    patch_feedback(batch, false, &part.code);
    for (size_t i = batch->first; i < batch->end; i++) {
        const struct port *port = &outputs->ports.items[i];
        for (size_t k = port->first_field; k < port->end_field; k++) {
            struct mesh_field field = outputs->fields.items[k];
            field.offset += batch_offset(batch, i);
            VECTOR_PUSH(&part.fields, field);
        }
    }
    return part;
}

bool binary_rewrite(const struct linked_shader *shader, uint32_t stage, bool only_positions,
                    binary_parts *parts)
{
    struct interface outputs = {0};
    struct interface_source source = {(const uint32_t *)shader->module.data, shader->module.size,
                                      stage, shader->entry};
    bool is_read = interface_read(source, SpvStorageClassOutput, &outputs);
    for (struct batch batch = {.outputs = &outputs}; is_read && batch.end < outputs.ports.count;) {
        batch.first = batch.end++;
        while (!only_positions && batch.end < outputs.ports.count &&
               batch_offset(&batch, batch.end + 1) <= PART_BYTES)
            batch.end++;
        if (!only_positions ||
            outputs.fields.items[outputs.ports.items[batch.first].first_field].role)
            VECTOR_PUSH(parts, make_part(&batch));
    }
    interface_release(&outputs);
    return is_read;
}

GLuint binary_compile(struct context *context, const struct linked_shader *shader,
                      const struct bytes *code)
{
    GLuint name = names_create_shader(context, shader->stage);
    const GLuint *constants = (const GLuint *)shader->constants.data;
    GLuint count = (GLuint)(shader->constants.size / (2 * sizeof(*constants)));
    driver.glShaderBinary(1, &name, GL_SHADER_BINARY_FORMAT_SPIR_V, code->data,
                          (GLsizei)code->size);
    driver.glSpecializeShader(name, shader->entry ?: "main", count, constants,
                              count ? constants + count : NULL);
    return name;
}
