#include "hooks/gl/loan.h"

#include "gl/pane.h"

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

bool loan_read_window(struct context *context, GLenum buffer, const GLint box[4],
                      const struct format *as, void *pixels)
{
    struct loan loan = loan_begin(context);
    bool worked = pane_read(&context->features, buffer, box, as, pixels);
    loan_end(context, &loan);
    return worked;
}
