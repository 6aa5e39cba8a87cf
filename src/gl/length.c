#include "gl/length.h"

#include <string.h>

#include "base/image.h"
#include "base/memory.h"
#include "gl/packing.h"

static unsigned pname_count(GLenum name)
{
    switch (name) {
    case GL_MODELVIEW_MATRIX ... GL_TEXTURE_MATRIX:
    case GL_TRANSPOSE_MODELVIEW_MATRIX ... GL_TRANSPOSE_TEXTURE_MATRIX:
        return 16;
    case GL_AMBIENT ... GL_POSITION:
    case GL_EMISSION:
    case GL_AMBIENT_AND_DIFFUSE:
    case GL_LIGHT_MODEL_AMBIENT:
    case GL_FOG_COLOR:
    case GL_TEXTURE_ENV_COLOR:
    case GL_TEXTURE_BORDER_COLOR:
    case GL_TEXTURE_SWIZZLE_RGBA:
    case GL_TEXTURE_CROP_RECT_OES:
    case GL_OBJECT_PLANE:
    case GL_EYE_PLANE:
    case GL_PATCH_DEFAULT_OUTER_LEVEL:
    case GL_VIEWPORT:
    case GL_SCISSOR_BOX:
    case GL_COLOR_CLEAR_VALUE:
    case GL_COLOR_WRITEMASK:
    case GL_BLEND_COLOR:
    case GL_CURRENT_COLOR:
    case GL_CURRENT_RASTER_POSITION:
        return 4;
    case GL_SPOT_DIRECTION:
    case GL_COLOR_INDEXES:
    case GL_POINT_DISTANCE_ATTENUATION:
    case GL_CURRENT_NORMAL:
        return 3;
    case GL_PATCH_DEFAULT_INNER_LEVEL:
    case GL_DEPTH_RANGE:
    case GL_MAX_VIEWPORT_DIMS:
    case GL_ALIASED_POINT_SIZE_RANGE:
    case GL_ALIASED_LINE_WIDTH_RANGE:
        return 2;
    case GL_COMPRESSED_TEXTURE_FORMATS: // lists, which may be empty
    case GL_PROGRAM_BINARY_FORMATS:
    case GL_SHADER_BINARY_FORMATS:
        return 0;
    default:
        return 1;
    }
}

static struct length in_memory(int64_t count, uint64_t each)
{
    uint64_t limited = count < 0 ? 0 : MINIMUM((uint64_t)count, (uint64_t)1 << 48);
    return (struct length){PLACE_MEMORY, .size = limited * each};
}

static struct length spread_out(struct spread spread)
{
    return (struct length){PLACE_MEMORY, .size = spread_end(&spread), .spread = spread};
}

static struct length in_buffer_if(bool bound, GLenum target, struct length length)
{
    if (bound) {
        length.place = PLACE_BUFFER;
        length.target = target;
    }
    return length;
}

static struct extent extent_of(const struct call *call)
{
    return (struct extent){
        command_number(call, "width", 32), // glPolygonStipple has no size
        command_number(call, "height", command_argument(call, "width") ? 1 : 32),
        command_number(call, "depth", 1),
        command_argument(call, "depth") ? 3 : 2,
    };
}

// The size of the level that glGetTexImage or glGetTextureImage reads. False for their relatives.
static bool extent_of_level(const struct call *call, struct extent *extent)
{
    enum command_id base = command_of(call)->base;
    GLint level = (GLint)command_number(call, "level", 0), size[3] = {0};
    GLint target = (GLint)command_number(call, "target", 0);
    GLuint texture = (GLuint)command_number(call, "texture", 0);
    static const GLenum names[] = {GL_TEXTURE_WIDTH, GL_TEXTURE_HEIGHT, GL_TEXTURE_DEPTH};
    if (base == COMMAND_glGetTexImage || base == COMMAND_glGetnTexImage ||
        base == COMMAND_glGetnTexImageARB) {
        for (int i = 0; i < 3; i++)
            driver.glGetTexLevelParameteriv((GLenum)target, level, names[i], &size[i]);
    } else if (command_id_of(call) == COMMAND_glGetTextureImage) {
        driver.glGetTextureParameteriv(texture, GL_TEXTURE_TARGET, &target);
        for (int i = 0; i < 3; i++)
            driver.glGetTextureLevelParameteriv(texture, level, names[i], &size[i]);
        size[2] = target == GL_TEXTURE_CUBE_MAP ? 6 : size[2];
    } else {
        return false;
    }
    *extent = (struct extent){size[0], size[1], size[2], size[2] > 1 ? 3 : 2};
    return true;
}

