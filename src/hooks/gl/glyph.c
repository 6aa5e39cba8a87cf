#include "hooks/gl/glyph.h"

#include "hooks/gl/capture.h"
#include "hooks/gl/emit.h"
#include "hooks/gl/list.h"

// The canvas, and where on it a glyph starts. No X font comes near this size.
enum {
    SIDE = 256,
    ORIGIN = 64
};

static void recover(struct object *list, uint8_t *pixels)
{
    float moved[4] = {0};
    driver.glClear(GL_COLOR_BUFFER_BIT);
    driver.glWindowPos2i(ORIGIN, ORIGIN);
    driver.glCallList(list->name);
    driver.glGetFloatv(GL_CURRENT_RASTER_POSITION, moved);
    driver.glReadPixels(0, 0, SIDE, SIDE, GL_RED, GL_UNSIGNED_BYTE, pixels);

    int left = SIDE, bottom = SIDE, right = 0, top = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        if (pixels[i]) {
            left = MINIMUM(left, i % SIDE);
            right = MAXIMUM(right, i % SIDE + 1);
            bottom = MINIMUM(bottom, i / SIDE);
            top = i / SIDE + 1;
        }
    }
    int width = MAXIMUM(right - left, 0), height = MAXIMUM(top - bottom, 0);
    uint8_t bits[SIDE * SIDE / 8] = {0};
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            if (pixels[(bottom + y) * SIDE + left + x])
                bits[y * ((width + 7) / 8) + x / 8] |= (uint8_t)(0x80 >> x % 8);

    struct emit_target before = emit_to_log(&list->list.log);
    EMIT(glBitmap, width, height, (float)(ORIGIN - left), (float)(ORIGIN - bottom),
         moved[0] - ORIGIN, moved[1] - ORIGIN, bits);
    emit_target = before;
    list->list.glyph = false;
}

void glyph_recover_all(struct helper *helper)
{
    GLuint framebuffer = 0;
    uint8_t *pixels = NULL;
    struct picture canvas = {.width = SIDE, .height = SIDE, .format = format_of(GL_R8)};
    MAP_EACH(entry, context_table(helper->context, OBJECT_LIST)) {
        struct object *list = entry->value;
        if (list->list.glyph && !pixels) {
            pixels = memory_allocate((size_t)SIDE * SIDE);
            canvas = picture_make_like(&helper->context->features, &canvas, 0, NULL);
            driver.glGenFramebuffers(1, &framebuffer);
            driver.glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
            picture_attach(&canvas, 0, GL_FRAMEBUFFER);
            driver.glViewport(0, 0, SIDE, SIDE);
        }
        if (list->list.glyph)
            recover(list, pixels);
    }
    if (pixels) {
        driver.glDeleteFramebuffers(1, &framebuffer);
        driver.glDeleteTextures(1, &canvas.name);
    }
    free(pixels);
}

void glyph_note(struct context *context, GLuint first_list, GLint count)
{
    for (GLint i = 0; i < count && first_list; i++) {
        object_forget(context, OBJECT_LIST, first_list + (GLuint)i);
        struct object *list = object_note(context, OBJECT_LIST, first_list + (GLuint)i);
        if (list) {
            list->list.glyph = true;
            list->list.action = ACTION_DRAW;
        }
    }
    struct helper helper;
    if (!capture_includes(context) || !helper_enter(&helper, context, context->draw))
        return;
    glyph_recover_all(&helper);
    helper_leave(&helper);
    emit_to_frame(context);
    for (GLint i = 0; i < count; i++) {
        const struct object *list = object_find(context, OBJECT_LIST, first_list + (GLuint)i);
        if (list)
            list_emit(list);
    }
}
