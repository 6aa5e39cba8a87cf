#include "replay/gl/texels/frame_uses.h"

#include "replay/gl/target.h"

enum {
    ALL_DRAW_BUFFERS = -1
};

// Binds the framebuffer that an argument names, if the call has that argument, or else the one that
// is bound to `binding`, for drawing and reading both. `leave` undoes it.
struct visit {
    struct census *census;
    const struct object *framebuffer;
    const struct surface *window;
    GLuint draw, read;
    bool has_bound;
};

static struct visit enter(struct census *census, const struct call *call, const char *parameter,
                          bool reads)
{
    const struct context *context = census->context;
    struct visit visit = {census, .window = reads ? context->read : context->draw};
    if (!context->features.has[FEATURE_FRAMEBUFFERS])
        return visit;
    visit.draw = visit.read = (GLuint)gl_integer(GL_FRAMEBUFFER_BINDING);
    if (context->features.has[FEATURE_FRAMEBUFFER_BLIT])
        visit.read = (GLuint)gl_integer(GL_READ_FRAMEBUFFER_BINDING);
    visit.framebuffer =
        call && command_argument(call, parameter)
            ? census_named(census, call, parameter, OBJECT_FRAMEBUFFER)
            : census_real(census, OBJECT_FRAMEBUFFER, reads ? visit.read : visit.draw);
    GLuint real = visit.framebuffer ? visit.framebuffer->real : 0;
    visit.has_bound = real != visit.draw || (reads && real != visit.read);
    if (visit.has_bound)
        driver.glBindFramebuffer(GL_FRAMEBUFFER, real);
    census_add(census, visit.framebuffer, USE_FRAMEBUFFER, reads ? USE_READS : USE_WRITES, 0);
    return visit;
}

static void leave(const struct visit *visit)
{
    if (!visit->has_bound)
        return;
    driver.glBindFramebuffer(GL_FRAMEBUFFER, visit->draw);
    driver.glBindFramebuffer(GL_READ_FRAMEBUFFER, visit->read);
}

static void add_point(const struct visit *visit, GLenum point, enum use_role role, unsigned access)
{
    const struct surface *window = visit->window;
    if (!point || (!visit->framebuffer && !window))
        return;
    if (!visit->framebuffer) {
        enum texels_aspect aspect = point == GL_DEPTH_ATTACHMENT     ? ASPECT_DEPTH
                                    : point == GL_STENCIL_ATTACHMENT ? ASPECT_STENCIL
                                                                     : ASPECT_COLOR;
        if (aspect == ASPECT_COLOR ||
            (aspect == ASPECT_DEPTH ? window->shape.depth : window->shape.stencil))
            ledger_add_aspect(&visit->census->ledger, window->id, role, access, aspect);
        return;
    }
    // Deleting an image takes it out of the bound framebuffer.
    const struct attachment *attachment = map_get(&visit->framebuffer->attachments, point);
    if (attachment &&
        gl_of_attachment(GL_FRAMEBUFFER, point, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE))
        census_add(visit->census, attachment->image, role, access, 0);
}

static void add_draw_buffers(const struct visit *visit, int64_t only, enum use_role role)
{
    if (!visit->census->context->features.has[FEATURE_DRAW_BUFFERS]) {
        add_point(visit, GL_COLOR_ATTACHMENT0, role, USE_WRITES);
        return;
    }
    for (GLint i = 0, count = gl_integer(GL_MAX_DRAW_BUFFERS); i < count; i++)
        if (only == ALL_DRAW_BUFFERS || only == i)
            add_point(visit, (GLenum)gl_integer(GL_DRAW_BUFFER0 + (GLenum)i), role, USE_WRITES);
}

static void add_buffers(const struct visit *visit, GLbitfield bits, enum use_role role,
                        unsigned access)
{
    bool chooses = visit->census->context->features.has[FEATURE_DESKTOP_OR_ES3];
    if (bits & GL_COLOR_BUFFER_BIT && access == USE_READS)
        add_point(visit, chooses ? (GLenum)gl_integer(GL_READ_BUFFER) : GL_COLOR_ATTACHMENT0, role,
                  access);
    else if (bits & GL_COLOR_BUFFER_BIT)
        add_draw_buffers(visit, ALL_DRAW_BUFFERS, role);
    if (bits & GL_DEPTH_BUFFER_BIT)
        add_point(visit, GL_DEPTH_ATTACHMENT, role, access);
    if (bits & GL_STENCIL_BUFFER_BIT)
        add_point(visit, GL_STENCIL_ATTACHMENT, role, access);
}