static struct length pixels_length(const struct call *call, const struct packing *packing,
                                   struct extent extent)
{
    GLenum format = (GLenum)command_number(call, "format", GL_COLOR_INDEX);
    GLenum type = (GLenum)command_number(call, "type", GL_BITMAP);
    if (type != GL_BITMAP && !packing_pixel_size(format, type))
        return (struct length){.place = PLACE_UNKNOWN};
    return spread_out(packing_image_spread(packing, extent, format, type));
}

static struct length unpack_length(const struct call *call, enum length_rule rule, int64_t source,
                                   size_t element, const struct features *features)
{
    struct packing packing = features ? packing_get(features, UNPACK) : packing_tight;
    struct length length = in_memory(source, element);
    if (rule == LENGTH_PIXELS)
        length = pixels_length(call, &packing, extent_of(call));
    if (rule == LENGTH_COMPRESSED) {
        struct length packed = spread_out(packing_compressed_spread(&packing, extent_of(call)));
        length = packed.size > length.size ? packed : length;
    }
    return in_buffer_if(packing.buffer, GL_PIXEL_UNPACK_BUFFER, length);
}

static struct length pack_length(const struct call *call, const struct features *features)
{
    struct packing packing = features ? packing_get(features, PACK) : packing_tight;
    struct extent extent = extent_of(call);
    struct length length = {.place = PLACE_UNKNOWN};
    if (!packing.buffer && command_argument(call, "type") &&
        (command_argument(call, "width") || extent_of_level(call, &extent)))
        length = pixels_length(call, &packing, extent);
    return in_buffer_if(packing.buffer, GL_PIXEL_PACK_BUFFER, length);
}

GLint length_of_control_point(GLenum target)
{
    // In the order of GL_MAP1_COLOR_4 and the eight targets after it, and likewise for GL_MAP2.
    static const uint8_t components[32] = {4, 1, 3, 1, 2, 3, 4, 3, 4};
    return components[(target - GL_MAP1_COLOR_4) & 31];
}

static struct spread control_points(const struct call *call, int64_t element)
{
    int64_t u_order = command_number(call, "order", command_number(call, "uorder", 1));
    int64_t u_stride = command_number(call, "stride", command_number(call, "ustride", 0));
    int64_t v_order = command_number(call, "vorder", 1);
    if (u_order < 1 || v_order < 1 || u_order > 1024 || v_order > 1024)
        return (struct spread){0};
    return (struct spread){
        .size = length_of_control_point((GLenum)command_number(call, "target", 0)) * element,
        .count = u_order,
        .stride = u_stride * element,
        .layers = v_order,
        .layer_stride = command_number(call, "vstride", 0) * element,
    };
}

static struct length indirect_length(const struct call *call, const struct features *features)
{
    int64_t size = command_argument(call, "type") ? 20 : 16;
    int64_t count = command_number(call, "maxdrawcount", command_number(call, "drawcount", 1));
    int64_t stride = command_number(call, "stride", 0);
    return in_buffer_if(
        features && features->has[FEATURE_INDIRECT] && gl_integer(GL_DRAW_INDIRECT_BUFFER_BINDING),
        GL_DRAW_INDIRECT_BUFFER, spread_out(spread_in_line(count, size, stride ? stride : size)));
}

