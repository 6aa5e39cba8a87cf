#include "replay/d3d/mesh/mesh.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "d3d/context_state.h"
#include "replay/d3d/bound.h"
#include "replay/d3d/contents.h"
#include "replay/d3d/execute.h"
#include "replay/d3d/mesh/tap.h"
#include "replay/mesh_builder.h"

enum {
    MOST_CONTROL_POINTS = 32
};

struct job {
    struct replay *replay;
    struct mesh_builder builder;
    struct context_state *saved;
    struct drawing_stages stages;
    const struct step *step;
    struct step_work work;
    struct mesh_draw draw;
    struct mesh_selection points, made;

    struct tap tap;
    uint64_t counted; // by its last run of a later stage
    struct dxbc relay;
    struct bytes relay_code, rows;
};

static void read_topology(struct job *job)
{
    static const enum mesh_topology topologies[] = {
        [D3D_PRIMITIVE_TOPOLOGY_POINTLIST] = MESH_POINTS,
        [D3D_PRIMITIVE_TOPOLOGY_LINELIST] = MESH_LINES,
        [D3D_PRIMITIVE_TOPOLOGY_LINESTRIP] = MESH_LINE_STRIP,
        [D3D_PRIMITIVE_TOPOLOGY_TRIANGLELIST] = MESH_TRIANGLES,
        [D3D_PRIMITIVE_TOPOLOGY_TRIANGLESTRIP] = MESH_TRIANGLE_STRIP,
        [D3D_PRIMITIVE_TOPOLOGY_LINELIST_ADJ] = MESH_LINES_ADJACENCY,
        [D3D_PRIMITIVE_TOPOLOGY_LINESTRIP_ADJ] = MESH_LINE_STRIP_ADJACENCY,
        [D3D_PRIMITIVE_TOPOLOGY_TRIANGLELIST_ADJ] = MESH_TRIANGLES_ADJACENCY,
        [D3D_PRIMITIVE_TOPOLOGY_TRIANGLESTRIP_ADJ] = MESH_TRIANGLE_STRIP_ADJACENCY,
    };
    uint32_t topology = job->saved->topology;
    uint32_t extra_points = topology - D3D_PRIMITIVE_TOPOLOGY_1_CONTROL_POINT_PATCHLIST;
    if (topology < ARRAY_COUNT(topologies)) {
        job->draw.topology = topologies[topology];
    } else if (extra_points < MOST_CONTROL_POINTS) {
        job->draw.topology = MESH_PATCHES;
        job->draw.patch_size = extra_points + 1;
    }
}

// An index past the buffer's end is 0.
static bool read_indices(struct job *job)
{
    struct bound_range range = bound_indices(job->replay);
    uint64_t stride = range.stride == 2 ? 2 : 4, size = job->work.count * stride;
    uint64_t start = MINIMUM(job->work.first * stride, range.size);
    uint64_t held = MINIMUM(size, (range.size - start) / stride * stride);
    job->draw.index_size = (uint32_t)stride;
    job->draw.restart = stride == 2 ? UINT16_MAX : UINT32_MAX;
    if (!size)
        return true;
    if (!mesh_builder_has_room(&job->builder, job->work.count, stride))
        return false;
    uint8_t *indices = memset(bytes_extend(&job->draw.indices, size), 0, size);
    return !held ||
           contents_read_buffer(job->replay, range.buffer, range.offset + start, held, indices);
}

static uint32_t corners_of(uint32_t primitive)
{
    return primitive == D3D_PRIMITIVE_POINT ? 1 : primitive == D3D_PRIMITIVE_LINE ? 2 : 3;
}

static bool relay_after(struct job *job, const struct dxbc *before, uint32_t primitive)
{
    job->relay_code.size = 0;
    rewrite_relay(&job->relay_code, before, (struct relay){primitive, REWRITE_NONE});
    job->tap =
        (struct tap){&job->relay, corners_of(primitive), .step = job->step, .work = job->work};
    return dxbc_open(&job->relay, job->relay_code.data, job->relay_code.size, job->replay->error);
}

