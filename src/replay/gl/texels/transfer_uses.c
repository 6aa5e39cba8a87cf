#include "replay/gl/texels/transfer_uses.h"

#include <fnmatch.h>

#include "replay/gl/target.h"
#include "replay/gl/texels/frame_uses.h"
#include "replay/gl/texels/shader_uses.h"

// These two give the buffer that a call names, or else the one that is bound to its target.
static struct object *buffer_at(const struct census *census, const struct call *call,
                                const char *name, const char *target)
{
    return command_argument(call, name)
               ? census_named(census, call, name, OBJECT_BUFFER)
               : census_buffer(census, (GLenum)command_number(call, target, 0));
}

static struct object *buffer_of(const struct census *census, const struct call *call)
{
    return buffer_at(census, call, "buffer", "target");
}

static bool is_null(const struct argument *pointer)
{
    return !pointer || (pointer->form == FORM_ADDRESS && !pointer->value.u);
}

static void allocate_texture(struct census *census, const struct call *call)
{
    census_add(census, target_texture(census->context, call), USE_ALLOCATION, USE_WRITES, 0);
}

static void allocate_renderbuffer(struct census *census, const struct call *call)
{
    census_add(
        census,
        command_argument(call, "renderbuffer")
            ? census_named(census, call, "renderbuffer", OBJECT_RENDERBUFFER)
            : census_real(census, OBJECT_RENDERBUFFER, (GLuint)gl_integer(GL_RENDERBUFFER_BINDING)),
        USE_ALLOCATION, USE_WRITES, 0);
}

static void upload_texture(struct census *census, const struct call *call)
{
    const struct object *source = census_buffer(census, GL_PIXEL_UNPACK_BUFFER),
                        *texture = target_texture(census->context, call);
    bool is_empty = !source && is_null(&call->arguments[call->signature->parameter_count - 1]);
    census_add(census, texture ? source : NULL, USE_COPY_SOURCE, USE_READS, 0);
    census_add(census, texture, is_empty ? USE_ALLOCATION : USE_UPLOAD, USE_WRITES, 0);
}

static void upload_buffer(struct census *census, const struct call *call)
{
    census_add(census, buffer_of(census, call),
               is_null(command_argument(call, "data")) ? USE_ALLOCATION : USE_UPLOAD, USE_WRITES,
               0);
}

static void copy_to_texture(struct census *census, const struct call *call)
{
    const struct object *texture = target_texture(census->context, call);
    GLint format = (GLint)command_number(call, "internalformat", 0),
          level = (GLint)command_number(call, "level", 0);
    if (!format && command_argument(call, "texture") && texture &&
        census->context->features.version >= 45)
        driver.glGetTextureLevelParameteriv(texture->real, level, GL_TEXTURE_INTERNAL_FORMAT,
                                            &format);
    else if (!format && !command_argument(call, "texunit") &&
             census->context->features.has[FEATURE_LEVEL_QUERIES])
        driver.glGetTexLevelParameteriv((GLenum)command_number(call, "target", 0), level,
                                        GL_TEXTURE_INTERNAL_FORMAT, &format);
    frame_uses_read(census, (GLenum)format, USE_COPY_SOURCE);
    census_add(census, texture, USE_COPY_DESTINATION, USE_WRITES, 0);
}

static void copy_image(struct census *census, const struct call *call)
{
    bool from_buffer = command_number(call, "srcTarget", 0) == GL_RENDERBUFFER;
    bool to_buffer = command_number(call, "dstTarget", 0) == GL_RENDERBUFFER;
    census_add(
        census,
        census_named(census, call, "srcName", from_buffer ? OBJECT_RENDERBUFFER : OBJECT_TEXTURE),
        USE_COPY_SOURCE, USE_READS, 0);
    census_add(
        census,
        census_named(census, call, "dstName", to_buffer ? OBJECT_RENDERBUFFER : OBJECT_TEXTURE),
        USE_COPY_DESTINATION, USE_WRITES, 0);
}

static void copy_buffer(struct census *census, const struct call *call)
{
    census_add(census, buffer_at(census, call, "readBuffer", "readTarget"), USE_COPY_SOURCE,
               USE_READS, 0);
    census_add(census, buffer_at(census, call, "writeBuffer", "writeTarget"), USE_COPY_DESTINATION,
               USE_WRITES, 0);
}

static void make_mipmaps(struct census *census, const struct call *call)
{
    census_add(census, target_texture(census->context, call), USE_MIPMAPS, USE_BOTH, 0);
}

static void clear_texture(struct census *census, const struct call *call)
{
    census_add(census, target_texture(census->context, call), USE_CLEAR, USE_WRITES, 0);
}

static void clear_buffer(struct census *census, const struct call *call)
{
    census_add(census, buffer_of(census, call), USE_CLEAR, USE_WRITES, 0);
}

