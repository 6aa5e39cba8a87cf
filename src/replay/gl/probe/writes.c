#include "replay/gl/probe/writes.h"

#include <string.h>

#include "replay/gl/names.h"
#include "replay/gl/overrides.h"
#include "replay/gl/script.h"
#include "replay/gl/target.h"
#include "replay/gl/views.h"

bool writes_are_possible(const struct replay *replay, const struct call *stored)
{
    return stored->action == ACTION_CLEAR || stored->action == ACTION_COPY ||
           command_table[script_id(replay, stored)].flags & COMMAND_UPLOADS_TEXTURE;
}

GLbitfield writes_bits_asked(const struct touches_question *question)
{
    return question->aspect == ASPECT_DEPTH     ? GL_DEPTH_BUFFER_BIT
           : question->aspect == ASPECT_STENCIL ? GL_STENCIL_BUFFER_BIT
                                                : GL_COLOR_BUFFER_BIT;
}

static bool is_within(int64_t at, int64_t first, int64_t size)
{
    return at >= first && at - first < size;
}

bool writes_find_pixel(const struct canvas *canvas, const struct touches_question *question,
                       uint32_t attachment, GLint box[4])
{
    const struct canvas_image *images[] = {&canvas->colors[attachment], &canvas->depth,
                                           &canvas->stencil};
    int64_t height = canvas->height;
    ARRAY_EACH(image, images) {
        struct picture_place place = question->place;
        if ((*image)->object && views_translate((*image)->object, &place))
            height = (*image)->picture.height;
    }
    int64_t row = height - 1 - question->y;
    // Such an image is shown as it is stored.
    if (canvas->is_upside_down && !canvas->surface)
        row = canvas->height - 1 - row;
    memcpy(box, (GLint[4]){(GLint)question->x, (GLint)row, 1, 1}, 4 * sizeof(GLint));
    return is_within(question->x, 0, canvas->width) && is_within(row, 0, canvas->height);
}

static bool is_scissored(const GLint pixel[4])
{
    GLint box[4];
    driver.glGetIntegerv(GL_SCISSOR_BOX, box);
    return driver.glIsEnabled(GL_SCISSOR_TEST) &&
           !(is_within(pixel[0], box[0], box[2]) && is_within(pixel[1], box[1], box[3]));
}

static bool is_blitted(const struct call *call, const GLint pixel[4])
{
    int64_t x[2] = {command_number(call, "dstX0", 0), command_number(call, "dstX1", 0)};
    int64_t y[2] = {command_number(call, "dstY0", 0), command_number(call, "dstY1", 0)};
    return is_within(pixel[0], MINIMUM(x[0], x[1]), llabs(x[1] - x[0])) &&
           is_within(pixel[1], MINIMUM(y[0], y[1]), llabs(y[1] - y[0]));
}

static bool touches_framebuffer(struct context *context, const struct call *call,
                                const struct touches_question *question, struct touch *touch)
{
    struct overrides overrides = {.features = &context->features};
    int64_t name = command_number(call, "drawFramebuffer", command_number(call, "framebuffer", -1));
    const struct object *named =
        name > 0 ? names_find(context, OBJECT_FRAMEBUFFER, (GLuint)name) : NULL;
    if (name >= 0)
        override_framebuffer(&overrides, GL_DRAW_FRAMEBUFFER, named ? named->real : 0);
    struct canvas canvas;
    canvas_read(context, &canvas);
    overrides_undo(&overrides);

    int64_t only = command_number(call, "drawbuffer", -1);
    for (GLuint i = 0; only >= 0 && i < canvas.color_count; i++)
        if (i != only)
            canvas.colors[i].object = NULL;
    GLint pixel[4];
    GLbitfield bits = target_bits(call) & writes_bits_asked(question);
    if (!canvas_holds(&canvas, question->place, bits, &touch->attachment, &touch->layer) ||
        (canvas.surface && bits == GL_COLOR_BUFFER_BIT && (!canvas.draws_to_window || only > 0)) ||
        !writes_find_pixel(&canvas, question, touch->attachment, pixel))
        return false;
    if (call->action == ACTION_CLEAR) {
        touch->kind = is_scissored(pixel) ? TOUCH_SCISSORED_CLEAR : TOUCH_CLEAR;
        return !driver.glIsEnabled(GL_RASTERIZER_DISCARD);
    }
    touch->is_certain = command_argument(call, "dstX0") != NULL;
    return !is_scissored(pixel) && command_number(call, "op", GL_RETURN) == GL_RETURN &&
           (!touch->is_certain || (!touch->layer && is_blitted(call, pixel)));
}

static struct object *written_object(struct context *context, const struct call *call)
{
    if (command_argument(call, "dstName"))
        return names_find(context,
                          command_number(call, "dstTarget", 0) == GL_RENDERBUFFER
                              ? OBJECT_RENDERBUFFER
                              : OBJECT_TEXTURE,
                          (GLuint)command_number(call, "dstName", 0));
    return target_texture(context, call);
}