// Makes each vertex a point, which goes straight from this shader to the tap.
static bool tap_points(struct job *job, const struct dxbc *vertex)
{
    ID3D11DeviceContext *context = job->replay->context;
    void *shader = vertex == &job->stages.shaders[EDIT_STAGE_VERTEX]->code
                       ? job->saved->stages[CONTEXT_STAGE_VERTEX].shader
                       : variants_make(job->replay, vertex->data, vertex->size, 0);
    context_set_shader(context, CONTEXT_STAGE_VERTEX, shader);
    context_set_shader(context, CONTEXT_STAGE_HULL, NULL);
    context_set_shader(context, CONTEXT_STAGE_DOMAIN, NULL);
    ID3D11DeviceContext_IASetPrimitiveTopology(context, D3D_PRIMITIVE_TOPOLOGY_POINTLIST);
    return shader && relay_after(job, vertex, D3D_PRIMITIVE_POINT);
}

static bool is_wanted(const struct job *job, const struct dxbc_element *element)
{
    return !element->stream && element->place < REWRITE_REGISTERS &&
           (!job->builder.question->only_positions || element->system_value == DXBC_POSITION);
}

// A bit for each of the first so many registers that are wanted and not yet done.
static uint32_t next_registers(const struct job *job, const struct dxbc_signature *signature,
                               uint32_t done, int most)
{
    uint32_t registers = 0;
    for (uint32_t i = 0; i < signature->count && __builtin_popcount(registers) < most; i++)
        if (is_wanted(job, &signature->elements[i]))
            registers |= 1U << signature->elements[i].place & ~done;
    return registers;
}

// How many rows the tap would give, or 0 if its shader outputs nothing.
static bool count_rows(struct job *job, const struct dxbc_signature *outputs, uint64_t *count)
{
    job->tap.registers = next_registers(job, outputs, 0, 1);
    job->tap.room = *count = 0;
    return !job->tap.registers || tap_run(job->replay, &job->tap, NULL, count);
}

static bool read_draw(struct job *job)
{
    const struct known_shader *vertex = job->stages.shaders[EDIT_STAGE_VERTEX];
    struct step_work *work = &job->work;
    read_topology(job);
    if (!step_work(job->replay, job->step, work) || (work->is_indexed && !read_indices(job)))
        return false;
    if (work->is_automatic) {
        uint64_t count;
        if (!tap_points(job, &vertex->code) || !count_rows(job, &vertex->outputs, &count))
            return false;
        *work = (struct step_work){.count = (uint32_t)count, .instances = 1};
    }
    VECTOR_PUSH(&job->draw.parts, (struct mesh_part){work->count, work->instances, work->first,
                                                     work->first_instance, work->base_vertex});
    return true;
}

static struct mesh_field field_of(const struct dxbc_signature *signature,
                                  const struct dxbc_element *element, enum mesh_side side,
                                  uint32_t registers)
{
    uint32_t first = __builtin_ctz(element->mask), last = 31 - __builtin_clz(element->mask);
    uint32_t before = __builtin_popcount(registers & ((1U << element->place) - 1));
    bool is_position = side == MESH_OUTPUTS && element->system_value == DXBC_POSITION &&
                       element->mask == 15 && element->type == VALUE_F32;
    struct mesh_field field = {
        .role = is_position ? MESH_POSITION : MESH_VALUE,
        .type = element->type,
        .components = last + 1 - first,
        .offset = before * TAP_REGISTER_BYTES + first * 4,
        .place = mesh_place(element->place, first),
    };
    bool needs_index = element->index;
    for (uint32_t i = 0; i < signature->count; i++)
        needs_index |=
            signature->elements[i].index && !strcasecmp(signature->elements[i].name, element->name);
    (void)snprintf(field.name, sizeof(field.name), needs_index ? "%.200s%" PRIu32 : "%s",
                   element->name, element->index);
    return field;
}

