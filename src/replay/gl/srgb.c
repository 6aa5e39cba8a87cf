#include "replay/gl/srgb.h"

#include "base/srgb.h"

void srgb_begin(struct srgb *srgb, const struct features *features)
{
    struct picture pixel = {.width = 1, .height = 1, .format = format_of(GL_SRGB8_ALPHA8)};
    pixel = picture_make_like(features, &pixel, 0, NULL);
    *srgb = (struct srgb){.texture = pixel.name};
    for (int i = 0; i < 256; i++)
        srgb->linear[i] = (float)srgb_to_linear(i / 255.0);
    driver.glGenFramebuffers(1, &srgb->framebuffer);
    driver.glBindFramebuffer(GL_FRAMEBUFFER, srgb->framebuffer);
    picture_attach(&pixel, 0, GL_FRAMEBUFFER);
}

// Drivers approximate the curve, so near a tie only the driver knows which way it rounds.
static uint8_t encode(float linear)
{
    double exact = 255 * srgb_from_linear(linear);
    uint8_t color[4] = {(uint8_t)lrint(exact)};
    if (fabs(exact - color[0]) > 0.4) {
        driver.glEnable(GL_FRAMEBUFFER_SRGB);
        driver.glClearBufferfv(GL_COLOR, 0, (const float[4]){linear});
        driver.glDisable(GL_FRAMEBUFFER_SRGB);
        driver.glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, color);
    }
    return color[0];
}

uint8_t srgb_encode(struct srgb *srgb, float linear)
{
    union value key = {0};
    key.f = linear;
    if (!map_get(&srgb->encoded, key.u))
        map_set(&srgb->encoded, key.u, map_number(encode(linear)));
    return (uint8_t)map_number_of(map_get(&srgb->encoded, key.u));
}

void srgb_end(struct srgb *srgb)
{
    driver.glDeleteFramebuffers(1, &srgb->framebuffer);
    driver.glDeleteTextures(1, &srgb->texture);
    map_release(&srgb->encoded);
}
