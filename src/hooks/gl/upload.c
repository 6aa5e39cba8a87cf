#include "hooks/gl/upload.h"

#include "hooks/gl/emit.h"
#include "hooks/gl/measure.h"

enum {
    LEVEL_LIMIT = 16
};

static bool is_compressed(const struct call *call)
{
    return command_with_rule(call, LENGTH_COMPRESSED) >= 0;
}

static bool matters(const struct context *context, const struct call *call)
{
    return context->features.es &&
           (is_compressed(call) || !context->features.has[FEATURE_LEVEL_QUERIES]);
}

static uint64_t level_key(GLenum target, GLint level)
{
    return (uint64_t)target << 32 | (GLuint)level;
}

// The default textures have no record, so their levels are kept with the share group.
static struct map *levels_of(const struct context *context, GLuint name)
{
    struct object *texture = object_find(context, OBJECT_TEXTURE, name);
    return texture ? &texture->image.levels : &context->group->default_texture.image.levels;
}

static struct level *level_at(struct map *levels, GLenum target, GLint index)
{
    struct level *level = map_get(levels, level_key(target, index));
    if (!level) {
        level = memory_allocate(sizeof(*level));
        map_set(levels, level_key(target, index), level);
    }
    return level;
}

// Each level is half the one before, down to a single texel or for `count` levels.
static void define_chain(struct map *levels, struct picture picture, int64_t count)
{
    for (; count-- > 0 && picture.level < LEVEL_LIMIT; picture.level++) {
        level_at(levels, picture.target, picture.level)->picture = picture;
        bool deep = picture.target == GL_TEXTURE_3D;
        if (picture.width <= 1 && picture.height <= 1 && (!deep || picture.depth <= 1))
            break;
        picture.width = MAXIMUM(picture.width / 2, 1);
        picture.height = MAXIMUM(picture.height / 2, 1);
        picture.depth = deep ? MAXIMUM(picture.depth / 2, 1) : picture.depth;
    }
}

static struct picture declared_picture(const struct call *call)
{
    GLenum type = (GLenum)command_number(call, "type", 0);
    bool half = type == GL_HALF_FLOAT || type == GL_HALF_FLOAT_OES;
    struct format_bits bits = {
        .red = type == GL_FLOAT                    ? 32
               : half                              ? 16
               : type == GL_UNSIGNED_SHORT_4_4_4_4 ? 4
               : type == GL_UNSIGNED_SHORT_5_5_5_1 ? 5
                                                   : 8,
        .green = type == GL_UNSIGNED_SHORT_5_6_5 ? 6 : 8,
        .depth = type == GL_UNSIGNED_SHORT ? 16 : 24,
        .floating = half || type == GL_FLOAT,
    };
    struct picture picture = {
        .level = (GLint)command_number(call, "level", 0),
        .width = (GLint)command_number(call, "width", 0),
        .height = (GLint)command_number(call, "height", 1),
        .depth = (GLint)command_number(call, "depth", 1),
        .internal = (GLenum)command_number(call, "internalformat", 0),
    };
    picture.format = format_find(picture.internal, bits);
    picture.compressed = !picture.format;
    return picture;
}

static void define_face(struct map *levels, GLenum face, const struct call *call)
{
    struct picture picture = declared_picture(call);
    int64_t count = command_number(call, "levels", 1);
    if (command_of(call)->base == COMMAND_glGenerateMipmap) {
        picture = level_at(levels, face, 0)->picture;
        count = LEVEL_LIMIT;
    }
    picture.target = face;
    if (picture.internal)
        define_chain(levels, picture, count);
}

struct compaction {
    struct map latest; // for each region, which call filled it last
    struct bytes kept;
    size_t index;
};

static uint64_t region_key(const struct call *call)
{
    static const char *const names[] = {"xoffset", "yoffset", "zoffset",
                                        "width",   "height",  "depth"};
    uint64_t key = 0;
    ARRAY_EACH(name, names)
        key = (key + (uint64_t)command_number(call, *name, -1)) * 0x9e3779b97f4a7c15U;
    return key;
}

static void note_region(struct call *call, void *data)
{
    struct compaction *compaction = data;
    map_set(&compaction->latest, region_key(call), map_number(compaction->index++));
}

static void keep_if_latest(struct call *call, void *data)
{
    struct compaction *compaction = data;
    if (map_get(&compaction->latest, region_key(call)) == map_number(compaction->index++))
        log_append(&compaction->kept, call);
}

// Drops uploads that a later one has covered, so that streaming into a texture does not grow the
// log.
static void compact(struct level *level)
{
    struct compaction compaction = {0};
    log_each(&level->log, note_region, &compaction);
    compaction.index = 0;
    log_each(&level->log, keep_if_latest, &compaction);
    map_release(&compaction.latest);
    bytes_release(&level->log);
    level->log = compaction.kept;
}

static void log_upload(const struct context *context, struct level *level, const struct call *call)
{
    struct measured measured;
    measure_call(&measured, call, &context->features, MEASURE_READ_BUFFERS);
    if (command_argument(call, "internalformat"))
        bytes_release(&level->log);
    bool first = !level->log.size;
    log_append(&level->log, &measured.call);
    measure_release(&measured);
    if (!first && level->log.size <= 2 * level->compacted_size)
        return;
    if (!first)
        compact(level);
    level->compacted_size = level->log.size;
}

void upload_before(struct context *context, const struct call *call)
{
    if (matters(context, call))
        context_hold_error(context);
}

void upload_after(struct context *context, const struct call *call)
{
    GLenum target = (GLenum)command_number(call, "target", 0);
    const struct texture_target *kind = texture_target_find(target);
    if (!matters(context, call) || context_hold_error(context) || !kind)
        return;
    struct map *levels = levels_of(context, (GLuint)gl_integer(kind->binding));
    if (target != GL_TEXTURE_CUBE_MAP)
        define_face(levels, target, call);
    for (GLenum face = 0; target == GL_TEXTURE_CUBE_MAP && face < 6; face++)
        define_face(levels, GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, call);
    if (is_compressed(call))
        log_upload(context, level_at(levels, target, (GLint)command_number(call, "level", 0)),
                   call);
}

bool upload_picture(const struct context *context, GLenum target, GLuint name, GLint level,
                    struct picture *picture)
{
    if (context->features.has[FEATURE_LEVEL_QUERIES])
        return picture_of_texture(&context->features, target, name, level, picture);
    const struct level *found = map_get(levels_of(context, name), level_key(target, level));
    if (found) {
        *picture = found->picture;
        picture->name = name;
    }
    return found && picture->width;
}

const struct bytes *upload_log(const struct context *context, const struct picture *picture)
{
    static const struct bytes none;
    const struct object *texture = object_find(context, OBJECT_TEXTURE, picture->name);
    if (texture && texture->image.copied_into)
        return NULL;
    const struct level *found =
        map_get(levels_of(context, picture->name), level_key(picture->target, picture->level));
    return found ? &found->log : &none;
}

void upload_note_copy(struct context *context, const struct call *call)
{
    struct object *texture =
        object_find(context, OBJECT_TEXTURE, (GLuint)command_number(call, "dstName", 0));
    if (texture && command_number(call, "dstTarget", 0) != GL_RENDERBUFFER)
        texture->image.copied_into = true;
}