static bool add_columns(struct job *job, enum mesh_side side,
                        const struct dxbc_signature *signature,
                        const struct mesh_selection *selection)
{
    struct tap *tap = &job->tap;
    tap->room = selection->rows;
    for (uint32_t done = 0;
         tap->room && (tap->registers = next_registers(job, signature, done, TAP_REGISTERS));
         done |= tap->registers) {
        size_t stride = (size_t)__builtin_popcount(tap->registers) * TAP_REGISTER_BYTES;
        uint64_t made;
        if (!mesh_builder_has_room(&job->builder, tap->room, stride) ||
            !tap_run(job->replay, tap, &job->rows, &made))
            return false;
        if (job->rows.size / stride < tap->room)
            return FAIL(job->replay->error, ERROR_REPLAY_FAILED,
                        "The driver's stream output gave %zu of the draw's %" PRIu64 " vertices.",
                        job->rows.size / stride, tap->room);
        for (uint32_t i = 0; i < signature->count; i++) {
            const struct dxbc_element *element = &signature->elements[i];
            if (!is_wanted(job, element) || !(tap->registers >> element->place & 1))
                continue;
            struct mesh_field field = field_of(signature, element, side, tap->registers);
            if (!mesh_builder_add_field(&job->builder, side, &field,
                                        (struct mesh_rows){job->rows.data, stride}, selection))
                return false;
        }
    }
    return true;
}

// As much of the draw as the selection needs. What a cut does among points is not defined, so the
// indices are our own, with none.
static bool shorten_points(struct job *job)
{
    struct step_work *work = &job->tap.work;
    uint64_t rows = job->points.rows;
    VECTOR(uint32_t) indices = {0};
    for (uint32_t i = 0; work->is_indexed && i < work->count && indices.count < rows; i++)
        if (mesh_draw_index(&job->draw, i) != job->draw.restart)
            VECTOR_PUSH(&indices, mesh_draw_index(&job->draw, i));
    work->count = (uint32_t)(work->is_indexed ? indices.count : MINIMUM(work->count, rows));
    work->instances = (uint32_t)((rows - 1) / MAXIMUM(work->count, 1) + 1);
    if (!work->is_indexed)
        return true;
    D3D11_BUFFER_DESC description = {work->count * 4, .BindFlags = D3D11_BIND_INDEX_BUFFER};
    D3D11_SUBRESOURCE_DATA data = {.pSysMem = indices.items};
    ID3D11Buffer *buffer = NULL;
    HRESULT result = ID3D11Device_CreateBuffer(job->replay->device, &description, &data, &buffer);
    ID3D11DeviceContext_IASetIndexBuffer(job->replay->context, buffer, DXGI_FORMAT_R32_UINT, 0);
    work->first = 0;
    RELEASE(buffer);
    VECTOR_RELEASE(&indices);
    return replay_check(job->replay, result, "making a buffer for a mesh's indices");
}

// The driver fetches them, for a shader that only passes them on.
static bool add_inputs(struct job *job)
{
    const struct known_shader *vertex = job->stages.shaders[EDIT_STAGE_VERTEX];
    if (job->builder.question->only_positions || !vertex->inputs.count)
        return true;
    struct bytes code = {0};
    struct dxbc passing;
    rewrite_inputs_as_outputs(&code, &vertex->code);
    bool worked = dxbc_open(&passing, code.data, code.size, job->replay->error) &&
                  tap_points(job, &passing) && shorten_points(job) &&
                  add_columns(job, MESH_INPUTS, &vertex->inputs, &job->points);
    bytes_release(&code);
    return worked;
}

static bool count_made(void *context, uint32_t instances, uint64_t room, uint64_t *written)
{
    struct job *job = context;
    // The driver counts those that do not fit too, so more room would tell no more.
    bool is_known = job->counted && job->tap.work.instances == instances;
    job->tap.work.instances = instances;
    bool worked =
        is_known ||
        count_rows(job, &job->stages.shaders[job->builder.facts.stage]->outputs, &job->counted);
    *written = MINIMUM(job->counted, room);
    return worked;
}

