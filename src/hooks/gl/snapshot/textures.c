#include "hooks/gl/emit.h"
#include "hooks/gl/snapshot/save.h"
#include "hooks/gl/upload.h"
#include "hooks/stream.h"

static void report_unreadable(const struct picture *picture)
{
    stream_incomplete("This driver offers no way to read %s of internal format 0x%04X",
                      picture->samples ? "the samples of an image" : "an image", picture->internal);
}

// Contents that the replay must draw or blit into place.
static void save_slices(const struct saver *saver, const struct picture *picture, GLuint saved_as)
{
    const struct format *format = picture->format;
    void *slice = format && saver->texels ? malloc(picture_slice_size(picture)) : NULL;
    bool worked = slice;
    for (GLint layer = 0; worked && layer < picture->depth; layer++) {
        for (GLint sample = 0; worked && sample < MAXIMUM(picture->samples, 1); sample++) {
            worked = texels_read(saver->texels, picture, layer, sample, format, slice);
            if (worked)
                EMIT(dsTexels, saved_as, picture->target, picture->level, layer, sample,
                     format->internal, picture->width, picture->height, picture->samples,
                     format->format, format->type, (intptr_t)picture_slice_size(picture), slice);
        }
    }
    if (!worked)
        report_unreadable(picture);
    free(slice);
}

// The caller frees it. NULL if it cannot be read.
static void *read_level(const struct saver *saver, const struct picture *picture)
{
    if (!picture->compressed && !picture->format)
        return NULL;
    size_t size = picture->compressed ? (size_t)picture->compressed_size
                                      : picture_slice_size(picture) * (size_t)picture->depth;
    struct texels own = {.features = &saver->context->features};
    uint8_t *data = malloc(size + 1);
    if (data && texels_read_level(saver->texels ? saver->texels : &own, picture, data))
        return data;
    free(data);
    return NULL;
}

// The upload commands take their arguments in one order, less those that do not apply.
static void emit_upload(const struct picture *picture, bool whole, GLenum internal, GLenum type,
                        const void *data)
{
    static const enum command_id uploads[2][2][3] = {
        {{COMMAND_glTexSubImage1D, COMMAND_glTexSubImage2D, COMMAND_glTexSubImage3D},
         {COMMAND_glTexImage1D, COMMAND_glTexImage2D, COMMAND_glTexImage3D}},
        {{COMMAND_glCompressedTexSubImage1D, COMMAND_glCompressedTexSubImage2D,
          COMMAND_glCompressedTexSubImage3D},
         {COMMAND_glCompressedTexImage1D, COMMAND_glCompressedTexImage2D,
          COMMAND_glCompressedTexImage3D}},
    };
    int dimensions = texture_target_find(picture->target)->dimensions;
    const GLint size[] = {picture->width, picture->height, picture->depth};
    struct argument arguments[12] = {{.value.u = picture->target}, {.value.i = picture->level}};
    struct argument *next = arguments + 2;
    if (whole)
        next++->value.u = internal;
    else
        next += dimensions; // offsets
    for (int i = 0; i < dimensions && i < 3; i++)
        next++->value.i = size[i];
    if (whole)
        next++->value.i = picture->border;
    if (!picture->compressed || !whole)
        next++->value.u = picture->compressed ? internal : picture->format->format;
    next++->value.u = picture->compressed ? (GLuint)picture->compressed_size : type;
    next->value.data = data;
    emit_command(uploads[picture->compressed][whole][dimensions - 1], arguments);
}

static void save_level(const struct saver *saver, const struct picture *picture, bool whole)
{
    bool es = saver->context->features.es;
    const struct bytes *log =
        es && picture->compressed ? upload_log(saver->context, picture) : NULL;
    if (log) {
        log_emit(log);
        return;
    }
    void *data = read_level(saver, picture);
    if (!data) {
        report_unreadable(picture);
        return;
    }

    GLenum internal = picture->internal, type = picture->format ? picture->format->type : 0;
    if (es && picture->format) {
        // ES takes these only without a size, though a driver may report one.
        GLenum format = picture->format->format;
        if (format == GL_ALPHA || format == GL_LUMINANCE || format == GL_LUMINANCE_ALPHA ||
            format == GL_BGRA || internal == GL_DEPTH_COMPONENT32)
            internal = format;
        if (internal == format && type == GL_HALF_FLOAT)
            type = GL_HALF_FLOAT_OES;
    }
    emit_upload(picture, whole, internal, type, data);
    free(data);
}

