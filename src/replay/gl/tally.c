#include "replay/gl/tally.h"

#include "gl/buffer.h"
#include "gl/packing.h"
#include "replay/gl/sampling.h"

// One draw of a multi-draw.
struct part {
    uint64_t count, instances;
    const uint8_t *indices; // NULL if it has none
};

struct tally {
    GLenum mode;
    size_t index_size;
    int64_t restart;
    double vertices, distinct, primitives;
};

static uint64_t primitives_of(GLenum mode, uint64_t vertices)
{
    // The vertices of the first primitive, and how many more each later one takes.
    static const uint8_t shapes[][2] = {
        [GL_POINTS] = {1, 1},
        [GL_LINES] = {2, 2},
        [GL_LINE_LOOP] = {2, 1},
        [GL_LINE_STRIP] = {2, 1},
        [GL_TRIANGLES] = {3, 3},
        [GL_TRIANGLE_STRIP] = {3, 1},
        [GL_TRIANGLE_FAN] = {3, 1},
        [GL_QUADS] = {4, 4},
        [GL_QUAD_STRIP] = {4, 2},
        [GL_POLYGON] = {3, 1},
        [GL_LINES_ADJACENCY] = {4, 4},
        [GL_LINE_STRIP_ADJACENCY] = {4, 1},
        [GL_TRIANGLES_ADJACENCY] = {6, 6},
        [GL_TRIANGLE_STRIP_ADJACENCY] = {6, 2},
    };
    if (mode == GL_PATCHES)
        return vertices / (uint64_t)MAXIMUM(gl_integer(GL_PATCH_VERTICES), 1);
    if (mode >= ARRAY_COUNT(shapes) || vertices < shapes[mode][0])
        return 0;
    return mode == GL_POLYGON
               ? 1
               : (vertices - shapes[mode][0]) / shapes[mode][1] + 1 + (mode == GL_LINE_LOOP);
}

static void add_part(struct tally *tally, struct part part)
{
    enum value_type type = tally->index_size == 1   ? VALUE_U8
                           : tally->index_size == 2 ? VALUE_U16
                                                    : VALUE_U32;
    struct map seen = {0};
    uint64_t vertices = part.indices ? 0 : part.count, run = vertices, primitives = 0;
    for (size_t i = 0; part.indices && i < part.count; i++) {
        int64_t index = value_at(type, part.indices, i).i;
        if (index == tally->restart) {
            primitives += primitives_of(tally->mode, run);
            run = 0;
            continue;
        }
        vertices++;
        run++;
        map_set(&seen, (uint64_t)index, &seen);
    }
    double instances = (double)part.instances;
    tally->vertices += (double)vertices * instances;
    tally->distinct += (double)(part.indices ? seen.count : vertices) * instances;
    tally->primitives += (double)(primitives + primitives_of(tally->mode, run)) * instances;
    map_release(&seen);
}

static bool is_ours(const void *start, uint64_t size)
{
    (void)size;
    return start;
}

static bool add_direct(const struct features *features, const struct call *draw,
                       struct tally *tally)
{
    const struct argument *counts = command_argument(draw, "count");
    struct bytes indices = {0};
    bool is_known =
        counts && (!tally->index_size || draw_gather_indices(features, draw, is_ours, &indices));
    size_t parts = !is_known ? 0 : counts->form == FORM_DATA ? counts->size / sizeof(GLsizei) : 1;
    for (size_t i = 0, used = 0; i < parts; i++) {
        int64_t count = counts->form == FORM_DATA ? value_at(VALUE_I32, counts->value.data, i).i
                                                  : counts->value.i;
        size_t size = (size_t)MAXIMUM(count, 0) * tally->index_size;
        if (count <= 0 || size > indices.size - used)
            continue;
        add_part(tally,
                 (struct part){(uint64_t)count, (uint64_t)command_number(draw, "instancecount", 1),
                               size ? indices.data + used : NULL});
        used += size;
    }
    bytes_release(&indices);
    return is_known;
}

