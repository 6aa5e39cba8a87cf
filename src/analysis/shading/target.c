// Framebuffer fetch. The compiler turns each output that a shader reads into an input, which is
// given what the target held before the draw.
#include <inttypes.h>
#include <string.h>

#include "analysis/shading/fragment.h"
#include "analysis/state/summary.h"
#include "analysis/texels/read.h"
#include "base/srgb.h"
#include "shader/source/compile.h"

static const char prefix[] = SOURCE_FETCHED_PREFIX;

static bool is_fetch(const struct port *port)
{
    return !strncmp(port->name, prefix, strlen(prefix));
}

bool target_is_read(const struct shading_run *run)
{
    VECTOR_EACH(port, &run->inputs)
        if (is_fetch(port))
            return true;
    return false;
}

static uint32_t attachment_of(const struct shading_run *run, const struct port *input)
{
    VECTOR_EACH(output, &run->outputs)
        if (!strcmp(output->name, input->name + strlen(prefix)))
            return (uint32_t)colors_location(run, output);
    return input->leaf.element;
}

// Where nothing is attached it has no pixels.
static const struct image *picture_of(struct shading_run *run, uint32_t attachment,
                                      const struct quad *quad, struct error *error)
{
    struct map *pictures = &((struct fragments *)run->state)->targets;
    uint32_t sample = quad->sample < 0 ? 0 : (uint32_t)quad->sample + 1;
    uint64_t key = (uint64_t)quad->shape.layer << 32 | sample << 8 | attachment;
    struct image *picture = map_get(pictures, key), read = {0};
    struct pipeline_summary summary;
    if (picture || !state_read_summary(run->shading->worker, run->event, 0, &summary, error))
        return picture;
    struct image_question question = {{run->event, true},
                                      summary.colors[attachment].place,
                                      INSIST_ON_LEVEL | INSIST_ON_LAYER,
                                      .sample = sample};
    question.place.layer += quad->shape.layer;
    if (question.place.resource &&
        !texels_read_image(run->shading->worker, &question, &read, NULL, error)) {
        free(read.pixels);
        return NULL;
    }
    map_set(pictures, key, picture = memory_copy(&read, sizeof(read)));
    return picture;
}

static void write_quad(struct shading_run *run, const struct port *port, uint32_t index,
                       const struct image *picture)
{
    const struct shading_raster *raster = &run->description.facts.raster;
    const struct quad *quad = &((const struct fragments *)run->state)->quads[index];
    bool decodes = raster->encodes_srgb && strstr(picture->format, "SRGB");
    for (int32_t lane = 0; lane < 4; lane++) {
        uint32_t x = (uint32_t)(quad->x + lane % 2);
        uint32_t y = (uint32_t)fragment_turn(raster, quad->y + lane / 2);
        double color[4] = {0};
        if (x < picture->width && y < picture->height)
            image_texel(picture, x, y, color);
        for (size_t i = 0; decodes && i < 3; i++)
            color[i] = srgb_to_linear(color[i]);
        port_write_numbers(port, run->machine, 4 * index + (uint32_t)lane, color, 4);
    }
}

bool target_write(struct shading_run *run, uint32_t index, struct error *error)
{
    const struct fragments *fragments = run->state;
    VECTOR_EACH(port, &run->inputs) {
        uint32_t attachment = is_fetch(port) ? attachment_of(run, port) : UINT32_MAX;
        if (attachment >= PIPELINE_COLOR_TARGETS)
            continue;
        if (run->is_chosen && fragments->standing.index)
            return FAIL(error, ERROR_UNSUPPORTED,
                        "The shader reads its target, to which event %" PRIu64
                        " has an earlier fragment at this pixel. Only the first can be run; "
                        "choose it with --primitive.",
                        run->event);
        const struct image *picture = picture_of(run, attachment, &fragments->quads[index], error);
        if (!picture)
            return false;
        write_quad(run, port, index, picture);
    }
    return true;
}

void target_release(struct fragments *fragments)
{
    MAP_EACH(entry, &fragments->targets) {
        free(((struct image *)entry->value)->pixels);
        free(entry->value);
    }
    map_release(&fragments->targets);
}