static bool is_in_part(const struct context *context, const struct object *object,
                       const struct call *call, const struct touches_question *question,
                       struct picture_place place)
{
    bool copies = command_argument(call, "dstName");
    struct picture picture;
    if (!canvas_picture(context, object, (GLint)place.level, &picture))
        return false;
    // To an upload, the layers of a 1D array are rows.
    bool is_row = object->target == GL_TEXTURE_1D_ARRAY;
    int64_t row = is_row ? place.layer : picture.height - 1 - (int64_t)question->y;
    int64_t layer =
        is_row || target_is_face((GLenum)command_number(call, "target", 0)) ? 0 : place.layer;
    if (copies)
        return is_within(question->x, command_number(call, "dstX", 0),
                         command_number(call, "srcWidth", 0)) &&
               (is_row ? is_within(row, command_number(call, "dstZ", 0),
                                   command_number(call, "srcDepth", 0))
                       : is_within(row, command_number(call, "dstY", 0),
                                   command_number(call, "srcHeight", 0)) &&
                             is_within(layer, command_number(call, "dstZ", 0),
                                       command_number(call, "srcDepth", 0)));
    return is_within(question->x, command_number(call, "xoffset", 0),
                     command_number(call, "width", 1)) &&
           is_within(row, command_number(call, "yoffset", 0), command_number(call, "height", 1)) &&
           is_within(layer, command_number(call, "zoffset", 0), command_number(call, "depth", 1));
}

static GLint of_texture(const struct object *texture, GLenum name)
{
    GLuint bound = (GLuint)gl_integer(texture_target_find(texture->target)->binding);
    driver.glBindTexture(texture->target, texture->real);
    GLint value = gl_of_texture(texture->target, name);
    driver.glBindTexture(texture->target, bound);
    return value;
}

static bool touches_texture(struct context *context, const struct call *call,
                            const struct touches_question *question, struct touch *touch)
{
    const struct object *object = written_object(context, call);
    struct picture_place place = question->place;
    if (!object || !views_translate(object, &place) || command_argument(call, "levels"))
        return false;
    int64_t level = command_number(call, "level", command_number(call, "dstLevel", -1));
    bool is_texture = object->kind == OBJECT_TEXTURE && texture_target_find(object->target);
    if (level < 0 || level != place.level) {
        bool generates = level < 0 || (is_texture && context->features.has[FEATURE_LEGACY] &&
                                       of_texture(object, GL_GENERATE_MIPMAP));
        touch->is_certain = level < 0;
        return generates && is_texture &&
               place.level > (uint32_t)of_texture(object, GL_TEXTURE_BASE_LEVEL);
    }
    GLenum target = (GLenum)command_number(call, "target", 0);
    if (target_is_face(target) && target - GL_TEXTURE_CUBE_MAP_POSITIVE_X != place.layer)
        return false;
    touch->kind = call->action == ACTION_CLEAR ? TOUCH_CLEAR : TOUCH_OTHER;
    touch->is_certain = true;
    return !(command_argument(call, "xoffset") || command_argument(call, "dstX")) ||
           is_in_part(context, object, call, question, place);
}

bool writes_touch(struct context *context, const struct call *call,
                  const struct touches_question *question, struct touch *touch)
{
    enum command_id base = command_of(call)->base;
    touch->kind = TOUCH_OTHER;
    if (command_of(call)->flags & COMMAND_UPLOADS_TEXTURE || command_argument(call, "texture") ||
        command_argument(call, "dstName"))
        return touches_texture(context, call, question, touch);
    return (command_argument(call, "mask") || command_argument(call, "drawbuffer") ||
            base == COMMAND_glCopyPixels || base == COMMAND_glAccum) &&
           touches_framebuffer(context, call, question, touch);
}

bool writes_may_store(struct context *context, struct picture_place asked)
{
    for (GLint i = context->features.has[FEATURE_IMAGES] ? gl_integer(GL_MAX_IMAGE_UNITS) : 0;
         i-- > 0;) {
        GLuint unit = (GLuint)i;
        struct picture_place place = asked;
        const struct object *texture = names_find_real(
            context, OBJECT_TEXTURE, (GLuint)gl_indexed(GL_IMAGE_BINDING_NAME, unit));
        if (texture && views_translate(texture, &place) &&
            gl_indexed(GL_IMAGE_BINDING_ACCESS, unit) != GL_READ_ONLY &&
            (uint32_t)gl_indexed(GL_IMAGE_BINDING_LEVEL, unit) == place.level &&
            (gl_indexed(GL_IMAGE_BINDING_LAYERED, unit) ||
             (uint32_t)gl_indexed(GL_IMAGE_BINDING_LAYER, unit) == place.layer))
            return true;
    }
    return false;
}
