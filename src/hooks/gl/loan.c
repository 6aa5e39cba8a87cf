#include "hooks/gl/loan.h"

#include "gl/transfer.h"

struct loan loan_begin(struct context *context)
{
    const struct features *features = &context->features;
    context_hold_error(context);
    struct loan loan = {
        features->has[FEATURE_DEBUG] && driver.glIsEnabled(GL_DEBUG_OUTPUT),
        {packing_get(features, UNPACK), packing_get(features, PACK)},
    };
    if (loan.debugging)
        driver.glDisable(GL_DEBUG_OUTPUT);
    packing_set(features, UNPACK, &packing_tight);
    packing_set(features, PACK, &packing_tight);
    return loan;
}

void loan_restore_packing(const struct context *context, const struct loan *loan)
{
    packing_set(&context->features, UNPACK, &loan->packing[UNPACK]);
    packing_set(&context->features, PACK, &loan->packing[PACK]);
}

void loan_end(const struct context *context, const struct loan *loan)
{
    loan_restore_packing(context, loan);
    gl_clear_errors();
    if (loan->debugging)
        driver.glEnable(GL_DEBUG_OUTPUT);
}

bool loan_read_window(struct context *context, GLenum wanted, const GLint box[4], GLenum type,
                      void *pixels)
{
    const struct features *features = &context->features;
    bool split = features->has[FEATURE_FRAMEBUFFER_BLIT];
    GLenum target = split ? GL_READ_FRAMEBUFFER : GL_FRAMEBUFFER;
    struct loan loan = loan_begin(context);
    struct transfer transfer = transfer_get(features), identity = transfer_identity();
    GLuint framebuffer =
        (GLuint)gl_integer(split ? GL_READ_FRAMEBUFFER_BINDING : GL_FRAMEBUFFER_BINDING);
    if (framebuffer)
        driver.glBindFramebuffer(target, 0);
    GLenum buffer =
        features->has[FEATURE_DESKTOP_OR_ES3] ? (GLenum)gl_integer(GL_READ_BUFFER) : wanted;
    if (buffer != wanted)
        driver.glReadBuffer(wanted);
    transfer_set(features, &identity);

    gl_clear_errors();
    driver.glReadPixels(box[0], box[1], box[2], box[3], GL_RGBA, type, pixels);
    bool worked = !gl_clear_errors();

    transfer_set(features, &transfer);
    if (buffer != wanted)
        driver.glReadBuffer(buffer);
    if (framebuffer)
        driver.glBindFramebuffer(target, framebuffer);
    loan_end(context, &loan);
    return worked;
}