static void emit_storage(GLenum target, const struct picture *first, GLint levels)
{
    int dimensions = texture_target_find(target)->dimensions;
    GLint width = first->width, height = first->height, depth = first->depth;
    // Storage needs a format with a size, which an image from outside GL may lack.
    GLenum sized = first->format ? first->format->internal : first->internal;
    if (target == GL_TEXTURE_2D_MULTISAMPLE)
        levels ? EMIT(glTexStorage2DMultisample, target, first->samples, first->internal, width,
                      height, first->fixed_locations)
               : EMIT(glTexImage2DMultisample, target, first->samples, first->internal, width,
                      height, first->fixed_locations);
    else if (target == GL_TEXTURE_2D_MULTISAMPLE_ARRAY)
        levels ? EMIT(glTexStorage3DMultisample, target, first->samples, first->internal, width,
                      height, depth, first->fixed_locations)
               : EMIT(glTexImage3DMultisample, target, first->samples, first->internal, width,
                      height, depth, first->fixed_locations);
    else if (levels && dimensions == 1)
        EMIT(glTexStorage1D, target, levels, sized, width);
    else if (levels && dimensions == 2)
        EMIT(glTexStorage2D, target, levels, sized, width, height);
    else if (levels)
        EMIT(glTexStorage3D, target, levels, sized, width, height, depth);
}

void save_texture_images(const struct saver *saver, GLenum target, GLuint name, GLuint saved_as)
{
    const struct context *context = saver->context;
    int limit = picture_level_limit(target), immutable_levels = 0;
    struct picture picture;
    if (gl_of_texture(target, GL_TEXTURE_IMMUTABLE_FORMAT))
        while (immutable_levels < limit &&
               upload_picture(context, target_face(target, 0), name, immutable_levels, &picture))
            immutable_levels++;
    if (upload_picture(context, target_face(target, 0), name, 0, &picture))
        emit_storage(target, &picture, immutable_levels);

    for (GLint level = 0; level < limit; level++) {
        for (GLenum face = 0; face < target_face_count(target); face++) {
            // Reading the level before may have bound a texture of ours.
            if (saver->texels)
                driver.glBindTexture(target, name);
            if (!upload_picture(context, target_face(target, face), name, level, &picture))
                continue;
            gl_clear_errors();
            if (target_is_multisample(target))
                save_slices(saver, &picture, saved_as);
            else
                save_level(saver, &picture, !immutable_levels);
        }
    }
    if (saver->texels)
        driver.glBindTexture(target, name);
}

static void save_buffer_texture(const struct saver *saver, GLuint name)
{
    const struct object *texture = object_find(saver->context, OBJECT_TEXTURE, name);
    GLuint buffer = (GLuint)picture_of_store(GL_TEXTURE_BUFFER_DATA_STORE_BINDING);
    if (!buffer)
        return;
    GLuint saved = save_name(saver, OBJECT_BUFFER, buffer, texture ? texture->image.source : NULL);
    GLenum internal = (GLenum)picture_of_store(GL_TEXTURE_INTERNAL_FORMAT);
    // A texture of a whole buffer follows it when it grows, and GL does not say which kind it is.
    if (texture && texture->image.ranged)
        EMIT(glTexBufferRange, GL_TEXTURE_BUFFER, internal, saved,
             picture_of_store(GL_TEXTURE_BUFFER_OFFSET), picture_of_store(GL_TEXTURE_BUFFER_SIZE));
    else
        EMIT(glTexBuffer, GL_TEXTURE_BUFFER, internal, saved);
}

static void save_definition(const struct saver *saver, GLenum target, GLuint name, GLuint saved_as)
{
    if (target == GL_TEXTURE_BUFFER)
        save_buffer_texture(saver, name);
    else if (target != GL_TEXTURE_EXTERNAL_OES)
        save_texture_images(saver, target, name, saved_as);
    else if (name)
        stream_incomplete("External textures (GL_OES_EGL_image_external) cannot be read");
}

static void save_state(const struct saver *saver, GLenum target, GLuint saved_as)
{
    emit_section(SECTION_STATE, OBJECT_TEXTURE, saved_as);
    EMIT(glBindTexture, target, saved_as);
    save_texture_parameters(&saver->context->features, target);
}

void save_bound_texture(const struct saver *saver, GLenum target, GLuint name, GLuint saved_as)
{
    save_begin_object(saver, OBJECT_TEXTURE, saved_as);
    EMIT(glBindTexture, target, saved_as);
    save_definition(saver, target, name, saved_as);
    save_label(saver, GL_TEXTURE, name, saved_as);
    save_state(saver, target, saved_as);
}

// False for a name that was only generated, or that a failed call named.
static bool bind(const struct object *texture)
{
    if (!texture->target || !driver.glIsTexture(texture->name))
        return false;
    driver.glBindTexture(texture->target, texture->name);
    return !gl_clear_errors();
}

// A view of a deleted texture is saved as a texture in its own right.
static bool is_view(const struct object *texture)
{
    const struct object *source = texture->image.source;
    return source && source->kind == OBJECT_TEXTURE && !source->deleted;
}

