#include "replay/gl/context.h"

#include "gl/packing.h"
#include "replay/gl/lists.h"
#include "replay/gl/window.h"

static bool make_current(struct replay *replay, void *handle, bool es, void *draw, void *read)
{
    return display_make_current(handle, es, draw, read) ||
           FAIL(replay->error, ERROR_REPLAY_FAILED,
                "The driver would not make a context current (EGL error 0x%X).",
                (unsigned)driver.eglGetError());
}

// A context with no config does not know which buffer a pbuffer has.
static GLenum select_native_buffer(const struct features *features)
{
    if (features->es)
        return GL_BACK;
    GLuint draw = (GLuint)gl_integer(GL_DRAW_FRAMEBUFFER_BINDING);
    GLuint read = (GLuint)gl_integer(GL_READ_FRAMEBUFFER_BINDING);
    driver.glBindFramebuffer(GL_FRAMEBUFFER, 0);
    GLenum buffer = gl_integer(GL_DOUBLEBUFFER) ? GL_BACK : GL_FRONT;
    driver.glDrawBuffer(buffer);
    driver.glReadBuffer(buffer);
    driver.glBindFramebuffer(GL_DRAW_FRAMEBUFFER, draw);
    driver.glBindFramebuffer(GL_READ_FRAMEBUFFER, read);
    return buffer;
}

static bool create_helper(struct replay *replay, const struct context *context)
{
    struct group *group = context->group;
    // Our own reading and writing needs more than ES 1 has.
    struct context_shape shape = context->shape;
    if (shape.es && shape.version < 20)
        shape.version = 0;
    if (!group->helper)
        group->helper = display_create_context(shape, NULL, replay->error);
    return group->helper;
}

bool context_enter_helper(struct replay *replay, struct context *context, void *pbuffer)
{
    struct group *group = context->group;
    replay->context = NULL;
    if (!create_helper(replay, context) ||
        !make_current(replay, group->helper, context->shape.es, pbuffer, pbuffer))
        return false;
    if (!group->features.version) {
        features_read(&group->features);
        group->texels.features = &group->features;
        packing_set(&group->features, PACK, &packing_tight);
        packing_set(&group->features, UNPACK, &packing_tight);
    }
    if (pbuffer)
        select_native_buffer(&group->features);
    gl_clear_errors();
    return true;
}

bool context_enter(struct replay *replay, struct context *context)
{
    if (context == replay->context)
        return true;
    if (!context->handle && create_helper(replay, context))
        context->handle =
            display_create_context(context->shape, context->group->helper, replay->error);
    if (!context->handle || !window_open(replay, context->draw) ||
        !window_open(replay, context->read))
        return false;
    void *draw = context->draw ? context->draw->handle : NULL;
    if (!make_current(replay, context->handle, context->shape.es, draw,
                      context->read && draw ? context->read->handle : draw))
        return false;

    replay->context = context;
    if (!context->features.version)
        features_read(&context->features);
    if (draw && !context->native_buffer) {
        context->native_buffer = select_native_buffer(&context->features);
        context->buffers = (struct window_buffers){GL_BACK, GL_BACK};
    }
    return true;
}

bool context_close(struct context *context)
{
    bool open = context->in_primitive || context->compiling;
    if (context->in_primitive)
        driver.glEnd();
    lists_abandon(context);
    context->in_primitive = context->compiling = context->compiling_only = false;
    return open;
}

static void release_scope(struct scope *scope)
{
    map_release(&scope->by_name);
    map_release(&scope->by_real);
}

void context_release(struct context *context)
{
    display_destroy_context(context->handle);
    release_scope(&context->scope);
    map_release(&context->open_queries);
    lists_release(context->listing, false);
    overrides_release(&context->edited);
    free(context->scratch);
    VECTOR_RELEASE(&context->pushed_buffers);
    VECTOR_RELEASE(&context->client_arrays);
    ARRAY_EACH(buffer, context->retained)
        free(*buffer);
    *context =
        (struct context){.group = context->group, .shape = context->shape, .fresh = context->fresh};
}

void context_release_group(struct replay *replay, struct group *group)
{
    replay->context = NULL;
    display_destroy_context(group->helper);
    release_scope(&group->scope);
    map_release(&group->listed_textures);
    map_release(&group->views);
    MAP_EACH(entry, &group->variants)
        free(entry->value);
    map_release(&group->variants);
    map_release(&group->texels.fetch.programs);
    *group = (struct group){.fresh = group->fresh};
}
