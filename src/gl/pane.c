#include "gl/pane.h"

#include "base/memory.h"
#include "gl/texels.h"
#include "gl/transfer.h"

static bool chooses_for_reading(enum command_id base)
{
    return base == COMMAND_glReadBuffer || base == COMMAND_glNamedFramebufferReadBuffer ||
           base == COMMAND_glFramebufferReadBufferEXT;
}

bool pane_is_chosen_by(enum command_id id)
{
    enum command_id base = command_table[id].base;
    return chooses_for_reading(base) || base == COMMAND_glDrawBuffer ||
           base == COMMAND_glDrawBuffers || base == COMMAND_glNamedFramebufferDrawBuffer ||
           base == COMMAND_glNamedFramebufferDrawBuffers ||
           base == COMMAND_glFramebufferDrawBufferEXT ||
           base == COMMAND_glFramebufferDrawBuffersEXT;
}

struct argument *pane_choice(const struct call *call, bool *for_reading)
{
    *for_reading = chooses_for_reading(command_of(call)->base);
    return pane_is_chosen_by(command_id_of(call))
               ? &call->arguments[call->signature->parameter_count - 1]
               : NULL;
}

bool pane_read(const struct features *features, GLenum buffer, const GLint box[4],
               const struct format *as, void *pixels)
{
    bool split = features->has[FEATURE_FRAMEBUFFER_BLIT];
    GLenum target = split ? GL_READ_FRAMEBUFFER : GL_FRAMEBUFFER;
    struct transfer transfer = transfer_get(features), identity = transfer_identity();
    GLuint framebuffer =
        (GLuint)gl_integer(split ? GL_READ_FRAMEBUFFER_BINDING : GL_FRAMEBUFFER_BINDING);
    if (framebuffer)
        driver.glBindFramebuffer(target, 0);
    GLenum chosen =
        features->has[FEATURE_DESKTOP_OR_ES3] ? (GLenum)gl_integer(GL_READ_BUFFER) : buffer;
    if (chosen != buffer)
        driver.glReadBuffer(buffer);
    transfer_set(features, &identity);

    gl_clear_errors();
    driver.glReadPixels(box[0], box[1], box[2], box[3], as->format, as->type, pixels);
    bool worked = !gl_clear_errors();
    if (worked)
        texels_steady_depth(as, pixels, (size_t)box[2] * (size_t)box[3]);

    transfer_set(features, &transfer);
    if (chosen != buffer)
        driver.glReadBuffer(chosen);
    if (framebuffer)
        driver.glBindFramebuffer(target, framebuffer);
    return worked;
}

bool pane_write(const struct features *features, GLenum buffer, const struct picture *texture)
{
    GLuint draw = (GLuint)gl_integer(GL_DRAW_FRAMEBUFFER_BINDING);
    GLuint read = (GLuint)gl_integer(GL_READ_FRAMEBUFFER_BINDING), source = 0;
    driver.glGenFramebuffers(1, &source);
    driver.glBindFramebuffer(GL_READ_FRAMEBUFFER, source);
    picture_attach(texture, 0, GL_READ_FRAMEBUFFER);
    if (format_buffer_bits(texture->format) != GL_COLOR_BUFFER_BIT)
        driver.glReadBuffer(GL_NONE);
    driver.glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    GLenum chosen = (GLenum)gl_integer(GL_DRAW_BUFFER);
    driver.glDrawBuffer(buffer);

    bool worked = picture_blit(features, texture);

    driver.glDrawBuffer(chosen);
    driver.glBindFramebuffer(GL_DRAW_FRAMEBUFFER, draw);
    driver.glBindFramebuffer(GL_READ_FRAMEBUFFER, read);
    driver.glDeleteFramebuffers(1, &source);
    return worked;
}