static bool add_made(struct job *job)
{
    const struct known_shader *shader = job->stages.shaders[job->builder.facts.stage];
    uint32_t primitive = variants_primitive(job->replay, &job->stages);
    if (job->builder.facts.stage == EDIT_STAGE_GEOMETRY) {
        uint32_t topology = shader->declarations->output_topologies[0];
        uint32_t corners = topology == D3D_PRIMITIVE_TOPOLOGY_POINTLIST   ? 1
                           : topology == D3D_PRIMITIVE_TOPOLOGY_LINESTRIP ? 2
                                                                          : 3;
        job->tap = (struct tap){&shader->code, corners, .work = job->work};
    } else if (!primitive) {
        return true;
    } else if (!relay_after(job, &shader->code, primitive)) {
        return false;
    }
    if (!mesh_builder_add_made(&job->builder, &job->draw, job->tap.corners, count_made, job,
                               &job->made))
        return false;
    job->tap.work.instances = mesh_builder_instances(&job->builder, job->work.instances);
    return add_columns(job, MESH_OUTPUTS, &shader->outputs, &job->made);
}

static bool add_outputs(struct job *job)
{
    const struct known_shader *vertex = job->stages.shaders[EDIT_STAGE_VERTEX];
    if (!job->builder.facts.stage)
        return tap_points(job, &vertex->code) && shorten_points(job) &&
               add_columns(job, MESH_OUTPUTS, &vertex->outputs, &job->points);
    context_state_put(job->saved, job->replay->context);
    return add_made(job);
}

// Our runs store whatever the shaders store, and Wine forgets where stream output had got to.
static bool leaves_traces(const struct job *job)
{
    for (uint32_t stage = 0; stage < EDIT_STAGE_FRAGMENT; stage++)
        if (job->stages.shaders[stage] && job->stages.shaders[stage]->writes_views)
            return true;
    return context_slots_used((void *)job->saved->streams, CONTEXT_STREAM_SLOTS);
}

static bool build(struct job *job)
{
    struct replay *replay = job->replay;
    struct mesh_builder *builder = &job->builder;
    uint64_t event = builder->question->event;
    uint32_t stages = 0;
    if (!execute_seek(replay, (struct moment){event, true}) ||
        !variants_find_stages(replay, &job->stages))
        return false;
    for (uint32_t stage = 0; stage <= EDIT_STAGE_GEOMETRY; stage++)
        stages |= (uint32_t)(job->stages.shaders[stage] && stage != EDIT_STAGE_TESS_CONTROL)
                  << stage;
    if (!(stages & 1))
        return FAIL(replay->error, ERROR_UNSUPPORTED,
                    "Event %" PRIu64 " runs no vertex shader, so it has no vertices to show.",
                    event);
    job->step = step_of(replay, event);
    job->saved = memory_allocate(sizeof(*job->saved));
    context_state_read(job->saved, replay->context);
    if (leaves_traces(job))
        execute_spoil(replay);
    execute_end_predicates(replay);
    builder->facts.depth_starts_at_zero = true;
    return mesh_builder_choose_stage(builder, stages) && read_draw(job) &&
           mesh_builder_add_draw(builder, &job->draw, false, &job->points) &&
           (!job->points.rows || (add_inputs(job) && add_outputs(job)));
}

bool mesh_answer(struct replay *replay, const void *question, struct answer *answer)
{
    struct job job = {replay, .builder = {question, .error = replay->error}};
    bool worked = build(&job) && mesh_builder_finish(&job.builder, answer);
    if (job.saved) {
        context_state_put(job.saved, replay->context);
        context_state_release(job.saved);
        free(job.saved);
    }
    mesh_builder_release(&job.builder);
    mesh_draw_release(&job.draw);
    VECTOR_RELEASE(&job.points.kept);
    VECTOR_RELEASE(&job.made.kept);
    bytes_release(&job.relay_code);
    bytes_release(&job.rows);
    return worked;
}
