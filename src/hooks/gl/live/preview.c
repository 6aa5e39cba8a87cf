#include "hooks/gl/live/preview.h"

#include <string.h>

#include "gl/pane.h"
#include "hooks/gl/live/window.h"
#include "hooks/gl/loan.h"

enum {
    BAND_ROWS = 16, // of the preview, for each read of the window
};
static const uint64_t stale_after_ns = 3000000000;

// How many of the window's pixels make one of the preview's, each way.
static GLint factor_of(const GLint window[2], GLint size[2])
{
    GLint factor = (MAXIMUM(window[0], window[1]) + BOARD_PREVIEW_SIDE - 1) / BOARD_PREVIEW_SIDE;
    size[0] = MAXIMUM(window[0] / factor, 1);
    size[1] = MAXIMUM(window[1] / factor, 1);
    return factor;
}

static struct preview_image image_create(const GLint size[2])
{
    return (struct preview_image){memory_allocate((size_t)size[0] * (size_t)size[1] * 4),
                                  (uint32_t)size[0], (uint32_t)size[1]};
}

bool preview_is_cheap_in_place(const struct context *context)
{
    return !context->features.has[FEATURE_FRAMEBUFFERS] || context_is_on_cpu();
}

// Of each byte.
static uint32_t mean(uint32_t a, uint32_t b)
{
    return (a & b) + (((a ^ b) & 0xfefefefeU) >> 1);
}

static uint32_t opaque(uint32_t pixel)
{
    const union {
        uint8_t bytes[4];
        uint32_t word;
    } alpha = {{0, 0, 0, 255}};
    return pixel | alpha.word;
}

// Four of the pixels in each square stand for it.
static void shrink_row(uint32_t *out, GLint count, const uint32_t *rows, GLint width, GLint height,
                       GLint factor)
{
    GLint near = factor / 4, far = factor * 3 / 4;
    const uint32_t *lower = rows + (size_t)MINIMUM(near, height - 1) * (size_t)width;
    const uint32_t *upper = rows + (size_t)MINIMUM(far, height - 1) * (size_t)width;
    near = MINIMUM(near, width - 1);
    far = MINIMUM(far, width - 1);
    for (GLint x = 0; x < count; x++, lower += factor, upper += factor)
        out[x] = opaque(mean(mean(lower[near], lower[far]), mean(upper[near], upper[far])));
}

void preview_take_in_place(const struct window *window, struct context *context,
                           struct preview_image *image)
{
    const struct features *features = &context->features;
    GLint size[2], width = window->size[0], factor = factor_of(window->size, size);
    uint32_t *band = calloc((size_t)width * (size_t)factor, BAND_ROWS * sizeof(*band));
    if (!band)
        return;
    *image = image_create(size);
    struct loan loan = loan_begin(context);
    GLenum buffer = loan_drawn_buffer(context);
    bool worked = true;
    for (GLint first = 0; worked && first < size[1]; first += BAND_ROWS) {
        GLint rows = MINIMUM(BAND_ROWS, size[1] - first);
        const GLint box[] = {0, first * factor, width, MINIMUM(rows * factor, window->size[1])};
        worked = pane_read(features, buffer, box, format_of(GL_RGBA8), band);
        for (GLint row = 0; row < rows; row++)
            shrink_row((uint32_t *)image->pixels +
                           (size_t)(size[1] - 1 - first - row) * image->width,
                       size[0], band + (size_t)row * (size_t)factor * (size_t)width, width, box[3],
                       factor);
    }
    loan_end(context, &loan);
    free(band);
    if (!worked) {
        free(image->pixels);
        *image = (struct preview_image){0};
    }
}

// Leaves the small picture's framebuffer bound.
static void scale(struct window *window)
{
    struct preview *preview = &window->preview;
    GLint size[2];
    bool shrinks = factor_of(window->size, size) > 1;
    studio_bind_texture(&preview->whole, GL_LINEAR);
    studio_copy(&window->studio, (GLint[]){0, 0, window->size[0], window->size[1]});
    if (!preview->framebuffer)
        driver.glGenFramebuffers(1, &preview->framebuffer);
    driver.glBindFramebuffer(GL_FRAMEBUFFER, preview->framebuffer);
    if (memcmp(size, preview->size, sizeof(size)) != 0) {
        memcpy(preview->size, size, sizeof(size));
        studio_bind_texture(&preview->small, GL_NEAREST);
        driver.glTexImage2D(GL_TEXTURE_2D, 0, (GLint)window->studio.byte_format, size[0], size[1],
                            0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
        driver.glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                                      preview->small, 0);
        studio_bind_texture(&preview->whole, GL_LINEAR);
    }
    studio_draw(&window->studio, (GLint[]){0, 0, size[0], size[1]}, true, shrinks);
}

static void fetch(const struct preview *preview, struct preview_image *image)
{
    intptr_t bytes = (intptr_t)preview->size[0] * preview->size[1] * 4;
    const void *mapped = driver.glMapBufferRange(GL_PIXEL_PACK_BUFFER, 0, bytes, GL_MAP_READ_BIT);
    if (!mapped)
        return;
    *image = image_create(preview->size);
    memcpy(image->pixels, mapped, (size_t)bytes);
    driver.glUnmapBuffer(GL_PIXEL_PACK_BUFFER);
}

void preview_take_in_studio(struct window *window, bool is_urgent, struct preview_image *image)
{
    struct preview *preview = &window->preview;
    bool waits = !window->studio.features.has[FEATURE_THREE] || is_urgent;
    if (!waits) {
        if (!preview->buffer)
            driver.glGenBuffers(1, &preview->buffer);
        driver.glBindBuffer(GL_PIXEL_PACK_BUFFER, preview->buffer);
        if (preview->ordered_at && window->presented_at - preview->ordered_at < stale_after_ns)
            fetch(preview, image);
    }
    scale(window);
    if (waits)
        *image = image_create(preview->size);
    else
        driver.glBufferData(GL_PIXEL_PACK_BUFFER, (intptr_t)preview->size[0] * preview->size[1] * 4,
                            NULL, GL_STREAM_READ);
    driver.glReadPixels(0, 0, preview->size[0], preview->size[1], GL_RGBA, GL_UNSIGNED_BYTE,
                        waits ? image->pixels : NULL);
    preview->ordered_at = waits ? 0 : window->presented_at;
    if (!waits)
        driver.glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    driver.glBindFramebuffer(GL_FRAMEBUFFER, 0);
    for (size_t i = 0; i < (size_t)image->width * image->height; i++)
        image->pixels[i * 4 + 3] = 255;
}