static bool writes_stencil(void)
{
    static const GLenum faces[2][4] = {
        {GL_STENCIL_WRITEMASK, GL_STENCIL_FAIL, GL_STENCIL_PASS_DEPTH_FAIL,
         GL_STENCIL_PASS_DEPTH_PASS},
        {GL_STENCIL_BACK_WRITEMASK, GL_STENCIL_BACK_FAIL, GL_STENCIL_BACK_PASS_DEPTH_FAIL,
         GL_STENCIL_BACK_PASS_DEPTH_PASS},
    };
    ARRAY_EACH(face, faces)
        for (size_t i = 1; i < 4; i++)
            if (gl_integer((*face)[0]) & 0xff && gl_integer((*face)[i]) != GL_KEEP)
                return true;
    return false;
}

void frame_uses_draw(struct census *census)
{
    if (census->context->features.has[FEATURE_FEEDBACK] &&
        driver.glIsEnabled(GL_RASTERIZER_DISCARD))
        return;
    struct visit visit = enter(census, NULL, NULL, false);
    add_draw_buffers(&visit, ALL_DRAW_BUFFERS, USE_COLOR_TARGET);
    if (driver.glIsEnabled(GL_DEPTH_TEST))
        add_point(&visit, GL_DEPTH_ATTACHMENT, USE_DEPTH_TARGET,
                  gl_integer(GL_DEPTH_WRITEMASK) ? USE_BOTH : USE_READS);
    if (driver.glIsEnabled(GL_STENCIL_TEST))
        add_point(&visit, GL_STENCIL_ATTACHMENT, USE_STENCIL_TARGET,
                  writes_stencil() ? USE_BOTH : USE_READS);
    leave(&visit);
}

static GLbitfield bits_of(GLenum format)
{
    const struct format *sized = format_of(format);
    return format == GL_DEPTH || format == GL_DEPTH_COMPONENT   ? GL_DEPTH_BUFFER_BIT
           : format == GL_STENCIL || format == GL_STENCIL_INDEX ? GL_STENCIL_BUFFER_BIT
           : sized                                              ? format_buffer_bits(sized)
                                                                : GL_COLOR_BUFFER_BIT;
}

void frame_uses_clear(struct census *census, const struct call *call)
{
    struct visit visit = enter(census, call, "framebuffer", false);
    GLenum buffer = (GLenum)command_number(call, "buffer", 0);
    if (buffer == GL_COLOR)
        add_draw_buffers(&visit, command_number(call, "drawbuffer", 0), USE_CLEAR);
    else
        add_buffers(&visit, target_bits(call), USE_CLEAR, USE_WRITES);
    leave(&visit);
}

void frame_uses_blit(struct census *census, const struct call *call)
{
    GLbitfield bits = target_bits(call);
    struct visit visit = enter(census, call, "drawFramebuffer", false);
    bool resolves = !gl_integer(GL_SAMPLE_BUFFERS);
    leave(&visit);
    visit = enter(census, call, "readFramebuffer", true);
    resolves = resolves && gl_integer(GL_SAMPLE_BUFFERS);
    add_buffers(&visit, bits, resolves ? USE_RESOLVE_SOURCE : USE_COPY_SOURCE, USE_READS);
    leave(&visit);
    visit = enter(census, call, "drawFramebuffer", false);
    add_buffers(&visit, bits, resolves ? USE_RESOLVE_DESTINATION : USE_COPY_DESTINATION,
                USE_WRITES);
    leave(&visit);
}

void frame_uses_read(struct census *census, GLenum format, enum use_role role)
{
    struct visit visit = enter(census, NULL, NULL, true);
    add_buffers(&visit, bits_of(format), role, USE_READS);
    leave(&visit);
}

void frame_uses_copy(struct census *census, const struct call *call)
{
    GLenum type = (GLenum)command_number(call, "type", GL_COLOR);
    GLenum operation = (GLenum)command_number(call, "op", 0);
    if (!operation || operation == GL_ACCUM || operation == GL_LOAD)
        frame_uses_read(census, type, USE_COPY_SOURCE);
    if (operation && operation != GL_RETURN)
        return;
    struct visit visit = enter(census, NULL, NULL, false);
    add_buffers(&visit, target_bits(call), USE_COPY_DESTINATION, USE_WRITES);
    leave(&visit);
}