static bool read_arguments(const struct features *features, GLenum target, uint64_t offset,
                           uint32_t words[3])
{
    if (features->has[FEATURE_IMAGES])
        driver.glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    return buffer_bound_to(target) && buffer_holds(target, offset, 3 * sizeof(*words)) &&
           buffer_read(features, target, offset, 3 * sizeof(*words), words);
}

// Each kind of command begins with a count, the instances, and the first vertex or index.
static bool add_indirect(const struct features *features, const struct call *draw,
                         struct tally *tally)
{
    uint64_t stride = (uint64_t)command_number(draw, "stride", 0) ?: tally->index_size ? 20 : 16;
    uint64_t offset = command_argument(draw, "indirect")->value.u;
    bool is_known = !command_argument(draw, "maxdrawcount");
    for (int64_t i = command_number(draw, "drawcount", 1); is_known && i > 0; i--) {
        uint32_t words[3];
        struct bytes indices = {0};
        is_known = read_arguments(features, GL_DRAW_INDIRECT_BUFFER, offset, words) &&
                   (!tally->index_size || !words[0] ||
                    buffer_append(features, GL_ELEMENT_ARRAY_BUFFER, words[2] * tally->index_size,
                                  words[0] * tally->index_size, &indices));
        if (is_known)
            add_part(tally, (struct part){words[0], words[1], indices.data});
        bytes_release(&indices);
        offset += stride;
    }
    return is_known;
}

static bool has_only_plain_stages(struct context *context)
{
    return !context->features.has[FEATURE_LAYERED] ||
           !sampling_program(context, GL_GEOMETRY_SHADER);
}

static void tally_draw(struct context *context, const struct call *draw, double *counts)
{
    const struct features *features = &context->features;
    struct tally tally = {(GLenum)command_number(draw, "mode", 0),
                          packing_type_size((GLenum)command_number(draw, "type", 0)),
                          .restart = -1};
    if (tally.index_size)
        tally.restart = draw_restart_index(features, tally.index_size);
    if (!(command_argument(draw, "indirect") ? add_indirect : add_direct)(features, draw, &tally))
        return;
    counts[ARGUMENT_VERTICES] = tally.vertices;
    counts[ARGUMENT_DISTINCT_VERTICES] = tally.distinct;
    counts[ARGUMENT_PRIMITIVES] = tally.primitives;
    if (tally.mode != GL_PATCHES && has_only_plain_stages(context))
        counts[ARGUMENT_RASTER_PRIMITIVES] = tally.primitives;
}

static void tally_dispatch(struct context *context, const struct call *call, double *counts)
{
    const struct argument *given = call->arguments;
    bool is_indirect = command_argument(call, "indirect");
    uint32_t groups[3];
    GLint size[3] = {0};
    if (is_indirect &&
        !read_arguments(&context->features, GL_DISPATCH_INDIRECT_BUFFER, given[0].value.u, groups))
        return;
    if (!command_argument(call, "group_size_x"))
        driver.glGetProgramiv(sampling_program(context, GL_COMPUTE_SHADER),
                              GL_COMPUTE_WORK_GROUP_SIZE, size);
    counts[ARGUMENT_GROUPS] = counts[ARGUMENT_THREADS] = 1;
    for (size_t i = 0; i < 3; i++) {
        double along = is_indirect ? groups[i] : (double)given[i].value.u;
        counts[ARGUMENT_GROUPS] *= along;
        counts[ARGUMENT_THREADS] *=
            along *
            (command_argument(call, "group_size_x") ? (double)given[3 + i].value.u : size[i]);
    }
}

void tally_action(struct context *context, const struct call *call, double counts[ARGUMENT_COUNTS])
{
    bool draws = !call->action || call->action == ACTION_DRAW;
    for (enum argument_count count = 0; count < ARGUMENT_COUNTS; count++)
        if (count < ARGUMENT_GROUPS ? !draws : call->action != ACTION_DISPATCH)
            counts[count] = 0;
    if (call->action == ACTION_DISPATCH)
        tally_dispatch(context, call, counts);
    // Reading the indices is slow, and of no use where the driver counts.
    else if (command_of(call)->flags & COMMAND_DRAWS_ARRAYS &&
             !context->features.has[FEATURE_PIPELINE_STATISTICS])
        tally_draw(context, call, counts);
}