// The size is of whole elements, whatever the stride.
static struct length modes_length(int64_t count, int64_t stride)
{
    struct length length = spread_out(spread_in_line(count, sizeof(GLenum), stride));
    length.size += -length.size % sizeof(GLenum);
    return length;
}

static int64_t attribute_count(const struct call *call, const void *list, enum value_type type)
{
    uint64_t end = command_of(call)->flags & COMMAND_EGL ? EGL_NONE : 0;
    size_t count = 0;
    while (list && count < 512 && value_at(type, list, count).u != end)
        count += 2;
    return (int64_t)count + 1;
}

struct length length_of(const struct call *call, unsigned index, const struct features *features)
{
    const struct command_parameter *how = &command_of(call)->parameters[index];
    enum value_type type = call->signature->parameters[index].type;
    const struct argument *arguments = call->arguments;
    const void *data = arguments[index].value.data;
    int64_t source = how->source < 0 ? -1 : arguments[how->source].value.i;
    size_t element = value_size(type);

    switch ((enum length_rule)how->rule) {
    case LENGTH_NONE:
    case LENGTH_ADDRESS:
    case LENGTH_TEXTS:
    case LENGTH_TEXT_LENGTHS:
    case LENGTH_RETAINED:
        break;
    case LENGTH_FIXED:
        return in_memory(how->factor, element);
    case LENGTH_COUNT:
        return in_memory(source, how->factor * element);
    case LENGTH_PNAME:
        return in_memory(pname_count((GLenum)source), element);
    case LENGTH_TEXT:
        return in_memory(source >= how->factor || !data ? source : (int64_t)strlen(data), 1);
    case LENGTH_WRITTEN_TEXT:
        return in_memory(data && source > 0 ? (int64_t)strnlen(data, (size_t)source) : 0, 1);
    case LENGTH_PIXELS:
    case LENGTH_COMPRESSED:
    case LENGTH_PIXEL_MAP:
        return unpack_length(call, how->rule, source, element, features);
    case LENGTH_READ_PIXELS:
        return pack_length(call, features);
    case LENGTH_QUERY_RESULT:
        return in_buffer_if(features && features->has[FEATURE_QUERY_BUFFERS] &&
                                gl_integer(GL_QUERY_BUFFER_BINDING),
                            GL_QUERY_BUFFER, in_memory(1, element));
    case LENGTH_TEXEL:
        return pixels_length(call, &packing_tight, (struct extent){1, 1, 1, 2});
    case LENGTH_CLEAR_VALUE:
        return in_memory(source == GL_COLOR ? 4 : 1, element);
    case LENGTH_LISTS:
        return in_memory(source, packing_type_size((GLenum)command_number(call, "type", 0)));
    case LENGTH_CONTROL_POINTS:
        return spread_out(control_points(call, (int64_t)element));
    case LENGTH_INDICES:
        return in_buffer_if(
            features && gl_integer(GL_ELEMENT_ARRAY_BUFFER_BINDING), GL_ELEMENT_ARRAY_BUFFER,
            in_memory(source, packing_type_size((GLenum)command_number(call, "type", 0))));
    case LENGTH_INDEX_LISTS:
        return in_memory(source, element);
    case LENGTH_MODES:
        return modes_length(source, command_number(call, "modestride", 0));
    case LENGTH_INDIRECT:
        return indirect_length(call, features);
    case LENGTH_ATTRIBUTES:
        return in_memory(attribute_count(call, data, type), element);
    case LENGTH_PRESENTED:
        return in_memory(
            (int64_t)image_size(&(struct image){.width = arguments[PRESENTED_WIDTH].value.u,
                                                .height = arguments[PRESENTED_HEIGHT].value.u,
                                                .storage = arguments[PRESENTED_STORAGE].value.u}),
            1);
    }
    return (struct length){.place = PLACE_NOWHERE};
}
