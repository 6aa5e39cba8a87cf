#include "hooks/gl/live/overlay.h"

#include <stdlib.h>
#include <string.h>

#include "hooks/gl/live/window.h"
#include "hooks/live/hud/hud.h"

enum {
    MARGIN = 8,
    MOST_BUFFERS = 4,
    COARSEST_STEP = 8, // between two values of a channel of five bits
};

bool overlay_is_due(const struct window *window, const struct live_hud *hud)
{
    return !window->studio.trouble && (hud->pixels || window->overlay.presents_left);
}

// Between the overlay's framebuffer and a box of the window.
static void blit(const struct overlay *overlay, const GLint box[4], bool to_window)
{
    const GLint there[] = {box[0], box[1], box[0] + box[2], box[1] + box[3]};
    const GLint here[] = {0, 0, box[2], box[3]};
    const GLint *from = to_window ? here : there, *to = to_window ? there : here;
    driver.glBindFramebuffer(to_window ? GL_READ_FRAMEBUFFER : GL_DRAW_FRAMEBUFFER,
                             overlay->framebuffer);
    driver.glBlitFramebuffer(from[0], from[1], from[2], from[3], to[0], to[1], to[2], to[3],
                             GL_COLOR_BUFFER_BIT, GL_NEAREST);
    driver.glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

// ES cannot copy samples, and gives each of a pixel's their mean.
static bool make_room_for_samples(struct overlay *overlay, const struct studio *studio,
                                  const GLint box[4])
{
    if (!studio->samples || studio->features.es || !studio->features.has[FEATURE_THREE])
        return false;
    if (!overlay->framebuffer) {
        driver.glGenFramebuffers(1, &overlay->framebuffer);
        driver.glGenRenderbuffers(1, &overlay->renderbuffer);
    }
    driver.glBindRenderbuffer(GL_RENDERBUFFER, overlay->renderbuffer);
    driver.glRenderbufferStorageMultisample(GL_RENDERBUFFER, studio->samples, studio->copy_format,
                                            box[2], box[3]);
    driver.glBindFramebuffer(GL_DRAW_FRAMEBUFFER, overlay->framebuffer);
    driver.glFramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                                     overlay->renderbuffer);
    gl_clear_errors();
    blit(overlay, box, false);
    return !gl_clear_errors();
}

static void keep_covered(struct window *window, const GLint box[4])
{
    struct overlay *overlay = &window->overlay;
    if (box[2] != overlay->box[2] || box[3] != overlay->box[3])
        overlay->keeps_samples = make_room_for_samples(overlay, &window->studio, box);
    else if (overlay->keeps_samples)
        blit(overlay, box, false);
    // A front buffer has no samples of its own, so the texture is needed either way.
    studio_bind_texture(&overlay->covered, GL_NEAREST);
    studio_copy(&window->studio, box);
    memcpy(overlay->box, box, sizeof(overlay->box));
    overlay->window_height = window->size[1];
    overlay->stains_back = true;
    overlay->stains_front = window->studio.is_doubled && !window->studio.features.es;
}

void overlay_draw(struct window *window, const struct live_hud *hud)
{
    struct overlay *overlay = &window->overlay;
    const uint32_t scale = hud_scale((uint32_t)window->size[1]);
    const GLint width = (GLint)(hud->width * scale), height = (GLint)(hud->height * scale);
    const GLint top = window->size[1] - MARGIN;
    overlay->presents_left = hud->pixels ? MOST_BUFFERS : overlay->presents_left - 1;
    overlay->extent[0] = MAXIMUM(overlay->extent[0], width);
    overlay->extent[1] = MAXIMUM(overlay->extent[1], height);
    const GLint shown[] = {MINIMUM(overlay->extent[0], window->size[0] - MARGIN),
                           MINIMUM(overlay->extent[1], top)};
    if (shown[0] <= 0 || shown[1] <= 0)
        return;
    keep_covered(window, (GLint[]){MARGIN, top - shown[1], shown[0], shown[1]});
    if (!hud->pixels)
        return;

    bool is_stale = !overlay->picture || overlay->serial != hud->serial;
    studio_bind_texture(&overlay->picture, GL_NEAREST);
    if (is_stale)
        driver.glTexImage2D(GL_TEXTURE_2D, 0, (GLint)window->studio.byte_format, (GLint)hud->width,
                            (GLint)hud->height, 0, GL_RGBA, GL_UNSIGNED_BYTE, hud->pixels);
    overlay->serial = hud->serial;
    memcpy(overlay->corner[0], hud->pixels, 4);
    memcpy(overlay->corner[1], hud->pixels + ((size_t)hud->width + 1) * 4, 4);
    studio_draw(&window->studio, (GLint[]){MARGIN, top - height, width, height}, true, false);
}

// With some drivers, a swap leaves what GL calls the front buffer as it was.
static bool front_holds_hud(const struct window *window, const GLint box[4])
{
    GLint scale = (GLint)hud_scale((uint32_t)window->size[1]);
    bool holds = true;
    driver.glReadBuffer(GL_FRONT);
    for (int step = 0; step < 2; step++) {
        uint8_t pixel[4] = {0};
        driver.glReadPixels(box[0] + step * scale, box[1] + box[3] - 1 - step * scale, 1, 1,
                            GL_RGBA, GL_UNSIGNED_BYTE, pixel);
        for (int channel = 0; channel < 3; channel++)
            holds &= abs(pixel[channel] - window->overlay.corner[step][channel]) < COARSEST_STEP;
    }
    driver.glReadBuffer(GL_BACK);
    return holds;
}

void overlay_remove(struct window *window, bool from_front_too)
{
    struct overlay *overlay = &window->overlay;
    // What a resized window keeps stays at its top.
    const GLint box[] = {overlay->box[0],
                         overlay->box[1] + window->size[1] - overlay->window_height,
                         overlay->box[2], overlay->box[3]};
    studio_bind_texture(&overlay->covered, GL_NEAREST);
    if (from_front_too && overlay->stains_front && front_holds_hud(window, box)) {
        driver.glDrawBuffer(GL_FRONT);
        studio_draw(&window->studio, box, false, false);
        driver.glFlush();
        driver.glDrawBuffer(GL_BACK);
    }
    overlay->stains_front &= !from_front_too;
    if (overlay->stains_back && overlay->keeps_samples)
        blit(overlay, box, true);
    else if (overlay->stains_back)
        studio_draw(&window->studio, box, false, false);
    overlay->stains_back = false;
}