static void discard_texture(struct census *census, const struct call *call)
{
    census_add(census, target_texture(census->context, call), USE_DISCARD, USE_WRITES, 0);
}

static void discard_buffer(struct census *census, const struct call *call)
{
    census_add(census, buffer_of(census, call), USE_DISCARD, USE_WRITES, 0);
}

// Notes the pack buffer, and gives the role of what is read.
static enum use_role pack(struct census *census)
{
    const struct object *buffer = census_buffer(census, GL_PIXEL_PACK_BUFFER);
    census_add(census, buffer, USE_COPY_DESTINATION, USE_WRITES, 0);
    return buffer ? USE_COPY_SOURCE : USE_READ_BACK;
}

static void read_pixels(struct census *census, const struct call *call)
{
    frame_uses_read(census, (GLenum)command_number(call, "format", 0), pack(census));
}

static void read_texture(struct census *census, const struct call *call)
{
    census_add(census, target_texture(census->context, call), pack(census), USE_READS, 0);
}

static void read_buffer(struct census *census, const struct call *call)
{
    census_add(census, buffer_of(census, call), USE_READ_BACK, USE_READS, 0);
}

// What is written through a mapping has hidden calls of its own.
static void map_buffer(struct census *census, const struct call *call)
{
    int64_t access = command_number(call, "access", 0);
    if (command_argument(call, "length") ? access & GL_MAP_READ_BIT : access != GL_WRITE_ONLY)
        read_buffer(census, call);
}

static void write_query(struct census *census, const struct call *call)
{
    census_add(census, census_named(census, call, "id", OBJECT_QUERY), USE_QUERY, USE_WRITES, 0);
}

static void read_query(struct census *census, const struct call *call)
{
    census_add(census, census_named(census, call, "id", OBJECT_QUERY), USE_QUERY, USE_READS, 0);
    census_add(census,
               command_argument(call, "buffer") ? buffer_of(census, call)
                                                : census_buffer(census, GL_QUERY_BUFFER),
               USE_QUERY, USE_WRITES, 0);
}

static void begin_condition(struct census *census, const struct call *call)
{
    census_add(census, census_named(census, call, "id", OBJECT_QUERY), USE_CONDITION, USE_READS, 0);
}

static void give_storage(struct census *census, const struct call *call)
{
    const struct object *texture = target_texture(census->context, call);
    struct object *storage = census_named(census, call, "origtexture", OBJECT_TEXTURE)
                                 ?: census_named(census, call, "buffer", OBJECT_BUFFER);
    if (!texture)
        return;
    object_list *held = census_holdings(census, texture);
    held->count = 0;
    VECTOR_PUSH(held, storage);
}

static void link_program(struct census *census, const struct call *call)
{
    shader_uses_relink(census, census_named(census, call, "program", OBJECT_GLSL));
}

// The first that matches counts.
static const struct {
    const char *pattern;
    transfer_user *use;
} users[] = {
    {"glInvalidateTex*", discard_texture},
    {"glInvalidateBuffer*", discard_buffer},
    {"glClearTex*", clear_texture},
    {"glClear*Buffer*Data*", clear_buffer},
    {"glClear", frame_uses_clear},
    {"glClearBuffer*", frame_uses_clear},
    {"glClearNamedFramebuffer*", frame_uses_clear},
    {"glBlit*", frame_uses_blit},
    {"glCopyPixels", frame_uses_copy},
    {"glAccum", frame_uses_copy},
    {"glCopyImageSubData*", copy_image},
    {"glCopy*Tex*Image*", copy_to_texture},
    {"gl*Copy*BufferSubData*", copy_buffer},
    {"glGenerate*Mipmap*", make_mipmaps},
    {"glRead*Pixels*", read_pixels},
    {"glGet*Tex*Image*", read_texture},
    {"glGet*BufferSubData*", read_buffer},
    {"glGetQuery*Object*", read_query},
    {"glGet*", NULL},
    {"glMap*Buffer*", map_buffer},
    {"glBeginQuery*", write_query},
    {"glQueryCounter*", write_query},
    {"glBeginConditionalRender*", begin_condition},
    {"glTextureView*", give_storage},
    {"gl*Tex*Buffer*", give_storage},
    {"gl*RenderbufferStorage*", allocate_renderbuffer},
    {"gl*Tex*Storage*", allocate_texture},
    {"glTexImage?DMultisample", allocate_texture},
    {"gl*Tex*Image?D*", upload_texture},
    {"gl*BufferData*", upload_buffer},
    {"gl*BufferSubData*", upload_buffer},
    {"gl*BufferStorage*", upload_buffer},
    {"glLinkProgram", link_program},
};

transfer_user *transfer_uses_find(enum command_id id)
{
    const char *name = channel_signatures[command_table[id].base].name;
    ARRAY_EACH(each, users)
        if (!fnmatch(each->pattern, name, 0))
            return each->use;
    return NULL;
}
