#include "hooks/gl/loan.h"

#include "gl/pane.h"
#include "hooks/gl/emit.h"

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

static void check_query(struct call *call, void *exists)
{
    *(bool *)exists = driver.glIsQuery((GLuint)call->arguments[0].value.u);
}

// Zink reads pixels by a blit, which it skips while a condition fails. One whose query has been
// deleted could not be put back.
static bool suspend_condition(const struct context *context)
{
    bool can_resume = false;
    if (context->features.shared_reads_stall)
        log_each(&context->condition, check_query, &can_resume);
    if (can_resume)
        driver.glEndConditionalRender();
    return can_resume;
}

bool loan_read_window(struct context *context, GLenum buffer, const GLint box[4],
                      const struct format *as, void *pixels)
{
    struct loan loan = loan_begin(context);
    bool is_suspended = suspend_condition(context);
    bool worked = pane_read(&context->features, buffer, box, as, pixels);
    if (is_suspended)
        log_execute(&context->condition);
    loan_end(context, &loan);
    return worked;
}

// A driver leaves memory alone for a pixel that lies outside its buffer.
bool loan_has_pixel(struct context *context, GLenum buffer, GLint x, GLint y)
{
    uint32_t zeros = 0, ones = UINT32_MAX;
    const GLint box[4] = {x, y, 1, 1};
    loan_read_window(context, buffer, box, format_of(GL_RGBA8), &zeros);
    loan_read_window(context, buffer, box, format_of(GL_RGBA8), &ones);
    return zeros == ones;
}

GLenum loan_drawn_buffer(const struct context *context)
{
    if (context->features.es)
        return GL_BACK;
    // GL answers for whichever framebuffer is bound.
    GLenum target =
        context->features.has[FEATURE_FRAMEBUFFER_BLIT] ? GL_DRAW_FRAMEBUFFER : GL_FRAMEBUFFER;
    GLuint bound = context->features.has[FEATURE_FRAMEBUFFERS]
                       ? (GLuint)gl_integer(GL_FRAMEBUFFER_BINDING)
                       : 0;
    if (bound)
        driver.glBindFramebuffer(target, 0);
    bool is_doubled = gl_integer(GL_DOUBLEBUFFER);
    if (bound)
        driver.glBindFramebuffer(target, bound);
    return is_doubled ? GL_BACK : GL_FRONT;
}