void save_texture(const struct saver *saver, struct object *texture)
{
    const struct object *source = texture->image.source;
    if (is_view(texture))
        return;
    if (source && source->kind == OBJECT_TEXTURE && source->references > 1)
        stream_incomplete("Views of a deleted texture cannot be made to share its contents again");
    if (bind(texture))
        save_bound_texture(saver, texture->target, texture->name, texture->name);
    else
        save_begin_object(saver, OBJECT_TEXTURE, texture->name);
}

void save_texture_view(const struct saver *saver, struct object *texture)
{
    if (!is_view(texture))
        return;
    GLenum target = texture->target;
    struct picture first;
    save_begin_object(saver, OBJECT_TEXTURE, texture->name);
    if (!bind(texture) ||
        !upload_picture(saver->context, target_face(target, 0), texture->name, 0, &first))
        return;
    struct argument arguments[] = {
        {.value.u = texture->name},
        {.value.u = target},
        {.value.u = texture->image.source->name},
        {.value.u = first.internal},
        {.value.i = gl_of_texture(target, GL_TEXTURE_VIEW_MIN_LEVEL)},
        {.value.i = gl_of_texture(target, GL_TEXTURE_VIEW_NUM_LEVELS)},
        {.value.i = gl_of_texture(target, GL_TEXTURE_VIEW_MIN_LAYER)},
        {.value.i = gl_of_texture(target, GL_TEXTURE_VIEW_NUM_LAYERS)},
    };
    emit_command(saver->context->features.es ? COMMAND_glTextureViewOES : COMMAND_glTextureView,
                 arguments);
    save_label(saver, GL_TEXTURE, texture->name, texture->name);
    save_state(saver, target, texture->name);
}

// They cannot be deleted and made again, so their images are part of their state.
void save_default_textures(const struct saver *saver)
{
    const struct features *features = &saver->context->features;
    GLenum active = (GLenum)gl_integer(GL_ACTIVE_TEXTURE);
    // The last unit is the least likely to hold a texture that only its binding keeps alive.
    GLint units = gl_integer(GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS);
    driver.glActiveTexture(GL_TEXTURE0 + (GLenum)MAXIMUM(units - 1, 0));
    emit_section(SECTION_STATE, OBJECT_TEXTURE, 0);
    ARRAY_EACH(each, texture_targets) {
        if (!features->has[each->feature])
            continue;
        GLuint before = (GLuint)gl_integer(each->binding);
        driver.glBindTexture(each->target, 0);
        EMIT(glBindTexture, each->target, 0);
        if (features->has[FEATURE_LEGACY] && gl_of_texture(each->target, GL_GENERATE_MIPMAP))
            EMIT(glTexParameteri, each->target, GL_GENERATE_MIPMAP, false);
        save_definition(saver, each->target, 0, 0);
        save_texture_parameters(features, each->target);
        driver.glBindTexture(each->target, before);
    }
    driver.glActiveTexture(active);
    gl_clear_errors();
}

void save_renderbuffer(const struct saver *saver, struct object *renderbuffer)
{
    GLuint name = renderbuffer->name;
    struct picture picture;
    save_begin_object(saver, OBJECT_RENDERBUFFER, name);
    if (!driver.glIsRenderbuffer(name))
        return;
    driver.glBindRenderbuffer(GL_RENDERBUFFER, name);
    EMIT(glBindRenderbuffer, GL_RENDERBUFFER, name);
    save_label(saver, GL_RENDERBUFFER, name, name);
    if (!picture_of_renderbuffer(&saver->context->features, name, &picture))
        return;
    if (picture.samples)
        EMIT(glRenderbufferStorageMultisample, GL_RENDERBUFFER, picture.samples, picture.internal,
             picture.width, picture.height);
    else
        EMIT(glRenderbufferStorage, GL_RENDERBUFFER, picture.internal, picture.width,
             picture.height);
    gl_clear_errors();
    save_slices(saver, &picture, name);
}

void save_attached_again(const struct saver *saver, const struct object *image)
{
    const struct texture_target *target = texture_target_find(image->target);
    struct picture picture;
    if (image->kind == OBJECT_RENDERBUFFER && driver.glIsRenderbuffer(image->name)) {
        driver.glBindRenderbuffer(GL_RENDERBUFFER, image->name);
        if (picture_of_renderbuffer(&saver->context->features, image->name, &picture))
            save_slices(saver, &picture, image->name);
    }
    if (image->kind != OBJECT_TEXTURE || !target || target->dimensions < 2 ||
        image->target == GL_TEXTURE_1D_ARRAY)
        return;
    for (GLenum face = 0; face < target_face_count(image->target) && bind(image); face++)
        if (upload_picture(saver->context, target_face(image->target, face), image->name,
                           image->image.attached_level, &picture))
            save_slices(saver, &picture, image->name);
}
